"""Obstacles, steps, drops and overhangs, kept as points until they are seen to have gone."""

from dataclasses import dataclass

import cv2
import numpy as np

from walkguide_ros.geometry.position import Position
from walkguide_ros.guidance.decision import Scene
from walkguide_ros.guidance.sill import Sill
from walkguide_ros.guidance.things import WALLS
from walkguide_ros.guidance.tracks import MOVERS
from walkguide_ros.perception.depth_marks import Marks, Shape
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import Kind

NEAR, FAR = 5.0, 9.0
"""Metres within which marks are recorded. Overhangs leave the view sooner."""
KEPT_METRES, MOVER_SECONDS = 11.0, 10.0
KEPT, SURE, MOST = 0.16, 0.29, 0.6
"""Seconds of sightings. One frame's speck is not kept, and a thing is slow to be dismissed."""
GRAIN, PLACE = 0.025, 0.1
STOREYS = np.array([0.25, 0.5, 0.75, 0.9], np.float32)
"""Shares of the camera's height, at which a thing is looked for above its foot."""
GAIT = 0.4
"""Metres by which the gait moves the range at which a shape leaves the view."""
MARK = np.dtype(
    [
        ("fixed", float, 2),
        ("name", np.uint8),
        ("vanishing", np.float32),
        ("storey", np.float32),
        ("belief", np.float32),
        ("left_at", float),
        ("stale_at", float),
    ]
)


@dataclass(frozen=True)
class Nearby:
    """The greatest of some points' values within a hand or two of anywhere."""

    grid: np.ndarray

    @classmethod
    def of(cls, points: np.ndarray, values: np.ndarray | float = 1.0) -> "Nearby":
        grid = np.zeros((round(2 * FAR / PLACE) + 8,) * 2, np.float32)
        np.maximum.at(grid, cls._cells(points), values)
        return cls(cv2.dilate(grid, np.ones((3, 3), np.uint8)))

    def at(self, points: np.ndarray) -> np.ndarray:
        return self.grid[self._cells(points)]

    @staticmethod
    def _cells(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        x, y = (np.clip(points, -FAR - 0.3, FAR + 0.3).T / PLACE + FAR / PLACE + 4).astype(int)
        return x, y


class MarkMemory:
    def __init__(self) -> None:
        self._marks = np.empty(0, MARK)

    def tall(self, position: Position) -> np.ndarray:
        """N x 2: where things stand that reach the camera's height."""
        return position.to_ground(self._marks["fixed"][self._marks["storey"] == STOREYS[-1]])

    def kerbs(self, position: Position) -> Nearby:
        return Nearby.of(
            position.to_ground(self._marks["fixed"][self._marks["name"] == Label.CURB])
        )

    def see(
        self,
        seen: Marks,
        scene: Scene,
        kind_of: np.ndarray,
        sill: Sill,
        walkers: np.ndarray,
        position: Position,
        stamp: float,
        travel: float,
        weight: float,
    ) -> tuple[Marks, Nearby]:
        """The marks that are out of sight, and where there are sure ones.

        `walkers` is N x 2: where things are moving. They leave no marks, and wipe their own.
        """
        reach = np.where(seen.names == Shape.OVERHANG, FAR, NEAR)
        seen = seen.where((np.hypot(*seen.points.T) < reach) & ~_within(seen.points, walkers, 0.5))
        old = self._marks[(self._marks["left_at"] > travel) & (self._marks["stale_at"] > stamp)]
        points = position.to_ground(old["fixed"])
        is_wiped = np.isin(old["name"], MOVERS) & _within(points, walkers, 1.0)
        old, points = old[~is_wiped], points[~is_wiped]

        new = np.empty(len(seen.names), MARK)
        new["fixed"], new["name"] = position.to_fixed(seen.points), seen.names
        new["vanishing"], new["storey"] = seen.vanishing, storeys_of(seen, scene, kind_of)
        new["belief"] = np.minimum(Nearby.of(points, old["belief"]).at(seen.points) + weight, MOST)
        is_mover = np.isin(seen.names, MOVERS)
        new["left_at"] = travel + KEPT_METRES
        new["stale_at"] = np.where(is_mover, stamp + MOVER_SECONDS, np.inf)

        ranges = np.maximum(np.hypot(*points.T), 0.01)
        labels, _ = scene.labels_under(points)
        _, in_view = scene.labels_under(points * (1 - 0.1 / ranges)[:, None])
        in_view &= ranges > np.maximum(old["vanishing"] + GAIT * (old["vanishing"] > 0), 0.1)
        # Someone who walks past a box must not take its place.
        is_seen = Nearby.of(seen.points[~is_mover]).at(points) > 0
        is_seen |= np.isin(old["name"], MOVERS) & (Nearby.of(seen.points).at(points) > 0)
        is_gone = in_view & (kind_of[labels] != Kind.SOLID) & ~is_seen
        # Depth marks afresh whatever has only strayed, and a wall stands in for its own end.
        is_exact = np.isin(old["name"], WALLS) | (scene.relief is not None)
        is_gone |= sill.sees_through(points, old["storey"], is_exact)
        was_kept = old["belief"] >= KEPT
        old["belief"] -= weight * is_gone
        stays = (old["belief"] > 0) & ~(in_view & is_seen) & (was_kept | in_view)
        old, points, in_view = old[stays], points[stays], in_view[stays]

        both = np.concatenate([new, old])
        both = both[np.argsort(-both["belief"], kind="stable")]
        x, y = np.floor(both["fixed"].T / GRAIN).astype(np.int64)
        self._marks = both[np.unique((x << 36) + (y << 8) + both["name"], return_index=True)[1]]

        unseen = ~in_view & (old["belief"] >= KEPT)
        sure = position.to_ground(self._marks["fixed"][self._marks["belief"] >= SURE])
        return Marks.at(points[unseen], old["name"][unseen]), Nearby.of(sure)


def storeys_of(marks: Marks, scene: Scene, kind_of: np.ndarray) -> np.ndarray:
    """The highest storey that each solid thing is seen to reach."""
    # A point above the ground covers the ground that far behind it.
    behind = marks.points / (1 - STOREYS)[:, None, None]
    labels, visible = (
        one.reshape(len(STOREYS), -1) for one in scene.labels_under(behind.reshape(-1, 2))
    )
    # What rises from the blind strip, or is tall by nature, may be named differently higher up.
    in_strip = ~scene.labels_under(marks.points)[1]
    is_tall = in_strip | np.isin(marks.names, (*WALLS, *MOVERS))
    same = (labels == marks.names) | ((kind_of[labels] == Kind.SOLID) & is_tall)
    reaches = np.logical_and.accumulate(~visible | same) & visible
    storeys = np.maximum((reaches * STOREYS[:, None]).max(0), 0.5 * (marks.names == Label.VEHICLE))
    # Labels and depth seldom agree to the pixel on where a thing's side is.
    storeys = np.where(in_strip, Nearby.of(marks.points, storeys).at(marks.points), storeys)
    return storeys * ((kind_of[marks.names] == Kind.SOLID) & (marks.names < Shape.STEP))


def _within(points: np.ndarray, centres: np.ndarray, radius: float) -> np.ndarray:
    return (np.linalg.norm(points[:, None] - centres, axis=2) < radius).any(1)
