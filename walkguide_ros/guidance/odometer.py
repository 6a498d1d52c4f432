"""How far the pair has walked: by the pose, or without one by the speed that it was allowed."""

import math

from walkguide_ros.geometry.position import Position
from walkguide_ros.settings import DECISION_LIFETIME, MotionSettings

STRIDE = 0.05
"""Metres. Counting in strides keeps a jittering pose from walking on the spot."""
FASTEST, QUICKEST_TURN, SLACK = 3.0, 4.0, 0.3
"""No guide robot moves faster, in m/s and rad/s. More than this and the slack is a jump."""


class Odometer:
    def __init__(self) -> None:
        self.travel = self.speed = self.elapsed = 0.0
        self.position: Position | None = None
        self.stamp = -math.inf
        self._counted = Position()

    def advance(
        self, position: Position | None, stamp: float, allowed: float, motion: MotionSettings
    ) -> bool:
        """Returns whether this frame's place follows from the last one's."""
        gap, before = stamp - self.stamp, self.position
        self.elapsed = min(max(gap, 0), DECISION_LIFETIME)
        self.position, self.stamp = position, stamp
        if position is None or before is None:
            self.speed = min(allowed, self.speed + motion.acceleration * self.elapsed)
            self.travel += self.speed * self.elapsed
            self._counted = position or self._counted
            return position is before and gap > -1
        metres, radians = position.apart(before)
        if (
            gap <= -1
            or metres > SLACK + FASTEST * abs(gap)
            or radians > SLACK + QUICKEST_TURN * abs(gap)
        ):
            self._counted = position
            return False
        self.speed = metres / gap if gap > 0 else self.speed
        if (stride := position.apart(self._counted)[0]) >= STRIDE:
            self.travel, self._counted = self.travel + stride, position
        return True
