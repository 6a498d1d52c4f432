"""Text to samples, a short piece at a time, so that sound starts before a line is whole."""

import re
import textwrap
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import numpy as np

from walkguide_ros.errors import WalkguideError, printable
from walkguide_ros.speech.espeak import Espeak
from walkguide_ros.speech.piper import Piper

RATE = Espeak.rate
"""Samples a second, whatever the voice."""
LONGEST_TEXT = 1000
LONGEST_PIECE = 100
KEPT_PIECES = 128
QUIET = 0.01
"""Of a piece's peak. Anything less, before its first sound, is only delay."""
BRACKETS = re.compile(r"[\[\]]")
"""Piper takes what lies between doubled ones for phonemes. espeak-ng obeys control characters."""
SENTENCE_END = re.compile(r"(?<=[.!?;।؟])\s+|(?<=[\u3002\uff01\uff1f])")


def check_length(text: str) -> None:
    if not 0 < len(text) <= LONGEST_TEXT:
        raise WalkguideError(f"a line has 1 to {LONGEST_TEXT} characters, not {len(text)}")


class Voice:
    """espeak-ng's voice for `language`, or the Piper voice in the file `piper`. Thread-safe."""

    def __init__(self, language: str, words_a_minute: int, volume: float, piper: str = "") -> None:
        self._engine = (
            Piper(Path(piper).expanduser(), words_a_minute, volume)
            if piper
            else Espeak(language, words_a_minute, volume)
        )
        self.name, self.piper = self._engine.name, piper
        self._piece = lru_cache(KEPT_PIECES)(self._render_piece)

    def pieces(self, text: str) -> Iterator[np.ndarray]:
        """16-bit mono samples. A sentence that was said lately, such as "Stop.", costs nothing."""
        check_length(text)
        for sentence in SENTENCE_END.split(BRACKETS.sub(" ", printable(text))):
            yield from map(self._piece, textwrap.wrap(sentence, LONGEST_PIECE))

    def render(self, text: str) -> np.ndarray:
        return np.concatenate([np.zeros(0, np.int16), *self.pieces(text)])

    def _render_piece(self, text: str) -> np.ndarray:
        samples = self._engine.render(text)
        if not samples.any():
            return samples[:0]
        if self._engine.rate != RATE:
            places = np.arange(0, len(samples), self._engine.rate / RATE)
            samples = np.interp(places, np.arange(len(samples)), samples).astype(np.int16)
        levels = np.abs(samples.astype(np.int32))
        return samples[np.argmax(levels > QUIET * levels.max()) :]
