"""The `walkguide/ask` action. A goal stays accepted while the worker has it, so no thread waits."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from rclpy.action import ActionServer, CancelResponse
from rclpy.action.server import ServerGoalHandle
from rclpy.node import Node
from std_msgs.msg import Header

from walkguide_ros import msg
from walkguide_ros.action import Ask
from walkguide_ros.nodes.messages import image_message
from walkguide_ros.vlm.asking import Finding
from walkguide_ros.vlm.narration.jobs import Question
from walkguide_ros.vlm.sightings import resized

RESULTS_KEPT = 60
"""Seconds. Each holds masks."""


class Actions:
    def __init__(self, node: Node, ask: Callable[[str], Question]) -> None:
        self._ask, self._state = ask, ""
        self._goals: dict[Question, ServerGoalHandle] = {}
        self._ended: dict[Question, str] = {}
        self._server = ActionServer(
            node,
            Ask,
            "walkguide/ask",
            lambda _: Ask.Result(),
            handle_accepted_callback=self._on_goal,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
            result_timeout=RESULTS_KEPT,
        )

    def cancelled(self) -> list[Question]:
        return [question for question, goal in self._goals.items() if goal.is_cancel_requested]

    def end(self, question: Question, refusal: str) -> None:
        """It is sent at the next `step`, as a bad question ends before its goal is known."""
        self._ended[question] = refusal

    def step(self, state: str) -> None:
        while self._ended:
            question, refusal = self._ended.popitem()
            if goal := self._goals.pop(question, None):
                goal.execute(partial(_conclude, question, refusal))
        if state != self._state:
            self._state = state
            for goal in self._goals.values():
                goal.publish_feedback(Ask.Feedback(state=state))

    def _on_goal(self, goal: ServerGoalHandle) -> None:
        self._goals[self._ask(goal.request.question)], self._state = goal, ""


def _conclude(question: Question, refusal: str, goal: ServerGoalHandle) -> Ask.Result:
    reply, snapshot = question.reply, question.snapshot
    if goal.is_cancel_requested:
        goal.canceled()
        return Ask.Result()
    if reply is None or snapshot is None:
        goal.abort()
        return Ask.Result(answer=refusal)
    header = snapshot.origin.picture.header
    features = [_feature(header, one, snapshot.rgb.shape) for one in reply.features]
    goal.succeed()
    return Ask.Result(
        header=header, answer=reply.speech, is_checked=reply.is_checked, features=features
    )


def _feature(header: Header, found: Finding, shape: tuple[int, ...]) -> msg.Feature:
    return msg.Feature(
        label=found.label.text,
        accessible=bool(found.accessible),
        distance=math.nan if found.distance is None else float(found.distance),
        model_distance=math.nan if found.model_distance is None else float(found.model_distance),
        mask=image_message(header, resized(found.mask, shape) * np.uint8(255)),
    )
