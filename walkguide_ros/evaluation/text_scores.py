"""How alike two texts are, by the standard libraries. Each list has one reference a candidate."""

import os
import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from io import StringIO
from pathlib import Path
from statistics import fmean
from typing import Any

from walkguide_ros.errors import WalkguideError

Scorer = Callable[[Sequence[str], Sequence[str]], list[float]]
"""Takes candidates and references, and gives each pair's score."""

WORDNET_VARIABLE, WORDNET_FOLDER = "WNSEARCHDIR", "/usr/share/wordnet"
LEXICOGRAPHER_FILES = 45


def meteor(candidates: Sequence[str], references: Sequence[str]) -> float:
    """The mean, from 0 to 1."""
    return fmean(meteor_scores(candidates, references) or [0])


def meteor_scores(candidates: Sequence[str], references: Sequence[str]) -> list[float]:
    """NLTK's METEOR, with stems and WordNet's synonyms, on words without their punctuation."""
    from nltk.translate.meteor_score import single_meteor_score

    wordnet = _wordnet(Path(os.environ.get(WORDNET_VARIABLE, WORDNET_FOLDER)).resolve())
    return [
        single_meteor_score(_words(reference), _words(candidate), wordnet=wordnet)
        for candidate, reference in zip(candidates, references, strict=True)
    ]


def rouge_l_scores(candidates: Sequence[str], references: Sequence[str]) -> list[float]:
    """The F-measure, on stems."""
    from rouge_score.rouge_scorer import RougeScorer
    from rouge_score.tokenizers import DefaultTokenizer

    scorer = RougeScorer(["rougeL"], tokenizer=DefaultTokenizer(use_stemmer=True))
    return [
        float(scorer.score(reference, candidate)["rougeL"].fmeasure)
        for candidate, reference in zip(candidates, references, strict=True)
    ]


class BertScore:
    """A `Scorer`: the F1, without rescaling or word weights. An empty text scores 0."""

    def __init__(self, name: str) -> None:
        """A model is cut at the layer that BERTScore's authors chose for it, if they chose one."""
        from bert_score.utils import model2layers
        from transformers import AutoModel, AutoTokenizer

        from walkguide_ros.runtime.pretrained import fetched
        from walkguide_ros.runtime.torch_device import best_device

        layers = model2layers.get(name) or model2layers.get(Path(name).name)
        cut = {"num_hidden_layers": layers} if layers else {}
        self._device = best_device()
        # Loaded here, because bert_score itself would accept pickled weights.
        try:
            self._model = fetched(AutoModel, name, use_safetensors=True, **cut)
            self._tokenizer = fetched(AutoTokenizer, name, add_prefix_space=True)
        except WalkguideError as error:
            raise WalkguideError(f"for BERTScore, {error}") from None
        self._model.eval().to(self._device)

    def __call__(self, candidates: Sequence[str], references: Sequence[str]) -> list[float]:
        from bert_score.utils import bert_cos_score_idf

        pairs = list(zip(references, candidates, strict=True))
        scores = dict.fromkeys(pairs, 0.0)
        if whole := [pair for pair in scores if all(map(str.strip, pair))]:
            ends = (self._tokenizer.cls_token_id, self._tokenizer.sep_token_id)
            weights = defaultdict(lambda: 1.0, dict.fromkeys(ends, 0.0))
            texts = map(list, zip(*whole, strict=True))
            found = bert_cos_score_idf(
                self._model, *texts, self._tokenizer, weights, device=self._device
            )
            scores.update(zip(whole, found[:, 2].tolist(), strict=True))
        return [scores[pair] for pair in pairs]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)


@cache
def _wordnet(folder: Path) -> Any:
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class Synonyms(WordNetCorpusReader):
        """Needs neither the topics' names, which Debian leaves out, nor NLTK's own downloads."""

        def open(self, file: str) -> Any:
            if file == "lexnames":
                return StringIO("".join(f"{n} {n} 0\n" for n in range(LEXICOGRAPHER_FILES)))
            return super().open(file)

        def map_wn(self, version: str = "") -> None:
            return None

    if not (folder / "data.noun").is_file():
        raise WalkguideError(
            f"METEOR needs WordNet, and {folder} has none: apt install wordnet-base, "
            f"or set {WORDNET_VARIABLE} to the folder that holds WordNet 3.0's data.noun"
        )
    nltk.data.path.append(str(folder))  # NLTK reads only below these
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        return Synonyms(str(folder), None)
