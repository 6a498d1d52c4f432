"""A world's triangles in one array, to be moved, cut and looked down on."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from walkguide_ros.sim.world import Point, Surface


@dataclass(frozen=True, eq=False)
class Triangles:
    corners: np.ndarray
    labels: np.ndarray
    glass: np.ndarray

    @classmethod
    def of(cls, surfaces: Iterable[Surface]) -> "Triangles":
        parts = [(s.corners, s.label, s.material.is_glass) for s in surfaces]
        corners, labels, glass = zip(*parts, strict=True)
        counts = [len(part) for part in corners]
        return cls(np.concatenate(corners), np.repeat(labels, counts), np.repeat(glass, counts))

    def __getitem__(self, chosen: np.ndarray) -> "Triangles":
        return Triangles(self.corners[chosen], self.labels[chosen], self.glass[chosen])

    def seen_from(self, origin: Point, yaw: float) -> "Triangles":
        cos, sin = math.cos(yaw), math.sin(yaw)
        turn = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
        moved = (self.corners.reshape(-1, 3) - origin) @ turn
        return replace(self, corners=moved.reshape(-1, 3, 3))

    def near(self, low: Point, high: Point) -> "Triangles":
        """Those whose bounds touch a box."""
        a, b, c = self.corners.transpose(1, 0, 2)
        outside = ((a < low) & (b < low) & (c < low)) | ((a > high) & (b > high) & (c > high))
        return self[~outside.any(axis=1)]

    def inside(self, low: Point, high: Point) -> "Triangles":
        """The parts that lie in a box."""
        parts = self.near(low, high)
        for axis, start, end in zip(np.eye(3), low, high, strict=True):
            parts = parts.cut(axis, start).cut(-axis, -end)
        return parts

    def cut(self, normal: np.ndarray, offset: float) -> "Triangles":
        """The parts where `point @ normal >= offset`."""
        excess = self.corners @ normal - offset
        order = np.argsort(-excess, axis=1)
        a, b, c = np.take_along_axis(self.corners, order[..., None], axis=1).transpose(1, 0, 2)
        kept = (excess >= 0).sum(axis=1)
        whole, one, two = (np.flatnonzero(kept == count) for count in (3, 1, 2))

        def crossing(start: np.ndarray, end: np.ndarray, rows: np.ndarray) -> np.ndarray:
            edge = end[rows] - start[rows]
            return start[rows] + edge * ((offset - start[rows] @ normal) / (edge @ normal))[:, None]

        pieces = [
            (a[whole], b[whole], c[whole]),
            (a[one], crossing(a, b, one), crossing(a, c, one)),
            (a[two], b[two], crossing(b, c, two)),
            (a[two], crossing(b, c, two), crossing(a, c, two)),
        ]
        corners = np.concatenate([np.stack(piece, axis=1) for piece in pieces])
        return replace(self[np.concatenate([whole, one, two, two])], corners=corners)

    def top(self, x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The height and label of the highest triangle on a grid, by x and then y.

        Where there is none, they are minus infinity and 0.
        """
        heights, labels = np.full((len(x), len(y)), -np.inf), np.zeros((len(x), len(y)), int)
        covering = self[areas(self.corners[..., :2]) > 1e-9]
        ones = np.ones((len(covering.corners), 3, 1))
        weighings = np.linalg.inv(np.concatenate([covering.corners[..., :2], ones], axis=2))
        points = np.dstack(np.meshgrid(x, y, [1.0], indexing="ij"))
        for corners, label, weighing in zip(
            covering.corners, covering.labels, weighings, strict=True
        ):
            rows = slice(
                *np.searchsorted(x, (min(corners[:, 0]) - 1e-6, max(corners[:, 0]) + 1e-6))
            )
            weights = points[rows] @ weighing
            z = weights @ corners[:, 2]
            higher = (weights > -1e-6).all(axis=2) & (z > heights[rows])
            heights[rows][higher], labels[rows][higher] = z[higher], label
        return heights, labels


def areas(flat: np.ndarray) -> np.ndarray:
    """Of N x 3 x 2 corners."""
    one, other = flat[:, 1] - flat[:, 0], flat[:, 2] - flat[:, 0]
    return np.abs(one[:, 0] * other[:, 1] - one[:, 1] * other[:, 0]) / 2
