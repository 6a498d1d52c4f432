"""A grid along the route, and what the labels, depth and memory put in each of its cells."""

from dataclasses import dataclass, replace

import numpy as np

from walkguide_ros.geometry.route import HALF_WIDTH, REACH, STEP
from walkguide_ros.guidance.decision import Scene
from walkguide_ros.guidance.recall import Recall
from walkguide_ros.perception.depth_marks import Marks, Shape
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import CARRIAGEWAY, Kind

CELL = 0.025
STATIONS = np.arange(round(REACH / STEP) + 1) * STEP
SIDE = round(HALF_WIDTH / CELL)
OFFSETS = (np.arange(2 * SIDE) - SIDE + 0.5) * CELL
METRE = round(1 / STEP)
SINGLE_FILE = 0.3
"""Half the width of the robot with the handler behind it. Nothing may be nearer the route."""
CORE = np.abs(OFFSETS) < SINGLE_FILE
RAGGED = 0.02
"""Radians."""
HELD = 0.05
"""Metres by which a remembered obstacle gives way, so that a gap once entered does not close on
the robot through the drift of its pose."""


@dataclass(frozen=True)
class Cells:
    """Each array is by station and offset."""

    points: np.ndarray
    labels: np.ndarray
    has_label: np.ndarray
    is_seen: np.ndarray
    """Now or earlier. Other cells of the blind strip take the label of the ground beyond them."""
    is_cut_off: np.ndarray
    """With memory: what covers the cell rises from below the picture, and may stand anywhere."""
    marks: Marks
    """What depth and memory put on the grid. Several may share a cell."""
    marked: tuple[np.ndarray, np.ndarray]
    """The station and offset of each mark."""

    @classmethod
    def of(cls, scene: Scene, kind_of: np.ndarray, length: float = REACH) -> "Cells":
        points = scene.route.beside(STATIONS[: round(length / STEP) + 1], OFFSETS)
        flat = points.reshape(-1, 2)
        if scene.recall:
            labels, is_seen, is_cut_off = _recalled(scene, scene.recall, kind_of, flat)
            has_label = is_seen.copy()
            blank = ~is_seen & np.tile(CORE, len(points)) & (np.hypot(*flat.T) < scene.blind + 0.3)
            if blank.any():
                labels[blank], has_label[blank] = _beyond(scene, scene.recall, kind_of, flat[blank])
        else:
            labels, is_seen = scene.labels_under(flat)
            has_label, is_cut_off = is_seen, np.zeros_like(is_seen)
        labels, has_label, is_seen, is_cut_off = (
            one.reshape(points.shape[:2]) for one in (labels, has_label, is_seen, is_cut_off)
        )
        return cls(points, labels, has_label, is_seen, is_cut_off, *_placed(scene, points))

    def allowing(self, labelled: np.ndarray, marked: np.ndarray) -> "Cells":
        """With some things taken for footway: each up to the distance that its table gives."""
        stations = STATIONS[: len(self.labels), None]
        labels = np.where(stations < labelled[self.labels], np.uint8(Label.SIDEWALK), self.labels)
        keep = STATIONS[self.marked[0]] >= marked[self.marks.names]
        cells = self.marked[0][keep], self.marked[1][keep]
        return replace(self, labels=labels, marks=self.marks.where(keep), marked=cells)

    def holding(self, names: np.ndarray) -> np.ndarray:
        """The cells with a mark whose name is true in the table `names`."""
        mask, wanted = np.zeros(self.labels.shape, bool), names[self.marks.names]
        mask[self.marked[0][wanted], self.marked[1][wanted]] = True
        return mask

    def share(self, labels: np.ndarray) -> np.ndarray:
        """By station: how much of the pair's own width has a label that is true in this table."""
        return (labels[self.labels[:, CORE]] & self.has_label[:, CORE]).mean(1)

    def mark_near(self, station: int, column: int) -> int | None:
        """What the marks call the thing in this cell, if there is one here."""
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
        marks, (stations, columns) = self.marks, self.marked
        counts = np.where(marks.names == Shape.STEP, ahead[columns], under[columns])
        counts &= (marks.vanishing > 0) & (stations < end)
        if not counts.any():
            return None
        index = np.where(counts, STATIONS[stations] - marks.vanishing, np.inf).argmin()
        return float(STATIONS[stations[index]]), marks.where(np.array([index]))


def behind_solid(
    scene: Scene, kind_of: np.ndarray, points: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Whether something solid covers the ground just before each point, and whether that shows.

    It looks a little to each side too, or the ragged side of a thing would pass for its foot.
    """
    before = points * np.maximum(0.9 - 0.15 / np.hypot(*points.T), 0)[:, None]
    aside = RAGGED * before[:, ::-1] * (-1, 1)
    labels, shows = (
        one.reshape(3, -1)
        for one in scene.labels_under(np.vstack([before, before + aside, before - aside]))
    )
    return ((kind_of[labels] == Kind.SOLID) & shows).any(0), shows[0]


def _recalled(
    scene: Scene, recall: Recall, kind_of: np.ndarray, points: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each point's label, whether it has been seen, and whether it is cut off."""
    labels, is_seen = scene.labels_under(points)
    # A thing stands at its foot. The rest of it only hides ground, which memory may know.
    solid = np.flatnonzero(is_seen & (kind_of[labels] == Kind.SOLID))
    is_behind, shows = behind_solid(scene, kind_of, points[solid])
    is_placed = recall.is_placed(points[solid])
    is_seen[solid] = np.where(shows, ~is_behind, ~is_placed)
    is_cut_off = np.zeros_like(is_seen)
    edge = solid[~shows & ~is_placed]
    is_cut_off[edge] = ~scene.labels_under(points[edge] * 0.97)[1]
    hidden = ~is_seen
    labels[hidden], is_seen[hidden], _ = recall.ground(points[hidden])
    doubted = np.flatnonzero(is_seen & (labels == Label.UNLABELED))
    earlier, is_known, _ = recall.ground(points[doubted])
    was_road = is_known & np.isin(kind_of[earlier], CARRIAGEWAY)
    labels[doubted[was_road]] = earlier[was_road]
    return labels, is_seen, is_cut_off


def _beyond(
    scene: Scene, recall: Recall, kind_of: np.ndarray, points: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The first label straight ahead of each point, and whether there is one."""
    ends = np.column_stack([np.full(len(points), scene.blind), points[:, 1]])
    probes = np.linspace(points, ends, 17)[1:].reshape(-1, 2)
    labels, is_seen, _ = (one.reshape(16, -1) for one in _recalled(scene, recall, kind_of, probes))
    labels = labels[is_seen.argmax(0), np.arange(len(points))]
    # Something solid that stood here would also show on this point's own bearing.
    _, shows = scene.labels_under(points * (scene.blind / np.hypot(*points.T))[:, None])
    may_stand = shows & recall.is_loose(points)
    return labels, is_seen.any(0) & (may_stand | (kind_of[labels] != Kind.SOLID))


def _placed(scene: Scene, points: np.ndarray) -> tuple[Marks, tuple[np.ndarray, np.ndarray]]:
    marks = scene.relief.marks if scene.relief else Marks.at(np.empty((0, 2)), np.empty(0))
    fresh = len(marks.names)
    if recall := scene.recall:
        marks = marks._replace(vanishing=marks.vanishing * ~recall.is_kept(marks.points))
        marks = marks.joined(recall.marks)
    edges = points[:, [0, -1]].reshape(-1, 2)
    (left, bottom), (right, top), (x, y) = edges.min(0), edges.max(0), marks.points.T
    near = np.flatnonzero((x >= left) & (x <= right) & (y >= bottom) & (y <= top))
    along, offsets = scene.route.locate(marks.points[near])
    offsets += np.copysign(HELD, offsets) * ((near >= fresh) & (marks.names[near] < Shape.STEP))
    stations, columns = np.round(along / STEP), np.floor(offsets / CELL) + SIDE
    on = (stations >= 0) & (stations < len(points)) & (columns >= 0) & (columns < len(OFFSETS))
    return marks.where(near[on]), (stations[on].astype(int), columns[on].astype(int))
