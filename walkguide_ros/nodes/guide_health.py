"""What the guide knows of the system around it, and its own diagnostic."""

import math

from diagnostic_msgs.msg import DiagnosticArray

from walkguide_ros import msg
from walkguide_ros.guidance.decision import FAULTS, Decision, Fault, Reason
from walkguide_ros.guidance.guides import Guides
from walkguide_ros.guidance.walk import Walk
from walkguide_ros.guidance.watchdogs import ClockWatch, SpeechWatch
from walkguide_ros.nodes.base import ERROR, OK, SENSOR_HISTORY, WARN, SettingsNode

LOGGED = ("calibration", "pose", "depth")
NARRATOR_SILENCE = 3.0


class GuideHealth:
    """In lockstep it watches nothing: these faults are all timed by the wall clock."""

    def __init__(self, node: SettingsNode, walk: Walk, number: int) -> None:
        self.fault: Fault | None = None
        """While there is one, no frame can be trusted."""
        self._node, self._walk, self._number = node, walk, number
        self._clock, self._guides, self._speech = ClockWatch(), Guides(), SpeechWatch()
        self._speech_fault: Fault | None = None
        self._speech_name, self._narrator_name = node.sibling("speech"), node.sibling("narrator")
        self._narrator_heard = -math.inf
        self._logged: dict[str, str] = {}
        if not node.lockstep:
            node.listen(msg.Decision, "walkguide/decision", self._on_decision, SENSOR_HISTORY)
            node.listen(DiagnosticArray, "/diagnostics", self._on_diagnostics, SENSOR_HISTORY)

    def watch(self) -> None:
        if self._node.lockstep:
            return
        wall = self._node.wall()
        fault = self._clock.fault(self._node.seconds(), wall)
        if self._guides.live(wall):
            topic = self._node.resolve_topic_name("walkguide/decision")
            fault = Fault(Reason.TWO_GUIDES, f"another guide publishes {topic}")
        self.fault = fault
        self._speech_fault = self._speech.fault(self._node.settings.speech.required, wall)
        self._walk.speech_lost = self._speech_fault is not None

    def has_narrator(self) -> bool:
        """By its diagnostic. The ROS graph would keep a killed one for many seconds."""
        return self._node.wall() - self._narrator_heard < NARRATOR_SILENCE

    def report(self, decision: Decision, sources: dict[str, str]) -> None:
        """Takes a decision before it is settled, so that a halt hides no fault."""
        for key in LOGGED:
            if key in sources and sources[key] != self._logged.get(key):
                self._logged[key] = sources[key]
                self._node.get_logger().info(f"{key}: {sources[key]}")
        if decision.reason in FAULTS or decision.scene is None:
            level = WARN if decision.reason == Reason.STARTING else ERROR
            self._node.report(level, f"{decision.reason.value}: {decision.detail}", **sources)
        elif fault := self._speech_fault:
            self._node.report(ERROR, f"{fault.reason.value}: {fault}", **sources)
        else:
            self._node.report(OK, "guiding", **sources)

    def _on_decision(self, message: msg.Decision) -> None:
        if message.guide != self._number:
            self._guides.hear(message.guide, self._node.wall())

    def _on_diagnostics(self, message: DiagnosticArray) -> None:
        for status in message.status:
            if status.name == self._speech_name:
                error = "" if status.level in (OK, WARN) else status.message or "it has failed"
                self._speech.hear(error, self._node.wall())
            elif status.name == self._narrator_name:
                self._narrator_heard = self._node.wall()
