"""How fast the pair may walk, for the room that is left."""

import math

from walkguide_ros.settings import DECISION_LIFETIME, MotionSettings

CREEP_SPEED = 0.3
PIVOT_RATE = 0.3
"""Radians a second on the spot. The handler must walk round behind the robot."""


def safe_speed(room: float, motion: MotionSettings, final: float = 0.0) -> float:
    """The speed from which the pair can slow to `final` within `room` metres.

    The robot may act on a decision until it expires, so its whole life counts as delay.
    """
    lag = motion.braking * (motion.delay + DECISION_LIFETIME)
    return max(final, math.sqrt(lag**2 + final**2 + 2 * motion.braking * max(room, 0)) - lag)
