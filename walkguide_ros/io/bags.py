"""Frames from a ROS 1 or ROS 2 bag, placed by the bag's own CameraInfo, TF and plan."""

import logging
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from rosbags.highlevel import AnyReader
from rosbags.interfaces import Connection
from rosbags.typesys import Stores, get_typestore

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.files import unknown_name
from walkguide_ros.guidance.decision import Fault, Reason
from walkguide_ros.io.depth_stream import DepthStream
from walkguide_ros.io.frame import Frame, Recording
from walkguide_ros.io.robot import Robot, Situation
from walkguide_ros.io.ros_images import decode_image
from walkguide_ros.io.stamps import seconds_of
from walkguide_ros.settings import Settings

IMAGE_TYPES = ("sensor_msgs/msg/Image", "sensor_msgs/msg/CompressedImage")
LOOK_AHEAD = 0.1
"""Seconds that a frame waits for the poses and CameraInfo that were recorded just after it."""

log = logging.getLogger(__name__)


def open_bag(
    path: Path, settings: Settings, topic: str | None, depth_topic: str | None = None
) -> Recording:
    with _Reader(path) as reader:
        chosen = _image_topic(reader, topic)
        is_ignored = settings.depth.mode == "ignored"
        depth = None if is_ignored else _depth_topic(reader, chosen, depth_topic)
        count, seconds = reader.topics[chosen].msgcount, reader.duration * 1e-9
    fps = min(max(count / max(seconds, 1e-3), 1), 120)
    return Recording(path.stem, _frames(path, settings, chosen, depth), count, fps)


class _Reader(AnyReader):
    """Reports a damaged bag in one line, whichever storage library finds the damage."""

    def __init__(self, path: Path) -> None:
        super().__init__([path], default_typestore=get_typestore(Stores.ROS2_JAZZY))

    def __enter__(self) -> "_Reader":
        try:
            self.open()
        except Exception as error:
            raise self.damaged(error) from error
        return self

    def decoded(self, connections: list[Connection]) -> Iterator[tuple[str, float, Any]]:
        try:
            for connection, time, raw in self.messages(connections):
                yield connection.topic, time * 1e-9, self.deserialize(raw, connection.msgtype)
        except Exception as error:
            raise self.damaged(error) from error

    def damaged(self, error: Exception) -> WalkguideError:
        return WalkguideError(f"cannot read the bag {self.paths[0]}: {one_line(error)}")


def _images(reader: _Reader) -> dict[str, list[Connection]]:
    return {
        name: info.connections
        for name, info in reader.topics.items()
        if info.msgtype in IMAGE_TYPES and info.msgcount and "walkguide/" not in name
    }


def _named(reader: _Reader, wanted: str, option: str) -> str:
    images = list(_images(reader))
    for name in images:
        if name.lstrip("/") == wanted.lstrip("/"):
            return name
    raise WalkguideError(f"{reader.paths[0]}: {option}: {unknown_name(wanted, images)}")


def _image_topic(reader: _Reader, wanted: str | None) -> str:
    if wanted:
        return _named(reader, wanted, "--topic")
    images = _images(reader)
    colour = [name for name, links in images.items() if _is_colour(next(reader.decoded(links))[2])]
    copies = {f"{name}/compressed" for name in colour}
    colour = [name for name in colour if name not in copies]
    ours = [name for name in colour if "/camera/image_raw" in f"/{name}"]
    if len(choices := ours or colour or list(images)) != 1:
        found = f"choose one with --topic: {', '.join(choices)}" if choices else "it has none"
        raise WalkguideError(f"{reader.paths[0]} needs one image topic; {found}")
    return choices[0]


def _depth_topic(reader: _Reader, colour: str, wanted: str | None) -> str | None:
    """Unasked, only depth that is known to be aligned: by its frame, or by having our own name."""
    if wanted:
        return _named(reader, wanted, "--depth")
    images = _images(reader)
    frame_of = {
        name: next(reader.decoded(images[name]))[2].header.frame_id
        for name in images
        if name == colour or "depth" in name.lower()
    }
    ours = colour.removesuffix("/compressed").rpartition("/")[0] + "/depth"
    depths = [
        name
        for name in frame_of
        if name != colour and not _is_colour(next(reader.decoded(images[name]))[2])
    ]
    aligned = [name for name in depths if name.removesuffix("/compressedDepth") == ours] or [
        name for name in depths if frame_of[name] and frame_of[name] == frame_of[colour]
    ]
    aligned = [name for name in aligned if name.rpartition("/")[0] not in aligned]  # not copies
    if len(aligned) > 1:
        raise WalkguideError(f"{reader.paths[0]}: choose one with --depth: {', '.join(aligned)}")
    if depths and not aligned:
        log.warning(
            "%s is not used; if it is aligned to %s, name it with --depth", depths[0], colour
        )
    return aligned[0] if aligned else None


def _is_colour(message: Any) -> bool:
    encoding = message.format if hasattr(message, "format") else message.encoding
    return not encoding.startswith(("mono", "16UC1", "32FC1"))


def _handlers(reader: _Reader, robot: Robot, topic: str) -> dict[str, Callable[[Any], None]]:
    by_ending: dict[tuple[str, str], Callable[[Any], None]] = {
        ("tf", "TFMessage"): robot.on_tf,
        ("tf_static", "TFMessage"): partial(robot.on_tf, is_static=True),
        ("odom", "Odometry"): robot.on_odometry,
        ("imu", "Imu"): robot.on_imu,
        ("plan", "Path"): robot.on_plan,
        ("goal_pose", "PoseStamped"): robot.on_goal,
    }
    info_topic = topic.removesuffix("/compressed").rpartition("/")[0] + "/camera_info"
    handlers = {}
    for name, info in reader.topics.items():
        namespace, _, ending = name.rpartition("/")
        key = (ending, str(info.msgtype).rpartition("/")[2])
        if key in by_ending and topic.startswith(f"{namespace}/" if namespace else ""):
            handlers[name] = by_ending[key]
        elif name.lstrip("/") == info_topic.lstrip("/") and key[1] == "CameraInfo":
            handlers[name] = robot.on_camera_info
    return handlers


def _frames(path: Path, settings: Settings, topic: str, depth: str | None) -> Iterator[Frame]:
    with _Reader(path) as reader:
        robot = Robot(settings)
        handlers = _handlers(reader, robot, topic)
        infos = [
            one for one in reader.connections if handlers.get(one.topic) == robot.on_camera_info
        ]
        if first := next(reader.decoded(infos), None) if infos else None:
            robot.on_camera_info(first[2])  # it may have been recorded after the first frames
        else:  # as for a video, the option's default stands in
            mount = settings.camera.model_copy(update={"hfov": settings.camera.hfov})
            robot.locator.settings = settings.model_copy(update={"camera": mount})

        waiting: deque[tuple[float, Any]] = deque()
        depths, told = DepthStream(), False

        def release(until: float) -> Iterator[Frame]:
            nonlocal told
            while waiting and waiting[0][0] < until:
                frame = _frame(str(path), robot, *waiting.popleft())
                if isinstance(found := frame.situation, Situation) and not told:
                    told = True
                    log.info("%s: %s; %s", topic, found.calibration, found.placement.sources)
                yield replace(frame, depth=_depth_at(depths, frame)) if depth else frame

        wanted = [one for one in reader.connections if one.topic in (topic, depth, *handlers)]
        for name, time, message in reader.decoded(wanted):
            yield from release(time - LOOK_AHEAD)
            if name == topic:
                waiting.append((time, message))
            elif name == depth:
                depths.add(seconds_of(message.header.stamp) or time, message)
            else:
                handlers[name](message)
        yield from release(float("inf"))


def _depth_at(depths: DepthStream, frame: Frame) -> np.ndarray | Fault:
    try:
        depth = depths.at(frame.stamp or 0.0)
    except Fault as fault:
        return fault
    return Fault(Reason.NO_DEPTH, "the depth topic has not begun") if depth is None else depth


def _frame(source: str, robot: Robot, recorded: float, message: Any) -> Frame:
    try:
        rgb = decode_image(message)
    except WalkguideError as error:
        raise WalkguideError(f"{source}: {error}") from error
    stamp = seconds_of(message.header.stamp) or recorded
    try:
        return Frame(source, rgb, stamp, robot.situate(message.header, stamp, *rgb.shape[1::-1]))
    except Fault as fault:
        return Frame(source, rgb, stamp, fault)
