"""Which of the points that parallax finds are an overhang, and not the upper part of something."""

import numpy as np

from walkguide_ros.guidance.decision import Scene
from walkguide_ros.perception.depth_marks import Marks, Shape
from walkguide_ros.perception.policy import Kind

BEYOND = np.array([1.0, 1.15, 1.3])[:, None, None]
ASIDE = np.array([-0.12, 0, 0.12])[:, None, None, None] * (0, 1)
"""A range may be this much short, and a post this far to the side."""
COMPANY, CLOSE = 3, 0.5
"""A tracker slips now and then, so it takes this many corners within this many metres."""


def overhangs(points: np.ndarray, scene: Scene, kind_of: np.ndarray) -> Marks:
    """`points` is N x 3."""
    under = points[:, :2] * BEYOND + ASIDE
    labels, visible = scene.labels_under(under.reshape(-1, 2))
    points = points[~(visible & (kind_of[labels] == Kind.SOLID)).reshape(9, -1).any(0)]
    points = points[(np.linalg.norm(points[:, None] - points, axis=2) < CLOSE).sum(1) >= COMPANY]
    ((forward, _, up),) = (
        scene.view.camera.rays(np.array([[0.5, 0.0]])) @ scene.view.pose.rotation.T
    )
    vanishing = (points[:, 2] - scene.view.pose.height) * forward / max(up, 1e-3)
    return Marks.at(points[:, :2], np.full(len(points), Shape.OVERHANG))._replace(
        vanishing=vanishing
    )
