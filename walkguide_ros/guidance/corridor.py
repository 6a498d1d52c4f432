"""Lays a grid along the route, reads the label under each cell, and finds where it closes."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from walkguide_ros.geometry.route import HALF_WIDTH, REACH, STEP
from walkguide_ros.guidance.decision import Hazard, Reason, Scene
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import Kind
from walkguide_ros.settings import HandlerSettings

PASSABLE_WIDTH = 1.2
LEAST_WIDTH = 0.8
SINGLE_FILE = 0.3
"""Half the width of the robot with the handler behind it. Nothing may be nearer the route."""
SHOULDER = 0.25
PAIR_LENGTH = 0.6
"""Things on opposite sides, this near each other along the route, make one gap."""

CELL = 0.025
STATIONS = np.arange(round(REACH / STEP) + 1) * STEP
SIDE = round(HALF_WIDTH / CELL)
OFFSETS = (np.arange(2 * SIDE) - SIDE + 0.5) * CELL
CORE = np.abs(OFFSETS) < SINGLE_FILE
METRE = round(1 / STEP)
BOTTOM_EDGE = np.column_stack([np.linspace(0, 1, 5), np.ones(5)])

EDGES = (Kind.KERB, Kind.ROAD, Kind.ROUGH)
REASONS = {
    Kind.UNSURE: Reason.UNSURE,
    Kind.SOLID: Reason.OBSTACLE,
    Kind.STAIRS: Reason.STAIRS,
    Kind.DROP: Reason.DROP,
    Kind.ROUGH: Reason.ROUGH,
    Kind.KERB: Reason.KERB,
    Kind.CROSSWALK: Reason.CROSSING,
    Kind.ROAD: Reason.ROAD,
}


@dataclass(frozen=True)
class Closure:
    """A place where the corridor closes or narrows."""

    reason: Reason
    distance: float
    """Along the route."""
    hazard: Hazard | None = None


@dataclass(frozen=True)
class Survey:
    block: Closure | None
    """The first place that the robot may not enter."""
    narrowing: Closure | None
    """The first place before that, where the pair must walk in single file."""
    passable: bool
    blind: float = 0.0
    """Metres of route before the nearest visible ground."""
    surface: Label = Label.UNLABELED
    """The class of the nearest visible ground."""

    def blocked_by(self, hazard: Hazard) -> "Survey":
        """Closed from the start, unless something on the route itself already does that."""
        if self.block and self.block.distance == 0:
            return self
        block = Closure(Reason.OBSTACLE, 0.0, hazard)
        return replace(self, block=block, narrowing=None, passable=False)


def survey(scene: Scene, kind_of: np.ndarray, handler: HandlerSettings, road_ok: bool) -> Survey:
    """`road_ok` is false once the pair is known to stand on a footway."""
    cells = scene.route.beside(STATIONS, OFFSETS)
    labels, visible = _read(scene, cells)
    seen = np.asarray(visible[:, CORE].all(1))
    first = int(seen.argmax())
    if not seen[first] or STATIONS[first] > _blind_limit(scene):
        return Survey(Closure(Reason.UNSEEN, 0.0), None, passable=False)

    # A goal in the blind strip is judged by the nearest visible ground beyond it.
    end = max(round(scene.route.length / STEP), first + 2) + 1
    kinds = kind_of[labels]
    surface = _commonest(labels[first : first + METRE // 2, CORE])
    on_road = _on_road(kinds, first) & (road_ok and kind_of[surface] == Kind.ROAD)
    free = ~visible | (kinds == Kind.FOOTWAY) | ((kinds == Kind.ROAD) & on_road[:, None])
    side = 1 if handler.side == "left" else -1
    handler_band = (side * OFFSETS > 0) & (side * OFFSETS < handler.offset + SHOULDER)
    # A warning is enough for a wall at the handler's shoulder, but not for a fall.
    fall = ((kinds == Kind.DROP) | (kinds == Kind.STAIRS)) & visible & handler_band

    def closure(where: np.ndarray, culprits: np.ndarray) -> Closure | None:
        if not where[:end].any():
            return None
        station = int(where.argmax())
        if station > first and not seen[station]:
            return Closure(Reason.UNSEEN, float(STATIONS[station]))
        label, point = _culprit(station, culprits, labels, kinds, cells)
        # What touches the nearest visible row may stand anywhere in the blind strip.
        shrink = float(station > first + 1)
        hazard = Hazard(label, shrink * math.hypot(*point), math.atan2(point[1], point[0]))
        return Closure(REASONS[Kind(kind_of[label])], shrink * float(STATIONS[station]), hazard)

    barred = (~seen & (np.arange(len(seen)) > first)) | fall.any(1)
    closed, tight = _gaps(free, handler_band)
    closed |= barred
    block = closure(closed, ~free)
    before_block = ~np.logical_or.accumulate(closed)
    narrowing = closure(tight & before_block, ~free)
    # The robot waits at the kerb that leads up out of a road, but the pair can walk that way.
    if on_road.any():
        _, tight = _gaps(free | ((kinds == Kind.KERB) & on_road[:, None]), handler_band)
    passable = not (tight | barred)[:end].any()
    return Survey(block, narrowing, passable, float(STATIONS[first]), surface)


def _read(scene: Scene, cells: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    x, y = scene.view.to_picture(cells.reshape(-1, 2)).T
    visible = (x >= 0) & (x < 1) & (y >= 0) & (y < 1)
    height, width = scene.labels.shape
    labels = np.zeros(len(x), np.uint8)
    labels[visible] = scene.labels[
        (y[visible] * height).astype(int), (x[visible] * width).astype(int)
    ]
    return labels.reshape(cells.shape[:2]), visible.reshape(cells.shape[:2])


def _blind_limit(scene: Scene) -> float:
    """The reach of the strip below the picture. A route first seen later came from the side."""
    ranges = np.hypot(*scene.view.to_ground(BOTTOM_EDGE).T)
    return float(np.nan_to_num(ranges).max()) + 0.5


def _on_road(kinds: np.ndarray, first: int) -> np.ndarray:
    """By station: whether a route that starts on a road is still on it."""
    footway = (kinds[:, CORE] == Kind.FOOTWAY).mean(1) > 0.9
    footway[:first] = False
    return footway.cumsum() < METRE


def _gaps(free: np.ndarray, handler_band: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """By station: whether the gap around the route is closed, and whether it is tight."""
    window = round(PAIR_LENGTH / STEP)
    left, right = (
        sliding_window_view(
            np.pad(np.logical_and.accumulate(half, 1).sum(1), (window, 0), "edge"), window + 1
        ).min(1)
        for half in (free[:, SIDE:], free[:, :SIDE][:, ::-1])
    )
    width, nearest = left + right, np.minimum(left, right)
    closed = (nearest < round(SINGLE_FILE / CELL)) | (width < round(LEAST_WIDTH / CELL))
    tight = (nearest < round(LEAST_WIDTH / 2 / CELL)) | (width < round(PASSABLE_WIDTH / CELL))
    return closed, tight | ~free[:, handler_band].all(1)


def _culprit(
    station: int, culprits: np.ndarray, labels: np.ndarray, kinds: np.ndarray, cells: np.ndarray
) -> tuple[Label, np.ndarray]:
    """The class and position of what is nearest the route at `station`."""
    column = _innermost(culprits[station])
    # Where an edge alongside and a pole close the way together, the handler must hear of the pole.
    ahead = np.s_[station : station + METRE]
    solid = (culprits & (kinds == Kind.SOLID) & (np.abs(OFFSETS) < PASSABLE_WIDTH / 2))[ahead]
    alongside = (kinds[ahead, CORE] == Kind.FOOTWAY).any(1).all()
    if kinds[station, column] in EDGES and alongside and solid.any():
        row = int(solid.any(1).argmax())
        station, column = station + row, _innermost(solid[row])
    # A thing's foot is often mislabelled, so the cells that it hides vote too.
    patch = np.s_[station : station + 3 * METRE, max(column - 4, 0) : column + 5]
    votes = culprits[patch] & np.logical_and.accumulate(culprits[patch].any(1))[:, None]
    if kinds[station, column] == Kind.SOLID:
        votes &= kinds[patch] == Kind.SOLID
    elif (kinds[patch][:6] == Kind.KERB).any():
        votes = kinds[patch] == Kind.KERB  # it is thin, and the road behind would outvote it
    else:
        votes[METRE:] = False  # flat ground hides nothing
    return _commonest(labels[patch][votes]), cells[station, column]


def _innermost(row: np.ndarray) -> int:
    return int(np.where(row, np.abs(OFFSETS), np.inf).argmin())


def _commonest(labels: np.ndarray) -> Label:
    return Label(int(np.bincount(labels.ravel()).argmax()))
