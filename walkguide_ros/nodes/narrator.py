"""The narrator node: SA-VLM's descriptions and WalkGPT's answers, from the guide's snapshots."""

import os
import sys

import cv2
from std_msgs.msg import String

from walkguide_ros import msg
from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.io.stamps import seconds_of
from walkguide_ros.nodes.base import ERROR, LINES, NEWEST, OK, SENSOR, WARN, SettingsNode, spin
from walkguide_ros.nodes.narrator_outputs import NarratorOutputs
from walkguide_ros.nodes.scene_messages import snapshot_of
from walkguide_ros.settings import Settings
from walkguide_ros.vlm.narration.jobs import Question
from walkguide_ros.vlm.narration.narrator import Desk
from walkguide_ros.vlm.narration.worker import Worker

PERIOD = 0.1


class NarratorNode(SettingsNode):
    def __init__(self) -> None:
        super().__init__("narrator")
        self._outputs, self._worker = NarratorOutputs(self, self._ask), Worker()
        self._desk = Desk(self._outputs, self._worker)
        self._applied: Settings | None = None
        self._bad_file = self._bad_scene = ""
        self.listen(msg.Scene, "walkguide/scene", self._on_scene, NEWEST)
        self.listen(msg.Decision, "walkguide/decision", self._on_decision, SENSOR)
        self.listen(msg.Utterance, "walkguide/say", self._on_line, LINES)
        self.listen(String, "walkguide/question", lambda one: self._ask(one.data), LINES)
        self.every(PERIOD, self._step)
        self._step()

    def close(self) -> None:
        self._worker.cancel()

    def _ask(self, text: str) -> Question:
        question = Question(text, self.wall())
        self._desk.ask(question, self.wall())
        return question

    def _on_scene(self, message: msg.Scene) -> None:
        try:
            self._desk.see(snapshot_of(message), self.wall())
            self._bad_scene = ""
        except (WalkguideError, ValueError, LookupError) as error:
            self._bad_scene = f"bad scene: {one_line(error)}"

    def _on_decision(self, message: msg.Decision) -> None:
        age = self.seconds() - seconds_of(message.header.stamp)
        self._desk.hear_decision(message.reason, age, self.wall())

    def _on_line(self, message: msg.Utterance) -> None:
        if not message.yields:
            self._desk.hear_line(message.text, message.priority, self.wall())

    def _step(self) -> None:
        desk = self._desk
        if self._applied is not self.settings and not self.bad_settings:
            self._applied, self._bad_file = self.settings, ""
            try:
                desk.configure(self.settings)
            except WalkguideError as error:
                self._bad_file = f"bad_settings: {error}"
        for question in self._outputs.actions.cancelled():
            desk.withdraw(question, "cancelled")
        desk.step(self.wall())
        self._outputs.actions.step(desk.state)
        values = desk.in_use | {"state": desk.state}
        if fault := self._bad_file or self._bad_scene or desk.fault:
            self.report(ERROR, fault, **values)
        elif desk.absent:
            self.report(WARN, desk.absent, **values)
        else:
            self.report(WARN if desk.state == "loading" else OK, desk.state, **values)


def main() -> None:
    cv2.setNumThreads(1)
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")  # they would fill the log
    spin(NarratorNode)
    # A model that is loading cannot be interrupted, and Python would wait for its thread.
    sys.stderr.flush()
    os._exit(0)


if __name__ == "__main__":
    main()
