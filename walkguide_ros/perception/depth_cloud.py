"""Thins a depth image to a grid of rays, and drops the pixels that sensors make up."""

import math
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.geometry.camera import Camera

MOST_ROWS, MOST_COLUMNS = 180, 216
"""In a 70 degree view, neighbouring columns are 3 cm apart at 4.5 m."""
SMALLEST_SIDE = 16
NEAREST, FARTHEST = 0.05, 65.5
"""Metres. Drivers write 0 and 65,535 mm for no reading."""
AGREE, AGREE_SHARE = 0.018, 0.03
"""Neighbours lie on one surface if their inverse depths differ by less than this, in 1/m, plus
this share."""
FRINGE, FRINGE_RAYS = 0.2, 80
LINES = ((0, 1), (1, 0), (1, 1), (1, -1))


@dataclass(frozen=True)
class Cloud:
    """Row 0 is the picture's lowest, so each column runs from near ground to far."""

    inverse: np.ndarray
    """1/m along the optical axis, and 0 for no reading. A stereo camera's noise is even in this
    measure, and any plane is linear in it."""
    rays: np.ndarray
    """3 x rows x columns, optical."""

    @classmethod
    def from_sensor(cls, depth: np.ndarray, camera: Camera) -> "Cloud":
        check_depth(depth)
        metres = thinned(depth) * np.float32(0.001 if depth.dtype.kind == "u" else 1)
        valid = (metres > NEAREST) & (metres < FARTHEST)
        inverse = np.divide(1, metres, out=np.zeros_like(metres), where=valid)
        return cls(cleaned(_without_fringe(inverse)), grid_rays(camera, depth.shape[:2]))

    def aligned(self, labels: np.ndarray) -> np.ndarray:
        """A label picture, with one class for each ray."""
        size = self.inverse.shape[::-1]
        return cv2.flip(cv2.resize(labels, size, interpolation=cv2.INTER_NEAREST_EXACT), 0)

    def directions(self, rotation: np.ndarray) -> np.ndarray:
        """The rays in the ground frame."""
        return (rotation.astype(np.float32) @ self.rays.reshape(3, -1)).reshape(self.rays.shape)


def check_depth(depth: np.ndarray) -> None:
    is_image = isinstance(depth, np.ndarray) and depth.ndim >= 2 and depth.shape[2:] in ((), (1,))
    if not is_image or not (depth.dtype.kind == "f" or depth.dtype.str[1:] == "u2"):
        raise WalkguideError("depth is one channel of float metres or unsigned 16-bit millimetres")
    if min(depth.shape[:2]) < SMALLEST_SIDE:
        raise WalkguideError(
            f"depth is {depth.shape[1]}x{depth.shape[0]}; each side needs {SMALLEST_SIDE} pixels"
        )


def thinned(image: np.ndarray) -> np.ndarray:
    """Whole pixels, because a mean across an edge would be a point in mid-air."""
    kept = image[_kept(image.shape[:2])]
    with np.errstate(over="ignore"):
        return kept.reshape(kept.shape[:2]).astype(np.float32)


@lru_cache(maxsize=4)
def grid_rays(camera: Camera, shape: tuple[int, ...]) -> np.ndarray:
    """The rays of the pixels that `thinned` keeps from an image of this shape."""
    down, across = (
        (np.arange(size)[kept] + 0.5) / size for size, kept in zip(shape, _kept(shape), strict=True)
    )
    fractions = np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2)
    rays = np.ascontiguousarray(camera.rays(fractions).T, np.float32)
    return rays.reshape(3, len(down), len(across))


def cleaned(inverse: np.ndarray) -> np.ndarray:
    """Keeps a pixel whose two neighbours along some line agree with it, and smooths it.

    A plain median would do much the same, but it erases thin poles and chains.
    """
    height, width = inverse.shape
    padded = cv2.copyMakeBorder(inverse, 1, 1, 1, 1, cv2.BORDER_REFLECT_101)
    slack = AGREE + AGREE_SHARE * inverse
    on_surface, is_flying = np.zeros(inverse.shape, bool), np.zeros(inverse.shape, bool)
    for down, across in LINES:
        one, other = (
            padded[1 + way * down :, 1 + way * across :][:height, :width] for way in (1, -1)
        )
        above, below = cv2.max(one, other) - inverse, inverse - cv2.min(one, other)
        on_surface |= cv2.max(above, below) < slack
        if not down:  # beside an upright edge, pixels fall between the thing and its background
            is_flying = (cv2.min(above, below) > slack) & (below < inverse)
    median = cv2.medianBlur(inverse, 3)
    # Holes would pull the median towards the far side.
    use_median = (cv2.absdiff(median, inverse) < slack) & (count_near(inverse > 0, 3, 3) >= 8)
    return np.where(use_median, median, inverse) * (on_surface & ~is_flying & (inverse > 0))


def _without_fringe(inverse: np.ndarray) -> np.ndarray:
    """Drops small patches that join nothing, at the sides, where stereo matching fails first.

    Ahead they are kept: a sign or a branch against the sky is such a patch too.
    """
    steps = np.minimum(inverse * 1000, 30000).astype(np.int16)
    cv2.filterSpeckles(steps, 0, FRINGE_RAYS, 1000 * 3 * AGREE)
    side = round(FRINGE * inverse.shape[1])
    steps[:, side:-side] = 1
    return inverse * (steps > 0)


def count_near(mask: np.ndarray, rows: int, columns: int) -> np.ndarray:
    return cv2.boxFilter(mask.view(np.uint8), -1, (columns, rows), normalize=False)


def _kept(shape: tuple[int, ...]) -> tuple[slice, slice]:
    down, across = math.ceil(shape[0] / MOST_ROWS), math.ceil(shape[1] / MOST_COLUMNS)
    return slice(None, None, -down), slice(across // 2, None, across)
