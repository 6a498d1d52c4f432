"""Where a path lies in its picture, and the parts of the picture to its left, right and on it."""

from collections.abc import Sequence

import cv2
import numpy as np

from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.geometry.route import HALF_WIDTH, Route
from walkguide_ros.guidance.things import BEHIND_GOAL
from walkguide_ros.perception.depth_cloud import grid_rays
from walkguide_ros.training.sait.sources import Sight
from walkguide_ros.vlm.queries import Detection


def centre_line(view: GroundView, route: Route) -> np.ndarray:
    """The part of the route that shows, as N x 2 fractions of the picture."""
    points = view.to_picture(route.at(np.linspace(0, route.length, 400)))
    return points[np.abs(points - 0.5).max(1) <= 0.5]


def region_masks(
    sight: Sight, route: Route, objects: Sequence[Detection], shape: tuple[int, ...]
) -> dict[str, np.ndarray]:
    """Booleans at the picture's size. What lies well behind the goal is in none of them."""
    view, (height, width) = sight.scene.view, shape[:2]
    stations = np.linspace(route.length, 0, 200)
    edges = route.beside(stations, np.array([HALF_WIDTH, -HALF_WIDTH])).swapaxes(0, 1)
    rows, columns = (np.arange(height) + 0.5) / height, (np.arange(width) + 0.5) / width
    left, right = (_columns(view.to_picture(edge), rows)[:, None] for edge in edges)
    near = _nearness(sight, objects) * (route.length + BEHIND_GOAL) >= 1
    near = cv2.resize(near.view(np.uint8), (width, height), interpolation=cv2.INTER_NEAREST) > 0
    return {
        "left": near & (columns < left),
        "right": near & (columns > right),
        "path": near & (columns >= left) & (columns <= right),
    }


def _columns(edge: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Where an edge of the path crosses each row. From its far end it runs straight up."""
    x, y = edge[np.isfinite(edge).all(1)].T
    return np.interp(rows, np.maximum.accumulate(y), x) if len(x) else np.full(len(rows), np.nan)


def _nearness(sight: Sight, objects: Sequence[Detection]) -> np.ndarray:
    """By ray, one over the distance along the ground. 0 for the sky."""
    view, cloud = sight.scene.view, sight.cloud()
    rays = cloud.rays if cloud else grid_rays(view.camera, sight.scene.labels.shape)
    x, y, z = np.tensordot(view.pose.rotation, rays[:, ::-1], 1)
    flat = np.maximum(-z, 0) / view.pose.height
    if cloud:
        # Where a sensor reads nothing, the ground plane says how far a thing is at most.
        return np.asarray(
            np.where(cloud.inverse > 0, cloud.inverse, flat[::-1])[::-1] / np.hypot(x, y)
        )
    ground = flat / np.hypot(x, y)
    nearness = ground.copy()
    for one in objects:  # each stands at the foot of its box
        left, top, right, bottom = (one.box * np.tile(np.array(x.shape[::-1]) - 1, 2)).astype(int)
        box = np.s_[top : bottom + 1, left : right + 1]
        nearness[box] = np.maximum(nearness[box], ground[bottom, (left + right) // 2])
    return np.asarray(nearness)
