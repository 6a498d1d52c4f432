"""The speech node: says what comes on walkguide/say, the most urgent first."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from walkguide_ros.errors import WalkguideError
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.io.stamps import seconds_of
from walkguide_ros.msg import Utterance
from walkguide_ros.nodes.base import ERROR, LINES, OK, WARN, SettingsNode, spin
from walkguide_ros.settings import Settings
from walkguide_ros.speech.outputs import Player, Record
from walkguide_ros.speech.turns import Line, Turns
from walkguide_ros.speech.voice import RATE, Voice

LIFETIME = 5.0
PERIOD = 0.05


class SpeechNode(SettingsNode):
    def __init__(self) -> None:
        super().__init__("speech")
        self._turns, self._start = Turns(), time.monotonic()
        self._voice: Voice | None = None
        self._player: Player | None = None
        self._record: Record | None = None
        self._applied: Settings | None = None
        self._faults: dict[str, str] = {}
        self._step()
        self.create_subscription(Utterance, "walkguide/say", self._on_line, LINES)
        self.every(PERIOD, self._step)

    def close(self) -> None:
        if self._record:
            self._record.close()

    def _on_line(self, message: Utterance) -> None:
        if text := " ".join(message.text.split()):
            expiry = seconds_of(message.expiry) or self.seconds() + LIFETIME
            self._turns.add(Line(text, message.priority, expiry), time.monotonic())
            self._step()

    def _step(self) -> None:
        if self._applied is not self.settings:
            self._apply(self.settings)
        if line := self._turns.take(self.seconds(), time.monotonic()):
            self._say(line)
        if self._faults:
            self.report(ERROR, "; ".join(self._faults.values()))
        elif self._player:
            self.report(OK, f"speaking on {self._player.name}")
        else:
            self.report(WARN, "silent: speech.device is none")

    def _apply(self, settings: Settings) -> None:
        speech, before, self._applied = settings.speech, self._applied, settings
        # Each part works without the others: a bad catalogue or folder must not silence a stop.
        language = Phrases.read().voice
        with self._attempt("catalogue"):
            language = Phrases.read(settings.guidance.phrases).voice
        with self._attempt("voice"):
            self._voice = Voice(language, speech.rate, speech.volume)
        self._player = None
        with self._attempt("sound"):
            self._player = None if speech.device == "none" else Player(speech.device)
        if before is None or before.speech.record != speech.record:
            self.close()
            self._record = None
            with self._attempt("record"):
                self._record = Record(Path(speech.record)) if speech.record else None

    def _say(self, line: Line) -> None:
        self.get_logger().info(line.text)
        with self._attempt("line"):
            if self._voice is None:
                return
            samples, wall = self._voice.render(line.text), time.monotonic()
            self._turns.started(line, wall + len(samples) / RATE)
            if self._player:
                with self._attempt("sound"):
                    self._player.play(samples)
            if self._record:
                self._record.add(wall - self._start, line.text, samples)

    @contextmanager
    def _attempt(self, part: str) -> Iterator[None]:
        """Keeps a part's failure in the diagnostic until that part next works."""
        self._faults.pop(part, None)
        try:
            yield
        except (WalkguideError, OSError) as error:
            self._faults[part] = str(error)


def main() -> None:
    spin(SpeechNode)


if __name__ == "__main__":
    main()
