"""What a robot's other topics say about a frame. Messages may come from rclpy or from a bag."""

import math
import re
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.geometry.camera import Camera
from walkguide_ros.geometry.locator import Locator, Placement
from walkguide_ros.guidance.decision import Fault, Reason
from walkguide_ros.guidance.gate import COMMAND_LIFETIME, Velocity
from walkguide_ros.io.camera_info import camera_for
from walkguide_ros.io.plans import Plans
from walkguide_ros.io.stamps import frame_of, seconds_of
from walkguide_ros.settings import Settings

GOAL_STATUS = ("navigate_to_pose/_action/status", "navigate_through_poses/_action/status")
NO_INFO = "no CameraInfo has come"
COMMANDS_KEPT = 256
ROTATIONS = (cv2.ROTATE_90_COUNTERCLOCKWISE, cv2.ROTATE_180, cv2.ROTATE_90_CLOCKWISE)
SAME_INSTANT = 1e-4
"""Stamps and clocks round differently on their way to seconds."""


@dataclass(frozen=True)
class Situation:
    """The camera and its placement are those of the upright picture."""

    camera: Camera
    calibration: str
    placement: Placement
    plan: np.ndarray | None
    """In the ground frame. None until a plan or a goal has come."""
    position: tuple[float, float, float] | None = None
    """x, y and heading of the ground below the camera, in the fixed frame. None without a pose."""
    steering: Velocity | None = None
    """The command in force at the frame's capture. None when it is stale or not finite."""

    def upright(self, image: np.ndarray) -> np.ndarray:
        """The frame or its depth, with the ground at the bottom."""
        if not (turns := self.placement.quarter_turns):
            return image
        native = image.astype(image.dtype.newbyteorder("="), copy=False)
        return cv2.rotate(native, ROTATIONS[turns - 1])


@contextmanager
def faults_as(reason: Reason) -> Iterator[None]:
    try:
        yield
    except WalkguideError as error:
        raise Fault(reason, str(error)) from error


class Robot:
    def __init__(self, settings: Settings, image_topic: str = "") -> None:
        self.locator = Locator(settings)
        self.plans = plans = Plans(self.locator)
        self.on_plan, self.on_goal = plans.on_path, plans.on_goal
        self.on_goal_status = plans.on_status
        # Only its name, such as image_rect_color, says that an image has been rectified.
        self._is_rectified = bool(re.search(r"[/_]rect(ified)?([/_]|$)", image_topic))
        self._camera_info: Any = None
        self._commands: deque[tuple[float, Velocity]] = deque(maxlen=COMMANDS_KEPT)

    def on_camera_info(self, message: Any) -> None:
        self._camera_info = message

    def on_tf(self, message: Any, is_static: bool = False) -> None:
        for link in message.transforms:
            pose = _pose(link.transform.translation, link.transform.rotation)
            parent, child = frame_of(link.header), link.child_frame_id.lstrip("/")
            self.locator.tree.add(parent, child, seconds_of(link.header.stamp), pose, is_static)

    def on_odometry(self, message: Any) -> None:
        pose = message.pose.pose
        self.locator.odometry_frame = frame_of(message.header)
        self.locator.odometry.add(
            seconds_of(message.header.stamp), _pose(pose.position, pose.orientation)
        )

    def on_imu(self, message: Any) -> None:
        if message.orientation_covariance[0] != -1:  # -1 says that it has no orientation
            self.locator.imu_frame = frame_of(message.header)
            self.locator.imu.add(seconds_of(message.header.stamp), _pose(None, message.orientation))

    def on_command(self, message: Any, now: float) -> None:
        """A Twist or a TwistStamped. `now` is its arrival, on the camera's clock."""
        self._commands.append((now, Velocity.of(message)))

    def situate(
        self, header: Any, stamp: float, width: int, height: int, now: float = math.inf
    ) -> Situation:
        """Raises `Fault` when the frame cannot be placed. `now` is on the camera's clock."""
        with faults_as(Reason.NO_CALIBRATION):
            camera, calibration = self._camera(width, height)
        with faults_as(Reason.NO_POSE):
            self.locator.check_clock(now)
            placement = self.locator.place(frame_of(header), stamp)
        with faults_as(Reason.NO_ROUTE):
            plan = self.plans.on_ground(placement, stamp)
        for _ in range(placement.quarter_turns):
            camera = camera.turned()
        position = self.locator.position(placement, stamp)
        return Situation(camera, calibration, placement, plan, position, self._steering(stamp))

    def _steering(self, stamp: float) -> Velocity | None:
        # Not the newest one: a replay must find the same command, however far it has read ahead.
        for arrived, command in reversed(self._commands):
            if -SAME_INSTANT <= stamp - arrived <= COMMAND_LIFETIME + SAME_INSTANT:
                return command if all(map(math.isfinite, command)) else None
        return None

    def _camera(self, width: int, height: int) -> tuple[Camera, str]:
        mount, reason = self.locator.settings.camera, NO_INFO
        if self._camera_info is not None:
            try:
                return camera_for(
                    self._camera_info, width, height, self._is_rectified
                ), "CameraInfo"
            except WalkguideError as error:
                if "hfov" not in mount.model_fields_set:
                    raise
                reason = str(error).split(":")[0]
        if "hfov" not in mount.model_fields_set:
            raise WalkguideError(f"{reason}: publish camera/camera_info, or set camera.hfov")
        return Camera.from_hfov(width, height, mount.hfov), f"hfov {mount.hfov:g}, as {reason}"


def _pose(position: Any, rotation: Any) -> np.ndarray:
    xyz = (0, 0, 0) if position is None else (position.x, position.y, position.z)
    return np.array([*xyz, rotation.w, rotation.x, rotation.y, rotation.z])
