"""Joins a simulator to the real guide, gate and speech nodes, in lockstep."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
from builtin_interfaces.msg import Time
from geometry_msgs.msg import Twist
from nav_msgs import msg as nav
from rclpy.logging import LoggingSeverity
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import CameraInfo, Image, Joy, LaserScan
from std_msgs.msg import Header, String
from tf2_msgs.msg import TFMessage

from walkguide_ros.geometry.ground import Pose
from walkguide_ros.guidance.decision import Action
from walkguide_ros.guidance.gate import Velocity
from walkguide_ros.io.exchange import Answer, Mount, Sensed
from walkguide_ros.io.joystick import Joystick
from walkguide_ros.io.ros_images import decode_image
from walkguide_ros.msg import Decision, Utterance
from walkguide_ros.nodes import playback
from walkguide_ros.nodes.lockstep import STEPPED, Inbox, Step
from walkguide_ros.nodes.messages import image_message, info_message
from walkguide_ros.nodes.recorder import Recorder
from walkguide_ros.nodes.stage import Stage
from walkguide_ros.settings import Settings

DECISION, SAY = "walkguide/decision", "walkguide/say"
SCAN, OVERLAY = "walkguide/scan", "walkguide/overlay"
INPUTS = {
    "clock": Clock,
    "tf_static": TFMessage,
    "tf": TFMessage,
    "odom": nav.Odometry,
    "plan": nav.Path,
    "cmd_vel_in": Twist,
    "joy": Joy,
    "camera/camera_info": CameraInfo,
    "camera/depth": Image,
    "camera/image_raw": Image,
}
OUTPUTS = {DECISION: Decision, SAY: Utterance, SCAN: LaserScan, OVERLAY: Image, "cmd_vel": Twist}
FIXED = {"clock.lockstep": True, "gate.stamped": False, "speech.device": "none"}


class NodeLink(ExitStack):
    """A `Link`. The nodes run from entering it until leaving it. `bag` is a new folder."""

    def __init__(
        self,
        mount: Mount,
        settings: dict[str, object],
        bag: Path | None = None,
        overlay: bool = False,
    ) -> None:
        super().__init__()
        self._mount, self._given, self._bag = mount, settings | FIXED, bag
        checked = Settings.from_names(self._given)
        self._frames, self._joystick = checked.frames, Joystick.read(checked.handler.joystick)
        self._wanted = [SCAN, OVERLAY] if overlay else [SCAN]
        self._decision, self._is_mounted = Decision(), False

    def __enter__(self) -> "NodeLink":
        with ExitStack() as stack:
            self._recorder = stack.enter_context(Recorder(self._bag)) if self._bag else None
            self.stage = stack.enter_context(Stage("sim"))
            self.stage.start("guide", self._given)
            self.stage.start("gate", self._given)
            self.stage.start("speech", self._given | {"use_sim_time": True})
            self._connect()
            self.push(stack.pop_all())
        return self

    def step(self, sensed: Sensed) -> Answer:
        now = round(sensed.time * 1e9)
        inputs = self._messages(sensed, Time(sec=now // 10**9, nanosec=now % 10**9))
        for topic, message in inputs.items():
            self._publishers[topic].publish(message)
        outputs = self._run("guide", now, list(inputs))
        outputs += self._run("gate", now, [*inputs, *(topic for topic, _ in outputs)])
        if self._recorder:
            for topic, message in (*inputs.items(), *outputs):
                if topic != OVERLAY:
                    self._recorder.write(topic, now, message)
        newest = dict(outputs)
        self._decision = decision = newest.get(DECISION, self._decision)
        return Answer(
            Velocity.of(newest["cmd_vel"]),
            Action(decision.action).name.lower(),
            decision.reason,
            decision.max_speed,
            decision.signal,
            tuple(message.text for topic, message in outputs if topic == SAY),
            np.array(newest[SCAN].ranges, float) if SCAN in newest else None,
            decode_image(newest[OVERLAY]) if OVERLAY in newest else None,
        )

    def _connect(self) -> None:
        node = self.stage.node
        # The speech node's alarms follow the wall clock. Their QoS keeps them out of our inbox,
        # and that needs no warning.
        node.get_logger().set_level(LoggingSeverity.ERROR)
        self._inbox = Inbox(node)
        self._publishers = {
            topic: node.create_publisher(kind, topic, STEPPED)
            for topic, kind in (INPUTS | {"guide/step": String, "gate/step": String}).items()
        }
        for topic, kind in (OUTPUTS | {"guide/stepped": String, "gate/stepped": String}).items():
            if topic != OVERLAY or OVERLAY in self._wanted:
                self._inbox.listen(kind, topic)

        def speech_listens() -> bool:
            found = node.get_subscriptions_info_by_topic(node.resolve_topic_name(SAY))
            return any(one.node_name == "speech" for one in found)

        self.stage.wait(speech_listens, 0.02)

    def _run(self, name: str, now: int, topics: list[str]) -> list[tuple[str, Any]]:
        """Steps one node, and returns what it published."""
        step = Step(nanoseconds=now, topics=topics, wanted=self._wanted)
        self._publishers[f"{name}/step"].publish(step.message())
        ((_, answer),) = self._take([f"{name}/stepped"])
        return self._take(Step.of(answer).topics)

    def _take(self, topics: list[str]) -> list[tuple[str, Any]]:
        self.stage.wait(lambda: self._inbox.has(topics))
        return self._inbox.take(topics)

    def _messages(self, sensed: Sensed, stamp: Time) -> dict[str, Any]:
        """By topic, in the order in which the guide is to see them."""
        fixed, base, camera = (
            Header(stamp=stamp, frame_id=name)
            for name in (self._frames.fixed, self._frames.base, playback.CAMERA_FRAME)
        )
        made: dict[str, Any] = {"clock": Clock(clock=stamp)}
        if not self._is_mounted:
            self._is_mounted, (x, y, z) = True, self._mount.position
            mount = playback.mount_message(base, Pose.from_angles(z, self._mount.pitch), x, y)
            made["tf_static"] = TFMessage(transforms=[mount])
        odometry = playback.odometry_message(fixed, self._frames.base, sensed.base)
        made["tf"], made["odom"] = playback.tf_message(odometry), odometry
        if sensed.plan is not None:
            made["plan"] = playback.plan_message(fixed, sensed.plan)
        if sensed.command is not None:
            made["cmd_vel_in"] = playback.twist_message(sensed.command)
        made["joy"] = Joy(header=base, buttons=self._joystick.buttons(sensed.held))
        if sensed.depth is not None:
            made["camera/depth"] = image_message(camera, sensed.depth)
        if sensed.rgb is not None:
            made["camera/camera_info"] = info_message(camera, self._mount.camera)
            made["camera/image_raw"] = image_message(camera, sensed.rgb)
        return made
