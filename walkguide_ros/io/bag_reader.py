"""Opens a ROS 1 or ROS 2 bag, and decodes its messages without ROS."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from rosbags.highlevel import AnyReader
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.files import shipped, unknown_name
from walkguide_ros.io.bag_files import bag_files, cure


class BagReader(AnyReader):
    """Reports a damaged bag in one line, whichever storage library finds the damage."""

    def __init__(self, path: Path) -> None:
        self.path, files = path, bag_files(path)
        try:
            super().__init__(files, default_typestore=get_typestore(Stores.ROS2_JAZZY))
        except Exception as error:
            raise self._damaged(error) from error

    def __enter__(self) -> "BagReader":
        try:
            self.open()
        except Exception as error:
            raise self._damaged(error) from error
        return self

    def define(self, *names: str) -> None:
        """Our own messages, as Humble's bags do not carry their definitions."""
        for name in names:
            if (kind := f"walkguide_ros/msg/{name}") not in self.typestore.fielddefs:
                text = shipped(f"msg/{name}.msg").read_text("utf-8")
                self.typestore.register(get_types_from_msg(text, kind))

    def holding(self, *kinds: str) -> list[str]:
        """The topics with messages of these types, which are named without their package."""
        return [
            name
            for name, info in self.topics.items()
            if info.msgcount and str(info.msgtype).rpartition("/")[2] in kinds
        ]

    def named(self, wanted: str, among: list[str], option: str) -> str:
        for name in among:
            if name.lstrip("/") == wanted.lstrip("/"):
                return name
        raise WalkguideError(f"{self.path}: {option}: {unknown_name(wanted, among)}")

    def decoded(self, topics: Iterable[str]) -> Iterator[tuple[str, float, Any]]:
        """Each message's topic, the time of its recording, and the message."""
        wanted = set(topics)
        connections = [one for one in self.connections if one.topic in wanted]
        try:
            for connection, time, raw in self.messages(connections) if connections else ():
                yield connection.topic, time * 1e-9, self.deserialize(raw, connection.msgtype)
        except Exception as error:
            raise self._damaged(error) from error

    def first(self, topic: str) -> Any:
        for _, _, message in self.decoded([topic]):
            return message
        raise WalkguideError(f"cannot read the bag {self.path}: {topic} has lost its messages")

    def _damaged(self, error: Exception) -> WalkguideError:
        cause = one_line(error).rstrip(".")
        return WalkguideError(f"cannot read the bag {self.path}: {cause}{cure(self.path)}")
