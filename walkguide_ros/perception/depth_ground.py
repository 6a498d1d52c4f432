"""Fits the nearest ground in a depth image, which mends the camera's pose and shows the noise."""

import math
from dataclasses import dataclass

import numpy as np
from transforms3d.axangles import axangle2mat

from walkguide_ros.geometry.ground import Pose
from walkguide_ros.perception.depth_cloud import Cloud

MOST_TILT = math.radians(7)
MOST_RISE = 0.06
"""How far the fit may move the given pose. With more height, it would explain away a kerb."""
PATCH_LENGTH, PATCH_HALF_WIDTH, PATCH_LIMIT = 1.5, 1.2, 6.0
ON_PLANE = 0.02
LEAST_POINTS, MOST_POINTS = 60, 500
TRIPLES = np.random.default_rng(0).random((64, 3))
"""Fixed, so that one frame always gives one answer."""
LEAST_NOISE, USUAL_NOISE, MOST_NOISE = 0.0005, 0.003, 0.006
NOISE_SPAN = 12
"""Columns. A stereo camera's errors come in waves, which near neighbours share."""


@dataclass(frozen=True)
class Footing:
    pose: Pose
    is_level: bool
    """Whether the nearest visible ground lies parallel to the ground underfoot."""
    noise: float
    """The standard deviation of inverse depth, in 1/m."""


def find_footing(cloud: Cloud, is_ground: np.ndarray, given: Pose) -> Footing:
    """`is_ground` is the labels' opinion of each ray."""
    rows, columns = np.nonzero((is_ground & (cloud.inverse > 1 / PATCH_LIMIT))[::2, ::3])
    rows, columns = 2 * rows, 3 * columns
    points = (given.rotation @ (cloud.rays[:, rows, columns] / cloud.inverse[rows, columns])).T
    points[:, 2] += given.height
    x, y, z = points.T
    points = points[(np.abs(y) < PATCH_HALF_WIDTH) & (np.abs(z) < 0.15 + 0.15 * x)]
    if len(points) < LEAST_POINTS:
        return Footing(given, False, USUAL_NOISE)
    nearest = float(np.partition(points[:, 0], len(points) // 20)[len(points) // 20])
    patch = points[points[:, 0] < nearest + PATCH_LENGTH]
    plane = _plane(patch[:: len(patch) // MOST_POINTS + 1])
    pose = None if plane is None else _mended(given, plane, nearest)
    return Footing(pose or given, pose is not None, _noise(cloud, is_ground, pose or given))


def _plane(points: np.ndarray) -> np.ndarray | None:
    """a, b and c of z = a x + b y + c, for the plane that most points lie on."""
    design, z = np.column_stack([points[:, :2], np.ones(len(points))]), points[:, 2]
    triples = (TRIPLES * len(points)).astype(int)
    triples = triples[np.abs(np.linalg.det(design[triples])) > 0.02]
    if not len(triples):
        return None
    planes = np.linalg.solve(design[triples], z[triples, None])[..., 0]
    support = np.maximum(1 - ((planes @ design.T - z) / ON_PLANE) ** 2, 0).sum(1)
    # Of two levels in view, the one that passes under the robot is the one that it stands on.
    plane = planes[(support * np.where(np.abs(planes[:, 2]) < MOST_RISE, 1.5, 1)).argmax()]
    for _ in range(3):
        near = np.abs(design @ plane - z) < 1.25 * ON_PLANE
        if near.sum() < max(LEAST_POINTS / 2, len(z) / 4):
            return None
        plane = np.linalg.lstsq(design[near], z[near], rcond=None)[0]
    return plane if design[near, 0].std() > 0.08 else None


def _mended(given: Pose, plane: np.ndarray, nearest: float) -> Pose | None:
    """None where the plane is better explained as a slope ahead."""
    a, b, c = plane.tolist()
    tilt = math.atan(math.hypot(a, b))
    if tilt > MOST_TILT:
        return None
    height = (given.height - c) * math.cos(tilt)
    if abs(height - given.height) > MOST_RISE:
        if c * (c + a * (nearest + PATCH_LENGTH / 2)) < 0:
            return None  # it meets the given ground, as a ramp does
        height = given.height  # another level: its tilt is ours, and its height is a step
    turn = axangle2mat((-b, a, 0), tilt) if tilt > 1e-6 else np.eye(3)
    return Pose(height, turn @ given.rotation)


def _noise(cloud: Cloud, is_ground: np.ndarray, pose: Pose) -> float:
    """From differences along rows, which a step or a ramp across the way does not add to."""
    inverse = cloud.inverse[::2, ::2]
    flat = np.tensordot(pose.rotation[2], cloud.rays[:, ::2, ::2], 1) / -pose.height
    # Very near, the ground's own roughness would pass for noise.
    usable = is_ground[::2, ::2] & (inverse > 1 / PATCH_LIMIT) & (inverse < 0.6)
    residual, span = inverse - flat, NOISE_SPAN // 2
    differences = (residual[:, span:] - residual[:, :-span])[usable[:, span:] & usable[:, :-span]]
    if len(differences) < LEAST_POINTS:
        return USUAL_NOISE
    deviation = float(np.median(np.abs(differences))) / 0.6745 / math.sqrt(2)
    return min(max(deviation, LEAST_NOISE), MOST_NOISE)
