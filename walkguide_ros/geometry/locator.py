"""Where the camera was, and where the plan lay, at the instant of a frame."""

import math
from dataclasses import dataclass

import numpy as np
from transforms3d.euler import euler2mat

from walkguide_ros.errors import WalkguideError
from walkguide_ros.geometry.ground import BODY_FROM_OPTICAL, Pose
from walkguide_ros.geometry.position import Position
from walkguide_ros.geometry.transforms import Chain, Track, TransformTree
from walkguide_ros.settings import OTHER_CLOCK, Settings

STALE = 0.2
"""Seconds between a frame and its nearest pose, past which the pose is not that frame's."""
MOST_LEAD = 0.3
"""Seconds. Some drivers date their poses a little ahead."""
LOWEST_CAMERA = 0.1
QUARTER_TURN = euler2mat(0, 0, math.pi / 2)


@dataclass(frozen=True)
class Placement:
    pose: Pose
    origin: np.ndarray
    """The ground below the camera, from the base, in the levelled base frame."""
    tilt: np.ndarray
    """Turns the base frame into the levelled base frame."""
    sources: str
    quarter_turns: int = 0
    """That the picture needs, anticlockwise. `pose` is of the turned picture."""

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

    def is_behind(self, camera_frame: str, stamp: float) -> bool:
        """Whether a pose stream has yet to reach `stamp`."""
        streams = self.imu, self.motion()[1], self.mount(camera_frame)
        return any(stream.is_behind(stamp) for stream in streams if stream)

    def check_clock(self, now: float) -> None:
        """Poses from a clock that runs ahead cover any frame's stamp, and are those of its past."""
        fixed, motion = self.motion()
        for name, chain in ((f"the pose in {fixed}", motion), ("the IMU", Chain([self.imu]))):
            if chain and (lead := chain.lead(now)) > MOST_LEAD:
                raise WalkguideError(
                    f"{name} is stamped {lead:.2f} s in the future: synchronise the clocks"
                )

    def mount(self, camera_frame: str) -> Chain | None:
        base = self.settings.frames.base
        return self.tree.chain(base, camera_frame) if camera_frame != base else None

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
        if (chain := self.mount(camera_frame)) is None:
            if camera_frame not in (frames.base, frames.fixed) and self.tree.chain(
                frames.fixed, camera_frame
            ):
                raise WalkguideError(
                    f"TF connects {camera_frame!r} to {frames.fixed!r} but not to "
                    f"{frames.base!r}: set frames.base to the robot's body"
                )
            rotation = Pose.from_angles(mount.height, mount.pitch).rotation
            sources = f"mount from the settings, {tilt_source}"
            return Placement(Pose(mount.height, tilt @ rotation), np.zeros(3), tilt, sources)

        mounted = _fresh(chain, stamp, f"TF from {frames.base} to {camera_frame}")
        rotation, position = _optical(mounted[:3, :3], camera_frame), tilt @ mounted[:3, 3]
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
        # By the mount alone, or the gait could turn one frame and not the next.
        if turns := Pose(height, rotation).quarter_turns:
            rotation = rotation @ np.linalg.matrix_power(QUARTER_TURN, turns)
            sources += f", picture turned by {90 * turns} degrees"
        origin = position - (0, 0, height)
        return Placement(Pose(float(height), tilt @ rotation), origin, tilt, sources, turns)

    def on_robot(self, frame: str, stamp: float) -> np.ndarray | None:
        """The transform to the base from a frame that the robot carries. None for any other."""
        frames = self.settings.frames
        if frame in (frames.base, frames.footprint):
            return np.eye(4)
        chain = self.tree.chain(frames.base, frame)
        is_carried = chain and (not chain.down or (chain.is_static and frame != self.motion()[0]))
        return chain.at(stamp) if chain and is_carried else None

    def base_in(self, frame: str, stamp: float) -> Position | None:
        """The base in `frame`, or None if nothing connects them."""
        fixed, motion = self.motion()
        if motion and (link := self.tree.chain(frame, fixed)):
            # Localisation corrects this link rarely, so its age is no fault.
            return _flat(link.at(stamp) @ motion.at(stamp))
        base = self.settings.frames.base
        chain = self.tree.chain(frame, base)
        return _flat(_fresh(chain, stamp, f"TF from {frame} to {base}")) if chain else None

    def position(self, placement: Placement, stamp: float) -> Position | None:
        """Of the ground below the camera, in the fixed frame."""
        _, motion = self.motion()
        if motion is None or motion.is_static:  # which would say that a walking robot stands still
            return None
        base = _flat(motion.at(stamp))
        x, y = base.to_fixed(placement.origin[:2]).tolist()
        return Position(x, y, base.heading)

    def _tilt(self, stamp: float) -> tuple[np.ndarray, str]:
        fixed, motion = self.motion()
        attitude, source = np.eye(4), "base taken as level"
        if motion:
            attitude, source = _fresh(motion, stamp, f"the pose in {fixed}"), f"tilt from {fixed}"
        if self.imu.samples:
            attitude, source = _fresh(Chain([self.imu]), stamp, "the IMU"), "tilt from the IMU"
            if mounted := self.tree.chain(self.imu_frame, self.settings.frames.base):
                attitude = attitude @ mounted.at(stamp)
        return euler2mat(0, 0, -_flat(attitude).heading) @ attitude[:3, :3], source


def _optical(rotation: np.ndarray, frame: str) -> np.ndarray:
    """Simulators often name the camera's body-style frame, which looks along x with y sideways."""
    is_on_side = rotation[0, 2] > 0.7 and rotation[2, 2] < 0.25  # then z is still what looks ahead
    if abs(rotation[1, 1]) > 0.7 and not is_on_side:
        rotation = rotation @ BODY_FROM_OPTICAL
    ahead, left, up = rotation[:, 2]
    if ahead < abs(left) / 2 or up > 0.75:
        raise WalkguideError(
            f"by TF, {frame} does not look at the ground ahead: "
            "give the image the optical frame of a camera that faces forward"
        )
    return rotation


def _flat(matrix: np.ndarray) -> Position:
    return Position(matrix[0, 3], matrix[1, 3], math.atan2(matrix[1, 0], matrix[0, 0]))


def _fresh(chain: Chain, stamp: float, name: str) -> np.ndarray:
    if (gap := chain.gap(stamp)) > STALE:
        hint = "; has it stopped, or is it stamped by another clock?" * (gap > OTHER_CLOCK)
        raise WalkguideError(f"{name} is {gap:.2f} s from the frame's stamp{hint}")
    return chain.at(stamp)
