"""Text to samples, with pyttsx3. Its own playback cannot be cut off, so it only renders."""

import contextlib
import io
import tempfile
import threading
import wave
from functools import lru_cache
from pathlib import Path

import numpy as np
import pyttsx3

from walkguide_ros.errors import WalkguideError, one_line

RATE = 22050
"""Samples a second, which is all that espeak-ng makes."""
LONGEST_TEXT = 1000
PATIENCE = 5.0


class Voice:
    def __init__(self, language: str, words_a_minute: int, volume: float) -> None:
        try:
            self._engine = pyttsx3.Engine("espeak")
        except (OSError, RuntimeError) as error:
            raise WalkguideError(f"speech needs espeak-ng: {one_line(error)}") from error
        voices = self._engine.getProperty("voices")
        speaks = [voice.id for voice in voices if language.lower() in voice.languages]
        if not speaks:
            raise WalkguideError(f"espeak-ng has no voice {language!r}; see espeak-ng --voices")
        self._engine.setProperty("voice", speaks[0])
        self._engine.setProperty("rate", words_a_minute)
        self._engine.setProperty("volume", volume)
        self._finished = threading.Event()
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())
        self.render = lru_cache(maxsize=128)(self._render)

    def _render(self, text: str) -> np.ndarray:
        """16-bit mono samples."""
        if len(text) > LONGEST_TEXT:
            raise WalkguideError(f"a line has {len(text)} characters; the most is {LONGEST_TEXT}")
        # pyttsx3 prints each file's name, and may return before it has written the file.
        with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
            path = Path(folder) / "line.wav"
            self._finished.clear()
            self._engine.save_to_file(text, str(path))
            self._engine.runAndWait()
            if not self._finished.wait(PATIENCE):
                raise WalkguideError("espeak-ng did not finish a line")
            with wave.open(str(path)) as file:
                return np.frombuffer(file.readframes(file.getnframes()), np.int16)
