"""The speech node: says what comes on walkguide/say, and raises the alarm for a dead node."""

import math

from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import PoseStamped

from walkguide_ros.errors import WalkguideError, printable
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.io.stamps import seconds_of
from walkguide_ros.msg import Decision, Utterance
from walkguide_ros.nodes.base import ERROR, LINES, NEWEST, OK, WARN, SettingsNode, spin
from walkguide_ros.speech.alarms import Alarms, Heard
from walkguide_ros.speech.speaker import Speaker
from walkguide_ros.speech.turns import Line, Turns
from walkguide_ros.speech.voice import check_length

LIFETIME = 5.0
YIELDING = Utterance.INFO - 1
PERIOD = 0.05
STATUS_PERIOD = 0.25


class SpeechNode(SettingsNode):
    def __init__(self) -> None:
        super().__init__("speech")
        self._turns, self._alarms, self._speaker = Turns(), Alarms(), Speaker(self.wall)
        self._gate_name = f"{self.get_namespace().rstrip('/')}/gate"
        self._apply()
        if self._speaker.keeper:  # the guide greets a new listener, who must be able to speak
            self._speaker.keeper.tried.wait()
        self._say = self.create_publisher(Utterance, "walkguide/say", LINES)
        self.create_subscription(Utterance, "walkguide/say", self._on_line, LINES)
        self.create_subscription(Decision, "walkguide/decision", self._on_decision, NEWEST)
        self.create_subscription(DiagnosticArray, "/diagnostics", self._on_diagnostics, LINES)
        self.create_subscription(PoseStamped, "goal_pose", lambda _: self._alarms.on_goal(), NEWEST)
        self._step()
        self.every(PERIOD, self._step)
        self.every(STATUS_PERIOD, self._publish_status)

    def close(self) -> None:
        self._speaker.close()

    def _on_line(self, message: Utterance) -> None:
        if not (text := " ".join(printable(message.text).split())):
            return
        try:
            check_length(text)
        except WalkguideError as error:
            self._speaker.warnings["line"] = f"bad line: {error}"
            return
        self._speaker.warnings.pop("line", None)
        now = self.seconds()
        priority = YIELDING if message.yields else message.priority
        line = Line(text, priority, seconds_of(message.expiry) or now + LIFETIME)
        self._turns.add(line, now, self.wall())
        self._step()

    def _on_decision(self, message: Decision) -> None:
        moving = message.action in (Decision.SLOW, Decision.GO)
        to_goal = message.clear_distance if message.passable else math.inf
        self._alarms.on_decision(Heard(message.reason, moving, to_goal, message.whereabouts))

    def _on_diagnostics(self, message: DiagnosticArray) -> None:
        for status in message.status:
            if status.name == self._gate_name:
                self._alarms.on_gate(status.message)
                self._step()

    def _step(self) -> None:
        if self._applied is not self.settings:
            self._apply()
        wall = self.wall()
        if alarm := self._alarms.line(self._phrases, wall):
            self._say.publish(Utterance(text=alarm, priority=Utterance.STOP))
        if not self._speaker.busy:
            self._turns.ended(wall)
        if line := self._turns.take(self.seconds(), wall):
            self._speaker.say(line.text)
            self.get_logger().info(line.text)
        self._report()

    def _apply(self) -> None:
        self._applied = self.settings
        try:
            self._phrases = Phrases.read(self.settings.guidance.phrases)
            self._speaker.warnings.pop("catalogue", None)
        except WalkguideError as error:  # the guide's stop for it must still be heard
            self._phrases = Phrases.read()
            self._speaker.warnings["catalogue"] = f"bad catalogue: {error}"
        self._speaker.configure(self.settings.speech, self._phrases)

    def _report(self) -> None:
        keeper, voice, fault = self._speaker.keeper, self._speaker.voice, self._speaker.fault
        warnings = list(self._speaker.warnings.values())
        if keeper is None:
            level, parts = WARN, [fault, *warnings, "silent: speech.device is none"]
        elif fault:
            level, parts = ERROR, [fault, *warnings]
        else:
            level, parts = WARN if warnings else OK, [*warnings, f"speaking on {keeper.name}"]
        self.report(level, "; ".join(filter(None, parts)), voice=voice.name if voice else "none")


def main() -> None:
    spin(SpeechNode)


if __name__ == "__main__":
    main()
