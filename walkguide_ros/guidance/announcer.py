"""When to speak: at once for a new stop, and never the same thing over and over."""

import math
from dataclasses import replace

from walkguide_ros.guidance.decision import Action, Decision, Reason
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.perception.signals import Signal

REMIND = 15.0
"""Silence means that all is well, so a lasting stop is said again."""
QUIET = {Action.STOP: 3.0, Action.SLOW: 6.0}
"""Seconds before the same state is worth a second line."""
BREATH = 2.5
"""About one line's length. Only a new stop may come sooner."""

State = tuple[Action, Reason, Signal]


class Announcer:
    def __init__(self) -> None:
        self._told: State | None = None
        self._said_at: dict[State, float] = {}

    def voiced(self, decision: Decision, phrases: Phrases, now: float | None) -> Decision:
        """The decision with its line, if one is due. A frame with no time is judged alone."""
        if now is None or self._is_due(decision, now):
            return replace(decision, speech=phrases.line(decision))
        return decision

    def _is_due(self, decision: Decision, now: float) -> bool:
        state = (decision.action, decision.reason, decision.spoken_signal)
        latest = max(self._said_at.values(), default=-math.inf)
        if now < latest:  # the clock went back
            self._said_at.clear()
            latest = -math.inf
        since = now - self._said_at.get(state, -math.inf)
        if decision.action == Action.GO:
            self._told = None
            return False
        if state == self._told:
            lasting = decision.action == Action.STOP and decision.reason != Reason.ARRIVED
            due = lasting and since >= REMIND
        else:
            was_moving = self._told is None or self._told[0] != Action.STOP
            was_starting = self._told == (Action.STOP, Reason.STARTING, Signal.NONE)
            urgent = decision.action == Action.STOP and (was_moving or was_starting)
            due = since >= QUIET[decision.action] and (urgent or now - latest >= BREATH)
            # The handler must never be left believing in a walk signal that has gone.
            due |= self._told is not None and self._told[2] == Signal.WALK != decision.signal
        if due:
            self._told, self._said_at[state] = state, now
        return due
