"""Frames from a ROS 1 or ROS 2 bag, each with what a guide node would have heard by then."""

import logging
import math
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import unknown_name
from walkguide_ros.guidance.caution import Caution
from walkguide_ros.guidance.controls import Button
from walkguide_ros.guidance.decision import Fault, Reason
from walkguide_ros.guidance.watchdogs import ClockWatch
from walkguide_ros.io.bag_reader import BagReader
from walkguide_ros.io.bag_topics import depth_topic, image_topic, info_topic, robot_topics
from walkguide_ros.io.depth_stream import DepthStream
from walkguide_ros.io.frame import Control, Frame, Recording
from walkguide_ros.io.robot import GOAL_STATUS, Robot, Situation
from walkguide_ros.io.ros_images import decode_image
from walkguide_ros.io.stamps import seconds_of
from walkguide_ros.settings import Settings

LOOK_AHEAD = 0.08
"""Seconds that a frame waits for the poses and depth that were recorded just after it."""
SAME_CLOCK = 1.0
"""A frame recorded farther than this from its stamp was recorded by another clock."""

Handler = Callable[[Any], None]
log = logging.getLogger(__name__)


def open_bag(
    path: Path, settings: Settings, topic: str | None, wanted_depth: str | None = None
) -> Recording:
    with BagReader(path) as reader:
        camera = image_topic(reader, topic)
        is_ignored = settings.depth.mode == "ignored"
        depth = None if is_ignored else depth_topic(reader, camera, wanted_depth)
        count, seconds = reader.topics[camera].msgcount, reader.duration * 1e-9

    def frames() -> Iterator[Frame]:
        with BagReader(path) as reader:
            yield from _Listener(reader, settings, camera, depth).frames()

    name = path.resolve().name if path.is_dir() else path.stem
    return Recording(name, frames(), count, min(max(count / max(seconds, 1e-3), 1), 120))


class _Clock:
    """The camera's, for messages that count from their arrival."""

    def __init__(self) -> None:
        self._offset, self._published = 0.0, 0.0

    def on_frame(self, stamp: float, recorded: float) -> None:
        self._offset = stamp - recorded if abs(stamp - recorded) > SAME_CLOCK else 0.0

    def on_clock(self, message: Any) -> None:
        self._published = seconds_of(message.clock)

    def at(self, recorded: float) -> float:
        return self._published if self._offset and self._published else recorded + self._offset


class _Listener:
    def __init__(
        self, reader: BagReader, settings: Settings, camera: str, depth: str | None
    ) -> None:
        self._reader, self._camera, self._depth = reader, camera, depth
        self._robot, self._depths = Robot(settings, camera), DepthStream()
        self._clock, self._clock_watch = _Clock(), ClockWatch()
        self._is_stepped = False
        self._waiting: deque[tuple[float, Any]] = deque()
        self._held: deque[tuple[float, Callable[[], None]]] = deque()
        self._controls: list[Control] = []
        self._recorded = 0.0
        self._shape: tuple[int, ...] | None = None
        self._has_told = False
        self._handlers = self._subscribe()
        if info := info_topic(reader, camera):
            self._handlers[info] = self._robot.on_camera_info
            self._robot.on_camera_info(reader.first(info))  # it may follow the first frames
        else:  # as for a video, the option's default stands in
            mount = settings.camera.model_copy(update={"hfov": settings.camera.hfov})
            self._robot.locator.settings = settings.model_copy(update={"camera": mount})

    def frames(self) -> Iterator[Frame]:
        for _, recorded, first in self._reader.decoded([self._camera]):
            self._clock.on_frame(_stamp(first, recorded), recorded)
            # Only a simulator that waits for the guide delivers a frame in no time.
            is_instant = abs(seconds_of(first.header.stamp) - recorded) < 1e-6
            self._is_stepped = is_instant and self._on_clock in self._handlers.values()
            break
        look_ahead = 0.0 if self._is_stepped else LOOK_AHEAD
        for topic, recorded, message in self._reader.decoded(self._handlers):
            self._recorded = recorded
            yield from self._release(recorded - look_ahead)
            self._handlers[topic](message)
        yield from self._release(math.inf)

    def _subscribe(self) -> dict[str, Handler]:
        robot, named = self._robot, partial(robot_topics, self._reader, self._camera)
        handlers: dict[str, Handler] = dict.fromkeys(named("tf", "TFMessage"), robot.on_tf)
        handlers |= dict.fromkeys(
            named("tf_static", "TFMessage"), partial(robot.on_tf, is_static=True)
        )
        if cautions := named("walkguide/caution", "Caution"):
            self._reader.define("Caution")
        feeds: list[tuple[list[str], Handler]] = [
            (named("clock", "Clock"), self._on_clock),
            (named("odom", "Odometry"), robot.on_odometry),
            (named("imu", "Imu"), robot.on_imu),
            (named("plan", "Path"), partial(self._hold, robot.on_plan)),
            (named("goal_pose", "PoseStamped"), partial(self._hold, robot.on_goal)),
            (named("cmd_vel_in", "Twist", "TwistStamped"), self._on_command),
            (named("joy", "Joy"), self._on_control),
            (named("walkguide/pressed", "String"), self._on_press),
            (cautions, self._on_caution),
            *((named(name, "GoalStatusArray"), self._on_goal_status) for name in GOAL_STATUS),
        ]
        handlers |= {topics[0]: handler for topics, handler in feeds if topics}
        if self._depth:
            handlers[self._depth] = self._on_depth
        if handlers:
            log.info("with %s: %s", self._camera, ", ".join(handlers))
        return handlers | {self._camera: self._on_image}

    def _hold(self, handler: Handler, message: Any) -> None:
        """Unlike a pose, this must not reach a frame that was recorded before it."""
        self._held.append((self._recorded, partial(handler, message)))

    def _on_image(self, message: Any) -> None:
        self._clock.on_frame(_stamp(message, self._recorded), self._recorded)
        self._waiting.append((self._recorded, message))

    def _on_clock(self, message: Any) -> None:
        self._clock.on_clock(message)
        if self._is_stepped:
            self._on_control(None)

    def _on_depth(self, message: Any) -> None:
        self._depths.add(_stamp(message, self._recorded), message)

    def _on_command(self, message: Any) -> None:
        self._hold(partial(self._robot.on_command, now=self._clock.at(self._recorded)), message)

    def _on_goal_status(self, message: Any) -> None:
        self._hold(partial(self._robot.on_goal_status, now=self._clock.at(self._recorded)), message)

    def _on_control(self, what: Any) -> None:
        self._hold(self._controls.append, Control(self._clock.at(self._recorded), what))

    def _on_caution(self, message: Any) -> None:
        self._on_control(Caution(message.action, seconds_of(message.expiry)))

    def _on_press(self, message: Any) -> None:
        if message.data not in (names := [button.value for button in Button]):
            where = f"{self._reader.path}: walkguide/pressed at {self._recorded:.3f} s"
            raise WalkguideError(f"{where}: {unknown_name(message.data, names)}")
        self._on_control(Button(message.data))

    def _release(self, until: float) -> Iterator[Frame]:
        while self._waiting and self._waiting[0][0] < until:
            recorded, message = self._waiting.popleft()
            while self._held and self._held[0][0] <= recorded:
                self._held.popleft()[1]()
            stamp, controls = _stamp(message, recorded), tuple(self._controls)
            self._controls.clear()
            rgb, found = self._placed(message, stamp)
            depth = self._depth_at(stamp)
            if isinstance(found, Situation):
                rgb = found.upright(rgb)
                depth = found.upright(depth) if isinstance(depth, np.ndarray) else depth
            if stamp and not self._is_stepped:  # in lockstep, a guide does not watch its clock
                found = self._clock_watch.fault(stamp, recorded) or found
            yield Frame(str(self._reader.path), rgb, stamp, found, depth, controls)

    def _placed(self, message: Any, stamp: float) -> tuple[np.ndarray, Situation | Fault]:
        try:
            rgb = decode_image(message)
        except WalkguideError as error:
            if self._shape is None:  # more likely the wrong topic than one damaged frame
                raise WalkguideError(f"{self._reader.path}: {error}") from error
            return np.zeros(self._shape, np.uint8), Fault(Reason.BAD_INPUT, str(error))
        self._shape = rgb.shape
        try:
            found = self._robot.situate(message.header, stamp, *rgb.shape[1::-1])
        except Fault as fault:
            return rgb, fault
        if not self._has_told:
            self._has_told = True
            log.info("%s: %s; %s", self._camera, found.calibration, found.placement.sources)
        return rgb, found

    def _depth_at(self, stamp: float) -> np.ndarray | Fault | None:
        try:
            return self._depths.at(stamp)
        except Fault as fault:
            return fault


def _stamp(message: Any, recorded: float) -> float:
    return seconds_of(message.header.stamp) or recorded
