"""Questions and answers as tokens."""

from typing import Any, cast

from llguidance.hf import from_tokenizer
from transformers import AutoTokenizer

from walkguide_ros.errors import WalkguideError
from walkguide_ros.runtime.pretrained import loading
from walkguide_ros.vlm.walkgpt_format import SEG, TOKENS, UNKNOWN

LONGEST_QUESTION = 2000
"""In characters."""
IMAGE = -1
"""Stands in a prompt for each image token."""


def tidy(question: str) -> str:
    """In lower case, so that a speech recogniser's words are the same as typed ones."""
    if len(question) > LONGEST_QUESTION:
        raise WalkguideError(f"a question may have at most {LONGEST_QUESTION} characters")
    if not question.strip():
        raise WalkguideError("the question is empty")
    return " ".join(question.lower().encode(errors="replace").decode().split())


class Words:
    def __init__(self, name: str, image_tokens: int) -> None:
        with loading(name):
            self._tokenizer = cast(
                Any, AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            )
        self.first_new = len(self._tokenizer)
        self.new = self._tokenizer.add_tokens(list(TOKENS), special_tokens=True)
        self.vocabulary = from_tokenizer(self._tokenizer)
        self.end = self.vocabulary.eos_token
        self.seg, self._distance = self._tokenizer.convert_tokens_to_ids([SEG, "<distance>"])
        self._unknown = self.vocabulary.tokenize_str(f" {UNKNOWN}")[-1]
        start = self._tokenizer.bos_token_id
        self._opening = [self.end if start is None else start] + [IMAGE] * image_tokens

    def prompt(self, question: str) -> list[int]:
        """Tags in the question are spelt out, as any other text is."""
        text = f"\nQuestion: {tidy(question)}\nAnswer:"
        spelt = self._tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True)
        return self._opening + spelt

    def answer(self, text: str) -> list[int]:
        """Split as the grammar splits it, so that training and decoding see the same tokens."""
        return [*self.vocabulary.tokenize_str(text, parse_special=True), self.end]

    def taught(self, answer: list[int]) -> list[int]:
        """The places in an answer that are learnt: all but those of unknown distances."""
        span = answer.index(self._distance) if self._distance in answer else len(answer)
        return [at for at, token in enumerate(answer) if at < span or token != self._unknown]

    def text(self, tokens: list[int]) -> str:
        return self.vocabulary.decode_str(tokens)
