"""What a simulated robot and the nodes hand each other, one step at a time."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from walkguide_ros.geometry.camera import Camera
from walkguide_ros.guidance.gate import Velocity


@dataclass(frozen=True)
class Mount:
    camera: Camera
    position: tuple[float, float, float]
    """Metres forward, left and up from the base, which is on the ground."""
    pitch: float
    """Degrees, positive down."""


@dataclass(frozen=True)
class Sensed:
    time: float
    base: tuple[float, float, float, float, float, float]
    """Odometry: x, y and z in metres, then roll, pitch and yaw in radians."""
    command: Velocity | None = None
    """The controller's."""
    rgb: np.ndarray | None = None
    depth: np.ndarray | None = None
    plan: np.ndarray | None = None
    """N x 2 metres in the odometry's frame, when there is a new one."""
    held: frozenset[str] = frozenset()
    """The joystick's buttons that are down, by their names in its file."""


@dataclass(frozen=True)
class Answer:
    velocity: Velocity
    """From the gate."""
    action: str
    reason: str
    max_speed: float
    signal: str
    """These four are from the newest decision."""
    lines: tuple[str, ...] = ()
    """What was sent to be spoken in this step."""
    scan: np.ndarray | None = None
    """For a frame that was judged: ranges from the base, at `guidance.scan.ANGLES`."""
    overlay: np.ndarray | None = None


class Link(Protocol):
    def step(self, sensed: Sensed) -> Answer:
        """Returns once everything in `sensed` has been acted on, however long that takes."""
