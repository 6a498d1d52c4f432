"""Which of the points that parallax finds are an overhang, and not the upper part of something."""

import numpy as np

from walkguide_ros.guidance.decision import Scene
from walkguide_ros.guidance.sill import Sill
from walkguide_ros.perception.depth_marks import Marks, Shape
from walkguide_ros.perception.policy import Kind

BEYOND = np.array([1.0, 1.15, 1.3])[:, None, None]
ASIDE = np.array([-0.12, 0, 0.12])[:, None, None, None] * (0, 1)
"""A range may be this much short, and a post this far to the side."""
COMPANY, CLOSE = 3, 0.5
"""A tracker slips now and then, so it takes this many points within this many metres."""


def is_over_ground(points: np.ndarray, scene: Scene, kind_of: np.ndarray) -> np.ndarray:
    """Whether nothing stands under each of N x 3 points."""
    under = (points[:, :2] * BEYOND + ASIDE).reshape(-1, 2)
    # What stands in the blind strip shows in the picture's last rows.
    reach = Sill.of(scene.labels, scene.view, kind_of).reach(under) + 0.05
    under *= np.maximum(reach / np.maximum(np.hypot(*under.T), 0.01), 1)[:, None]
    labels, visible = scene.labels_under(under)
    return ~(visible & (kind_of[labels] == Kind.SOLID)).reshape(9, -1).any(0)


def overhangs(points: np.ndarray, scene: Scene) -> Marks:
    """`points` is N x 3."""
    points = points[(np.linalg.norm(points[:, None] - points, axis=2) < CLOSE).sum(1) >= COMPANY]
    ((forward, _, up),) = (
        scene.view.camera.rays(np.array([[0.5, 0.0]])) @ scene.view.pose.rotation.T
    )
    vanishing = (points[:, 2] - scene.view.pose.height) * forward / max(up, 1e-3)
    return Marks.at(points[:, :2], np.full(len(points), Shape.OVERHANG))._replace(
        vanishing=vanishing
    )
