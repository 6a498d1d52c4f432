"""The scenery round a walk as it truly is, measured on its triangles and seen from above."""

import math

import cv2
import numpy as np

from walkguide_ros.perception.labels import CARRIAGEWAY, FOOTWAY, GROUND, STEPS, Label
from walkguide_ros.sim import survey
from walkguide_ros.sim.loop.pair import HANDLER_HEIGHT, ROBOT_HEIGHT
from walkguide_ros.sim.loop.stage import Stage
from walkguide_ros.sim.triangles import Triangles, areas
from walkguide_ros.sim.world import Point, World

MARGIN = 5.0
TRIPS = 0.04
"""Anything lower than this is walked over."""
MAPPED = [Label.BUILDING, Label.WALL, Label.TICKET_GATE]


class Grid:
    """Cell centres from `low` to `high`. Its arrays are indexed by x, then y."""

    def __init__(self, low: np.ndarray, high: np.ndarray, cell: float) -> None:
        self.low, self.high, self.cell = low, high, cell
        self.x, self.y = (np.arange(*ends, cell) for ends in zip(low, high, strict=True))
        self.shape = len(self.x), len(self.y)

    def index(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A point outside gets the nearest cell."""
        cells = np.round((points - self.low) / self.cell).astype(int)
        cells = cells.clip(0, np.array(self.shape) - 1)
        return cells[..., 0], cells[..., 1]

    def centres(self) -> np.ndarray:
        return np.dstack(np.meshgrid(self.x, self.y, indexing="ij"))

    def distances(self, taken: np.ndarray) -> np.ndarray:
        """Metres from each cell to the nearest that is taken."""
        free = (~taken).astype(np.uint8)
        return cv2.distanceTransform(free, cv2.DIST_L2, cv2.DIST_MASK_PRECISE) * self.cell


class Site:
    def __init__(self, stage: Stage, world: World) -> None:
        ends = np.array([(stage.start.x, stage.start.y), stage.goal])
        self.low, self.high = ends.min(axis=0) - MARGIN, ends.max(axis=0) + MARGIN
        self._level, self._open_on_map = stage.level, stage.open_on_map
        self._coarse, self._fine = (Grid(self.low, self.high, cell) for cell in (0.05, 0.02))
        near = Triangles.of(world.surfaces).near(*self._box(-math.inf, math.inf))
        underfoot = np.isin(near.labels, GROUND + survey.OFF_LIMITS)
        ground = near[underfoot & (areas(near.corners[..., :2]) > survey.LEAST_AREA)]
        self._heights, self._labels = ground.top(self._coarse.x, self._coarse.y)
        # A tree's crown is a cloud of loose triangles, and a stray one is no branch.
        crown = (near.labels == Label.TREE) & (near.corners[..., 2].min(axis=1) > 1)
        solids = near[~underfoot & ~crown]
        self._low_room = self._room(solids, ROBOT_HEIGHT)
        self._tall_room = self._room(solids, HANDLER_HEIGHT)
        self._mapped_room = self._room(solids[np.isin(solids.labels, MAPPED)], ROBOT_HEIGHT)

    def height(self, points: np.ndarray) -> np.ndarray:
        """Minus infinity where there is no ground."""
        return self._heights[self._coarse.index(points)]

    def label(self, points: np.ndarray) -> np.ndarray:
        return self._labels[self._coarse.index(points)]

    def is_road(self, points: np.ndarray) -> np.ndarray:
        return np.isin(self.label(points), CARRIAGEWAY)

    def is_fall(self, points: np.ndarray) -> np.ndarray:
        """Stairs, or ground that lies further above or below the footway than a kerb would."""
        off_level = np.abs(self.height(points) - self._level) > survey.DROP
        return off_level | np.isin(self.label(points), STEPS)

    def clearance(self, points: np.ndarray, tall: bool) -> np.ndarray:
        """Metres to the nearest scenery that the robot would meet, or the handler if `tall`."""
        return (self._tall_room if tall else self._low_room)[self._fine.index(points)]

    def prior_map(self, grid: Grid) -> np.ndarray:
        """Where a map would show open ground. It knows no posts, cars, doors or overhangs."""
        points = grid.centres()
        is_open = np.isin(self.label(points), FOOTWAY)
        for x, y in self._open_on_map:
            is_open |= ((points >= (x[0], y[0])) & (points <= (x[1], y[1]))).all(axis=2)
        return is_open & (self._mapped_room[self._fine.index(points)] > 0.6 * grid.cell)

    def _box(self, bottom: float, top: float) -> tuple[Point, Point]:
        (x0, y0), (x1, y1) = self.low, self.high
        return (x0, y0, self._level + bottom), (x1, y1, self._level + top)

    def _room(self, solids: Triangles, height: float) -> np.ndarray:
        parts = solids.inside(*self._box(TRIPS, height))
        cells = (parts.corners[..., :2] - self.low) / self._fine.cell
        taken = np.zeros(self._fine.shape, np.uint8)
        for corners in np.round(cells[..., ::-1]).astype(np.int32, order="C"):
            cv2.fillConvexPoly(taken, corners, (1,))
        return self._fine.distances(taken > 0)
