"""Finds where the grid along the route closes or narrows, for the labels or for depth."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from walkguide_ros.geometry.route import STEP
from walkguide_ros.guidance.cells import CELL, METRE, OFFSETS, SIDE, STATIONS, Cells, blind_limit
from walkguide_ros.guidance.decision import Hazard, Reason, Scene
from walkguide_ros.perception.depth_marks import Shape, named, with_shapes
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import Kind
from walkguide_ros.perception.signals import Signal
from walkguide_ros.settings import HandlerSettings

PASSABLE_WIDTH = 1.2
LEAST_WIDTH = 0.8
SINGLE_FILE = 0.3
"""Half the width of the robot with the handler behind it. Nothing may be nearer the route."""
SHOULDER = 0.25
PAIR_LENGTH = 0.6
"""Things on opposite sides, this near each other along the route, make one gap."""
PLAIN_ROAD = 2.5
"""Metres of unmarked road that a crossing may take in: its gutters, and worn paint."""

CORE = np.abs(OFFSETS) < SINGLE_FILE
STREET = (Kind.KERB, Kind.ROAD, Kind.CROSSWALK)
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
SHAPE_REASONS = {shape: Reason(shape.text) for shape in Shape}


@dataclass(frozen=True)
class Closure:
    """A place where the corridor closes or narrows."""

    reason: Reason
    distance: float
    """Along the route."""
    hazard: Hazard | None = None
    measured: float | None = None
    """The distance that depth gives. It is reported, while the speed heeds `distance`."""
    vanishing: float = 0.0
    """The distance at which depth will lose sight of it."""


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
    fading: Closure | None = None
    """The overhang or change of level that will leave the view first. It may lie beyond `block`."""

    def blocked_by(self, hazard: Hazard) -> "Survey":
        """Closed from the start, unless something on the route itself already does that."""
        if self.block and self.block.distance == 0:
            return self
        block = Closure(Reason.OBSTACLE, 0.0, hazard)
        return replace(self, block=block, narrowing=None, passable=False)


def survey(
    scene: Scene, kind_of: np.ndarray, handler: HandlerSettings, road_ok: bool, signal: Signal
) -> Survey:
    """`road_ok` is false once the pair is known to stand on a footway."""
    cells, kind_of = Cells.of(scene), with_shapes(kind_of)
    seen = np.asarray(cells.visible[:, CORE].all(1))
    first = int(seen.argmax())
    # A route that is first seen beyond the blind strip came into view from the side.
    if not seen[first] or STATIONS[first] > blind_limit(scene) + 0.5:
        return Survey(Closure(Reason.UNSEEN, 0.0), None, passable=False)

    # A goal in the blind strip is judged by the nearest visible ground beyond it.
    end = max(round(scene.route.length / STEP), first + 2) + 1
    kinds = kind_of[cells.labels]
    surface = _commonest(cells.labels[first : first + METRE // 2, CORE])
    starts_on_road = road_ok and kind_of[surface] == Kind.ROAD
    # A road that has a pedestrian signal is one to cross, and not a lane to walk along.
    on_road = _on_road(kinds, first) & (starts_on_road and signal == Signal.NONE)
    walkable = ~cells.visible | (kinds == Kind.FOOTWAY) | ((kinds == Kind.ROAD) & on_road[:, None])
    free = walkable & ~cells.holding(np.ones(256, bool))
    side = 1 if handler.side == "left" else -1
    handler_band = (side * OFFSETS > 0) & (side * OFFSETS < handler.offset + SHOULDER)
    # A warning is enough for a wall at the handler's shoulder, but not for a fall or their head.
    is_grave = (kind_of == Kind.DROP) | (kind_of == Kind.STAIRS)
    is_grave[Shape.OVERHANG] = True
    grave = ((is_grave[cells.labels] & cells.visible) | cells.holding(is_grave)) & handler_band

    def closure(where: np.ndarray) -> Closure | None:
        if not where[:end].any():
            return None
        station = int(where.argmax())
        if station > first and not seen[station]:
            return Closure(Reason.UNSEEN, float(STATIONS[station]))
        return _closure(station, station <= first + 1, ~free, cells, kind_of)

    barred = (~seen & (np.arange(len(seen)) > first)) | grave.any(1)
    closed, tight = _gaps(free, handler_band)
    closed |= barred
    block = closure(closed)
    narrowing = closure(tight & ~np.logical_or.accumulate(closed))
    # The robot waits at every kerb, but the pair can walk up out of a road, or over under walk.
    crosses = signal == Signal.WALK and _keeps_to_crossing(kinds[first:end], starts_on_road)
    if crosses or on_road.any():
        may_step = np.ones_like(on_road) if crosses else on_road & ~_steps_down(kinds, on_road)
        walkable |= np.isin(kinds, STREET if crosses else Kind.KERB) & may_step[:, None]
        marked = cells.holding(kind_of != Kind.KERB)
        marked |= cells.holding(kind_of == Kind.KERB) & ~may_step[:, None]
        _, tight = _gaps(walkable & ~marked, handler_band)
    passable = not (tight | barred)[:end].any()
    fading = _fading(cells, handler_band, end)
    return Survey(block, narrowing, passable, float(STATIONS[first]), surface, fading)


def _closure(
    station: int, is_blind: bool, culprits: np.ndarray, cells: Cells, kind_of: np.ndarray
) -> Closure:
    column, distance = _innermost(culprits[station]), float(STATIONS[station])
    if (mark := cells.mark_near(station, column)) is not None:
        name, point = named(mark), cells.points[station, column]
    else:
        name, point = _culprit(station, culprits, cells, kind_of[cells.labels])
    reason = SHAPE_REASONS[name] if isinstance(name, Shape) else REASONS[Kind(kind_of[name])]
    hazard = Hazard(name, math.hypot(*point), math.atan2(point[1], point[0]))
    is_measured = mark is not None and reason in (Reason.OBSTACLE, Reason.OVERHANG)
    if is_blind and not is_measured:
        # What touches the nearest visible row may stand anywhere in the blind strip.
        return Closure(reason, 0.0, hazard._replace(distance=0.0))
    return Closure(reason, distance * (not is_blind), hazard, distance if is_measured else None)


def _fading(cells: Cells, handler_band: np.ndarray, end: int) -> Closure | None:
    if (found := cells.first_to_vanish(CORE | handler_band, CORE, end)) is None:
        return None
    distance, mark = found
    shape, (x, y) = Shape(mark.names[0]), mark.points[0]
    hazard = Hazard(shape, math.hypot(x, y), math.atan2(y, x))
    return Closure(SHAPE_REASONS[shape], distance, hazard, distance, float(mark.vanishing[0]))


def _on_road(kinds: np.ndarray, first: int) -> np.ndarray:
    """By station: whether a route that starts on a road is still on it."""
    footway = (kinds[:, CORE] == Kind.FOOTWAY).mean(1) > 0.9
    footway[:first] = False
    return footway.cumsum() < METRE


def _steps_down(kinds: np.ndarray, on_road: np.ndarray) -> np.ndarray:
    """By station: whether a kerb lies across the route with more road behind it."""
    road = ((kinds[:, CORE] == Kind.ROAD).mean(1) > 0.9) & on_road
    return ((kinds[:, CORE] == Kind.KERB).mean(1) > 0.5) & (road[::-1].cumsum()[::-1] >= METRE)


def _keeps_to_crossing(kinds: np.ndarray, starts_on_road: bool) -> bool:
    if not (kinds == Kind.CROSSWALK).any():
        return starts_on_road
    marked = (kinds[:, CORE] == Kind.CROSSWALK).any(1)
    plain = (kinds[:, CORE] == Kind.ROAD).any(1) & ~marked
    return bool(marked.any() and plain.sum() * STEP <= PLAIN_ROAD)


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
    station: int, culprits: np.ndarray, cells: Cells, kinds: np.ndarray
) -> tuple[Label, np.ndarray]:
    """The class and position of what is nearest the route at `station`."""
    column = _innermost(culprits[station])
    culprits = culprits & cells.visible & (kinds != Kind.FOOTWAY)  # those of the labels alone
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
    return _commonest(cells.labels[patch][votes]), cells.points[station, column]


def _innermost(row: np.ndarray) -> int:
    return int(np.where(row, np.abs(OFFSETS), np.inf).argmin())


def _commonest(labels: np.ndarray) -> Label:
    return Label(int(np.bincount(labels.ravel()).argmax()))
