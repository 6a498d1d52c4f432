"""Plays a standing robot to the real guide and gate, and times one frame at a time."""

import array
import math
import struct
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from itertools import cycle

import numpy as np
from geometry_msgs.msg import Twist
from nav_msgs.msg import Odometry, Path
from rclpy.serialization import serialize_message
from sensor_msgs.msg import CompressedImage, Image
from std_msgs.msg import Header

from walkguide_ros.errors import WalkguideError
from walkguide_ros.guidance.decision import FAULTS, Reason
from walkguide_ros.guidance.gate import Velocity
from walkguide_ros.io.pictures import encode_jpeg
from walkguide_ros.io.stamps import seconds_of
from walkguide_ros.msg import Decision
from walkguide_ros.nodes.base import LINES, NEWEST
from walkguide_ros.nodes.camera_input import COMPRESSED, RAW
from walkguide_ros.nodes.messages import image_message
from walkguide_ros.nodes.playback import odometry_message, plan_message, twist_message
from walkguide_ros.nodes.stage import Stage
from walkguide_ros.settings import DECISION_LIFETIME, Settings

PATIENCE = 60.0
COUNTED_FAULTS = (Reason.LATE, Reason.NO_FRAMES)
"""Leaving out the late would flatter, and the stop for a gap outlasts the next judged frame."""
STAMP = slice(4, 12)
"""Where it lies in a serialised message."""
REST = 0.03
"""For the guide to finish what it publishes after a decision."""


class LatencyRig(ExitStack):
    def __init__(self, settings: Settings, given: Mapping[str, object]) -> None:
        super().__init__()
        self._stage, self._frames = self.enter_context(Stage("latency")), settings.frames
        self._stamp, self._decided, self._gated = 0.0, False, math.inf
        self._reason = Reason.NO_FRAMES
        node = self._stage.node
        kinds = {RAW: Image, COMPRESSED: CompressedImage, "odom": Odometry, "plan": Path}
        kinds["cmd_vel_in"] = Twist
        self._out = {name: node.create_publisher(one, name, NEWEST) for name, one in kinds.items()}
        # In this order, so that a decision is heard before the velocity that it caused.
        node.create_subscription(Decision, "walkguide/decision", self._on_decision, LINES)
        node.create_subscription(Twist, "cmd_vel", self._on_velocity, NEWEST)
        fixed = {"camera.hfov": settings.camera.hfov, "gate.stamped": False}
        for name in ("guide", "gate"):
            self._stage.start(name, {**given, **fixed, "clock.lockstep": False})

    @property
    def guide_pid(self) -> int:
        return self._stage.processes["guide"].pid

    def watch_overlay(self) -> None:
        listen = self._stage.node.create_subscription
        listen(Image, "walkguide/overlay", lambda _: None, NEWEST, raw=True)

    def job(
        self, rgb: np.ndarray, is_compressed: bool, plan: np.ndarray | None
    ) -> Callable[[], float]:
        """Seconds from a frame's stamp to the gate's velocity: infinite if it was not judged."""
        # Equal frames would count as frozen.
        frames = cycle([_message(one, is_compressed) for one in (rgb, rgb ^ 4)])
        path = None if plan is None else plan_message(Header(frame_id=self._frames.fixed), plan)

        def job() -> float:
            if path:
                path.header.stamp = self._header("").stamp
                self._out["plan"].publish(path)
            return self._send(COMPRESSED if is_compressed else RAW, next(frames))

        # The guide may have to start, or to change its subscription.
        deadline = time.monotonic() + PATIENCE
        while math.isinf(job()):
            if time.monotonic() > deadline:
                raise WalkguideError(
                    f"the guide judged no frame; its reason was {self._reason.value}"
                )
        return job

    def _send(self, topic: str, frame: bytes) -> float:
        self._out["cmd_vel_in"].publish(twist_message(Velocity(1.0)))
        self._stand()
        self._stage.spin(REST)
        stamp = self._header("").stamp
        self._stamp, self._decided, self._gated = seconds_of(stamp), False, math.inf
        stamped = frame[: STAMP.start], struct.pack("<iI", stamp.sec, stamp.nanosec)
        self._out[topic].publish(b"".join([*stamped, memoryview(frame)[STAMP.stop :]]))
        self._stand()  # or the guide would wait for a pose from after the frame
        deadline = self._stamp + 2 * DECISION_LIFETIME
        self._stage.wait(lambda: self._gated < math.inf or time.time() > deadline)
        self._stage.spin(REST)
        return self._gated - self._stamp

    def _stand(self) -> None:
        pose = odometry_message(self._header(self._frames.fixed), self._frames.base, [0] * 6)
        self._out["odom"].publish(pose)

    def _header(self, frame: str) -> Header:
        return Header(stamp=self._stage.node.get_clock().now().to_msg(), frame_id=frame)

    def _on_decision(self, message: Decision) -> None:
        if seconds_of(message.header.stamp) == self._stamp:
            self._reason = Reason(message.reason)
            self._decided = self._reason in COUNTED_FAULTS or self._reason not in FAULTS

    def _on_velocity(self, _: Twist) -> None:
        if self._decided:
            self._gated = min(self._gated, time.time())


def _message(rgb: np.ndarray, is_compressed: bool) -> bytes:
    """Serialised beforehand: rclpy is far slower at that than a camera's driver."""
    header = Header(frame_id="camera")
    if not is_compressed:
        return serialize_message(image_message(header, rgb))
    jpeg = array.array("B", encode_jpeg(rgb))
    return serialize_message(CompressedImage(header=header, format="jpeg", data=jpeg))
