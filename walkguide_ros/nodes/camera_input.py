"""The guide's subscriptions to its camera's colour and depth, raw or compressed."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from builtin_interfaces.msg import Time
from sensor_msgs.msg import CompressedImage, Image
from std_msgs.msg import Header

from walkguide_ros.io.depth_stream import DepthStream
from walkguide_ros.io.newest import Newest
from walkguide_ros.io.robot import Situation
from walkguide_ros.io.stamps import frame_of, seconds_of
from walkguide_ros.nodes.base import SENSOR, SettingsNode
from walkguide_ros.nodes.feed import Feed, unpack

RAW, COMPRESSED = "camera/image_raw", "camera/image_raw/compressed"
DEPTH, COMPRESSED_DEPTH = "camera/depth", "camera/depth/compressedDepth"
RAW_SILENCE = 1.0


class CameraInput:
    def __init__(self, node: SettingsNode) -> None:
        self.frames: Newest[Any] = Newest()
        self.last_frame = -math.inf
        self._node, self._depths = node, DepthStream()
        self._last_raw = {RAW: -math.inf, DEPTH: -math.inf}
        self._feeds = {
            raw: (
                Feed(node, Image, raw, partial(self._on_raw, raw), SENSOR, raw=True),
                Feed(node, CompressedImage, compressed, partial(self._on_image, raw), SENSOR),
            )
            for raw, compressed in ((RAW, COMPRESSED), (DEPTH, COMPRESSED_DEPTH))
        }
        self.refresh()

    def refresh(self) -> None:
        for topic, (raw, compressed) in self._feeds.items():
            is_wanted = topic == RAW or self._node.settings.depth.mode != "ignored"
            raw.refresh(is_wanted)
            # A driver compresses every frame for as long as anyone listens.
            has_raw = self._node.wall() - self._last_raw[topic] < RAW_SILENCE
            compressed.refresh(is_wanted and not has_raw)

    def depth(self, header: Any, found: Situation, patience: float) -> np.ndarray | None:
        """For the frame with this header. May raise `Fault`."""
        frame = "" if self._node.settings.depth.any_frame else frame_of(header)
        depth = self._depths.at(seconds_of(header.stamp), patience, frame)
        return None if depth is None else found.upright(depth)

    def has_publisher(self) -> bool:
        return any(feed.publishers() for feed in self._feeds[RAW])

    def why_silent(self) -> str:
        raw, _ = self._feeds[RAW]
        if not self.has_publisher():
            return raw.why_unpublished(Image, CompressedImage)
        return f"nothing arrives on {raw.name}; if DDS is losing frames, see config/fastdds.xml"

    def _on_raw(self, raw: str, message: Any) -> None:
        if isinstance(message, bytes):
            read = unpack(message, Image)
            stamp = Time(sec=read.header.stamp.sec, nanosec=read.header.stamp.nanosec)
            message = replace(read, header=Header(stamp=stamp, frame_id=read.header.frame_id))
        self._last_raw[raw] = self._node.wall()
        self._on_image(raw, message)

    def _on_image(self, raw: str, message: Any) -> None:
        if not seconds_of(message.header.stamp):
            message.header.stamp = self._node.now().to_msg()
            self._node.get_logger().warning("frames have no stamp; using their arrival", once=True)
        if raw == DEPTH:
            self._depths.add(seconds_of(message.header.stamp), message)
        else:
            self.last_frame = self._node.wall()
            self.frames.put(message)
