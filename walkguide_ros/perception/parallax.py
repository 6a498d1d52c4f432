"""Finds overhangs with no depth sensor, from how the picture above the horizon moves in a walk.

A thing with no foot cannot be placed on the ground plane, but the rays to it from several places
meet where it hangs.
"""

from collections import deque
from collections.abc import Callable

import numpy as np

from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.geometry.position import Position
from walkguide_ros.perception.parallax_corners import Corners
from walkguide_ros.perception.parallax_edges import Look, ranged_edges

STRIDE, STRIDES = 0.15, 8
"""Metres between the frames that are used, and how many of those are kept."""
MOST_SKIPPED = 10
LOWEST, HIGHEST, FARTHEST = 1.0, 1.85, 7.0
"""Metres. Heights are good to a hand, and a door's lintel must not be a stop."""
SAME_PLACE = 0.35


class Parallax:
    def __init__(self) -> None:
        self._corners, self._looks = Corners(), deque[Look](maxlen=STRIDES)
        self._found = self._edges = np.empty((0, 3))
        self._skipped = 0

    def see(
        self,
        rgb: np.ndarray,
        is_fixed: np.ndarray,
        view: GroundView,
        position: Position,
        is_over_ground: Callable[[np.ndarray], np.ndarray],
    ) -> np.ndarray:
        """N x 3: points at head height, forward, left and up from the ground below the camera.

        `is_fixed` says which pixels show things that stay where they are, and `is_over_ground`
        which of some such points have nothing standing under them.
        """
        self._skipped += 1
        if not self._looks or position.apart(self._looks[-1].position)[0] >= STRIDE:
            look = Look.of(rgb, view, position)
            found = self._at_head_height(rgb, is_fixed, look)
            self._found = found[is_over_ground(_from(position, found))]
            self._looks.append(look)
        elif len(self._found) and self._skipped > MOST_SKIPPED:
            # It may have gone. But a door that slides away must not leave its corners hanging.
            found = self._at_head_height(rgb, is_fixed, Look.of(rgb, view, position))
            self._found = _among(found, self._found)
        return _from(position, self._found)

    def _at_head_height(self, rgb: np.ndarray, is_fixed: np.ndarray, look: Look) -> np.ndarray:
        """In the fixed frame."""
        self._skipped, position = 0, look.position
        edges = ranged_edges(look, list(self._looks)[::2], is_fixed)
        edges[:, :2] = position.to_fixed(edges[:, :2])
        # A chance match does not come twice in one place.
        edges, self._edges = _among(edges, self._edges), edges
        points = np.vstack([self._corners.see(rgb, is_fixed, look.view, position), edges])
        x, y, z = _from(position, points).T
        return points[(np.hypot(x, y) < FARTHEST) & (z > LOWEST) & (z < HIGHEST)]


def _from(position: Position, fixed: np.ndarray) -> np.ndarray:
    return np.column_stack([position.to_ground(fixed[:, :2]), fixed[:, 2]])


def _among(points: np.ndarray, others: np.ndarray) -> np.ndarray:
    return points[(np.linalg.norm(points[:, None] - others, axis=2) < SAME_PLACE).any(1)]
