"""What memory adds to one frame, in that frame's ground coordinates."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from walkguide_ros.perception.depth_marks import Marks


class Ground(NamedTuple):
    """Each array is by point."""

    labels: np.ndarray
    is_known: np.ndarray
    is_sure: np.ndarray
    """Several frames agree on it."""


@dataclass(frozen=True)
class Recall:
    ground: Callable[[np.ndarray], Ground]
    """At N x 2 points."""
    marks: Marks
    """What stands, falls or hangs where this frame cannot show it."""
    is_kept: Callable[[np.ndarray], np.ndarray]
    """Whether a mark close to each of N x 2 points will be remembered once it is out of sight."""
    is_placed: Callable[[np.ndarray], np.ndarray]
    """Whether memory or depth has placed what rises from below the picture on these bearings."""
    is_loose: Callable[[np.ndarray], np.ndarray]
    """Whether something rises there that nothing has placed."""
