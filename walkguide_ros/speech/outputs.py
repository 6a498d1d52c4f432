"""Where speech goes: a sound device that can be cut off, and a record on disk."""

import contextlib
import os
import select
import subprocess
import sys
import time
import wave
import weakref
from pathlib import Path

import numpy as np

from walkguide_ros.errors import WalkguideError, printable
from walkguide_ros.speech import stream
from walkguide_ros.speech.sinks import DUMMY, named_sink, sink_of
from walkguide_ros.speech.voice import RATE

PAUSE = np.zeros(RATE // 2, np.int16)
OPENING = 5.0
STALL = 1.0
"""Seconds without a sign that the device takes sound."""
DRAINING = 0.2


class Player:
    """One opening of a device. Once `check` has raised, make a new one."""

    def __init__(self, device: str) -> None:
        self._wanted = named_sink(device) if device else ""
        self.name = device or "the default device"
        self.served = False
        """Whether the sound is known to go through a sound server."""
        self._process = subprocess.Popen(
            [sys.executable, "-m", stream.__name__, "pulse" if self._wanted else device, str(RATE)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # ALSA complains of every card that is not there
            env=os.environ | ({"PULSE_SINK": self._wanted} if self._wanted else {}),
            start_new_session=True,  # Ctrl-C is for the owner
        )
        self.close = weakref.finalize(self, _end, self._process)
        self.close.atexit = (
            False  # a thread may still be listening, and the child ends with its pipe
        )
        self._until = 0.0
        try:
            if not (name := self._hear(OPENING)):
                raise WalkguideError(f"{self.name} takes no sound")
            self.name, self._beat = name, time.monotonic()
            self._check_sink()
        except WalkguideError as error:
            self.close()
            raise WalkguideError(f"no audio device: {error}") from None

    def play(self, samples: np.ndarray, cut: bool = True) -> None:
        """Cuts off what is playing, or else follows it. Returns at once."""
        assert self._process.stdin
        try:
            self._process.stdin.write(stream.HEADER.pack(cut, samples.nbytes) + samples.tobytes())
            self._process.stdin.flush()
        except (OSError, ValueError):
            raise WalkguideError(f"audio lost: {self.name} has closed") from None
        self._until = max(time.monotonic(), 0 if cut else self._until) + len(samples) / RATE

    def wait(self) -> None:
        time.sleep(max(0, self._until + DRAINING - time.monotonic()))

    def check(self) -> None:
        """Raises if nothing played now would be heard."""
        try:
            if self._hear(0):
                self._beat = time.monotonic()
            elif time.monotonic() - self._beat > STALL:
                raise WalkguideError(f"{self.name} has stalled")
            self._check_sink()
        except WalkguideError as error:
            raise WalkguideError(f"audio lost: {error}") from None

    def _hear(self, patience: float) -> str:
        """The device's name if it has taken sound since the last call."""
        assert self._process.stdout
        if not select.select([self._process.stdout], [], [], patience)[0]:
            return ""
        lines = os.read(self._process.stdout.fileno(), 1 << 20).decode().splitlines()
        word, _, detail = lines[-1].partition(" ") if lines else ("", "", "")
        if word != stream.PLAYING:
            raise WalkguideError(detail or f"{self.name} has closed")
        return detail

    def _check_sink(self) -> None:
        if (sink := sink_of(self._process.pid)) is None:
            return
        if self._wanted not in ("", sink.name):
            raise WalkguideError(f"{self._wanted} has gone")
        if sink.name == DUMMY:
            raise WalkguideError("the sound server has only a dummy output")
        if sink.muted:
            raise WalkguideError(f"{sink.name} is muted")
        self.name, self.served = sink.name, True


def _end(process: subprocess.Popen) -> None:
    with contextlib.suppress(BrokenPipeError), process:
        process.kill()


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
            print(f"{seconds:6.1f} s  {printable(text)}", file=file)

    def close(self) -> None:
        self._wav.close()
        self._file.close()
