"""The guide's subscriptions to what places a frame: calibration, pose, plan and steering."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from geometry_msgs.msg import PoseStamped, Twist, TwistStamped
from nav_msgs.msg import Odometry, Path
from sensor_msgs.msg import CameraInfo, Imu
from tf2_msgs.msg import TFMessage

from walkguide_ros.geometry.locator import STALE
from walkguide_ros.io.robot import Robot, Situation
from walkguide_ros.io.stamps import seconds_of
from walkguide_ros.nodes import base
from walkguide_ros.settings import Settings


class RobotInput:
    def __init__(self, node: base.SettingsNode) -> None:
        self._robot = robot = Robot(node.settings)
        self._changed = threading.Condition()
        command = TwistStamped if node.is_stamped() else Twist
        feeds: list[tuple[type, str, Callable[[Any], None], Any]] = [
            (CameraInfo, "camera/camera_info", robot.on_camera_info, base.SENSOR),
            (TFMessage, "/tf", robot.on_tf, base.TRANSFORMS),
            (TFMessage, "/tf_static", partial(robot.on_tf, is_static=True), base.LATCHED),
            (Odometry, "odom", robot.on_odometry, base.SENSOR_HISTORY),
            (Imu, "imu", robot.on_imu, base.SENSOR_HISTORY),
            (Path, "plan", robot.on_plan, base.NEWEST),
            (PoseStamped, "goal_pose", robot.on_goal, base.NEWEST),
            (command, "cmd_vel_in", lambda one: robot.on_command(one, node.seconds()), base.SENSOR),
        ]
        for kind, topic, handler, qos in feeds:
            node.listen(kind, topic, partial(self._on_message, handler), qos)

    def apply(self, settings: Settings) -> None:
        with self._changed:
            self._robot.locator.settings = settings

    def situate(self, header: Any, width: int, height: int, patience: float) -> Situation:
        """Waits up to `patience` for the poses to reach the frame. May raise `Fault`."""
        stamp = seconds_of(header.stamp)
        with self._changed:
            is_behind = self._robot.locator.is_behind
            if not is_behind(stamp - STALE):  # or the wait would only delay the stop
                self._changed.wait_for(lambda: not is_behind(stamp), patience)
            return self._robot.situate(header, stamp, width, height)

    def _on_message(self, handler: Callable[[Any], None], message: Any) -> None:
        with self._changed:
            handler(message)
            self._changed.notify()
