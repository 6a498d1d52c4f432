"""The narrator as a `Stage` sees it: its state, its lines, and a question put to it."""

from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from rclpy.action import ActionClient

from walkguide_ros.action import Ask
from walkguide_ros.msg import Utterance
from walkguide_ros.nodes.base import ERROR, LINES
from walkguide_ros.nodes.stage import Stage


class NarratorClient:
    def __init__(self, stage: Stage) -> None:
        self.values: dict[str, str] = {}
        """Of its diagnostic: its `state`, and the models in use."""
        self.fault = ""
        self.lines: list[str] = []
        self.result: Any = None
        """Of the last question, once it has come: a `status` and a `result`."""
        self._name = f"{stage.namespace}/narrator"
        self._client = ActionClient(stage.node, Ask, "walkguide/ask")
        stage.callback(self._client.destroy)
        stage.node.create_subscription(DiagnosticArray, "diagnostics", self._on_status, LINES)
        stage.node.create_subscription(Utterance, "walkguide/say", self._on_line, LINES)

    @property
    def has_started(self) -> bool:
        """Whether each model has loaded or failed."""
        return self.values.get("state", "loading") != "loading" and self._client.server_is_ready()

    def ask(self, question: str) -> None:
        self.result = None
        sent = self._client.send_goal_async(Ask.Goal(question=question))
        sent.add_done_callback(
            lambda goal: goal.result().get_result_async().add_done_callback(self._on_result)
        )

    def _on_result(self, future: Any) -> None:
        self.result = future.result()

    def _on_status(self, message: DiagnosticArray) -> None:
        for status in message.status:
            if status.name == self._name:
                self.values = {pair.key: pair.value for pair in status.values}
                self.fault = status.message if status.level == ERROR else ""

    def _on_line(self, message: Utterance) -> None:
        if message.yields:
            self.lines.append(message.text)
