"""One `proceed`: what it lets the robot walk on, and how far. Places are readings of the odometer,
so no single frame can move the pair into a road or out of one."""

import math
import statistics
from collections import deque
from dataclasses import replace
from enum import Enum

import cv2
import numpy as np

from walkguide_ros.geometry.route import STEP
from walkguide_ros.guidance.cells import CORE, STATIONS, Cells
from walkguide_ros.perception.depth_marks import Shape
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import CARRIAGEWAY, Kind

LANDING = 0.8
"""Metres of footway that make a far side or an island."""
COMMITTED = 0.3
"""This near the edge, a stop would end in the road all the same."""
FIXED_AT = 0.7
"""The far side is fixed in place while this much road still shows before it. Later an island
could no longer be told from the footway before the next road."""
ESTIMATES = 0.8
"""Seconds over which the far side's place is voted on."""
RAISED = 0.2
"""A footway behind a kerb seems this much farther than it is."""
KERB_SPAN, PAST_EDGE, PAST_PAVING = 0.6, 0.5, 2.5


class Edge(Enum):
    """What the handler decides on."""

    STREET = "street"
    KERB_UP = "kerb_up"
    STAIRS = "stairs"
    PAVING = "paving"


KINDS = {
    Edge.STREET: list(CARRIAGEWAY),
    Edge.KERB_UP: [Kind.KERB],
    Edge.STAIRS: [Kind.STAIRS],
    Edge.PAVING: [],
}


class Leave:
    def __init__(self, edge: Edge, start: float) -> None:
        self.edge, self.start, self.end = edge, start, math.inf
        self.is_fixed = False
        self._estimates: deque[tuple[float, float]] = deque()

    def is_entered(self, travel: float) -> bool:
        return travel >= self.start - COMMITTED

    def is_left(self, travel: float) -> bool:
        return self.is_fixed and travel >= self.end

    def is_spent(self, travel: float) -> bool:
        return self.is_left(travel - PAST_PAVING)

    def landing(self, cells: Cells, kind_of: np.ndarray, travel: float) -> float:
        """The distance to the first footway past the edge, in this frame alone."""
        is_footway = kind_of == Kind.FOOTWAY
        is_footway[Label.WARNING_PAVING] &= self.edge != Edge.PAVING
        rows = round(LANDING / STEP)
        footway = (cells.share(is_footway) > 0.9) & (self.start - travel < STATIONS)
        footway &= cells.is_seen[:, CORE].mean(1) > 0.5
        runs = np.convolve(footway, np.ones(rows))[rows - 1 :] >= rows - 1
        if not runs.any():
            return math.inf
        # A kerb's face and top cover more ground in the picture than they stand on.
        first = int(runs.argmax())
        stones = (cells.share(kind_of == Kind.KERB) > 0.25)[:first][::-1][: round(KERB_SPAN / STEP)]
        return float(STATIONS[first - np.logical_and.accumulate(stones).sum()])

    def look(self, cells: Cells, kind_of: np.ndarray, travel: float, stamp: float) -> None:
        if self.is_fixed:
            return
        self._estimates.append((stamp, travel + self.landing(cells, kind_of, travel)))
        while len(self._estimates) > 3 and not 0 <= stamp - self._estimates[0][0] <= ESTIMATES:
            self._estimates.popleft()
        if len(self._estimates) >= 3:
            self.end = statistics.median_high(end for _, end in self._estimates)
            nearest = STATIONS[cells.is_seen[:, CORE].all(1).argmax()]
            self.is_fixed = self.is_entered(travel) and bool(
                self.end - travel <= nearest + FIXED_AT
            )

    def allow(self, cells: Cells, kind_of: np.ndarray, travel: float) -> Cells:
        left, labelled = self.end - travel, np.full(256, -np.inf)
        left += 0 if self.is_fixed else RAISED * max(left, 0)
        labelled[np.isin(kind_of, KINDS[self.edge])] = left + PAST_EDGE
        labelled[kind_of == Kind.KERB] += KERB_SPAN
        labelled[Label.WARNING_PAVING] = left + PAST_PAVING
        # Depth marks a rise for some way behind its face.
        marked = labelled + PAST_EDGE
        if self.edge == Edge.STAIRS:
            marked[[Shape.STEP, Shape.SLOPE]] = left + 2 * PAST_EDGE
        # Beside kerb stones the model wavers between road, kerb and footway, and all are allowed.
        is_kerb = (kind_of[cells.labels] == Kind.KERB) & cells.has_label
        beside = cv2.dilate(is_kerb.view(np.uint8), np.ones((27, 1), np.uint8)) > 0
        beside[np.abs(STATIONS[: len(beside)] - left) < LANDING] = True
        is_doubt = beside & cells.has_label & (cells.labels == Label.UNLABELED)
        cells = replace(cells, labels=np.where(is_doubt, np.uint8(Label.CURB), cells.labels))
        return cells.allowing(labelled, marked)
