"""Finds where each labelled thing meets the ground, and on which side of the route."""

from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np

from walkguide_ros.geometry.route import HALF_WIDTH, Route
from walkguide_ros.guidance.cells import behind_solid
from walkguide_ros.guidance.decision import Hazard, Scene
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import Kind

WALLS = (Label.WALL, Label.BUILDING, Label.DOOR)
LEAST_PIXELS = 30
BEHIND_GOAL = 1.5
FARTHEST = 15.0
FOOT_SHOWS = 0.03
"""Radians of foot line that must be in view to place a thing."""


@dataclass(frozen=True)
class Thing:
    hazard: Hazard
    region: Literal["left", "path", "right", "behind goal"]
    touches_goal: bool
    is_footless: bool
    """It rises from below the picture, so it may stand anywhere in the blind strip. A wall
    alongside also touches the last row, but its foot runs on towards the route."""
    footprint: tuple[float, float, float] | None = None
    """The middle of its nearest feet and half their span, if the picture shows them."""


@dataclass(frozen=True)
class Feet:
    """The points where things meet the ground in front of them."""

    points: np.ndarray
    labels: np.ndarray
    parts: np.ndarray
    """Which connected part of the picture each point belongs to."""
    cut_off: np.ndarray
    """Whether it is on the picture's last row, so that the thing may be nearer."""
    is_side: np.ndarray
    """Whether it is only a notch in the upright side of something solid, and so on no ground."""


def find_feet(scene: Scene, kind_of: np.ndarray) -> Feet:
    labels = scene.labels
    height, width = labels.shape
    kinds = cv2.LUT(labels, np.resize(kind_of, 256))
    # Parting each pixel from unlike neighbours lets one pass find the parts of every class.
    is_thing = (kinds != Kind.FOOTWAY) & (kinds != Kind.UNSURE)
    alike = is_thing.copy()
    alike[:, :-1] &= labels[:, :-1] == labels[:, 1:]
    alike[1:] &= labels[1:] == labels[:-1]
    _, parts = cv2.connectedComponents(alike.view(np.uint8), connectivity=4)
    lowest = is_thing.copy()
    lowest[:-1] &= (labels[:-1] != labels[1:]) & (kinds[1:] != Kind.SOLID)
    rows, columns = np.divmod(np.flatnonzero(lowest), width)
    points = scene.view.to_ground(np.column_stack([(columns + 0.5) / width, (rows + 1) / height]))
    # A pixel that was parted from its right neighbour belongs with its left one.
    left = np.maximum(columns - 1, 0)
    is_parted = ~alike[rows, columns] & (labels[rows, left] == labels[rows, columns])
    part = parts[rows, np.where(is_parted, left, columns)]
    sizes = np.bincount(parts.ravel())
    sizes[0] = 0
    keep = (np.hypot(*points.T) < FARTHEST) & (sizes[part] >= LEAST_PIXELS)
    rows, columns, points = rows[keep], columns[keep], points[keep]
    # A foot line runs on through the columns beside it.
    line = cv2.boxFilter(
        lowest.view(np.uint8), -1, (5, 7), normalize=False, borderType=cv2.BORDER_CONSTANT
    )
    is_side = (line[rows, columns] < 3) | behind_solid(scene, kind_of, points)[0]
    is_side &= kinds[rows, columns] == Kind.SOLID
    return Feet(points, labels[rows, columns], part[keep], rows == height - 1, is_side)


def find_things(feet: Feet, route: Route, kind_of: np.ndarray) -> list[Thing]:
    """Everything known but footway, up to a little behind the goal, nearest first."""
    along, offsets = route.locate(feet.points)
    ranges = np.hypot(*feet.points.T)
    at_goal = np.hypot(*(feet.points - route.points[-1]).T) < BEHIND_GOAL
    sideways = np.abs(np.arctan2(*feet.points.T[::-1]) - np.arctan2(*route.at(ranges).T[::-1]))
    things: list[Thing] = []
    in_walls: dict[int, float] = {}
    for part in np.unique(feet.parts):
        own = np.flatnonzero(feet.parts == part)
        innermost = sideways[own].min()
        # A thing's sides and overhangs project to ground far behind it.
        own = own[ranges[own] < 1.2 * ranges[own].min() + 0.3]
        low, high = feet.points[own].min(0), feet.points[own].max(0)
        footprint = (
            (*(low + high) / 2, (high[1] - low[1]) / 2) if not feet.cut_off[own].any() else None
        )
        on_path = own[np.abs(offsets[own]) <= HALF_WIDTH]
        own = on_path if len(on_path) else own
        foot = own[ranges[own].argmin()]
        x, y = feet.points[foot]
        region: Literal["left", "path", "right", "behind goal"]
        if along[foot] > route.length + BEHIND_GOAL:
            continue
        if len(on_path):
            region = "path" if along[foot] <= route.length else "behind goal"
        else:
            region = "left" if offsets[foot] > 0 else "right"
        label = Label(int(feet.labels[foot]))
        is_blind = region == "path" and feet.cut_off[own].any()
        hazard = Hazard(label, 0.0 if is_blind else float(ranges[foot]), float(np.arctan2(y, x)))
        is_footless = (
            is_blind
            and kind_of[label] == Kind.SOLID
            and sideways[own[feet.cut_off[own]]].min() < innermost + FOOT_SHOWS
        )
        if is_blind and label in WALLS:
            in_walls[len(things)] = min(offsets[own[feet.cut_off[own]]], key=abs)
        things.append(Thing(hazard, region, bool(at_goal[own].any()), bool(is_footless), footprint))
    things = _behind_walls(things, in_walls)
    return sorted(things, key=lambda thing: thing.hazard.distance)


def _behind_walls(things: list[Thing], offsets: dict[int, float]) -> list[Thing]:
    """A door in a wall shows no foot of its own, but the wall nearer the route places both.

    `offsets` has, by index, where each piece of wall leaves the last row.
    """
    placed = [offset for index, offset in offsets.items() if not things[index].is_footless]
    return [
        replace(thing, is_footless=False)
        if index in offsets and any(inner**2 < inner * offsets[index] for inner in placed)
        else thing
        for index, thing in enumerate(things)
    ]
