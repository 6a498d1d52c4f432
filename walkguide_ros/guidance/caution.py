"""What a language model may do to a decision: slow it or stop it for a while, and nothing else."""

import math
from dataclasses import replace
from typing import NamedTuple

from walkguide_ros.guidance.announcer import LONG_STOP
from walkguide_ros.guidance.decision import Action, Decision, Reason

SHORTEST, LONGEST = LONG_STOP, 10.0
"""Seconds. The shortest is long enough for its start and its end to be spoken."""
CAUTIOUS_SPEED = 0.5
RESPITE = 20.0
"""Seconds after a halt in which a stop only slows, so that the pair gets past a false one."""


class Caution(NamedTuple):
    """The zero value means stop."""

    action: int = Action.STOP
    """Anything but `Action.SLOW` is a stop."""
    expiry: float = 0.0
    """On the camera's clock. Zero is as late as allowed."""

    def seconds(self, now: float) -> float:
        """How long it lasts if it arrives now."""
        left = self.expiry - now if self.expiry else LONGEST
        return min(max(left, SHORTEST), LONGEST) if left > 0 else 0.0


class Cautions:
    """Those in force. `now` never goes back."""

    def __init__(self) -> None:
        self.is_slowing = self._is_halting = False
        self._slow_until = self._stop_until = self._respite_until = -math.inf

    def hear(self, action: int, until: float) -> None:
        """A later caution never shortens or softens an earlier one."""
        self._slow_until = max(self._slow_until, until)
        if action != Action.SLOW:
            self._stop_until = max(self._stop_until, until)

    def end_halt(self, now: float) -> bool:
        """Returns whether there was one."""
        was_halting, self._is_halting = self._is_halting, False
        if was_halting:
            self._respite_until = now + RESPITE
        return was_halting

    def limit(self, decision: Decision, now: float, is_crossing: bool) -> Decision:
        """`is_crossing`: the handler has chosen to take a road, stairs or a kerb."""
        if is_crossing:
            self._slow_until = self._stop_until = -math.inf
        if now >= self._stop_until:
            self.end_halt(now)
        is_free = decision.action != Action.STOP and decision.reason != Reason.CREEP
        self.is_slowing = False
        if not is_free or now >= self._slow_until:
            return decision
        if self._respite_until <= now < self._stop_until:
            self._is_halting = True
            return decision.halted(Reason.CAUTION)
        self.is_slowing = True
        return replace(
            decision,
            action=Action.SLOW,
            reason=Reason.CAUTION if decision.reason == Reason.CLEAR else decision.reason,
            max_speed=min(decision.max_speed, CAUTIOUS_SPEED),
        )
