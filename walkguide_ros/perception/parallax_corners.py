"""Follows corners above the horizon from frame to frame, and finds where their rays meet."""

import math

import cv2
import numpy as np

from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.geometry.position import Position

MOST_CORNERS, SPACING = 600, 5
SIDEWAYS = 0.4
"""The tangent of the bearing within which corners are sought."""
LEAST_RAYS, LEAST_PARALLAX, MOST_MISS = 4, math.radians(1.5), math.radians(0.3)
CORNER = np.dtype(
    [
        ("pixel", np.float32, 2),
        ("first", float, 3),
        ("rays", int),
        # The squared distance of a point p from the corner's rays is [p, 1] @ quadric @ [p, 1].
        ("quadric", float, (4, 4)),
    ]
)


class Corners:
    def __init__(self) -> None:
        self._corners = np.empty(0, CORNER)
        self._grey: np.ndarray = np.empty((0, 0), np.uint8)
        self._last: tuple[GroundView, Position] | None = None

    def see(
        self, rgb: np.ndarray, is_fixed: np.ndarray, view: GroundView, position: Position
    ) -> np.ndarray:
        """N x 3: x and y in the fixed frame, and height."""
        grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
        corners = self._followed(grey, view, position)
        corners = np.concatenate([corners, _new_corners(grey, is_fixed, view, corners)])
        columns, rows = corners["pixel"].T.astype(int)
        self._corners = corners = corners[is_fixed[rows, columns]]
        self._grey, self._last = grey, (view, position)
        return _placed(corners, _rays(corners, grey, view, position), view, position)

    def _followed(self, grey: np.ndarray, view: GroundView, position: Position) -> np.ndarray:
        corners = self._corners
        if self._last is None or not len(corners) or grey.shape != self._grey.shape:
            return corners[:0]
        # The turn of the camera is known, which leaves the tracker only the parallax to find.
        rays = _rays(corners, grey, *self._last)
        rays[:, :2] = rays[:, :2] @ position.axes.T
        guess = view.camera.project(rays @ view.pose.rotation) * grey.shape[::-1] - 0.5
        before, guess = corners["pixel"].copy(), np.nan_to_num(guess, nan=-99).astype(np.float32)
        after, found = _flow(self._grey, grey, before, guess.copy())
        back, _ = _flow(grey, self._grey, after, after - guess + before)
        is_inside = ((after > 3) & (after < np.array(grey.shape[::-1]) - 4)).all(1)
        corners["pixel"] = after
        return corners[found & is_inside & (np.abs(back - before).max(1) < 0.5)]


def _flow(
    first: np.ndarray, second: np.ndarray, pixels: np.ndarray, guess: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    moved, found, _ = cv2.calcOpticalFlowPyrLK(
        first, second, pixels, guess, winSize=(9, 9), maxLevel=2, flags=cv2.OPTFLOW_USE_INITIAL_FLOW
    )
    return moved, found[:, 0] > 0


def _new_corners(
    grey: np.ndarray, is_fixed: np.ndarray, view: GroundView, old: np.ndarray
) -> np.ndarray:
    height, width = grey.shape
    window = np.array([[1, SIDEWAYS, 0.03], [1, -SIDEWAYS, 0.03]]) @ view.pose.rotation
    (left, bottom), (right, _) = np.clip(np.nan_to_num(view.camera.project(window)), 0, 1) * (
        width,
        height,
    )
    mask = np.zeros((int(bottom) + 1, width), np.uint8)[:height]
    mask[:, int(left) : int(right)] = is_fixed[: len(mask), int(left) : int(right)]
    for column, row in old["pixel"].astype(int).tolist():
        cv2.circle(mask, (column, row), SPACING, (0,), -1)
    wanted = MOST_CORNERS - len(old)
    pixels = (
        cv2.goodFeaturesToTrack(grey[: len(mask)], wanted, 0.0003, SPACING, mask=mask)
        if wanted > 0
        else None
    )
    corners = np.zeros(0 if pixels is None else len(pixels), CORNER)
    corners["pixel"] = 0 if pixels is None else pixels[:, 0]
    return corners


def _rays(
    corners: np.ndarray, grey: np.ndarray, view: GroundView, position: Position
) -> np.ndarray:
    """Of unit length, in the fixed frame."""
    rays = view.camera.rays((corners["pixel"] + 0.5) / grey.shape[::-1]) @ view.pose.rotation.T
    rays[:, :2] = rays[:, :2] @ position.axes
    return rays / np.linalg.norm(rays, axis=1, keepdims=True)


def _placed(
    corners: np.ndarray, rays: np.ndarray, view: GroundView, position: Position
) -> np.ndarray:
    """Adds the rays to their corners, and returns those that are well placed."""
    eye = np.array([position.x, position.y, view.pose.height])
    across = np.eye(3) - rays[:, :, None] * rays[:, None]
    offset = np.column_stack([np.eye(3), -eye])
    corners["quadric"] += offset.T @ across @ offset
    corners["first"][corners["rays"] == 0] = rays[corners["rays"] == 0]
    corners["rays"] += 1
    has_moved = (corners["first"] * rays).sum(1) < math.cos(LEAST_PARALLAX)
    usable = has_moved & (corners["rays"] >= LEAST_RAYS)
    quadrics, rays = corners["quadric"][usable], rays[usable]
    points = np.linalg.solve(quadrics[:, :3, :3], -quadrics[:, :3, 3:])[..., 0]
    misses = (quadrics[:, 3, :3] * points).sum(1) + quadrics[:, 3, 3]
    ranges = ((points - eye) * rays).sum(1)
    is_sharp = misses / corners["rays"][usable] < (MOST_MISS * ranges) ** 2
    return points[is_sharp & (ranges > 0.5)]
