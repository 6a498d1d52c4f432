"""The last word on the base's velocity. It only clamps, ramps and times out."""

import math
from typing import Any, NamedTuple

from walkguide_ros.guidance.braking import PIVOT_RATE, safe_speed
from walkguide_ros.guidance.guides import Guides
from walkguide_ros.settings import DECISION_LIFETIME, MotionSettings

COMMAND_LIFETIME = 0.4
CLOCK_SKEW = 0.1
"""Seconds by which two readings of one clock may disagree."""
LONGEST_STEP = 0.1
DEPARTURE = 0.1
"""Metres by which the robot may leave the arc that the guide checked, before it can stop."""
SPOT = 0.25
"""Metres of radius. A tighter turn is a turn on the spot."""


class Velocity(NamedTuple):
    speed: float = 0.0
    turn_rate: float = 0.0

    @classmethod
    def of(cls, message: Any) -> "Velocity":
        """Of a Twist or a TwistStamped."""
        twist = getattr(message, "twist", message)
        return cls(float(twist.linear.x), float(twist.angular.z))


class Gate:
    """`now` is on the camera's clock. `wall` is monotonic, so a halted clock holds no go."""

    def __init__(self) -> None:
        self.state = "no decision"
        self._limit = self._command = Velocity()
        self._captured = self._decided = self._commanded = -math.inf
        self._speed, self._stepped = 0.0, -math.inf
        self._curvature, self._guides = 0.0, Guides()

    def on_decision(
        self, limit: Velocity, captured: float, wall: float, curvature: float = 0.0, guide: int = 0
    ) -> None:
        """A limit with a turn rate and no speed allows turning on the spot."""
        is_sound = all(0 <= part < math.inf for part in limit) and math.isfinite(curvature)
        self._limit, self._curvature = limit if is_sound else Velocity(), curvature
        self._captured, self._decided = captured, wall
        self._guides.hear(guide, wall)

    def on_command(self, command: Velocity, wall: float) -> None:
        self._command, self._commanded = command, wall

    def output(self, motion: MotionSettings, now: float, wall: float) -> Velocity:
        self.state = self._state(now, wall)
        elapsed, self._stepped = min(max(wall - self._stepped, 0), LONGEST_STEP), wall
        velocity = Velocity()
        if self.state == "open":
            velocity = self._clamped(self._command, motion, elapsed)
        elif self.state == "turning only":
            velocity = self._clamped(self._command._replace(speed=0.0), motion, elapsed)
        self._speed = velocity.speed
        return velocity

    def _clamped(self, command: Velocity, motion: MotionSettings, elapsed: float) -> Velocity:
        speed, turn_rate = command
        top_turn = min(self._limit.turn_rate, motion.max_turn_rate)
        if speed < SPOT * abs(turn_rate):
            top_turn = min(top_turn, PIVOT_RATE)
        # One factor for both keeps the robot on the curve that it was steered along.
        factor = min(1, top_turn / abs(turn_rate)) if turn_rate else 1
        if speed:
            top_speed = min(
                self._limit.speed,
                motion.max_speed,
                self._speed + motion.acceleration * elapsed,
                _off_arc_speed(abs(turn_rate / speed - self._curvature), motion),
            )
            factor = min(factor, top_speed / speed)
        return Velocity(speed * factor, turn_rate * factor)

    def _state(self, now: float, wall: float) -> str:
        if wall - self._decided > DECISION_LIFETIME:
            return "no decision"
        if len(self._guides.live(wall)) > 1:
            return "two guides"
        objection = self._objection(now, wall)
        if self._limit.speed:
            return objection or "open"
        if self._limit.turn_rate and self._command.turn_rate and not objection:
            return "turning only"
        return "stopped by the guide"

    def _objection(self, now: float, wall: float) -> str:
        if not -CLOCK_SKEW <= now - self._captured <= DECISION_LIFETIME:
            return "stale decision"
        if wall - self._commanded > COMMAND_LIFETIME:
            return "no command"
        if not all(map(math.isfinite, self._command)):
            return "command is not finite"
        return "reversing refused" if self._command.speed < 0 else ""


def _off_arc_speed(difference: float, motion: MotionSettings) -> float:
    """Arcs that differ by a curvature k part by k s² / 2 in s metres, and never by more than s."""
    if difference < 1e-6:
        return math.inf
    return safe_speed(max(math.sqrt(2 * DEPARTURE / difference), DEPARTURE), motion)
