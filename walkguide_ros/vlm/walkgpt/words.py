"""Questions and answers as tokens."""

from walkguide_ros.errors import WalkguideError
from walkguide_ros.vlm.tokens import Tokens
from walkguide_ros.vlm.walkgpt.format import SEG, UNKNOWN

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
    def __init__(self, tokens: Tokens, start: int, image_tokens: int) -> None:
        """`tokens` include the structured ones."""
        self.tokens, self.vocabulary, self.start, self.end = (
            tokens,
            tokens.vocabulary,
            start,
            tokens.end,
        )
        self.seg, self._distance = tokens.control(SEG), tokens.control("<distance>")
        self._unknown = self.vocabulary.tokenize_str(f" {UNKNOWN}")[-1]
        self._opening = [start] + [IMAGE] * image_tokens

    def prompt(self, question: str) -> list[int]:
        """Tags in the question are spelt out, as any other text is."""
        return self._opening + self.tokens.spell(f"\nQuestion: {tidy(question)}\nAnswer:")

    def answer(self, text: str) -> list[int]:
        """Split as the grammar splits it, so that training and decoding see the same tokens."""
        return [*self.vocabulary.tokenize_str(text, parse_special=True), self.end]

    def taught(self, answer: list[int]) -> list[int]:
        """The places in an answer that are learnt: all but those of unknown distances."""
        span = answer.index(self._distance) if self._distance in answer else len(answer)
        return [at for at, token in enumerate(answer) if at < span or token != self._unknown]

    def text(self, tokens: list[int]) -> str:
        return self.vocabulary.decode_str(tokens)
