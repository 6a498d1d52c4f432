"""A camera's lens: pixels to rays and back, with distortion."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.polynomial.polynomial import polyval

from walkguide_ros.errors import WalkguideError

CONVERGED = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 50, 1e-6)
WIDEST = math.radians(88)
"""From the axis. A fisheye may see farther round, where no ray has z = 1."""


@dataclass(frozen=True)
class Camera:
    """Intrinsics in OpenCV's convention. Rays are optical: x right, y down, z forward.

    Positions in the picture are fractions of its width and height, so they hold at any size.
    """

    width: int
    height: int
    fx: float
    fy: float
    cx: float
    cy: float
    distortion: tuple[float, ...] = ()
    fisheye: bool = False

    def __post_init__(self) -> None:
        numbers = [self.fx, self.fy, self.cx, self.cy, *self.distortion]
        if not np.isfinite(numbers).all() or min(self.width, self.height, self.fx, self.fy) <= 0:
            raise WalkguideError("the camera's size and focal lengths must be positive and finite")
        if len(self.distortion) not in ((4,) if self.fisheye else (0, 4, 5, 8)):
            raise WalkguideError(f"no lens model has {len(self.distortion)} coefficients")

    @classmethod
    def from_hfov(cls, width: int, height: int, degrees: float) -> "Camera":
        focal = width / 2 / math.tan(math.radians(degrees) / 2)
        return cls(width, height, focal, focal, (width - 1) / 2, (height - 1) / 2)

    def turned(self) -> "Camera":
        """The lens of this camera's picture after a quarter turn anticlockwise."""
        terms = self.distortion
        if terms and not self.fisheye:
            terms = (*terms[:2], -terms[3], terms[2], *terms[4:])
        centre = self.cy, self.width - 1 - self.cx
        return Camera(self.height, self.width, self.fy, self.fx, *centre, terms, self.fisheye)

    def rays(self, fractions: np.ndarray) -> np.ndarray:
        """N x 2 positions to N x 3 rays with z = 1."""
        pixels = fractions * (self.width, self.height) - 0.5
        if self._is_pinhole or not len(pixels):
            flat = (pixels - (self.cx, self.cy)) / (self.fx, self.fy)
        elif self.fisheye:
            flat = self._unbent((pixels - (self.cx, self.cy)) / (self.fx, self.fy))
        else:
            flat = _undistort(pixels[:, None], *self._lens)[:, 0]
        return np.column_stack([flat, np.ones(len(flat))])

    def project(self, points: np.ndarray) -> np.ndarray:
        """N x 3 points to N x 2 positions, which are NaN for points that the lens cannot map."""
        flat = points[:, :2] / np.where(points[:, 2:] > 1e-6, points[:, 2:], np.nan)
        if not self._is_pinhole:
            flat = self._distort(flat)
        pixels = flat * (self.fx, self.fy) + (self.cx, self.cy)
        return (pixels + 0.5) / (self.width, self.height)

    def _distort(self, flat: np.ndarray) -> np.ndarray:
        # Past the picture's corners, a distortion polynomial folds points back into the picture.
        squared = (flat**2).sum(1)
        squared[squared > self._reach**2] = np.nan
        # These are OpenCV's formulas. Its own call also works out Jacobians, which is slow.
        x, y = flat.T
        if self.fisheye:
            radius = np.sqrt(squared) + 1e-12
            return flat * (self._bent(np.arctan(radius)) / radius)[:, None]
        k1, k2, p1, p2, k3, k4, k5, k6 = (*self.distortion, 0, 0, 0, 0)[:8]
        scale = polyval(squared, (1, k1, k2, k3)) / polyval(squared, (1, k4, k5, k6))
        scale += 2 * (p1 * y + p2 * x)
        return np.column_stack([x * scale + p2 * squared, y * scale + p1 * squared])

    def _bent(self, angles: np.ndarray) -> np.ndarray:
        """How far from a fisheye's centre these angles fall, in focal lengths."""
        return angles * polyval(angles**2, (1, *self.distortion))

    def _unbent(self, bent: np.ndarray) -> np.ndarray:
        # Past 90 degrees, OpenCV's inverse gives rays that point the opposite way.
        angles = np.linspace(0, WIDEST, 1000)
        radii = self._bent(angles)
        rising = np.append(True, np.logical_and.accumulate(np.diff(radii) > 0))
        radius = np.hypot(*bent.T) + 1e-12
        return bent * (np.tan(np.interp(radius, radii[rising], angles[rising])) / radius)[:, None]

    @property
    def _is_pinhole(self) -> bool:
        return not self.fisheye and not any(self.distortion)

    @cached_property
    def _lens(self) -> tuple[np.ndarray, np.ndarray]:
        matrix = np.array([[self.fx, 0, self.cx], [0, self.fy, self.cy], [0, 0, 1]], float)
        return matrix, np.array(self.distortion, float)

    @cached_property
    def _reach(self) -> float:
        corners = self.rays(np.array([[0.0, 0], [1, 0], [0, 1], [1, 1]]))
        return 1.02 * float(np.hypot(*corners[:, :2].T).max())


def _undistort(pixels: np.ndarray, matrix: np.ndarray, distortion: np.ndarray) -> np.ndarray:
    # The default five iterations leave errors of pixels on a wide lens. OpenCV 5 renamed the call.
    undistort = getattr(cv2, "undistortPointsIter", cv2.undistortPoints)
    return undistort(pixels, matrix, distortion, R=None, P=None, criteria=CONVERGED)
