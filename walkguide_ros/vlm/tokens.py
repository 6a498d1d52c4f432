"""A model's tokenizer, for plain text and for grammars, without transformers."""

from collections.abc import Sequence

from llguidance import LLTokenizer
from tokenizers import Tokenizer


class Tokens:
    def __init__(self, json: str, end: int, size: int | None = None) -> None:
        """`json` is a `tokenizer.json`. `size` is the model's, which may be the greater."""
        self._tokenizer = Tokenizer.from_str(json)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self.json, self.end = self._tokenizer.to_str(), end
        self.vocabulary = LLTokenizer(self.json, n_vocab=size, eos_token=end)
        self._tokenizer.encode_special_tokens = True

    def spell(self, text: str) -> list[int]:
        """Nothing in a text becomes a control token."""
        return self._tokenizer.encode(text, add_special_tokens=False).ids

    def control(self, name: str) -> int:
        token = self._tokenizer.token_to_id(name)
        assert token is not None
        return token

    def text(self, tokens: Sequence[int]) -> str:
        return self._tokenizer.decode(list(tokens), skip_special_tokens=False)
