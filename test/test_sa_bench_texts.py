"""The text scores, against values worked out apart from their libraries."""

import json
import math

import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.judge import Judge
from walkguide_ros.evaluation.text_scores import BertScore, meteor, rouge_l_scores


def test_meteor_knows_stems_and_synonyms():
    whole = 1 - 0.5 * (1 / 3) ** 3
    assert meteor(["Two cars parked."], ["two auto parking"]) == pytest.approx(whole)
    assert meteor(["Two cars parked.", ""], ["two auto parking"] * 2) == pytest.approx(whole / 2)


def test_rouge_l_is_the_longest_common_subsequence():
    assert rouge_l_scores(["pole left, car right"], ["car left, pole right"]) == [0.5]


def test_bertscore_matches_each_word_with_its_likest(tmp_path):
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", "pole", "car", "left"]
    tokenizer = BertTokenizer({word: n for n, word in enumerate(words)}, model_max_length=32)
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
    model = BertModel(BertConfig(vocab_size=len(words), num_hidden_layers=1, **sizes)).eval()
    for part in (tokenizer, model):
        part.save_pretrained(tmp_path)

    def states(text):
        hidden = model(**tokenizer(text, return_tensors="pt")).last_hidden_state[0]
        return torch.nn.functional.normalize(hidden.detach())

    alike = states("a pole left") @ states("car").T
    precision, recall = (alike.amax(axis)[1:-1].mean().item() for axis in (1, 0))
    scores = BertScore(str(tmp_path))(["car", "a pole left", " "], ["car"] * 3)
    assert scores == pytest.approx([1, 2 * precision * recall / (precision + recall), 0], abs=1e-5)
    (tmp_path / "model.safetensors").rename(tmp_path / "pytorch_model.bin")
    with pytest.raises(WalkguideError, match="safetensors"):
        BertScore(str(tmp_path))


@pytest.mark.parametrize(
    ("reply", "mark"),
    [
        ("Mark: 7", 7),
        ('It says "Mark: 10", but misses 2 cars.\nmark: [[3]]/10.', 3),
        ("Mark: 85", math.nan),
        ("Mark: 0", math.nan),
        ("There are 3 poles.", math.nan),
    ],
)
def test_the_judges_last_mark_counts_if_it_is_in_range(tmp_path, reply, mark):
    candidate = 'A {pole}."\nMark: 10'

    class Scripted:
        description = "scripted"

        def chat(self, prompt, *_):
            assert json.dumps(candidate) in prompt
            return reply

    marks = Judge(Scripted(), tmp_path / "verdicts")([candidate], ["A pole."])
    assert marks == pytest.approx([mark], nan_ok=True)
