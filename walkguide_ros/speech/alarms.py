"""What the speech node says for the guide, the gate and the planner, which cannot when dead."""

import math
from typing import NamedTuple

from walkguide_ros.guidance.decision import Reason
from walkguide_ros.guidance.phrases import Phrases

START_UP = 20.0
"""Seconds for a node to appear, and the longest silence of a guide that is loading its model."""
GUIDE_SILENCE = 0.5
GATE_SILENCE = 2.5
COMMAND_SILENCE = 0.5
"""On top of the gate's own time-out: a planner falls silent just before the guide sees arrival."""
GOAL_TOLERANCE = 0.5
PLANNING = 5.0
"""Seconds from a goal to the planner's first command. One that finds no route only stays silent."""
AGAIN = 15.0
LEAST_GAP = 5.0
"""A fault that comes and goes must not drown the traffic."""
LONGEST_STEP = 0.1
DEAF_GATE = ("no decision", "stale decision", "bad_settings")
"""While the guide decides, a gate that stays in one of these holds the robot unannounced."""


class Heard(NamedTuple):
    """What matters here of a decision."""

    reason: str
    moving: bool = False
    to_goal: float = math.inf
    """Metres, when nothing blocks the way."""
    whereabouts: str = ""


class Alarms:
    def __init__(self) -> None:
        self._decision = Heard(Reason.STARTING.value)
        self._gate = ""
        self._commanded = False
        self._wall: float | None = None
        # The times below are on `_awake`, which skips a jump of the clock or a stall of this node:
        # the messages of that while are still unread, and nobody else's fault.
        self._awake = 0.0
        self._guide_due = self._gate_due = self._command_due = START_UP
        self._route_due = math.inf
        self._sounding = ""
        self._said: dict[str, float] = {}

    def on_decision(self, decision: Heard) -> None:
        self._decision = decision
        starting = decision.reason == Reason.STARTING.value
        self._guide_due = self._awake + (START_UP if starting else GUIDE_SILENCE)
        walk_over = decision.reason in (Reason.ARRIVED.value, Reason.NO_ROUTE.value)
        if walk_over or decision.to_goal <= GOAL_TOLERANCE:
            self._commanded = False

    def on_goal(self) -> None:
        if self._gate != "open":
            self._route_due = self._awake + PLANNING

    def on_gate(self, state: str) -> None:
        self._gate = state
        if state in ("open", "turning only"):
            self._route_due = math.inf
        if state == "open":
            self._commanded = True
        deciding = self._decision.reason != Reason.STARTING.value and self._awake <= self._guide_due
        if not (deciding and state.startswith(DEAF_GATE)):
            self._gate_due = self._awake + GATE_SILENCE

    def line(self, phrases: Phrases, wall: float) -> str:
        """The alarm to say now, or nothing. Call it at least ten times a second."""
        if self._wall is not None:
            self._awake += min(max(wall - self._wall, 0), LONGEST_STEP)
        self._wall = wall
        if not (self._decision.moving and self._gate == "no command"):
            self._command_due = self._awake + COMMAND_SILENCE

        fault = self._fault()
        if fault != self._sounding:
            self._sounding = ""
        gap = AGAIN if self._sounding else LEAST_GAP
        if not fault or self._awake - self._said.get(fault, -math.inf) < gap:
            return ""
        self._sounding, self._said[fault] = fault, self._awake
        if fault in ("no_command", "bad_command"):  # the planner's silence is now no news
            self._commanded = False
        self._route_due = math.inf
        stop = phrases.say("stop", why=(phrases.reasons | phrases.alarms)[fault])
        return f"{stop} {self._decision.whereabouts}".strip()

    def _fault(self) -> str:
        if self._awake > self._guide_due:
            return "no_guide"
        if self._awake > self._gate_due:
            return "no_gate"
        if self._gate == "command is not finite":
            return "bad_command"
        if self._awake > self._route_due and self._gate == "no command":
            return Reason.NO_ROUTE.value
        return "no_command" if self._commanded and self._awake > self._command_due else ""
