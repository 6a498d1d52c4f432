"""A robot that walks a clear footway in real time behind the real nodes, and can be broken."""

import math
import time
from collections.abc import Callable
from typing import Any

import cv2
import numpy as np
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from geometry_msgs.msg import Twist
from nav_msgs.msg import Odometry
from rclpy.time import Time
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import Image, Joy
from std_msgs.msg import Header

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import shipped
from walkguide_ros.geometry.camera import Camera
from walkguide_ros.guidance.gate import Velocity
from walkguide_ros.io.joystick import Joystick
from walkguide_ros.io.video import open_video
from walkguide_ros.msg import Decision, Utterance
from walkguide_ros.nodes.base import LINES, NEWEST, TRANSFORMS
from walkguide_ros.nodes.messages import image_message
from walkguide_ros.nodes.playback import odometry_message, twist_message, with_grain
from walkguide_ros.nodes.stage import Stage

TICK = 0.025
SPEED = 0.8
WALKING = 0.28
"""Just under the creep at which a walk starts."""
SIZE, HEIGHT, HFOV = (640, 360), 0.8, 70.0
LOOP = 0.7
PATIENCE = 60.0
BLANKS = {"black frames": (0, 0, 0), "white frames": (255, 255, 255), "covered lens": (150, 60, 50)}


class FaultRig:
    """`broken` names what is wrong with its messages now, as in `fault_bench.FAULTS`."""

    def __init__(self, stage: Stage, settings: dict[str, object], frame_rate: float) -> None:
        self.stage, node = stage, stage.node
        self.broken, self.held = "", {"handle"}
        self.command = Velocity(SPEED)
        self.jump = 0.0
        """Seconds that the clock is to jump by at its next tick."""
        self.clock, self._loop_from = 1000.0, 0.0
        self.velocities: list[tuple[float, Velocity]] = []
        self.decisions: list[tuple[float, Decision]] = []
        self.lines: list[str] = []
        self.statuses: dict[str, DiagnosticStatus] = {}
        self._joystick = self._joystick_with_handle()
        self._settings = settings | {
            "use_sim_time": True,
            "camera.hfov": HFOV,
            "handler.joystick": stage.logs / "joystick.yaml",
            "speech.device": "none",
        }
        self.picture, self._depth, self._frames = _footway(), _flat_ground(), 0
        self._walked, self._ticked = 0.0, time.monotonic()
        kinds = {"clock": Clock, "odom": Odometry, "cmd_vel_in": Twist, "joy": Joy}
        kinds |= {"camera/image_raw": Image, "camera/depth": Image}
        self._out = {name: node.create_publisher(one, name, NEWEST) for name, one in kinds.items()}
        node.create_subscription(Twist, "cmd_vel", self._on_velocity, TRANSFORMS)
        node.create_subscription(Decision, "walkguide/decision", self._on_decision, TRANSFORMS)
        node.create_subscription(Utterance, "walkguide/say", self._on_line, LINES)
        node.create_subscription(DiagnosticArray, "diagnostics", self._on_diagnostics, TRANSFORMS)
        node.create_timer(TICK, self._tick)
        node.create_timer(1 / frame_rate, self._capture)
        for name in ("speech", "gate", "guide"):
            self.start(name)

    def start(self, node: str, key: str = "") -> None:
        self.stage.start(node, self._settings, key)

    def until(self, is_done: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + PATIENCE
        self.stage.wait(lambda: is_done() or time.monotonic() > deadline)
        if not is_done():
            states = "; ".join(f"{name}: {one.message}" for name, one in self.statuses.items())
            reason = self.decisions[-1][1].reason if self.decisions else "none"
            raise WalkguideError(f"waited in vain for {what} (decision: {reason}; {states})")

    def walk(self) -> None:
        """Returns once the base has gathered speed, after this call."""
        since = len(self.velocities)
        self.until(
            lambda: len(self.velocities) > since and self.speed > WALKING, "the robot to walk"
        )

    @property
    def speed(self) -> float:
        return self.velocities[-1][1].speed if self.velocities else 0.0

    def _joystick_with_handle(self) -> Joystick:
        path = self.stage.logs / "joystick.yaml"
        path.write_text(shipped("config/joystick.yaml").read_text("utf-8") + "handle: 4\n", "utf-8")
        return Joystick.read(str(path))

    def _header(self, frame: str, age: float = 0.0) -> Header:
        return Header(stamp=Time(seconds=self.clock - age).to_msg(), frame_id=frame)

    def _send(self, topic: str, message: Any, unless: str = "") -> None:
        if not unless or self.broken != unless:
            self._out[topic].publish(message)

    def _tick(self) -> None:
        before, self._ticked = self._ticked, time.monotonic()
        if self.broken != "clock halts":
            self.clock, self.jump = self.clock + self._ticked - before + self.jump, 0.0
        if self.broken != "clock loops":
            self._loop_from = self.clock - LOOP
        elif self.clock > self._loop_from + LOOP:
            self.clock = self._loop_from
        self._walked += self.speed * (self._ticked - before)
        header = self._header("odom")
        self._send("clock", Clock(clock=header.stamp))
        odometry = odometry_message(header, "base_link", (self._walked, 0, 0, 0, 0, 0))
        self._send("odom", odometry, unless="stale pose")
        command = Velocity(math.nan) if self.broken == "NaN command" else self.command
        self._send("cmd_vel_in", twist_message(command), unless="silent command")
        held = self.held - {"handle"} if self.broken == "handle released" else self.held
        self._send("joy", Joy(buttons=self._joystick.buttons(held)), unless="silent joystick")

    def _capture(self) -> None:
        self._frames += self.broken != "frozen frames"
        rgb = self.picture
        if self.broken in BLANKS:
            rgb = np.full_like(rgb, BLANKS[self.broken])
        rgb = with_grain(rgb, self._frames)
        header = self._header("camera", 1.0 if self.broken == "late frames" else 0.0)
        self._send("camera/depth", image_message(header, self._depth), unless="stale depth")
        self._send("camera/image_raw", image_message(header, rgb), unless="no frames")

    def _on_velocity(self, message: Twist) -> None:
        self.velocities.append((time.monotonic(), Velocity.of(message)))

    def _on_decision(self, message: Decision) -> None:
        self.decisions.append((time.monotonic(), message))

    def _on_line(self, message: Utterance) -> None:
        self.lines.append(message.text)

    def _on_diagnostics(self, message: DiagnosticArray) -> None:
        self.statuses |= {status.name.rpartition("/")[2]: status for status in message.status}


def _footway() -> np.ndarray:
    clip = open_video(shipped("config/demo/sidewalk.mp4"))
    return cv2.resize(next(iter(clip.frames)).rgb, SIZE, interpolation=cv2.INTER_AREA)


def _flat_ground() -> np.ndarray:
    """Millimetres, from a level camera, with no reading beyond 20 m."""
    lens = Camera.from_hfov(SIZE[0] // 2, SIZE[1] // 2, HFOV)
    metres = HEIGHT * lens.fy / np.maximum(np.arange(lens.height) - lens.cy, 1e-6)
    return np.where(metres < 20, 1000 * metres, 0).astype(np.uint16)[:, None].repeat(lens.width, 1)
