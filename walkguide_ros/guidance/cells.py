"""A grid along the route, and what the labels and depth put in each of its cells."""

from dataclasses import dataclass

import numpy as np

from walkguide_ros.geometry.route import HALF_WIDTH, REACH, STEP
from walkguide_ros.guidance.decision import Scene
from walkguide_ros.perception.depth_marks import Marks, Shape

CELL = 0.025
STATIONS = np.arange(round(REACH / STEP) + 1) * STEP
SIDE = round(HALF_WIDTH / CELL)
OFFSETS = (np.arange(2 * SIDE) - SIDE + 0.5) * CELL
METRE = round(1 / STEP)
BOTTOM_EDGE = np.column_stack([np.linspace(0, 1, 5), np.ones(5)])


@dataclass(frozen=True)
class Cells:
    """Each array is by station and offset."""

    points: np.ndarray
    labels: np.ndarray
    visible: np.ndarray
    marks: Marks | None
    """What depth found on the grid. Several may share a cell."""
    marked: tuple[np.ndarray, np.ndarray]
    """The station and offset of each mark."""

    @classmethod
    def of(cls, scene: Scene) -> "Cells":
        points = scene.route.beside(STATIONS, OFFSETS)
        labels, visible = labels_under(scene, points.reshape(-1, 2))
        shape = points.shape[:2]
        return cls(points, labels.reshape(shape), visible.reshape(shape), *_placed(scene, points))

    def holding(self, names: np.ndarray) -> np.ndarray:
        """The cells with a mark whose name is true in the table `names`."""
        mask = np.zeros(self.labels.shape, bool)
        if self.marks is not None:
            wanted = names[self.marks.names]
            mask[self.marked[0][wanted], self.marked[1][wanted]] = True
        return mask

    def mark_near(self, station: int, column: int) -> int | None:
        """What depth calls the thing in this cell, if it found one there or just behind."""
        if self.marks is None:
            return None
        stations, columns = self.marked
        near = (stations >= station) & (stations <= station + 4) & (np.abs(columns - column) <= 8)
        if not (near & (stations == station) & (columns == column)).any():
            return None
        return int(np.bincount(self.marks.names[near]).argmax())

    def first_to_vanish(
        self, under: np.ndarray, ahead: np.ndarray, end: int
    ) -> tuple[float, Marks] | None:
        """The shape that depth will lose sight of first, with its distance along the route.

        `under` is the offsets where a fall or an overhang counts, and `ahead` where a step does.
        """
        if (marks := self.marks) is None:
            return None
        stations, columns = self.marked
        counts = np.where(marks.names == Shape.STEP, ahead[columns], under[columns])
        counts &= (marks.names >= Shape.STEP) & (stations < end)
        if not counts.any():
            return None
        index = np.where(counts, STATIONS[stations] - marks.vanishing, np.inf).argmin()
        return float(STATIONS[stations[index]]), marks.where(np.array([index]))


def labels_under(scene: Scene, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The class that covers each of N x 2 ground points, and whether it is in the picture."""
    x, y = scene.view.to_picture(points).T
    visible = (x >= 0) & (x < 1) & (y >= 0) & (y < 1)
    height, width = scene.labels.shape
    labels = np.zeros(len(x), np.uint8)
    labels[visible] = scene.labels[
        (y[visible] * height).astype(int), (x[visible] * width).astype(int)
    ]
    return labels, visible


def blind_limit(scene: Scene) -> float:
    """The reach of the strip below the picture."""
    ranges = np.hypot(*scene.view.to_ground(BOTTOM_EDGE).T)
    return float(np.nan_to_num(ranges).max())


def _placed(scene: Scene, points: np.ndarray) -> tuple[Marks | None, tuple[np.ndarray, np.ndarray]]:
    if scene.relief is None:
        return None, (np.empty(0, int), np.empty(0, int))
    marks, edges = scene.relief.marks, points[:, [0, -1]].reshape(-1, 2)
    (left, bottom), (right, top), (x, y) = edges.min(0), edges.max(0), marks.points.T
    marks = marks.where((x >= left) & (x <= right) & (y >= bottom) & (y <= top))
    along, offsets = scene.route.locate(marks.points)
    stations, columns = np.round(along / STEP), np.floor(offsets / CELL) + SIDE
    on = (stations >= 0) & (stations < len(STATIONS)) & (columns >= 0) & (columns < len(OFFSETS))
    return marks.where(on), (stations[on].astype(int), columns[on].astype(int))
