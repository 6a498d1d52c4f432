"""A place where the corridor closes or narrows, and what is to blame."""

from dataclasses import dataclass

import numpy as np

from walkguide_ros.guidance.cells import CORE, METRE, OFFSETS, STATIONS, Cells
from walkguide_ros.guidance.decision import Hazard, Reason, Scene
from walkguide_ros.perception.depth_marks import Shape, named
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import Kind

PASSABLE_WIDTH = 1.2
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
    reason: Reason
    distance: float
    """Along the route."""
    hazard: Hazard | None = None
    measured: float | None = None
    """The distance that depth gives. It is reported, while the speed heeds `distance`."""
    vanishing: float = 0.0
    """The distance at which depth will lose sight of it."""
    is_remembered: bool = False
    """It will still be known once it is out of sight."""
    is_new: bool = False
    """It is flat ground that memory has yet to agree with."""


def closure_at(
    station: int, first: int, culprits: np.ndarray, cells: Cells, scene: Scene, kind_of: np.ndarray
) -> Closure:
    """`first` is the first station that can be judged."""
    column, distance = _innermost(culprits[station]), float(STATIONS[station])
    if (mark := cells.mark_near(station, column)) is not None:
        name, point = named(mark), cells.points[station, column]
    else:
        name, point = _culprit(station, culprits, cells, kind_of[cells.labels])
    reason = SHAPE_REASONS[name] if isinstance(name, Shape) else REASONS[Kind(kind_of[name])]
    reason = Reason.DOOR if name == Label.DOOR else reason
    hazard, is_blind, is_remembered = Hazard.at(name, point), station <= first + 1, False
    if recall := scene.recall:
        ground = recall.ground(cells.points[station : station + 8, column])
        is_remembered = bool(
            recall.is_kept(point[None])[0]
            or (ground.is_sure & (kind_of[ground.labels] != Kind.FOOTWAY)).any()
        )
        follows_unseen = hazard.distance < scene.blind + 0.3 and kind_of[name] != Kind.SOLID
        follows_unseen &= not cells.has_label[max(station - 2, 0), column]
        is_blind |= mark is None and (cells.is_cut_off[station, column] or follows_unseen)
    is_measured = mark is not None and reason in (Reason.OBSTACLE, Reason.DOOR, Reason.OVERHANG)
    if is_blind and not is_measured:
        # What touches the nearest visible row may stand anywhere in the blind strip.
        return Closure(reason, 0.0, Hazard(name, 0.0, hazard.bearing * (station > 1)))
    measured = distance if is_measured else None
    is_flat = mark is None and kind_of[name] not in (Kind.SOLID, Kind.DROP)
    is_new = bool(scene.recall and is_flat and not is_remembered)
    return Closure(reason, distance * (not is_blind), hazard, measured, 0.0, is_remembered, is_new)


def _culprit(
    station: int, culprits: np.ndarray, cells: Cells, kinds: np.ndarray
) -> tuple[Label, np.ndarray]:
    """The class and position of what is nearest the route at `station`."""
    column = _innermost(culprits[station])
    culprits = culprits & cells.has_label & (kinds != Kind.FOOTWAY)  # those of the labels alone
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
        if kinds[station, column] == Kind.DROP:
            votes &= cells.labels[patch] != Label.WALL  # the far side of a fall
    return commonest(cells.labels[patch][votes]), cells.points[station, column]


def _innermost(row: np.ndarray) -> int:
    return int(np.where(row, np.abs(OFFSETS), np.inf).argmin())


def commonest(labels: np.ndarray) -> Label:
    return Label(int(np.bincount(labels.ravel()).argmax()))
