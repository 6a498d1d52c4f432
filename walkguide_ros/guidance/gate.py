"""The last word on the base's velocity. It only clamps, ramps and times out."""

import math
from typing import NamedTuple

from walkguide_ros.settings import DECISION_LIFETIME, MotionSettings

COMMAND_LIFETIME = 0.4
CLOCK_SKEW = 0.1
"""A capture stamp further in the future than this is from another clock."""
LONGEST_STEP = 0.1


class Velocity(NamedTuple):
    speed: float = 0.0
    turn_rate: float = 0.0


class Gate:
    """`now` is on the camera's clock. `wall` is monotonic, so a halted clock holds no go."""

    def __init__(self) -> None:
        self.state = "no decision"
        self._limit = self._command = Velocity()
        self._captured = self._decided = self._commanded = -math.inf
        self._speed, self._stepped = 0.0, -math.inf

    def on_decision(self, limit: Velocity, captured: float, wall: float) -> None:
        self._limit, self._captured, self._decided = limit, captured, wall

    def on_command(self, command: Velocity, wall: float) -> None:
        self._command, self._commanded = command, wall

    def output(self, motion: MotionSettings, now: float, wall: float) -> Velocity:
        self.state = self._state(now, wall)
        elapsed, self._stepped = min(wall - self._stepped, LONGEST_STEP), wall
        if self.state != "open":
            self._speed = 0.0
            return Velocity()
        speed, turn_rate = self._command
        top_speed = min(
            self._limit.speed, motion.max_speed, self._speed + motion.acceleration * elapsed
        )
        top_turn = min(self._limit.turn_rate, motion.max_turn_rate)
        # One factor for both keeps the robot on the curve that it was steered along.
        factor = min(
            1, top_speed / speed if speed else 1, top_turn / abs(turn_rate) if turn_rate else 1
        )
        self._speed = speed * factor
        return Velocity(self._speed, turn_rate * factor)

    def _state(self, now: float, wall: float) -> str:
        if wall - self._decided > DECISION_LIFETIME:
            return "no decision"
        if not (0 < self._limit.speed < math.inf and 0 <= self._limit.turn_rate < math.inf):
            return "stopped by the guide"
        if not -CLOCK_SKEW <= now - self._captured <= DECISION_LIFETIME:
            return "stale decision"
        if wall - self._commanded > COMMAND_LIFETIME:
            return "no command"
        if not all(map(math.isfinite, self._command)):
            return "command is not finite"
        if self._command.speed < 0:
            return "reversing refused"
        return "open"
