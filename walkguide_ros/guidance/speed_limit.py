"""The guide's speed as a hint to a controller. The gate, not this, is what keeps the pair safe."""

from walkguide_ros.guidance.braking import CREEP_SPEED
from walkguide_ros.settings import DECISION_LIFETIME, MotionSettings

NO_LIMIT = 100.0


def percentage(speed: float, age: float, motion: MotionSettings) -> float:
    """Of the full speed, for a decision that came `age` seconds ago. Nav2 reads 0 as no limit.

    A stop lifts the limit: some controllers scale their turning by it, and the robot must still be
    able to turn away. So does silence, since a controller keeps its last limit for ever.
    """
    if not (speed > 0 and age <= DECISION_LIFETIME):
        return NO_LIMIT
    return NO_LIMIT * min(1, max(speed, CREEP_SPEED) / motion.max_speed)
