"""The nearest obstacle on each bearing, as a laser on the base would report it."""

import numpy as np

from walkguide_ros.geometry.locator import Placement
from walkguide_ros.geometry.route import REACH
from walkguide_ros.guidance.decision import Scene
from walkguide_ros.guidance.things import find_feet
from walkguide_ros.perception.depth_marks import with_shapes
from walkguide_ros.perception.policy import Kind

ANGLES = np.radians(np.arange(-90, 90.25, 0.5))
BARRIERS = [Kind.SOLID, Kind.DROP, Kind.ROUGH]
"""Kerbs, roads and stairs are left out: a planner must be free to lead up to them."""


def scan(scene: Scene, kind_of: np.ndarray, placement: Placement) -> np.ndarray:
    """Ranges at `ANGLES`: infinity where the way is open, and NaN outside the camera's view."""

    def polar(ground: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        x, y, _ = placement.to_base(ground).T
        bins = np.round((np.arctan2(y, x) - ANGLES[0]) / (ANGLES[1] - ANGLES[0])).astype(int)
        within = (bins >= 0) & (bins < len(ANGLES))
        return bins[within], np.hypot(x, y)[within]

    ranges = np.full(len(ANGLES), np.nan)
    edge = scene.view.to_ground(np.array([[0, 1], [1, 1.0]]))
    seen, _ = polar(edge[np.isfinite(edge).all(1)])
    if len(seen):
        ranges[seen.min() : seen.max() + 1] = np.inf
    feet = find_feet(scene, kind_of)
    keep = ~feet.is_side
    if scene.recall:  # a thing that has been placed in the blind strip does not stand at its end
        is_placed = feet.cut_off & scene.recall.is_placed(feet.points)
        is_placed &= kind_of[feet.labels] == Kind.SOLID
        ranges[polar(feet.points[is_placed])[0]] = np.nan
        keep &= ~is_placed
    points, names = feet.points[keep], feet.labels[keep]
    if scene.relief:
        marks = scene.relief.marks
        points, names = np.vstack([points, marks.points]), np.append(names, marks.names)
    if scene.recall:  # or a costmap would clear what has slipped below the view
        marks = scene.recall.marks
        points, names = np.vstack([points, marks.points]), np.append(names, marks.names)
    bins, distances = polar(points[np.isin(with_shapes(kind_of)[names], BARRIERS)])
    np.fmin.at(ranges, bins, np.where(distances < REACH, distances, np.inf))
    return ranges
