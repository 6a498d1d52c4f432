"""Where the pair stands in a frame that does not jump, and how far it has walked."""

import math
from typing import NamedTuple

import numpy as np


class Position(NamedTuple):
    """Of the ground below the camera."""

    x: float = 0.0
    y: float = 0.0
    heading: float = 0.0

    @property
    def axes(self) -> np.ndarray:
        """Forward and left, as rows."""
        cos, sin = math.cos(self.heading), math.sin(self.heading)
        return np.array([[cos, sin], [-sin, cos]])

    def to_fixed(self, ground: np.ndarray) -> np.ndarray:
        return ground @ self.axes + (self.x, self.y)

    def to_ground(self, fixed: np.ndarray) -> np.ndarray:
        return (fixed - (self.x, self.y)) @ self.axes.T

    def apart(self, other: "Position") -> tuple[float, float]:
        """Metres and radians."""
        turn = math.remainder(self.heading - other.heading, math.tau)
        return math.dist(self[:2], other[:2]), abs(turn)
