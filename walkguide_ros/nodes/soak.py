"""Loops a recording through the real nodes by the wall clock, and watches what they use."""

import logging
import math
import os
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np
from diagnostic_msgs.msg import DiagnosticArray
from nav_msgs.msg import Odometry
from sensor_msgs.msg import CameraInfo, LaserScan
from std_msgs.msg import Header

from walkguide_ros.errors import WalkguideError
from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.guidance.decision import FAULTS, Fault, Reason
from walkguide_ros.io.frame import Frame
from walkguide_ros.io.stamps import seconds_of
from walkguide_ros.io.usage import Period, Usage
from walkguide_ros.msg import Decision
from walkguide_ros.nodes.base import LINES, NEWEST
from walkguide_ros.nodes.playback import Playback, odometry_message
from walkguide_ros.nodes.stage import Stage
from walkguide_ros.pipeline import view_of
from walkguide_ros.settings import Settings

NODES = ("guide", "gate", "speech")
PERIODS = 10
MOST_BYTES = 1e9
"""Frames are decoded beforehand, so that no decoder competes with the nodes."""
WARM_UP = 3.0
PATIENCE = 300.0
"""For the guide's first answer. It may have an engine to build."""
STAMPS_KEPT = 1024

log = logging.getLogger(__name__)


class Shot(NamedTuple):
    rgb: np.ndarray
    view: GroundView
    plan: np.ndarray | None
    depth: np.ndarray | None


def shots_of(frames: Iterator[Frame], settings: Settings) -> list[Shot]:
    shots: list[Shot] = []
    held, why = 0, "it has no frames"
    for frame in frames:
        found, depth = frame.situation, frame.depth
        if isinstance(found, Fault) or isinstance(depth, Fault):
            why = str(found if isinstance(found, Fault) else depth)
            continue
        lens_and_pose = (found.camera, found.placement.pose) if found else (None, None)
        view = view_of(frame.rgb, settings, *lens_and_pose)
        shots.append(Shot(frame.rgb, view, found.plan if found else None, depth))
        held += frame.rgb.nbytes + (0 if depth is None else depth.nbytes)
        if held > MOST_BYTES:
            log.info("looping only the first %d frames, which fill %.0f MB", len(shots), held / 1e6)
            break
    # Depth may begin a little late, and once it has begun, a frame without it is a stop.
    if not (shots := [shot for shot in shots if shot.depth is not None] or shots):
        raise WalkguideError(f"nothing to loop: {why}")
    return shots


class Soak(ExitStack):
    def __init__(
        self,
        settings: Settings,
        given: dict[str, object],
        logs: Path,
        shots: list[Shot],
        fps: float,
    ) -> None:
        super().__init__()
        logs.mkdir(parents=True, exist_ok=True)
        self._settings, self._shots, self._fps = settings, cycle(shots), fps
        # The camera's settings travel as CameraInfo and TF.
        self._given = {key: value for key, value in given.items() if not key.startswith("camera.")}
        self._size = "{1}x{0}".format(*shots[0].rgb.shape)
        self._backend, self._latest = "an unknown back end", Reason.STARTING.value
        self._period: Period | None = None
        self._sent: deque[float] = deque(maxlen=STAMPS_KEPT)
        self._began, self._speed = time.monotonic(), settings.motion.max_speed

        self._stage = self.enter_context(Stage("soak", logs))
        node = self._stage.node
        self._playback = Playback(node, settings.frames.base, settings.motion.max_speed)
        self._odometry = node.create_publisher(Odometry, "odom", NEWEST)
        # It bears each frame's stamp, which tells a frame's decision from a watchdog's.
        node.create_subscription(CameraInfo, "camera/camera_info", self._on_info, LINES)
        node.create_subscription(Decision, "walkguide/decision", self._on_decision, LINES)
        node.create_subscription(DiagnosticArray, "diagnostics", self._on_diagnostics, LINES)
        # The scan is made only for a subscriber, and on a robot Nav2 is one.
        node.create_subscription(LaserScan, "walkguide/scan", lambda _: None, NEWEST, raw=True)

    @property
    def subject(self) -> str:
        return f"Frames of {self._size}, judged on {self._backend}."

    def run(self, seconds: float, periods: list[Period]) -> None:
        """Keeps `periods` up to date, so that an interrupted run has its figures."""
        self._start()
        start, used = time.monotonic(), self._usage()
        for index in range(1, PERIODS + 1):
            now = periods[-1].end if periods else 0.0
            period = self._period = Period(now, now, used, used)
            periods.append(period)
            while period.end < seconds * index / PERIODS:
                self._send()
                used, period.sent = self._usage(), period.sent + 1
                period.last, period.end = used, time.monotonic() - start
            memory = used["guide"].megabytes
            log.info("%d of %d: %d judged, guide at %.0f MB", index, PERIODS, period.judged, memory)

    def _start(self) -> None:
        given = {"speech.device": "none"} | self._given
        for name in NODES:
            self._stage.start(name, given | {"gate.stamped": False, "clock.lockstep": False})
        while self._latest == Reason.STARTING.value:
            if time.monotonic() - self._began > PATIENCE:
                raise WalkguideError(f"the guide did not start: see {self._stage.logs}/guide.log")
            self._send()
        if self._latest == Reason.BAD_SETTINGS.value:
            raise WalkguideError(
                f"the guide refuses its settings: see {self._stage.logs}/guide.log"
            )
        until = time.monotonic() + WARM_UP
        while time.monotonic() < until:
            self._send()

    def _send(self) -> None:
        """One frame, then a wait for the next. Like a camera, it skips what it is too late for."""
        self._stage.check()
        clock, frames = self._stage.node.get_clock(), self._settings.frames
        elapsed = time.monotonic() - self._began
        self._playback.publish(*next(self._shots))
        # After the frame, so that the guide need not wait for a later pose.
        fixed = Header(stamp=clock.now().to_msg(), frame_id=frames.fixed)
        ahead = self._speed * elapsed
        self._odometry.publish(odometry_message(fixed, frames.base, (ahead, 0, 0, 0, 0, 0)))
        due = (math.floor(elapsed * self._fps) + 1) / self._fps
        self._stage.executor.spin_once(0)
        self._stage.spin(self._began + due - time.monotonic())

    def _usage(self) -> dict[str, Usage]:
        self._stage.check()
        pids = {name: self._stage.processes[name].pid for name in NODES} | {"bench": os.getpid()}
        used = {name: Usage.of(pid) for name, pid in pids.items()}
        if ended := [name for name, usage in used.items() if not usage.megabytes]:
            raise WalkguideError(f"the {ended[0]} node has ended: see {self._stage.logs}")
        return used

    def _on_info(self, message: CameraInfo) -> None:
        self._sent.append(seconds_of(message.header.stamp))

    def _on_decision(self, message: Decision) -> None:
        self._latest, stamp = message.reason, seconds_of(message.header.stamp)
        if self._period is None:
            return
        if Reason(message.reason) in FAULTS:
            self._period.faults[message.reason] += 1
        else:
            self._period.judged += 1
        if stamp in self._sent:
            self._period.ages.append(time.time() - stamp)

    def _on_diagnostics(self, message: DiagnosticArray) -> None:
        for pair in (pair for status in message.status for pair in status.values):
            if pair.key == "back end":
                self._backend = pair.value
