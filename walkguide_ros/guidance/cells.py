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
        x, y = scene.view.to_picture(points.reshape(-1, 2)).T
        visible = (x >= 0) & (x < 1) & (y >= 0) & (y < 1)
        height, width = scene.labels.shape
        labels = np.zeros(len(x), np.uint8)
        labels[visible] = scene.labels[
            (y[visible] * height).astype(int), (x[visible] * width).astype(int)
        ]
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

    def first_to_vanish(self, band: np.ndarray, end: int) -> tuple[float, float, np.ndarray] | None:
        """Of the overhangs over these offsets, the one that will leave the view first: its
        distance along the route, the range at which it does, and its place."""
        if self.marks is None:
            return None
        stations, columns = self.marked
        over = (self.marks.names == Shape.OVERHANG) & band[columns] & (stations < end)
        if not over.any():
            return None
        index = np.where(over, STATIONS[stations] - self.marks.vanishing, np.inf).argmin()
        distance, vanishing = STATIONS[stations[index]], self.marks.vanishing[index]
        return float(distance), float(vanishing), self.marks.points[index]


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
