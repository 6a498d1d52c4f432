"""What a camera sees of the ground and of head room, and the pitch that would serve both."""

import math
from collections.abc import Iterator

import numpy as np

from walkguide_ros.doctor.finding import Finding, Level
from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.guidance.memory_ground import NEAR
from walkguide_ros.perception.depth_relief import HEAD_ROOM
from walkguide_ros.settings import MotionSettings

EDGES = np.array([[0.5, 0.0], [0.5, 1.0], [0.0, 0.5], [1.0, 0.5]])
"""All four, for a camera on its side or upside down."""
GOOD_GROUND = 2.0
"""Metres. The robot waits this far or farther from a thing that it must keep in view."""
LEEWAY = 3.0
"""Degrees from the recommended pitch that are not worth a new bracket."""


def mount_findings(view: GroundView, motion: MotionSettings) -> Iterator[Finding]:
    height, pitch = view.pose.height, -_elevations(view.pose.rotation.T[2:])[0]
    edges = _elevations(view.camera.rays(EDGES) @ view.pose.rotation.T)
    up, down, rise = edges.max(), -edges.min(), max(HEAD_ROOM - height, 0)
    text = f"{height:.2f} m up, {_angle(pitch)}, with a {up + down:.0f} degree vertical view"
    yield Finding(Level.OK, "Mount", text)

    ground = _reach(height, down)
    level = Level.OK if ground <= GOOD_GROUND else Level.WARN if ground < NEAR else Level.FAIL
    text = f"seen from {ground:.1f} m ahead" if ground < math.inf else "not in view"
    yield Finding(level, "Ground", text, "pitch the camera down, or use a wider lens")

    # As steep as leaves head room in view at the range from which the guide remembers the
    # ground, but no steeper than shows the ground at which the robot stops.
    for_heads = up - math.degrees(math.atan2(rise, NEAR))
    turn = min(for_heads, math.degrees(math.atan2(height, motion.margin)) - down)
    level = Level.OK if for_heads >= -LEEWAY else Level.WARN if up > 0 else Level.FAIL
    text = f"{HEAD_ROOM:g} m up is seen from {_reach(rise, up):.1f} m ahead"
    cure = "pitch the camera up, or overhangs are missed"
    yield Finding(level, "Head room", text if up > 0 else "the horizon is not in view", cure)

    text = f"{_angle(pitch + turn)} is recommended: ground from "
    text += f"{_reach(height, down + turn):.1f} m, head room from {_reach(rise, up - turn):.1f} m"
    cure = f"turn the camera {_angle(turn)}"
    yield Finding(Level.OK if abs(turn) <= LEEWAY else Level.WARN, "Pitch", text, cure)


def _angle(pitch: float) -> str:
    return f"{abs(pitch):.0f} degrees {'up' if round(pitch) < 0 else 'down'}"


def _elevations(rays: np.ndarray) -> np.ndarray:
    """Degrees above the forward horizon, so past -90 for a ray that points behind the camera."""
    return np.degrees(np.arctan2(rays[:, 2], rays[:, 0]))


def _reach(offset: float, degrees: float) -> float:
    """How far ahead a ray has risen or fallen by `offset`."""
    return max(offset / math.tan(math.radians(degrees)), 0) if degrees > 0 else math.inf
