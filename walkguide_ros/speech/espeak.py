"""The default voice, through pyttsx3. Its own playback cannot be cut off, so it only renders."""

import contextlib
import io
import tempfile
import threading
import wave
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from walkguide_ros.errors import WalkguideError, one_line

_one_at_a_time = threading.Lock()


@cache
def _driver() -> Any:
    """pyttsx3's espeak driver, once for the process, as espeak-ng has one callback.

    pyttsx3's engine is left out: its command queue races with espeak-ng's thread, and then cuts
    lines short and drops settings. The driver's own loop returns when the line is whole.
    """
    try:
        from pyttsx3.drivers.espeak import buildDriver

        return buildDriver(SimpleNamespace(setBusy=lambda _: None, notify=lambda *_, **__: None))
    except (OSError, RuntimeError) as error:
        raise WalkguideError(f"speech needs espeak-ng: {one_line(error)}") from error


class Espeak:
    rate = 22050

    def __init__(self, language: str, words_a_minute: int, volume: float) -> None:
        voices = _driver().getProperty("voices")
        speaks = [voice.id for voice in voices if language.lower() in voice.languages]
        if not speaks:
            raise WalkguideError(f"espeak-ng has no voice {language!r}; see espeak-ng --voices")
        self.name = f"espeak-ng {language}"
        self._properties = {"voice": speaks[0], "rate": words_a_minute, "volume": volume}

    def render(self, text: str) -> np.ndarray:
        driver = _driver()
        with (
            _one_at_a_time,
            tempfile.TemporaryDirectory() as folder,
            contextlib.redirect_stdout(io.StringIO()),  # the driver prints each file's name
        ):
            for name, value in self._properties.items():
                driver.setProperty(name, value)
            path = str(Path(folder) / "line.wav")
            driver.save_to_file(text, path)
            driver.startLoop()
            with wave.open(path) as file:
                return np.frombuffer(file.readframes(file.getnframes()), np.int16)
