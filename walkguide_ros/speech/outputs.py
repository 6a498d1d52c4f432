"""Where speech goes: a sound device that can be cut off, and a record on disk."""

import wave
from pathlib import Path

import numpy as np

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.speech.voice import RATE

PAUSE = np.zeros(RATE // 2, np.int16)


class Player:
    def __init__(self, device: str) -> None:
        try:
            import sounddevice  # fails where PortAudio is not installed
        except OSError as error:
            raise WalkguideError(f"sound needs libportaudio2: {one_line(error)}") from error
        self._sound, self._device = sounddevice, device or None
        try:
            self.name: str = sounddevice.query_devices(self._device, "output")["name"]
        except (ValueError, sounddevice.PortAudioError) as error:
            raise WalkguideError(f"no audio device: {one_line(error)}") from error

    def play(self, samples: np.ndarray) -> None:
        """Cuts off what is playing, and returns at once."""
        try:
            self._sound.play(samples, RATE, device=self._device, latency=0.05)
        except (ValueError, self._sound.PortAudioError) as error:
            raise WalkguideError(f"cannot play on {self.name}: {one_line(error)}") from error

    def wait(self) -> None:
        self._sound.wait()


class Record:
    """`speech.wav` holds the lines one after another; `transcript.txt` says when each began."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._transcript = folder / "transcript.txt"
        self._transcript.write_text("")
        self._file = (folder / "speech.wav").open("wb", buffering=0)
        self._wav = wave.open(self._file, "wb")  # noqa: SIM115
        self._wav.setparams((1, 2, RATE, 0, "NONE", ""))
        self._wav.writeframes(b"")

    def add(self, seconds: float, text: str, samples: np.ndarray) -> None:
        self._wav.writeframes(np.concatenate([samples, PAUSE]).tobytes())
        with self._transcript.open("a", encoding="utf-8") as file:
            print(f"{seconds:6.1f} s  {text}", file=file)

    def close(self) -> None:
        self._wav.close()
        self._file.close()
