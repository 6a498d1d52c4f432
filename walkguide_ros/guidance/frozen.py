"""Notices a camera that sends one picture again and again while the robot moves."""

import numpy as np

from walkguide_ros.geometry.position import Position
from walkguide_ros.guidance.odometer import Odometer

SECONDS, METRES, RADIANS = 0.15, 0.08, 0.03
"""All pixels alike for this long, and over this much walking or turning."""


class FrozenWatch:
    def __init__(self) -> None:
        self._picture = np.empty(0)
        self._since: tuple[float, float, Position | None] = 0.0, 0.0, None
        self._is_frozen = False

    def is_frozen(self, picture: np.ndarray, odometer: Odometer, is_driven: bool) -> bool:
        """It stays so until the picture changes, as the robot will have stopped by then."""
        stamp, travel, position = self._since
        if not np.array_equal(picture, self._picture):
            self._picture, self._is_frozen = picture.copy(), False
        elif position and odometer.position:
            metres, radians = position.apart(odometer.position)
            self._is_frozen |= odometer.stamp - stamp >= SECONDS and (
                metres > METRES or radians > RADIANS
            )
            return self._is_frozen
        elif is_driven:
            self._is_frozen |= (
                odometer.stamp - stamp >= SECONDS and odometer.travel - travel > METRES
            )
            return self._is_frozen
        self._since = odometer.stamp, odometer.travel, odometer.position
        return self._is_frozen
