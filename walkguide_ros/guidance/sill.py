"""The picture's last row: where the blind strip ends, and what rises out of it."""

from dataclasses import dataclass

import numpy as np

from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.guidance.tracks import MOVERS
from walkguide_ros.perception.policy import Kind

ASTRAY, EXACT = 0.15, 0.03
"""Metres to the side by which a remembered place may be wrong."""


@dataclass(frozen=True)
class Sill:
    """Each array is by column, from right to left."""

    bearings: np.ndarray
    ranges: np.ndarray
    labels: np.ndarray
    is_solid: np.ndarray

    @classmethod
    def of(cls, labels: np.ndarray, view: GroundView, kind_of: np.ndarray) -> "Sill":
        width = labels.shape[1]
        row = np.column_stack([(np.arange(width) + 0.5) / width, np.ones(width)])
        x, y = np.nan_to_num(view.to_ground(row), nan=1e3).T
        order = np.argsort(np.arctan2(y, x))
        labels = labels[-1, order]
        return cls(
            np.arctan2(y, x)[order], np.hypot(x, y)[order], labels, kind_of[labels] == Kind.SOLID
        )

    def reach(self, points: np.ndarray) -> np.ndarray:
        """The length of the blind strip, on each point's bearing."""
        return np.interp(np.arctan2(*points.T[::-1]), self.bearings, self.ranges)

    def sees_through(
        self, points: np.ndarray, storeys: np.ndarray, is_exact: np.ndarray
    ) -> np.ndarray:
        """Whether ground shows where things that reach these shares of the camera's height, and
        stand at these points of the blind strip, would hide it. Unless a point is exact, the ground
        must show a little to each side as well."""
        first, last = self._columns(points, np.where(is_exact, EXACT, ASTRAY))
        solids = np.append(0, self.is_solid.cumsum())
        ranges, reach = np.hypot(*points.T), self.reach(points)
        would_show = (ranges < reach + 0.1) & (ranges > 1.15 * reach * (1 - storeys))
        is_inside = (first > 0) & (last < len(self.bearings))
        return would_show & is_inside & (solids[last] == solids[first])

    def placed(self, remembered: np.ndarray, measured: np.ndarray) -> np.ndarray:
        """By column: whether one of these N x 2 points accounts for what rises there.

        Only depth can place a person, who may have stepped in front of anything remembered.
        """
        return self._covered(measured) | (self._covered(remembered) & ~np.isin(self.labels, MOVERS))

    def column(self, points: np.ndarray) -> np.ndarray:
        columns = np.searchsorted(self.bearings, np.arctan2(*points.T[::-1]))
        return np.minimum(columns, len(self.bearings) - 1)

    def _covered(self, points: np.ndarray) -> np.ndarray:
        first, last = self._columns(points[np.hypot(*points.T) < self.reach(points) + 0.3])
        size = len(self.bearings) + 1
        return (np.bincount(first, minlength=size) - np.bincount(last, minlength=size)).cumsum()[
            :-1
        ] > 0

    def _columns(
        self, points: np.ndarray, astray: np.ndarray | float = ASTRAY
    ) -> tuple[np.ndarray, np.ndarray]:
        bearings, spread = np.arctan2(*points.T[::-1]), np.arctan2(astray, np.hypot(*points.T))
        first, last = (np.searchsorted(self.bearings, bearings + way * spread) for way in (-1, 1))
        return first, last
