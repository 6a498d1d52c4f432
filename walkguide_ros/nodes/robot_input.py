"""The guide's subscriptions to what places a frame: calibration, pose, plan and steering."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from action_msgs.msg import GoalStatusArray
from geometry_msgs.msg import PoseStamped, Twist, TwistStamped
from nav_msgs.msg import Odometry, Path
from sensor_msgs.msg import CameraInfo, Imu
from tf2_msgs.msg import TFMessage

from walkguide_ros.geometry.locator import STALE
from walkguide_ros.guidance.decision import Fault
from walkguide_ros.io.plans import MOST_POSES, TOO_LONG
from walkguide_ros.io.robot import GOAL_STATUS, NO_INFO, Robot, Situation
from walkguide_ros.io.stamps import frame_of, seconds_of
from walkguide_ros.nodes import base
from walkguide_ros.nodes.camera_input import RAW
from walkguide_ros.nodes.feed import Feed, unpack
from walkguide_ros.settings import Settings

POSE_BYTES = 128
"""With a frame name of up to 59 characters."""


class RobotInput:
    def __init__(self, node: base.SettingsNode) -> None:
        self._robot = robot = Robot(node.settings, node.resolve_topic_name(RAW))
        self._node = node
        self._changed, self._is_first = threading.Condition(), True
        command = TwistStamped if node.is_stamped() else Twist

        def on_status(message: GoalStatusArray) -> None:
            robot.on_goal_status(message, node.seconds())

        inputs: list[tuple[type, str, Callable[[Any], None], Any]] = [
            (TFMessage, "/tf", robot.on_tf, base.TRANSFORMS),
            (TFMessage, "/tf_static", partial(robot.on_tf, is_static=True), base.LATCHED),
            (Odometry, "odom", robot.on_odometry, base.SENSOR_HISTORY),
            (Imu, "imu", robot.on_imu, base.SENSOR_HISTORY),
            (PoseStamped, "goal_pose", robot.on_goal, base.NEWEST),
            (command, "cmd_vel_in", lambda one: robot.on_command(one, node.seconds()), base.SENSOR),
            *((GoalStatusArray, topic, on_status, base.LAST) for topic in GOAL_STATUS),
        ]
        for kind, topic, handler, qos in inputs:
            node.listen(kind, topic, partial(self._on_message, handler), qos)
        on_info = partial(self._on_message, robot.on_camera_info)
        self._info = Feed(node, CameraInfo, "camera/camera_info", on_info, base.SENSOR)
        self._plan = Feed(node, Path, "plan", self._on_plan, base.NEWEST, raw=True)
        self.refresh()

    def refresh(self) -> None:
        self._info.refresh()
        self._plan.refresh()

    def apply(self, settings: Settings) -> None:
        with self._changed:
            self._robot.locator.settings = settings

    def situate(self, header: Any, width: int, height: int, patience: float) -> Situation:
        """Waits up to `patience` for the poses to reach the frame. May raise `Fault`."""
        stamp, frame, locator = seconds_of(header.stamp), frame_of(header), self._robot.locator
        with self._changed:
            if self._is_first:  # TF that trails the frames has not been heard of yet
                self._is_first = False
                self._changed.wait_for(lambda: locator.mount(frame), patience)
            if not locator.is_behind(frame, stamp - STALE):  # or the wait would only delay the stop
                self._changed.wait_for(lambda: not locator.is_behind(frame, stamp), patience)
            try:
                return self._robot.situate(header, stamp, width, height, self._node.seconds())
            except Fault as fault:
                if str(fault).startswith(NO_INFO) and not self._info.publishers():
                    why = self._info.why_unpublished(CameraInfo)
                    raise Fault(fault.reason, f"{why}; without one, set camera.hfov") from None
                raise

    def _on_plan(self, plan: Any) -> None:
        """Only a simulator's step hands over a plan that is already unpacked."""
        if isinstance(plan, bytes):
            if len(plan) > MOST_POSES * POSE_BYTES:  # which would take seconds to unpack
                self._on_message(self._robot.plans.refuse, TOO_LONG)
                return
            plan = unpack(plan, Path)
        self._on_message(self._robot.on_plan, plan)

    def _on_message(self, handler: Callable[[Any], None], message: Any) -> None:
        with self._changed:
            handler(message)
            self._changed.notify()
