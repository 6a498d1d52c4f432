"""The soak's rig, standing still so that no answer is dropped, with a narrator that never rests."""

import logging
import re
import time
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from action_msgs.msg import GoalStatus

from walkguide_ros.errors import WalkguideError
from walkguide_ros.io.stamps import seconds_of
from walkguide_ros.io.usage import Period, Usage
from walkguide_ros.msg import Guidance
from walkguide_ros.nodes.base import SENSOR_HISTORY
from walkguide_ros.nodes.narrator_client import NarratorClient
from walkguide_ros.nodes.soak import PATIENCE, Shot, Soak
from walkguide_ros.settings import Settings
from walkguide_ros.vlm.narration.jobs import OLDEST
from walkguide_ros.vlm.narration.models import Models

QUESTIONS = ("What is in my way?", "Where is the pole?")
BACK_TO_BACK = 0.01

log = logging.getLogger(__name__)


class Phase(NamedTuple):
    name: str
    period: Period
    answers: list[float]
    """Seconds: from a picture's capture to its description, or from a question to its answer."""
    refused: int = 0
    cores: float = 0.0
    """The narrator's mean use."""
    peak_megabytes: float = 0.0
    """The narrator's, since it started."""


class NarratorBench(Soak):
    def __init__(
        self,
        settings: Settings,
        given: dict[str, object],
        logs: Path,
        shots: list[Shot],
        fps: float,
    ) -> None:
        super().__init__(settings, given, logs, shots, fps)
        self._speed, self.narrator = 0.0, NarratorClient(self._stage)
        self._answers: list[float] = []
        self._questions, self._asked_at, self._refused = cycle(QUESTIONS), 0.0, 0
        node = self._stage.node
        node.create_subscription(Guidance, "walkguide/guidance", self._on_guidance, SENSOR_HISTORY)

    def phases(self, seconds: float) -> Iterator[Phase]:
        narrator = self.narrator
        models = Models(self._settings.narrator)
        if not (models.can_describe or models.can_ground):
            raise WalkguideError("; ".join(models.absent.values()))
        for line in models.absent.values():
            log.warning("not measured: %s", line)
        self._start()
        yield self._phase("No narrator", seconds)
        busy = {"narrator.period": BACK_TO_BACK, "narrator.preload": False}
        self._stage.start("narrator", self._given | busy)
        yield self._loading("Loading", lambda: narrator.has_started)
        if models.can_describe:
            yield (phase := self._phase("Describing", seconds))
            if not phase.answers:
                log.warning("no description ended in time; one is dropped after %.0f s", OLDEST)
        if models.can_ground:
            self._ask()
            yield self._loading("Loading WalkGPT", lambda: "WalkGPT" in narrator.values)
            self._ask()
            yield self._phase("Answering", seconds, self._keep_asking)

    def _loading(self, name: str, is_done: Callable[[], bool]) -> Phase:
        phase = self._phase(name, PATIENCE, is_done)
        if not is_done():
            raise WalkguideError(
                f"the narrator did not load in {PATIENCE:.0f} s. It gets only idle CPU time: "
                "stop other work, or lower --fps"
            )
        return phase

    def _phase(self, name: str, seconds: float, is_done: Callable[[], bool] = bool) -> Phase:
        log.info("%s", name)
        start, process = time.monotonic(), self._stage.processes.get("narrator")
        before = Usage.of(process.pid).cpu_seconds if process else 0.0
        period = self._period = Period(0.0, 0.0, {}, {})
        self._answers, self._refused = [], 0
        while period.end < seconds and not is_done():
            self._send()
            period.sent, period.end = period.sent + 1, time.monotonic() - start
            if self.narrator.fault:
                raise WalkguideError(f"the narrator has failed: {self.narrator.fault}")
        if process is None:
            return Phase(name, period, [])
        cores = (Usage.of(process.pid).cpu_seconds - before) / (time.monotonic() - start)
        return Phase(name, period, self._answers, self._refused, cores, _peak(process.pid))

    def _ask(self) -> None:
        self._asked_at = time.monotonic()
        self.narrator.ask(next(self._questions))

    def _keep_asking(self) -> bool:
        if result := self.narrator.result:
            if result.status == GoalStatus.STATUS_SUCCEEDED:
                self._answers.append(time.monotonic() - self._asked_at)
            else:
                self._refused += 1
            self._ask()
        return False

    def _on_guidance(self, message: Guidance) -> None:
        if message.source != "guide" and not self._asked_at:
            self._answers.append(time.time() - seconds_of(message.header.stamp))


def _peak(pid: int) -> float:
    """The most megabytes that a process has had resident."""
    (kibibytes,) = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kibibytes) * 1024 / 1e6
