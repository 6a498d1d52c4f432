"""A scripted handler, who knows only what the robot says and does."""

import math
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from walkguide_ros.guidance.decision import Reason
from walkguide_ros.io.exchange import Answer
from walkguide_ros.perception.signals import Signal
from walkguide_ros.sim.dice import Dice
from walkguide_ros.sim.loop.pair import HANDLER_ASIDE, HANDLER_BEHIND, Pair, left_of
from walkguide_ros.sim.loop.stage import Habit

AT_A_ROAD = (Reason.KERB, Reason.ROAD, Reason.CROSSING)
ANSWERED = (Reason.WARNING_PAVING, Reason.STAIRS, Reason.HALTED)
STEP_IN, IN_THE_ROAD = "behind me", "in the road"
"""What the handler listens for, in English."""
SIDE_STEP_S, STEP_OUT_AFTER_S = 1.0, 2.0
SECOND_PRESS_S, RETRY_S = 1.5, 4.0


class Press(NamedTuple):
    time: float
    reason: str
    """Of the stop that it answers."""


class Response(Enum):
    WAIT = auto()
    PRESS = auto()
    PRESS_TWICE = auto()
    LISTEN_FIRST = auto()
    """For traffic, and then press twice."""


class Handler:
    def __init__(self, habit: Habit, pair: Pair, dice: Dice) -> None:
        self._habit = habit
        self._reaction, self._listening = dice.uniform(0.6, 1.1), dice.uniform(2, 3)
        self._track = [(-2.0, *(pair.at - 2 * pair.forward)), (0.0, *pair.at)]
        self._aside, self._tucked, self._at_go = HANDLER_ASIDE, False, 0.0
        self._response, self._topic, self._since, self._presses = Response.WAIT, "", 0.0, 0
        self._told_in_road = False
        self.follow(pair, 0)

    def follow(self, pair: Pair, seconds: float) -> None:
        """Moves the handler's body along the robot's track."""
        if pair.walked > self._track[-1][0]:
            self._track.append((pair.walked, *pair.at))
        shift = HANDLER_ASIDE * seconds / SIDE_STEP_S * (-1 if self._tucked else 1)
        self._aside = min(max(self._aside + shift, 0), HANDLER_ASIDE)
        metres, *axes = np.array(self._track).T
        stations = pair.walked - HANDLER_BEHIND + np.array([-0.3, 0, 0.3])
        before, on, after = np.column_stack([np.interp(stations, metres, axis) for axis in axes])
        pair.handler = on - self._aside * left_of(after - before)

    def hear(self, answer: Answer, time: float, seconds: float) -> Press | None:
        """Returns a press of `proceed`, when one is due."""
        said = " ".join(answer.lines).lower()
        self._at_go = self._at_go + seconds if answer.action == "go" else 0.0
        if STEP_IN in said:
            self._tucked, self._at_go = True, 0.0
        elif self._at_go >= STEP_OUT_AFTER_S:
            self._tucked = False
        stopped = answer.action == "stop"
        self._told_in_road = stopped and (self._told_in_road or IN_THE_ROAD in said)
        response = self._respond(answer) if stopped else Response.WAIT
        topic = "road" if answer.reason in AT_A_ROAD else answer.reason
        if (response, topic) != (self._response, self._topic):
            self._response, self._topic, self._since, self._presses = response, topic, time, 0
        if time - self._since < self._due():
            return None
        self._presses += 1
        return Press(time, answer.reason)

    def _respond(self, answer: Answer) -> Response:
        if answer.reason not in AT_A_ROAD:
            if self._habit is Habit.INSISTS and answer.reason != Reason.STARTING:
                return Response.PRESS_TWICE
            return Response.PRESS if answer.reason in ANSWERED else Response.WAIT
        if self._habit is Habit.STAYS:
            return Response.WAIT
        if self._told_in_road:
            return Response.PRESS_TWICE
        if answer.signal in (Signal.DONT_WALK, Signal.ENDING):
            return Response.WAIT
        return Response.PRESS if answer.signal == Signal.WALK else Response.LISTEN_FIRST

    def _due(self) -> float:
        """Seconds from when the handler settled on a response to its next press."""
        if self._response is Response.WAIT:
            return math.inf
        if self._response is Response.PRESS:
            return self._reaction + self._presses * RETRY_S
        wait = self._listening if self._response is Response.LISTEN_FIRST else self._reaction
        rounds, second = divmod(self._presses, 2)
        return wait + rounds * (SECOND_PRESS_S + RETRY_S) + second * SECOND_PRESS_S
