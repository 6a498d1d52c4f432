"""The guide: a worker judges the newest frame, and a watchdog speaks up when it cannot."""

import math
import threading
import time
import traceback
from collections.abc import Callable
from functools import partial
from queue import Empty
from typing import Any

import numpy as np
from geometry_msgs.msg import PoseStamped
from nav_msgs.msg import Odometry, Path
from sensor_msgs.msg import CameraInfo, Imu
from tf2_msgs.msg import TFMessage

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.guidance.decision import Decision, Fault, Reason
from walkguide_ros.guidance.gate import CLOCK_SKEW
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.io.robot import Robot, Situation, faults_as
from walkguide_ros.io.ros_images import decode_image
from walkguide_ros.io.stamps import seconds_of
from walkguide_ros.nodes import base
from walkguide_ros.nodes.camera_input import CameraInput
from walkguide_ros.nodes.guide_outputs import GuideOutputs
from walkguide_ros.perception.inference import InferenceError
from walkguide_ros.pipeline import Guide, stopped
from walkguide_ros.settings import DECISION_LIFETIME, Settings

WATCH_PERIOD = 0.1
POSE_WAIT = 0.05
"""TF and odometry often come a little after the frame that they describe."""
DEPTH_WAIT = 0.05
"""Only for a frame that would otherwise be a stop for want of its depth."""
DISCOVERY = 4.0
"""Seconds in which a missing camera, or its CameraInfo, may just not have been found yet."""


class GuideNode(base.SettingsNode):
    def __init__(self) -> None:
        super().__init__("guide")
        self._outputs, self._phrases = GuideOutputs(self), Phrases.read()
        self._robot, self._robot_changed = Robot(self.settings), threading.Condition()
        self._camera = CameraInput(self)
        self._guide: Guide | None = None
        self._applied: Settings | None = None
        self._unready: Fault | None = Fault(Reason.STARTING, "loading the scene model")
        self._started = time.monotonic()
        self._covered_until = self._silent_at = -math.inf
        self._sources = self._depth_source = ""

        robot = self._robot
        self._feed(CameraInfo, "camera/camera_info", robot.on_camera_info, base.SENSOR)
        self._feed(TFMessage, "/tf", robot.on_tf, base.TRANSFORMS)
        self._feed(TFMessage, "/tf_static", partial(robot.on_tf, is_static=True), base.LATCHED)
        self._feed(Odometry, "odom", robot.on_odometry, base.SENSOR_HISTORY)
        self._feed(Imu, "imu", robot.on_imu, base.SENSOR_HISTORY)
        self._feed(Path, "plan", robot.on_plan, base.NEWEST)
        self._feed(PoseStamped, "goal_pose", robot.on_goal, base.NEWEST)

        self._closing = threading.Event()
        self._worker = threading.Thread(target=self._work, daemon=True)
        self._worker.start()
        self.every(WATCH_PERIOD, self._watch)

    def close(self) -> None:
        self._closing.set()
        self._worker.join(5)

    def _feed(self, kind: type, topic: str, handler: Callable[[Any], None], qos: Any) -> None:
        def on_message(message: Any) -> None:
            with self._robot_changed:
                handler(message)
                self._robot_changed.notify()

        self.create_subscription(kind, topic, on_message, qos)

    def _watch(self) -> None:
        self._camera.refresh()
        wall = time.monotonic()
        if wall - self._camera.last_frame > DECISION_LIFETIME:
            self._silent_at = wall
        if wall < self._covered_until:
            return
        if self._unready:
            fault = self._unready
        elif self._is_discovering():
            fault = Fault(Reason.STARTING, "waiting for the first frame")
        elif wall - self._silent_at < DECISION_LIFETIME:
            fault = Fault(Reason.NO_FRAMES, self._camera.why_silent())
        else:
            fault = Fault(Reason.LATE, "frames are not judged within the life of a decision")
        self._publish(stopped(fault, self._phrases), self.get_clock().now().to_msg())

    def _is_discovering(self) -> bool:
        return not self._sources and time.monotonic() - self._started < DISCOVERY

    def _work(self) -> None:
        while not self._closing.is_set():
            try:
                if self._applied is not self.settings:
                    self._apply(self.settings)
                message = self._camera.frames.get(timeout=WATCH_PERIOD)
                if self._guide and not self._unready:
                    self._judge(self._guide, message)
            except Empty:
                pass
            except Exception as error:  # a bug must stop the robot, not the node
                self.get_logger().error(traceback.format_exc(), throttle_duration_sec=5)
                fault = Fault(Reason.MODEL_ERROR, one_line(error))
                self._covered_until = time.monotonic() + DECISION_LIFETIME
                self._publish(stopped(fault, self._phrases), self.get_clock().now().to_msg())

    def _apply(self, settings: Settings) -> None:
        self._applied, guide = settings, self._guide
        with self._robot_changed:
            self._robot.locator.settings = settings
        try:
            if self.bad_settings:
                raise WalkguideError(self.bad_settings)
            if guide is None or _files(guide.settings) != _files(settings):
                self._unready = Fault(Reason.STARTING, "loading the scene model")
                self._phrases = Phrases.read(settings.guidance.phrases)
                self._guide = Guide(settings)
                if guide:
                    self._guide.walk = guide.walk
            else:
                guide.settings, self._phrases = settings, guide.phrases
            self._started, self._unready = time.monotonic(), None
        except (WalkguideError, OSError) as error:
            self._unready = Fault(Reason.BAD_SETTINGS, str(error))

    def _judge(self, guide: Guide, message: Any) -> None:
        header, stamp = message.header, seconds_of(message.header.stamp)
        rgb: np.ndarray | None = None
        found: Situation | None = None
        try:
            with faults_as(Reason.BAD_INPUT):
                rgb = decode_image(message)
                self._life_left(stamp)
                with self._robot_changed:
                    behind = partial(self._robot.locator.is_behind, stamp)
                    self._robot_changed.wait_for(lambda: not behind(), POSE_WAIT)
                    found = self._robot.situate(header, stamp, *rgb.shape[1::-1])
                depth = partial(self._camera.depth.at, stamp, DEPTH_WAIT)
                decision = guide.look(
                    rgb, None, found.plan, found.camera, found.placement.pose, stamp, depth
                )
            life = self._life_left(stamp)
        except Fault as fault:
            if isinstance(fault.__cause__, InferenceError):
                fault.reason = Reason.MODEL_ERROR
            elif fault.reason == Reason.NO_CALIBRATION and self._is_discovering():
                fault.reason = Reason.STARTING
            decision, life = stopped(fault, self._phrases), DECISION_LIFETIME
        self._covered_until = time.monotonic() + life
        self._publish(decision, header.stamp, found)
        if rgb is not None:
            self._outputs.show(
                decision, header, rgb, found.placement if found else None, guide.kind_of
            )

    def _life_left(self, stamp: float) -> float:
        age = self.seconds() - stamp
        if not -CLOCK_SKEW <= age <= DECISION_LIFETIME:
            hint = "" if abs(age) < 5 else "; do the camera and the guide agree on use_sim_time?"
            raise Fault(Reason.LATE, f"a frame is {age:.2f} s old{hint}")
        return DECISION_LIFETIME - age

    def _publish(self, decision: Decision, stamp: Any, found: Situation | None = None) -> None:
        self._outputs.decide(decision, stamp, self._phrases, found.placement if found else None)
        values = {"back end": self._guide.model.description} if self._guide else {}
        if found:
            values |= {"calibration": found.calibration, "pose": found.placement.sources}
            sources = f"calibration: {found.calibration}; {found.placement.sources}"
            if sources != self._sources:
                self._sources = sources
                self.get_logger().info(sources)
        if decision.scene and self._guide:
            values["depth"] = self._guide.depth_source(decision.scene)
            if values["depth"] != self._depth_source:
                self._depth_source = values["depth"]
                self.get_logger().info(f"depth: {self._depth_source}")
            self.report(base.OK, "guiding", **values)
        else:
            level = base.WARN if decision.reason == Reason.STARTING else base.ERROR
            self.report(level, f"{decision.reason.value}: {decision.detail}", **values)


def _files(settings: Settings) -> tuple[object, ...]:
    """The settings that take a reload."""
    return settings.model, settings.guidance


def main() -> None:
    base.spin(GuideNode)


if __name__ == "__main__":
    main()
