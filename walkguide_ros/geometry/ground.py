"""The flat ground under a camera. The ground frame has x forward, y left and z up, below it."""

import math
from dataclasses import dataclass

import numpy as np
from transforms3d.euler import euler2mat

from walkguide_ros.errors import WalkguideError
from walkguide_ros.geometry.camera import Camera

BODY_FROM_OPTICAL = np.array([[0.0, 0, 1], [-1, 0, 0], [0, -1, 0]])


@dataclass(frozen=True)
class Pose:
    """Where a camera is, over the ground, at one instant."""

    height: float
    rotation: np.ndarray
    """Turns optical rays into the ground frame."""

    def __post_init__(self) -> None:
        if not (self.height > 0 and np.isfinite([self.height, *self.rotation.flat]).all()):
            raise WalkguideError("the camera's pose must be finite and above the ground")

    @classmethod
    def from_angles(cls, height: float, pitch: float = 0.0, roll: float = 0.0) -> "Pose":
        """Degrees. Pitch is positive down, and roll is positive with the right side down."""
        return cls(
            height, euler2mat(math.radians(roll), math.radians(pitch), 0) @ BODY_FROM_OPTICAL
        )

    @property
    def quarter_turns(self) -> int:
        """How many, anticlockwise, bring the ground to the bottom of the picture."""
        right, down = -self.rotation[2, :2]
        return round(math.atan2(-right, down) / (math.pi / 2)) % 4


@dataclass(frozen=True)
class GroundView:
    camera: Camera
    pose: Pose

    def to_picture(self, ground: np.ndarray) -> np.ndarray:
        """N x 2 metres to N x 2 fractions of the picture. NaN behind the camera."""
        rotation = self.pose.rotation
        return self.camera.project(ground @ rotation[:2] - self.pose.height * rotation[2])

    def to_ground(self, fractions: np.ndarray) -> np.ndarray:
        """N x 2 fractions of the picture to N x 2 metres. NaN at or above the horizon."""
        rays = self._rays(fractions)
        return rays[:, :2] * self.pose.height / np.where(rays[:, 2:] < -1e-6, -rays[:, 2:], np.nan)

    def goal(self, point: tuple[float, float], reach: float) -> np.ndarray:
        """The ground under a point of the picture, cut to `reach` along its bearing."""
        x, y = point
        if not (0 <= x <= 1 and 0 <= y <= 1):
            raise WalkguideError(
                f"the goal ({x:g}, {y:g}) is outside the picture: give fractions from 0 to 1"
            )
        ray = self._rays(np.array([[x, y]]))[0]
        return ray[:2] / max(-ray[2] / self.pose.height, math.hypot(*ray[:2]) / reach)

    def _rays(self, fractions: np.ndarray) -> np.ndarray:
        return self.camera.rays(fractions) @ self.pose.rotation.T
