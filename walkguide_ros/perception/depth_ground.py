"""Fits the nearest ground in a depth image, which mends the camera's pose and shows the noise."""

import math
from dataclasses import dataclass

import numpy as np
from transforms3d.axangles import axangle2mat

from walkguide_ros.geometry.ground import Pose
from walkguide_ros.perception.depth_cloud import Cloud

MOST_GRADE = math.tan(math.radians(7))
MOST_RISE = 0.06
"""How far the fit may move the given pose. With more height, it would explain away a kerb."""
LEAST_RAMP = 0.02
UPRIGHT = (0.0, 0.0)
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
    lean: tuple[float, float] = UPRIGHT
    """The grades, forward and left, that level ground seems to have from the given pose."""


def find_footing(
    cloud: Cloud, is_ground: np.ndarray, given: Pose, usual_lean: tuple[float, float] = UPRIGHT
) -> Footing:
    """`is_ground` is the labels' opinion of each ray. `usual_lean` stands in where no level ground
    shows, as at the foot of a ramp."""
    usual = _upright(given, usual_lean, given.height)
    rows, columns = np.nonzero((is_ground & (cloud.inverse > 1 / PATCH_LIMIT))[::2, ::3])
    rows, columns = 2 * rows, 3 * columns
    points = (given.rotation @ (cloud.rays[:, rows, columns] / cloud.inverse[rows, columns])).T
    points[:, 2] += given.height
    x, y, z = points.T
    points = points[(np.abs(y) < PATCH_HALF_WIDTH) & (np.abs(z) < 0.15 + 0.15 * x)]
    if len(points) < LEAST_POINTS:
        return Footing(usual, False, USUAL_NOISE, usual_lean)
    nearest = float(np.partition(points[:, 0], len(points) // 20)[len(points) // 20])
    plane = _plane(points[points[:, 0] < nearest + PATCH_LENGTH])
    if plane is not None and abs(plane[2]) > MOST_RISE:
        # A low lip in the patch tips the plane off the robot's feet. More ground outvotes it.
        longer = _plane(points[::2][points[::2, 0] > nearest + PATCH_LENGTH / 2])
        plane = longer if longer is not None and abs(longer[2]) <= MOST_RISE else plane
    if plane is None or _is_slope(plane, nearest):
        return Footing(usual, False, _noise(cloud, is_ground, usual), usual_lean)
    a, b, c = plane.tolist()
    # Ground at another level gives the tilt alone, and its height stands as a step.
    height = (given.height - c) / math.hypot(1, a, b) if abs(c) <= MOST_RISE else given.height
    pose = _upright(given, (a, b), height)
    return Footing(pose, True, _noise(cloud, is_ground, pose), (a, b))


def _plane(points: np.ndarray) -> np.ndarray | None:
    """a, b and c of z = a x + b y + c, for the plane that most points lie on."""
    if len(points) < LEAST_POINTS:
        return None
    points = points[:: len(points) // MOST_POINTS + 1]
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


def _is_slope(plane: np.ndarray, nearest: float) -> bool:
    """Whether a ramp ahead explains the plane better than an error in the pose does."""
    a, b, c = plane.tolist()
    if math.hypot(a, b) > MOST_GRADE:
        return True
    # A ramp that starts ahead would, if it ran on backwards, pass above or below the robot's feet.
    is_offset = MOST_RISE < abs(c) < MOST_GRADE * (nearest + PATCH_LENGTH / 2)
    return is_offset and a * c < 0 and abs(a) > LEAST_RAMP


def _upright(given: Pose, lean: tuple[float, float], height: float) -> Pose:
    a, b = lean
    turn = axangle2mat((-b, a, 0), math.atan(math.hypot(a, b))) if a or b else np.eye(3)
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
