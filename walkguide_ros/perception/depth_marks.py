"""What depth reports: points on the ground plan, each named as a class or as a shape."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import cv2
import numpy as np

from walkguide_ros.perception.depth_ground import Footing
from walkguide_ros.perception.depth_profile import RIM
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import Kind


class Shape(IntEnum):
    """Hazards that depth names. They share arrays with class ids, and so lie above them."""

    STEP = 250
    DROP = 251
    SLOPE = 252
    OVERHANG = 253

    @property
    def text(self) -> str:
        return self.name.lower()


SHAPE_KINDS = {
    Shape.STEP: Kind.SOLID,
    Shape.DROP: Kind.DROP,
    Shape.SLOPE: Kind.DROP,
    Shape.OVERHANG: Kind.SOLID,
}


def named(number: int) -> Label | Shape:
    return Shape(number) if number >= Shape.STEP else Label(number)


def with_shapes(kind_of: np.ndarray) -> np.ndarray:
    """The kind of each class id and each shape."""
    kinds = np.resize(kind_of, 256)
    kinds[list(SHAPE_KINDS)] = list(SHAPE_KINDS.values())
    return kinds


class Marks(NamedTuple):
    points: np.ndarray
    """N x 2 metres."""
    names: np.ndarray
    """Class ids and shapes."""
    pixels: np.ndarray
    """N x 2: the row and column of the ray that found each."""
    vanishing: np.ndarray
    """For a shape, the range at which depth will lose sight of it. Otherwise 0."""

    @classmethod
    def at(cls, points: np.ndarray, names: np.ndarray) -> "Marks":
        """Marks that no ray of this frame found."""
        count = len(points)
        return cls(points, names.astype(np.uint8), np.zeros((count, 2), int), np.zeros(count))

    def joined(self, other: "Marks") -> "Marks":
        return Marks(*map(np.concatenate, zip(self, other, strict=True)))

    def where(self, keep: np.ndarray) -> "Marks":
        return Marks(*(values[keep] for values in self))


@dataclass(frozen=True)
class Relief:
    marks: Marks
    footing: Footing
    is_level: np.ndarray
    """By ray: whether it meets near ground at the height of the ground underfoot."""
    is_estimate: bool
    """From a monocular model, and not a sensor."""
    is_raised: np.ndarray | None = None
    """By ray: whether it meets something that stands above that ground. Messages leave it out."""

    def pictured(self, rays: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
        """A mask by ray, smoothed, as a mask of a picture of this shape."""
        mask = rays.astype(np.uint8)
        rim = round(RIM * len(mask)) + 1
        mask[:rim] = mask[rim]
        return cv2.resize(cv2.flip(cv2.medianBlur(mask, 5), 0), shape[::-1]) > 0
