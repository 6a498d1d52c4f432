"""Go and stop cases whose answers come from the world's geometry, in SA-Bench's XML."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import numpy as np

from walkguide_ros.geometry import camera as optics
from walkguide_ros.geometry.ground import GroundView, Pose
from walkguide_ros.sim.dice import Dice
from walkguide_ros.sim.survey import REACH, Hazard, survey
from walkguide_ros.sim.triangles import Triangles, areas
from walkguide_ros.sim.world import Camera, View

VERSION = "1"
CAMERA_HEIGHT = 0.8
LENGTHS = np.arange(2.5, 10.01, 0.05)
PAST_GOAL = 0.3
# A goal lies this far behind its hazard.
PAST_HAZARD = (0.3, 4.0)
BEARINGS = 12
RARE = ("overhang", "drop", "step")
MARGIN = 0.02
LEAST_PIXELS = 50


@dataclass(frozen=True)
class Case:
    """`goal` is in fractions of the picture. Only a stop has a `distance`, to its hazard."""

    subject: str
    goal: tuple[float, float]
    distance: float | None = None

    @property
    def decision(self) -> str:
        return "go" if self.distance is None else "stop"


def find(world: Triangles, camera: Camera, view: View, dice: Dice) -> list[Case]:
    """At most one go and one stop, and none unless the camera is at the robot's height."""
    if not math.isclose(view.height, CAMERA_HEIGHT):
        return []
    around = world.seen_from((view.x, view.y, view.ground_z), view.yaw)
    around = around.near((-1, -REACH, -math.inf), (REACH + 1, REACH, 3))
    lens = optics.Camera.from_hfov(*camera.size, math.degrees(camera.hfov))
    pose = Pose.from_angles(view.height, math.degrees(view.pitch), math.degrees(view.roll))
    found: dict[str, Case] = {}
    # The straightest come first, because a view faces what it was chosen to show.
    for bearing in sorted((dice.spread(0.4 * camera.hfov) for _ in range(BEARINGS)), key=abs):
        cos, sin = math.cos(bearing), math.sin(bearing)
        turned = np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]]) @ pose.rotation
        sight = GroundView(lens, Pose(pose.height, turned))
        for case in _along(around.seen_from((0, 0, 0), bearing), sight, dice):
            held = found.setdefault(case.decision, case)
            if case.subject in RARE and held.subject not in RARE:
                found[case.decision] = case
    return list(found.values())


def _along(world: Triangles, sight: GroundView, dice: Dice) -> Iterator[Case]:
    goals = sight.to_picture(np.outer(LENGTHS, (1, 0)))
    shown = _in_picture(goals)
    if not (shown.any() and _enters_from_below(sight) and (path := survey(world))):
        return
    if (go := shown & (path.clear_to >= LENGTHS + PAST_GOAL)).any():
        yield Case(path.way, dice.pick(*map(tuple, goals[go])))
    if path.hazard and _is_visible(path.hazard, sight):
        nearest, furthest = path.blocked_at + PAST_HAZARD[0], path.hazard.distance + PAST_HAZARD[1]
        if (stop := shown & (nearest <= LENGTHS) & (furthest >= LENGTHS)).any():
            goal = dice.pick(*map(tuple, goals[stop]))
            yield Case(path.hazard.subject, goal, path.hazard.distance)


def _in_picture(fractions: np.ndarray) -> np.ndarray:
    return np.asarray(np.abs(fractions - 0.5).max(axis=1) <= 0.5 - MARGIN)


def _enters_from_below(sight: GroundView) -> bool:
    left, right = sight.to_ground(np.array([[0.1, 1], [0.9, 1]]))[:, 1]
    return bool(left > 0 > right)


def _is_visible(hazard: Hazard, sight: GroundView) -> bool:
    """Nothing can hide the first hazard, since the line of sight stays within the path."""
    if hazard.body is None:
        return bool(_in_picture(sight.to_picture(np.array([hazard.edge])))[0])
    lens, pose, body = sight.camera, sight.pose, hazard.body
    rays = lens.rays(np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]])) @ pose.rotation.T
    for inward in np.cross(rays, np.roll(rays, -1, axis=0)):
        body = body.cut(inward, inward[2] * pose.height)
    optical = (body.corners.reshape(-1, 3) - (0, 0, pose.height)) @ pose.rotation
    pixels = lens.project(optical).reshape(-1, 3, 2) * (lens.width, lens.height)
    # A closed shape covers each of its pixels twice.
    return bool(np.nansum(areas(pixels)) / 2 >= LEAST_PIXELS)


def write(path: Path, case: Case, picture: str, depth: str, camera: dict[str, str]) -> None:
    x, y = case.goal
    root = Element("annotation", version=VERSION)
    _fill(root, {"picture": picture, "depth": depth, "labels": "simulated"})
    _fill(SubElement(root, "camera"), camera)
    _fill(root, {"subject": case.subject})
    if case.distance is not None:
        _fill(root, {"distance": f"{case.distance:.2f}"})
    _fill(SubElement(root, "goal_position"), {"x": f"{x:.4f}", "y": f"{y:.4f}"})
    _fill(SubElement(root, "recommend"), {"decision": case.decision})
    indent(root)
    ElementTree(root).write(path, encoding="utf-8")


def _fill(parent: Element, texts: dict[str, str]) -> None:
    for tag, text in texts.items():
        SubElement(parent, tag).text = text
