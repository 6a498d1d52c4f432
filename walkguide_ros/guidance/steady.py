"""A stop comes at once. Its end must prove itself, and the longer the more it flickers."""

import math
from dataclasses import replace

from walkguide_ros.guidance.decision import Action, Decision, Hazard, Reason

RESUME, LONGEST_RESUME = 0.4, 1.6
RELAPSE = 1.5
"""Seconds of walking within which a new stop counts as the old one flickering."""
RESUME_SPEED = 0.25
"""More than it takes to keep walking, so that the robot does not inch up to a stop line."""
SAME_BEARING = 0.2


class Steady:
    def __init__(self) -> None:
        self._stop: Decision | None = None
        self._stopped_at = self._resumed_at = -math.inf
        self._hold = RESUME

    def release(self) -> None:
        self._stop, self._resumed_at = None, -math.inf

    def is_stopped_for(self, hazard: Hazard) -> bool:
        """A thing that the robot stopped for drifts sideways in the picture as it comes nearer."""
        cause = self._stop.cause if self._stop else None
        return cause is not None and abs(cause.bearing - hazard.bearing) < SAME_BEARING

    def held(self, decision: Decision, now: float) -> Decision:
        stop = self._stop
        if decision.action == Action.STOP:
            if stop is None:
                is_relapse = now - self._resumed_at < RELAPSE
                self._hold = min(2 * self._hold, LONGEST_RESUME) if is_relapse else RESUME
            if decision.reason != Reason.STARTING:
                self._stop, self._stopped_at = decision, now
            return decision
        if stop is None:
            return decision
        if decision.reason == stop.reason and decision.max_speed < RESUME_SPEED:
            self._stopped_at = now
        if now - self._stopped_at >= self._hold:
            self._stop, self._resumed_at = None, now
            return decision
        return replace(
            decision.halted(stop.reason, stop.cause),
            passable=stop.passable and decision.passable,
            max_turn_rate=stop.max_turn_rate,
            descriptions=stop.descriptions,
            detail=stop.detail,
        )
