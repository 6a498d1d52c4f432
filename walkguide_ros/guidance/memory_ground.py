"""The flat ground that has been in view, on a grid that is fixed to the world and wraps round."""

import numpy as np

from walkguide_ros.geometry.position import Position
from walkguide_ros.guidance.decision import Scene
from walkguide_ros.guidance.recall import Ground
from walkguide_ros.guidance.things import WALLS
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import CARRIAGEWAY, Kind

CELL, SIDE = 0.05, 352
NEAR = 5.0
"""Metres within which ground is recorded and recalled."""
KEPT_METRES = 7.0
"""Of walking. Odometry drifts by distance, and the grid must not wrap onto itself."""
KEPT_SECONDS = 120.0
"""For footway, and long enough for a red light. An edge does not go away by being waited at."""
FOOTWAY_BELIEF, SURE, OTHER_BELIEF = 0.2, 0.29, 0.45
"""Seconds of sightings. Footway is quicker to be overruled, but never by one frame."""
PATCH = np.mgrid[-64:64, -64:64].reshape(2, -1).T
PATCH = PATCH[np.hypot(*PATCH.T) <= 64]


class GroundMemory:
    def __init__(self) -> None:
        self._labels = np.zeros(SIDE * SIDE, np.uint8)
        self._belief = np.zeros(SIDE * SIDE, np.float32)
        self._stale_at = np.zeros(SIDE * SIDE)
        self._left_at = np.full(SIDE * SIDE, -np.inf)
        self._position, self._stamp, self._travel = Position(), 0.0, 0.0

    def see(
        self,
        scene: Scene,
        kind_of: np.ndarray,
        position: Position,
        stamp: float,
        travel: float,
        weight: float,
    ) -> None:
        self._position, self._stamp, self._travel = position, stamp, travel
        cells = PATCH + _cells(position.to_fixed(np.array([NEAR / 2, 0])))
        points = position.to_ground((cells + 0.5) * CELL)
        labels, visible = scene.labels_under(points)
        # A fall that was only glimpsed, where a wall now shows, was part of that wall.
        walled = _index(cells[visible & np.isin(labels, WALLS)])
        is_glimpse = (kind_of[self._labels[walled]] == Kind.DROP) & (self._belief[walled] < SURE)
        self._left_at[walled[is_glimpse]] = -np.inf
        # Behind anything solid lies ground that this frame does not show.
        shows = visible & (kind_of[labels] != Kind.SOLID) & (np.hypot(*points.T) < NEAR)
        index, labels = _index(cells[shows]), labels[shows]
        # Doubt says nothing against a road that was plain from farther off.
        is_road = self._is_known(index) & np.isin(kind_of[self._labels[index]], CARRIAGEWAY)
        counts = ~is_road | (labels != Label.UNLABELED)
        index, labels = index[counts], labels[counts]
        belief = self._belief[index] * self._is_known(index)
        agrees = kind_of[labels] == kind_of[self._labels[index]]
        belief = np.where(agrees, belief + weight, belief - weight)
        labels = np.where(agrees | (belief <= 0), labels, self._labels[index])
        is_footway = kind_of[labels] == Kind.FOOTWAY
        self._labels[index] = labels
        self._belief[index] = np.minimum(
            np.where(belief > 0, belief, weight), np.where(is_footway, FOOTWAY_BELIEF, OTHER_BELIEF)
        )
        self._stale_at[index] = np.where(is_footway, stamp + KEPT_SECONDS, np.inf)
        self._left_at[index] = travel + KEPT_METRES

    def at(self, points: np.ndarray) -> Ground:
        index = _index(_cells(self._position.to_fixed(points)))
        is_known = self._is_known(index) & (np.hypot(*points.T) < NEAR)
        labels, is_sure = self._labels[index], is_known & (self._belief[index] >= SURE)
        return Ground(labels, is_known & (labels != Label.UNLABELED), is_sure)

    def _is_known(self, index: np.ndarray) -> np.ndarray:
        return (self._left_at[index] > self._travel) & (self._stale_at[index] > self._stamp)


def _cells(fixed: np.ndarray) -> np.ndarray:
    return np.floor(fixed / CELL).astype(np.int64)


def _index(cells: np.ndarray) -> np.ndarray:
    return cells[:, 0] % SIDE * SIDE + cells[:, 1] % SIDE
