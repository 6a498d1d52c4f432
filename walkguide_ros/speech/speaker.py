"""Renders, plays and records lines without ever keeping its caller waiting."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.settings import SpeechSettings
from walkguide_ros.speech.keeper import Keeper
from walkguide_ros.speech.outputs import Record
from walkguide_ros.speech.voice import RATE, Voice

RENDERERS = 3
"""A stop renders beside the piece of the line that it cuts off, and not after it."""
HUNG = 10.0
"""Seconds without a piece after which the voice has failed."""


@dataclass
class _Job:
    text: str
    began: float
    progressed: float = field(default_factory=time.monotonic)
    pieces: list[np.ndarray] = field(default_factory=list)
    until: float = -math.inf
    rendered: threading.Event = field(default_factory=threading.Event)


class Speaker:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.keeper: Keeper | None = None
        self.voice: Voice | None = None
        self.warnings: dict[str, str] = {}
        """What is wrong although the handler can hear, by part."""
        self._clock, self._start = clock, clock()
        self._voice_fault, self._voiced = "", ("", 0, 0.0, "")
        self._record: Record | None = None
        self._folder = ""
        self._job: _Job | None = None
        self._renderers = threading.Semaphore(RENDERERS)
        self._playing, self._recording = threading.Lock(), threading.Lock()

    def configure(self, speech: SpeechSettings, phrases: Phrases) -> None:
        """Touches only the parts that changed, so that the sound has no gap."""
        if self.keeper and self.keeper.device != speech.device:
            self.keeper.close()
            self.keeper = None
        if self.keeper is None and speech.device != "none":
            self.keeper = Keeper(speech.device)
        if speech.record != self._folder:
            self._record_in(speech.record)
        voiced = phrases.voice, speech.rate, speech.volume, speech.piper
        if voiced != self._voiced and (self.keeper or self._record):
            self._voiced = voiced
            self.warnings.pop("voice", None)
            self._load_voice(speech.piper, phrases.say("stop", why=phrases.alarms["no_guide"]))

    @property
    def fault(self) -> str:
        """Why the handler cannot hear. Empty while they can."""
        job = self._job
        if job and not job.rendered.is_set() and time.monotonic() - job.progressed > HUNG:
            self._voice_fault = "no voice: rendering has hung"
        return self._voice_fault or (self.keeper.fault if self.keeper else "")

    @property
    def busy(self) -> bool:
        job = self._job
        # A clock that jumps back must not keep a line speaking.
        return bool(job and (not job.rendered.is_set() or job.began <= self._clock() < job.until))

    def say(self, text: str) -> None:
        """Cuts off the line before."""
        if self.keeper or self._record:
            self._job = _Job(text, self._clock())
            threading.Thread(target=self._speak, args=[self._job], daemon=True).start()

    def close(self) -> None:
        if self._job:
            self._job.rendered.wait(HUNG)
        if self.keeper:
            self.keeper.close()
        self._record_in("")

    def _load_voice(self, piper: str, first_words: str = "") -> None:
        try:
            voice = Voice(*self._voiced[:3], piper)
            if first_words:  # proves the voice, and leaves "Stop." ready
                voice.render(first_words)
            self.voice, self._voice_fault = voice, ""
        except (WalkguideError, OSError) as error:
            self.voice = None
            self._voice_failed(error, piper)

    def _voice_failed(self, error: Exception, piper: str) -> None:
        if piper:  # a plainer voice is better than none, above all in the road
            self.warnings["voice"] = f"espeak-ng stands in for Piper: {one_line(error)}"
            self._load_voice("")
        else:
            self._voice_fault = f"no voice: {one_line(error)}"

    def _speak(self, job: _Job) -> None:
        try:
            with self._renderers:
                self._render(job)
            if job.pieces:
                self._add_to_record(job)
        finally:
            job.rendered.set()

    def _render(self, job: _Job) -> None:
        if (voice := self.voice) is None or job is not self._job:
            return
        try:
            for piece in voice.pieces(job.text):
                with self._playing:
                    if job is not self._job:
                        return
                    if keeper := self.keeper:
                        keeper.play(piece, cut=not job.pieces)
                job.pieces.append(piece)
                job.until = max(job.until, self._clock()) + len(piece) / RATE
                job.progressed = time.monotonic()
            self._voice_fault = ""
        except Exception as error:  # a thread that died quietly would leave the diagnostic at OK
            self._voice_failed(error, voice.piper)
            if voice.piper:
                job.pieces.clear()
                self._render(job)

    def _record_in(self, folder: str) -> None:
        with self._recording:
            before, self._record, self._folder = self._record, None, folder
            self.warnings.pop("record", None)
            try:
                if before:
                    before.close()
                self._record = Record(Path(folder)) if folder else None
            except OSError as error:
                self.warnings["record"] = f"cannot record: {one_line(error)}"

    def _add_to_record(self, job: _Job) -> None:
        with self._recording:
            try:
                if self._record:
                    self._record.add(job.began - self._start, job.text, np.concatenate(job.pieces))
            except OSError as error:
                self.warnings["record"] = f"cannot record: {one_line(error)}"
