"""Where the camera was, and where the plan lay, at the instant of a frame."""

import math
from dataclasses import dataclass

import numpy as np
from transforms3d.euler import euler2mat

from walkguide_ros.errors import WalkguideError
from walkguide_ros.geometry.ground import BODY_FROM_OPTICAL, Pose
from walkguide_ros.geometry.transforms import Chain, Track, TransformTree
from walkguide_ros.settings import Settings

STALE = 0.2
"""Seconds between a frame and its nearest pose, past which the pose is not that frame's."""
LOWEST_CAMERA = 0.1


@dataclass(frozen=True)
class Placement:
    pose: Pose
    origin: np.ndarray
    """The ground below the camera, from the base, in the levelled base frame."""
    tilt: np.ndarray
    """Turns the base frame into the levelled base frame."""
    sources: str

    def to_base(self, ground: np.ndarray) -> np.ndarray:
        """N x 2 in the ground frame to N x 3 in the base frame."""
        return (np.column_stack([ground, np.zeros(len(ground))]) + self.origin) @ self.tilt


class Locator:
    """Prefers TF to odometry and the mount settings, and an IMU's tilt to either."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.tree = TransformTree()
        self.odometry, self.odometry_frame = Track(), ""
        self.imu, self.imu_frame = Track(), ""

    def is_behind(self, stamp: float) -> bool:
        """Whether a pose stream has yet to reach `stamp`."""
        _, motion = self.motion()
        return self.imu.is_behind(stamp) or (motion is not None and motion.is_behind(stamp))

    def motion(self) -> tuple[str, Chain | None]:
        """The fixed frame, and the base's pose in it."""
        frames = self.settings.frames
        chain = self.tree.chain(frames.fixed, frames.base)
        if chain is None and self.odometry.samples:
            return self.odometry_frame, Chain([self.odometry])
        return frames.fixed, chain

    def place(self, camera_frame: str, stamp: float) -> Placement:
        frames, mount = self.settings.frames, self.settings.camera
        tilt, tilt_source = self._tilt(stamp)
        chain = self.tree.chain(frames.base, camera_frame) if camera_frame != frames.base else None
        if chain is None:
            rotation = Pose.from_angles(mount.height, mount.pitch).rotation
            sources = f"mount from the settings, {tilt_source}"
            return Placement(Pose(mount.height, tilt @ rotation), np.zeros(3), tilt, sources)

        mounted = _fresh(chain, stamp, f"TF from {frames.base} to {camera_frame}")
        rotation, position = mounted[:3, :3], tilt @ mounted[:3, 3]
        # Simulators often name the body-style frame, whose y axis is the sideways one.
        if abs(rotation[1, 1]) > abs(rotation[1, 0]):
            rotation = rotation @ BODY_FROM_OPTICAL
        if "height" in mount.model_fields_set:
            height, height_source = mount.height, "camera.height"
        elif footprint := self.tree.chain(frames.footprint, camera_frame):
            height, height_source = footprint.at(stamp)[2, 3], frames.footprint
        else:  # too low if the base is above the ground, which makes things seem nearer
            height, height_source = position[2], frames.base
        if height < LOWEST_CAMERA:
            raise WalkguideError(
                f"TF puts the camera {height:.2f} m above {height_source}: set camera.height"
            )
        sources = f"mount from TF, height from {height_source}, {tilt_source}"
        origin = position - (0, 0, height)
        return Placement(Pose(float(height), tilt @ rotation), origin, tilt, sources)

    def base_in(self, frame: str, stamp: float) -> np.ndarray | None:
        """The base's x, y and heading in `frame`, or None if nothing connects them."""
        fixed, motion = self.motion()
        if motion and (link := self.tree.chain(frame, fixed)):
            # Localisation corrects this link rarely, so its age is no fault.
            matrix = link.at(stamp) @ motion.at(stamp)
        elif chain := self.tree.chain(frame, self.settings.frames.base):
            matrix = _fresh(chain, stamp, f"TF from {frame} to {self.settings.frames.base}")
        else:
            return None
        return np.array([*matrix[:2, 3], _heading(matrix)])

    def position(self, placement: Placement, stamp: float) -> tuple[float, float, float] | None:
        """x, y and heading of the ground below the camera, in the fixed frame."""
        _, motion = self.motion()
        # A static link would say that a walking robot stands still.
        if motion is None or all(track.is_static for track in motion.up + motion.down):
            return None
        matrix = motion.at(stamp)
        heading = _heading(matrix)
        x, y = (matrix[:2, 3] + turned(placement.origin[:2], heading)).tolist()
        return x, y, heading

    def _tilt(self, stamp: float) -> tuple[np.ndarray, str]:
        fixed, motion = self.motion()
        attitude, source = np.eye(4), "base taken as level"
        if motion:
            attitude, source = _fresh(motion, stamp, f"the pose in {fixed}"), f"tilt from {fixed}"
        if self.imu.samples:
            attitude, source = _fresh(Chain([self.imu]), stamp, "the IMU"), "tilt from the IMU"
            if mounted := self.tree.chain(self.imu_frame, self.settings.frames.base):
                attitude = attitude @ mounted.at(stamp)
        return euler2mat(0, 0, -_heading(attitude)) @ attitude[:3, :3], source


def turned(points: np.ndarray, angle: float) -> np.ndarray:
    return points @ euler2mat(0, 0, angle)[:2, :2].T


def _heading(matrix: np.ndarray) -> float:
    return math.atan2(matrix[1, 0], matrix[0, 0])


def _fresh(chain: Chain, stamp: float, name: str) -> np.ndarray:
    if (gap := chain.gap(stamp)) > STALE:
        raise WalkguideError(f"{name} is {gap:.2f} s from the frame's stamp")
    return chain.at(stamp)
