"""The handler's buttons."""

import math
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

from walkguide_ros.guidance.decision import Decision, Priority, Reason


class Button(str, Enum):
    """Those that are pressed. Creep and the handle are held, and go to `Walk.hold`."""

    PROCEED = "proceed"
    HALT = "halt"
    FASTER = "faster"
    SLOWER = "slower"
    DESCRIBE = "describe"
    REPEAT = "repeat"


class Reply(NamedTuple):
    accepted: bool
    speech: str
    priority: Priority = Priority.STOP


PACE_STEP, SLOWEST_PACE = 0.1, 0.4


class Controls:
    """What the handler has set. The replies are keys of the catalogue's `replies`."""

    def __init__(self) -> None:
        self.is_halted = self.creeps = False
        self.has_handle = True
        self.pace = math.inf

    def change_pace(self, button: Button, top: float) -> tuple[bool, str]:
        before, step = min(self.pace, top), PACE_STEP * (1 if button == Button.FASTER else -1)
        self.pace = min(max(round(before + step, 3), SLOWEST_PACE), top)
        if self.pace == before:
            return False, "fastest" if button == Button.FASTER else "slowest"
        return True, button.value

    def hold(self, creep: bool, handle: bool) -> str | None:
        """Letting go of the handle needs no reply here: it is a stop, and says so."""
        reply = None
        if creep != self.creeps:
            reply = "creep_on" if creep else "creep_off"
        elif handle and not self.has_handle:
            reply = "handle_held"
        self.creeps, self.has_handle = creep, handle
        return reply

    def limit(self, decision: Decision) -> Decision:
        if self.is_halted:
            return decision.halted(Reason.HALTED)
        if not self.has_handle:
            return decision.halted(Reason.RELEASED)
        return replace(decision, max_speed=min(decision.max_speed, self.pace))
