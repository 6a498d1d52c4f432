"""Writes rclpy messages to an MCAP bag, in the order given."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

from rclpy.serialization import serialize_message
from rosbags.interfaces import Connection
from rosbags.rosbag2 import CompressionFormat, CompressionMode, StoragePlugin, Writer, WriterError
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import shipped
from walkguide_ros.nodes.feed import type_name


class Recorder(ExitStack):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self._types = get_typestore(Stores.ROS2_JAZZY)
        for file in shipped("msg").glob("*.msg"):
            name = f"walkguide_ros/msg/{file.stem}"
            self._types.register(get_types_from_msg(file.read_text("utf-8"), name))
        try:
            writer = Writer(path, version=8, storage_plugin=StoragePlugin.MCAP)
            writer.set_compression(CompressionMode.STORAGE, CompressionFormat.ZSTD)
            self._writer = self.enter_context(writer)
        except WriterError as error:
            raise WalkguideError(f"cannot record: {error}") from None
        self._connections: dict[str, Connection] = {}

    def write(self, topic: str, nanoseconds: int, message: Any) -> None:
        if topic not in self._connections:
            self._connections[topic] = self._writer.add_connection(
                f"/{topic}", type_name(type(message)), typestore=self._types
            )
        self._writer.write(self._connections[topic], nanoseconds, serialize_message(message))
