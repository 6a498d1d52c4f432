"""A stand-in for Nav2: a costmap, a grid planner and regulated pure pursuit."""

import math

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from walkguide_ros.guidance.gate import Velocity
from walkguide_ros.guidance.scan import ANGLES
from walkguide_ros.sim.loop.pair import HALF_WIDTH, MIDDLE, Pair, left_along, left_of, turned
from walkguide_ros.sim.loop.site import Grid

CELL = 0.1
LETHAL_ROOM, INFLATION, INFLATED_COST = 0.35, 1.2, 10.0
LETHAL = 1e6
LOYALTY, LOYAL_METRES = 0.9, 2.0
"""The last plan starts cheaper, so that two equal ways round a post do not take turns."""
SCAN_RANGE = 6.0
MOVES = np.array([(1, 0), (0, 1), (1, 1), (1, -1), (2, 1), (2, -1), (1, 2), (1, -2)])
SPEED, LEAST_SPEED, SPIN_RATE = 1.0, 0.2, 0.6
SPIN_ANGLE, TIGHT_RADIUS = math.radians(45), 1.2


class Planner:
    """Plans for the middle of the pair. `plan` is the robot's line beside that, in even steps."""

    def __init__(self, grid: Grid, is_open: np.ndarray, goal: np.ndarray) -> None:
        self.plan = np.empty((0, 2))
        self.marks = np.empty((0, 2))
        self._grid, self._open, self._goal = grid, is_open, goal
        self._points, self._middle = grid.centres()[is_open], np.empty((0, 2))
        nodes = np.full(grid.shape, -1)
        nodes[is_open] = np.arange(len(self._points))
        cells = np.argwhere(is_open)[:, None] + MOVES + 2
        ends = np.pad(nodes, 2, constant_values=-1)[cells[..., 0], cells[..., 1]]
        self._starts, moves = np.nonzero(ends >= 0)
        self._ends, self._lengths = ends[ends >= 0], np.hypot(*MOVES.T)[moves]

    def see(self, ranges: np.ndarray, pair: Pair) -> None:
        """Clears the marks that a ray passes through, and marks where each ray ends."""
        x, y = turned(self.marks - pair.at, -pair.yaw).T
        rays = np.round((np.arctan2(y, x) - ANGLES[0]) / (ANGLES[1] - ANGLES[0])).astype(int)
        reach = np.pad(ranges, 1, constant_values=np.nan)[np.clip(rays + 1, 0, len(ranges) + 1)]
        kept = self.marks[~(reach > np.hypot(x, y) + CELL)]
        hit = ranges < SCAN_RANGE
        bearings = ANGLES[hit] + pair.yaw
        ends = pair.at + ranges[hit, None] * np.column_stack([np.cos(bearings), np.sin(bearings)])
        marks = np.vstack([kept, ends])
        self.marks = marks[np.unique(np.round(marks / CELL), axis=0, return_index=True)[1]]

    def replan(self, pair: Pair) -> None:
        """Keeps the last plan when there is no way to the goal."""
        here = pair.at - MIDDLE * left_of(pair.forward)
        taken = ~self._open
        taken[self._grid.index(self.marks)] = True
        room = self._grid.distances(taken)
        cost = self._cost(room[self._open], here)
        weights = self._lengths * (cost[self._starts] + cost[self._ends]) / 2
        graph = csr_matrix((weights, (self._starts, self._ends)), (len(cost), len(cost)))
        node, goal = (nearest(self._points, point) for point in (here, self._goal))
        totals, towards = dijkstra(graph, False, goal, True, limit=LETHAL / 2)
        if not np.isfinite(totals[node]):
            return
        nodes = [node]
        while nodes[-1] != goal:
            nodes.append(towards[nodes[-1]])
        if len(nodes) > 3:
            self._middle = _smooth(np.vstack([here, self._points[nodes[1:]]]))
            # The pair takes a narrow gap in single file, so there the robot keeps to the middle.
            aside = np.interp(room[self._grid.index(self._middle)], (0.55, 0.8), (0, MIDDLE))
            left = left_along(self._middle)
            self.plan = self._middle + gaussian_filter1d(aside[:, None] * left, 3, axis=0)

    def _cost(self, room: np.ndarray, here: np.ndarray) -> np.ndarray:
        closeness = np.maximum(INFLATION - room, 0) / (INFLATION - HALF_WIDTH)
        cost = 1 + INFLATED_COST * closeness.astype(float) ** 2
        followed = np.zeros(self._grid.shape, bool)
        if len(self._middle):
            followed[self._grid.index(ahead(self._middle, here, LOYAL_METRES))] = True
        cost[self._grid.distances(followed)[self._open] < 2 * CELL] *= LOYALTY
        # The pair may always leave the place where it stands.
        is_away = np.linalg.norm(self._points - here, axis=1) > 0.5
        return np.where((room < LETHAL_ROOM) & is_away, LETHAL, cost)


def nearest(points: np.ndarray, point: np.ndarray) -> int:
    return int(np.linalg.norm(points - point, axis=1).argmin())


def ahead(plan: np.ndarray, at: np.ndarray, metres: float) -> np.ndarray:
    """The next stretch of a plan."""
    start = nearest(plan, at)
    return plan[start : start + round(metres / CELL) + 1]


def pursue(plan: np.ndarray, pair: Pair) -> Velocity:
    """Steers for a point ahead on the plan. It turns on the spot if need be, and never reverses."""
    if not len(plan) or (left := math.dist(pair.at, plan[-1])) < 0.2:
        return Velocity()
    carrot = ahead(plan, pair.at, 0.7 + 0.4 * pair.speed)[-1]
    x, y = turned(carrot - pair.at, -pair.yaw).tolist()
    if abs(math.atan2(y, x)) > SPIN_ANGLE:
        return Velocity(0.0, math.copysign(SPIN_RATE, y))
    curvature = 2 * y / (x**2 + y**2)
    speed = max(SPEED * min(1 / max(abs(curvature) * TIGHT_RADIUS, 1), left), LEAST_SPEED)
    return Velocity(speed, speed * curvature)


def _smooth(points: np.ndarray) -> np.ndarray:
    along = np.r_[0, np.linalg.norm(np.diff(points, axis=0), axis=1).cumsum()]
    steps = np.linspace(0, along[-1], round(along[-1] / CELL) + 1)
    even = np.column_stack([np.interp(steps, along, values) for values in points.T])
    # Mirroring the path through its ends keeps them in place.
    padded = np.pad(even, ((12, 12), (0, 0)), "reflect", reflect_type="odd")
    return gaussian_filter1d(padded, 2.5, axis=0)[12:-12]
