"""What a robot's other topics say about a frame. Messages may come from rclpy or from a bag."""

import math
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.geometry.camera import Camera
from walkguide_ros.geometry.locator import Locator, Placement, turned
from walkguide_ros.guidance.decision import Fault, Reason
from walkguide_ros.guidance.gate import COMMAND_LIFETIME, Velocity
from walkguide_ros.io.ros_images import camera_of
from walkguide_ros.io.stamps import seconds_of
from walkguide_ros.settings import Settings

COMMANDS_KEPT = 256
SAME_INSTANT = 1e-4
"""Stamps and clocks round differently on their way to seconds."""


@dataclass(frozen=True)
class Situation:
    camera: Camera
    calibration: str
    placement: Placement
    plan: np.ndarray | None
    """In the ground frame. None until a plan or a goal has come."""
    position: tuple[float, float, float] | None = None
    """x, y and heading of the ground below the camera, in the fixed frame. None without a pose."""
    steering: Velocity | None = None
    """The command in force at the frame's capture. None when it is stale or not finite."""


@contextmanager
def faults_as(reason: Reason) -> Iterator[None]:
    try:
        yield
    except WalkguideError as error:
        raise Fault(reason, str(error)) from error


class Robot:
    def __init__(self, settings: Settings) -> None:
        self.locator = Locator(settings)
        self._camera_info: Any = None
        self._plan: np.ndarray | None = None
        self._plan_frame = ""
        self._commands: deque[tuple[float, Velocity]] = deque(maxlen=COMMANDS_KEPT)

    def on_camera_info(self, message: Any) -> None:
        self._camera_info = message

    def on_tf(self, message: Any, is_static: bool = False) -> None:
        for link in message.transforms:
            pose = _pose(link.transform.translation, link.transform.rotation)
            parent, child = _frame(link.header), link.child_frame_id.lstrip("/")
            self.locator.tree.add(parent, child, seconds_of(link.header.stamp), pose, is_static)

    def on_odometry(self, message: Any) -> None:
        pose = message.pose.pose
        self.locator.odometry_frame = _frame(message.header)
        self.locator.odometry.add(
            seconds_of(message.header.stamp), _pose(pose.position, pose.orientation)
        )

    def on_imu(self, message: Any) -> None:
        if message.orientation_covariance[0] != -1:  # -1 says that it has no orientation
            self.locator.imu_frame = _frame(message.header)
            self.locator.imu.add(seconds_of(message.header.stamp), _pose(None, message.orientation))

    def on_plan(self, message: Any) -> None:
        self._set_plan(message.header, message.poses)

    def on_goal(self, message: Any) -> None:
        self._set_plan(message.header, [message])

    def on_command(self, message: Any, now: float) -> None:
        """A Twist or a TwistStamped. `now` is its arrival, on the camera's clock."""
        self._commands.append((now, Velocity.of(message)))

    def situate(self, header: Any, stamp: float, width: int, height: int) -> Situation:
        """Raises `Fault` when the frame cannot be placed."""
        with faults_as(Reason.NO_CALIBRATION):
            camera, calibration = self._camera(width, height)
        with faults_as(Reason.NO_POSE):
            placement = self.locator.place(_frame(header), stamp)
            plan = self._ground_plan(stamp, placement)
        position = self.locator.position(placement, stamp)
        return Situation(camera, calibration, placement, plan, position, self._steering(stamp))

    def _steering(self, stamp: float) -> Velocity | None:
        # Not the newest one: a replay must find the same command, however far it has read ahead.
        for arrived, command in reversed(self._commands):
            if -SAME_INSTANT <= stamp - arrived <= COMMAND_LIFETIME + SAME_INSTANT:
                return command if all(map(math.isfinite, command)) else None
        return None

    def _set_plan(self, header: Any, poses: Any) -> None:
        self._plan = np.array([(one.pose.position.x, one.pose.position.y) for one in poses])
        self._plan_frame = _frame(header) or (_frame(poses[0].header) if len(poses) else "")

    def _camera(self, width: int, height: int) -> tuple[Camera, str]:
        mount, reason = self.locator.settings.camera, "no CameraInfo has come"
        if self._camera_info is not None:
            try:
                return camera_of(self._camera_info, width, height), "CameraInfo"
            except WalkguideError as error:
                if "hfov" not in mount.model_fields_set:
                    raise
                reason = str(error).split(":")[0]
        if "hfov" not in mount.model_fields_set:
            raise WalkguideError(f"{reason}: publish camera/camera_info, or set camera.hfov")
        return Camera.from_hfov(width, height, mount.hfov), f"hfov {mount.hfov:g}, as {reason}"

    def _ground_plan(self, stamp: float, placement: Placement) -> np.ndarray | None:
        if self._plan is None:
            return None
        if not len(self._plan) or not np.isfinite(self._plan).all():
            raise Fault(Reason.NO_ROUTE, "the plan is empty or not finite")
        frames = self.locator.settings.frames
        points, base = self._plan, self.locator.base_in(self._plan_frame, stamp)
        if self._plan_frame in (frames.base, frames.footprint):
            # Such a goal would recede for ever, so pin it to the ground if the pose allows.
            fixed, _ = self.locator.motion()
            if (now := self.locator.base_in(fixed, stamp)) is not None:
                self._plan, self._plan_frame = turned(points, now[2]) + now[:2], fixed
        elif base is None:
            raise Fault(
                Reason.NO_ROUTE,
                f"the plan is in {self._plan_frame!r}, which neither TF nor odom connects "
                f"to {frames.base!r}",
            )
        else:
            points = turned(points - base[:2], -base[2])
        return points - placement.origin[:2]


def _frame(header: Any) -> str:
    return str(header.frame_id).lstrip("/")


def _pose(position: Any, rotation: Any) -> np.ndarray:
    xyz = (0, 0, 0) if position is None else (position.x, position.y, position.z)
    return np.array([*xyz, rotation.w, rotation.x, rotation.y, rotation.z])
