"""The bodies of the robot and the handler, and where they truly are."""

from dataclasses import dataclass, field

import numpy as np

CAMERA_AHEAD, CAMERA_HEIGHT = 0.2, 0.8
ROBOT_RADIUS, ROBOT_LENGTH, ROBOT_HEIGHT = 0.18, 0.7, 0.85
HANDLER_RADIUS, HANDLER_HEIGHT = 0.22, 1.8
HANDLER_BEHIND, HANDLER_ASIDE = 0.9 - CAMERA_AHEAD, 0.35
"""From the base: metres back along its track, and to the right."""
HALF_WIDTH = (ROBOT_RADIUS + HANDLER_ASIDE + HANDLER_RADIUS) / 2
MIDDLE = HALF_WIDTH - ROBOT_RADIUS
"""How far the middle of the pair lies to the right of the robot's line."""


@dataclass
class Pair:
    """In the world's frame. Metres, seconds and radians."""

    at: np.ndarray
    yaw: float
    handler: np.ndarray = field(default_factory=lambda: np.zeros(2))
    time: float = 0.0
    speed: float = 0.0
    turn_rate: float = 0.0
    walked: float = 0.0
    standing: float = 0.0
    """Seconds since the robot last moved forward."""
    in_road: float = 0.0
    """Metres walked since either of them stepped into the road, while one is still in it."""

    @property
    def forward(self) -> np.ndarray:
        return np.array([np.cos(self.yaw), np.sin(self.yaw)])

    @property
    def spine(self) -> np.ndarray:
        """The centres of the discs that make the robot's body, from tail to nose."""
        reach = ROBOT_LENGTH / 2 - ROBOT_RADIUS
        return self.at + np.linspace(-reach, reach, 5)[:, None] * self.forward

    @property
    def feet(self) -> np.ndarray:
        """The robot's front and hind feet, and the handler's."""
        return np.array([self.at + 0.3 * self.forward, self.at - 0.3 * self.forward, self.handler])


def left_of(directions: np.ndarray) -> np.ndarray:
    """Unit vectors, a quarter turn anticlockwise."""
    length = np.linalg.norm(directions, axis=-1, keepdims=True)
    return directions[..., ::-1] * (-1, 1) / np.maximum(length, 1e-9)


def left_along(path: np.ndarray) -> np.ndarray:
    """For each of two or more points, the direction to the path's left."""
    return left_of(np.asarray(np.gradient(path, axis=0)))


def turned(points: np.ndarray, angle: float) -> np.ndarray:
    cos, sin = np.cos(angle), np.sin(angle)
    return points @ np.array([[cos, sin], [-sin, cos]])
