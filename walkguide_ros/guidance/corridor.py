"""Finds where the grid along the route closes or narrows, by labels, depth or memory."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from walkguide_ros.geometry.route import JOIN, REACH, STEP
from walkguide_ros.guidance.cells import (
    CELL,
    CORE,
    METRE,
    OFFSETS,
    SIDE,
    SINGLE_FILE,
    STATIONS,
    Cells,
)
from walkguide_ros.guidance.closure import (
    PASSABLE_WIDTH,
    SHAPE_REASONS,
    Closure,
    closure_at,
    commonest,
)
from walkguide_ros.guidance.decision import STREET, Hazard, Reason, Scene
from walkguide_ros.perception.depth_marks import Shape
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import CARRIAGEWAY, Kind
from walkguide_ros.perception.signals import Signal
from walkguide_ros.settings import HandlerSettings

LEAST_WIDTH = 0.8
SHOULDER = 0.25
PAIR_LENGTH = 0.6
"""Things on opposite sides, this near each other along the route, make one gap."""
PLAIN_ROAD = 2.5
"""Metres of unmarked road that a crossing may take in: its gutters, and worn paint."""

ABEAM = math.radians(70)
"""A route that leaves farther round than this is turned to, and not walked."""
PAVING_SHARE, PAVING_ROWS = 0.75, 4
"""Guiding bars are narrower, and are sometimes taken for warning paving."""
PAVING_SETBACK = 2.0
WARNED_OF = (*STREET, Reason.STAIRS, Reason.DROP)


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
    fog: float | None = None
    """With memory: the distance to ground that has never been seen."""
    has_memory: bool = False

    def blocked_by(self, hazard: Hazard) -> "Survey":
        """Closed from the start, unless something on the route itself already does that."""
        if self.block and self.block.distance == 0:
            return self
        block = Closure(Reason.OBSTACLE, 0.0, hazard)
        return replace(self, block=block, narrowing=None, passable=False)


def survey(
    cells: Cells,
    scene: Scene,
    kind_of: np.ndarray,
    handler: HandlerSettings,
    road_ok: bool,
    signal: Signal,
) -> Survey:
    """`road_ok` is false once the pair is known to stand on a footway."""
    if (start := _start(cells, scene)) is None:
        return Survey(Closure(Reason.UNSEEN, 0.0), None, passable=False)
    first, blind = start
    unseen = cells.is_seen[:, CORE].mean(1) < (0.75 if scene.recall else 1)
    # Without memory, a goal in the blind strip is judged by the nearest visible ground beyond it.
    end = max(round(scene.route.length / STEP), first + 2) + 1
    kinds = np.where(cells.has_label, kind_of[cells.labels], np.uint8(Kind.UNSURE))
    surface = _surface(cells, first)
    starts_on_road = road_ok and kind_of[surface] == Kind.ROAD
    # A road that has a pedestrian signal is one to cross, and not a lane to walk along.
    on_road = _on_road(kinds, first) & (starts_on_road and signal == Signal.NONE)
    walkable = (
        ~cells.has_label | (kinds == Kind.FOOTWAY) | ((kinds == Kind.ROAD) & on_road[:, None])
    )
    free = walkable & ~cells.holding(np.ones(256, bool))
    side = 1 if handler.side == "left" else -1
    handler_band = (side * OFFSETS > 0) & (side * OFFSETS < handler.offset + SHOULDER)
    # A warning is enough for a wall at the handler's shoulder, but not for a fall or their head.
    is_grave = (kind_of == Kind.DROP) | (kind_of == Kind.STAIRS)
    is_grave[Shape.OVERHANG] = True
    grave = ((is_grave[cells.labels] & cells.has_label) | cells.holding(is_grave)) & handler_band
    out_of_view = unseen & (
        STATIONS[: len(unseen)] > (scene.blind + 0.5 if scene.recall else blind)
    )

    def closure(where: np.ndarray) -> Closure | None:
        if not where[:end].any():
            return None
        station = int(where.argmax())
        if out_of_view[station] and not scene.recall:
            return Closure(Reason.UNSEEN, float(STATIONS[station]))
        return closure_at(station, first, ~free, cells, scene, kind_of)

    # With memory, ground that has not been seen is crossed at a creep.
    barred = grave.any(1) | (out_of_view & (scene.recall is None))
    closed, tight = _gaps(free, handler_band)
    closed |= barred
    block = _with_paving(closure(closed), cells, scene, first, end)
    narrowing = closure(tight & ~np.logical_or.accumulate(closed))
    # The robot waits at every kerb, but the pair can walk up out of a road, or over under walk.
    crosses = signal == Signal.WALK and _keeps_to_crossing(kinds[first:end], starts_on_road)
    if crosses or on_road.any():
        may_step = np.ones_like(on_road) if crosses else on_road & ~_steps_down(kinds, on_road)
        walkable |= np.isin(kinds, CARRIAGEWAY if crosses else Kind.KERB) & may_step[:, None]
        marked = cells.holding(kind_of != Kind.KERB)
        marked |= cells.holding(kind_of == Kind.KERB) & ~may_step[:, None]
        _, tight = _gaps(walkable & ~marked, handler_band)
    passable = not (tight | barred | out_of_view)[:end].any()
    fog = float(STATIONS[unseen.argmax()]) if scene.recall and unseen[:end].any() else None
    fading = _fading(cells, handler_band, end)
    return Survey(block, narrowing, passable, blind, surface, fading, fog, bool(scene.recall))


def _start(cells: Cells, scene: Scene) -> tuple[int, float] | None:
    """The first station that can be judged and the blind strip's length, if the route shows."""
    if scene.recall:
        x, y = scene.route.at(np.array([JOIN]))[0]
        ((nearest, _),) = scene.view.to_ground(np.array([[0.5, 1.0]]))
        return (0, float(nearest)) if abs(math.atan2(y, x)) < ABEAM and nearest < REACH else None
    seen = np.asarray(cells.is_seen[:, CORE].all(1))
    first = int(seen.argmax())
    # A route that is first seen beyond the blind strip came into view from the side.
    is_in_view = seen[first] and STATIONS[first] <= scene.blind + 0.5
    return (first, float(STATIONS[first])) if is_in_view else None


def _surface(cells: Cells, first: int) -> Label:
    nearest = np.s_[first : first + METRE // 2, CORE]
    return commonest(cells.labels[nearest] * cells.has_label[nearest])


def _with_paving(
    block: Closure | None, cells: Cells, scene: Scene, first: int, end: int
) -> Closure | None:
    """Warning paving across the way is a stop, named for what it warns of if that shows."""
    across = cells.share(np.arange(256) == Label.WARNING_PAVING)[:end] >= PAVING_SHARE
    across = np.convolve(across, np.ones(PAVING_ROWS))[PAVING_ROWS - 1 :] == PAVING_ROWS
    station = int(across.argmax())
    distance = float(STATIONS[station]) * (station > first + 1)
    if not across.any() or (block and block.distance <= distance):
        return block
    if block and block.reason in WARNED_OF and block.distance < distance + PAVING_SETBACK:
        return replace(block, distance=distance)
    hazard = Hazard.at(Label.WARNING_PAVING, cells.points[station, SIDE])
    return Closure(Reason.WARNING_PAVING, distance, hazard, is_remembered=scene.recall is not None)


def _fading(cells: Cells, handler_band: np.ndarray, end: int) -> Closure | None:
    if (found := cells.first_to_vanish(CORE | handler_band, CORE, end)) is None:
        return None
    distance, mark = found
    shape = Shape(mark.names[0])
    hazard = Hazard.at(shape, mark.points[0])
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
