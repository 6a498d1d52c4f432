"""When a description is due."""

import math
from enum import Enum

from walkguide_ros.guidance.decision import FAULTS, STREET, Action, Decision, Reason
from walkguide_ros.vlm.narration.scene import Snapshot

SETTLED = 1.0
"""Seconds. A shorter stop is over before any description of it could be."""
SAME_STOP = 1.0
"""Metres."""
PRESS_KEPT = 10.0
NOT_THE_SCENE = {Reason.HALTED, Reason.RELEASED, *FAULTS}


class Cue(Enum):
    STOP = "stop"
    DESCRIBE = "describe"
    RATE = "rate"

    def is_spoken(self, decision: Decision, verbosity: str) -> bool:
        """Unasked, never at a road, where the handler is listening to traffic."""
        if self == Cue.DESCRIBE:
            return True
        if decision.whereabouts or decision.reason in STREET:
            return False
        if self == Cue.STOP:
            return decision.action == Action.STOP and verbosity != "quiet"
        return verbosity == "full"


class Cues:
    def __init__(self) -> None:
        self._newest: Snapshot | None = None
        self._described_stop: Snapshot | None = None
        self._stopped_at = math.inf
        self._began_at = self._pressed_at = -math.inf

    def press(self, now: float) -> None:
        self._pressed_at = now

    def is_asked(self, now: float) -> bool:
        """Whether a press of describe is waiting."""
        return now - self._pressed_at < PRESS_KEPT

    def see(self, snapshot: Snapshot, now: float) -> None:
        before, self._newest = self._newest, snapshot
        if before and before.guide == snapshot.guide and snapshot.describes > before.describes:
            self.press(now)
        decision = snapshot.decision
        is_stop = decision.action == Action.STOP and decision.reason not in NOT_THE_SCENE
        self._stopped_at = min(self._stopped_at, now) if is_stop else math.inf

    def take(self, period: float, now: float) -> Cue | None:
        """The description to start now, from the newest snapshot."""
        newest, described = self._newest, self._described_stop
        if newest is None:
            return None
        is_new_stop = now - self._stopped_at >= SETTLED and (
            described is None or described.is_left_behind(newest, SAME_STOP)
        )
        if self.is_asked(now):
            cue = Cue.DESCRIBE
        elif is_new_stop:
            cue = Cue.STOP
        elif period and now - self._began_at >= period:
            cue = Cue.RATE
        else:
            return None
        self._pressed_at, self._began_at = -math.inf, now
        self._described_stop = newest if is_new_stop else described
        return cue
