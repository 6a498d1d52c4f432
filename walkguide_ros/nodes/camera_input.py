"""The guide's subscriptions to its camera's colour and depth, raw or compressed."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import CompressedImage, Image

from walkguide_ros.io.depth_stream import DepthStream
from walkguide_ros.io.newest import Newest
from walkguide_ros.io.stamps import seconds_of
from walkguide_ros.nodes.base import NEWEST, SENSOR, SettingsNode

RAW, COMPRESSED = "camera/image_raw", "camera/image_raw/compressed"
DEPTH, COMPRESSED_DEPTH = "camera/depth", "camera/depth/compressedDepth"
RAW_SILENCE = 1.0


class CameraInput:
    def __init__(self, node: SettingsNode) -> None:
        self.frames: Newest[Any] = Newest()
        self.depth = DepthStream()
        self.last_frame = -math.inf
        self._last_raw = {RAW: -math.inf, DEPTH: -math.inf}
        self._node = node
        self._subscriptions: dict[str, tuple[QoSProfile, Any]] = {}
        if node.lockstep:
            for topic in (RAW, DEPTH):
                node.lockstep.listen(Image, topic, partial(self._on_image, topic))
        self.refresh()

    def refresh(self) -> None:
        """Call this often: it follows publishers as they come and go."""
        if self._node.lockstep:
            return
        wants_depth = self._node.settings.depth.mode != "ignored"
        for raw, compressed, wanted in (
            (RAW, COMPRESSED, True),
            (DEPTH, COMPRESSED_DEPTH, wants_depth),
        ):
            handler = partial(self._on_image, raw)
            self._subscribe(Image, raw, wanted, handler)
            # A driver compresses every frame for as long as anyone listens.
            has_raw = self._node.wall() - self._last_raw[raw] < RAW_SILENCE
            self._subscribe(CompressedImage, compressed, wanted and not has_raw, handler)

    def why_silent(self) -> str:
        topic = self._node.resolve_topic_name(RAW)
        if not self._publishers(RAW) + self._publishers(COMPRESSED):
            return f"nothing publishes {topic}"
        return f"nothing arrives on {topic}; if DDS is losing frames, see config/fastdds.xml"

    def _publishers(self, topic: str) -> list[Any]:
        return list(self._node.get_publishers_info_by_topic(self._node.resolve_topic_name(topic)))

    def _suited(self, topic: str) -> QoSProfile:
        # Best effort connects to any publisher, but on a busy machine it loses most large frames.
        offered = {one.qos_profile.reliability for one in self._publishers(topic)}
        return NEWEST if offered == {ReliabilityPolicy.RELIABLE} else SENSOR

    def _subscribe(self, kind: type, topic: str, wanted: bool, handler: Callable) -> None:
        qos = self._suited(topic) if wanted else None
        current, subscription = self._subscriptions.get(topic, (None, None))
        if qos is current:
            return
        if subscription:
            self._node.destroy_subscription(self._subscriptions.pop(topic)[1])
        if qos:
            made = self._node.create_subscription(kind, topic, handler, qos)
            self._subscriptions[topic] = qos, made

    def _on_image(self, raw: str, message: Any) -> None:
        if not seconds_of(message.header.stamp):
            message.header.stamp = self._node.now().to_msg()
            self._node.get_logger().warning("frames have no stamp; using their arrival", once=True)
        if isinstance(message, Image):
            self._last_raw[raw] = self._node.wall()
        if raw == DEPTH:
            self.depth.add(seconds_of(message.header.stamp), message)
        else:
            self.last_frame = self._node.wall()
            self.frames.put(message)
