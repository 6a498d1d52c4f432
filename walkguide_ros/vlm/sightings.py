"""Each part of the scene with its mask and its measured place, to hold a model's masks against."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from walkguide_ros.geometry.route import HALF_WIDTH
from walkguide_ros.guidance.decision import Hazard, Scene
from walkguide_ros.guidance.ranging import LEAST_COLUMNS, Ranger
from walkguide_ros.guidance.things import LEAST_PIXELS, Thing, find_feet
from walkguide_ros.perception.depth_marks import Marks, Relief, Shape, with_shapes
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import Kind
from walkguide_ros.vlm.questions import Name


class Sighting(NamedTuple):
    name: Name
    distance: float | None
    """None where neither its foot nor depth places it, as with a sign on a wall."""
    bearing: float
    mask: np.ndarray
    """Booleans, at the size of the scene's labels."""

    @property
    def order(self) -> float:
        return math.inf if self.distance is None else self.distance


def sightings(scene: Scene, kind_of: np.ndarray) -> list[Sighting]:
    """Nearest first. Unlike the guide's things, they take in footway and what is past the goal."""
    kind_of, relief = with_shapes(kind_of), scene.relief
    feet = find_feet(scene, np.where(kind_of == Kind.FOOTWAY, np.uint8(Kind.ROUGH), kind_of))
    height, width = scene.labels.shape
    # A foot is the lower edge of its pixel.
    pixels = scene.view.to_picture(feet.points) * (width, height) - (0, 0.5)
    columns, rows = np.clip(np.nan_to_num(pixels), 0, (width - 1, height - 1)).astype(int).T
    ranges = np.hypot(*feet.points.T)
    is_underfoot = feet.cut_off & (np.abs(feet.points[:, 1]) <= HALF_WIDTH)
    ranger = Ranger(scene, relief, kind_of) if relief else None

    found = _shapes(scene, relief) if relief else []
    for label, mask in _parts(scene.labels):
        own = np.flatnonzero(mask[rows, columns])
        if not len(own):
            found.append(_footless(label, mask, scene))
            continue
        foot = own[ranges[own].argmin()]
        hazard = Hazard.at(label, feet.points[foot])
        if is_underfoot[own].any():
            hazard = hazard._replace(distance=0.0)
        if ranger:
            things = ranger.things([Thing(hazard, "left", False, False)])
            hazard = next(thing.hazard for thing in things if thing.region == "left")
        found.append(Sighting(*hazard, mask))
    return sorted(found, key=lambda one: one.order)


def resized(mask: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    pixels = np.ascontiguousarray(mask, np.uint8)
    return np.greater(cv2.resize(pixels, shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT), 0)


def _parts(labels: np.ndarray) -> list[tuple[Label, np.ndarray]]:
    found = []
    for label in set(np.unique(labels).tolist()) - {Label.UNLABELED, Label.SKY}:
        _, parts = cv2.connectedComponents((labels == label).view(np.uint8))
        large = np.flatnonzero(np.bincount(parts.ravel())[1:] >= LEAST_PIXELS) + 1
        found += [(Label(label), parts == part) for part in large]
    return found


def _footless(label: Label, mask: np.ndarray, scene: Scene) -> Sighting:
    if relief := scene.relief:
        on_rays = resized(mask, relief.is_level.shape)[::-1]
        marks = relief.marks.where(on_rays[tuple(relief.marks.pixels.T)])
        if len(marks.names) >= LEAST_COLUMNS:
            return Sighting(*_nearest(label, marks), mask)
    middle = (np.argwhere(mask).mean(0)[::-1] + 0.5) / mask.shape[::-1]
    x, y, _ = scene.view.pose.rotation @ scene.view.camera.rays(middle[None])[0]
    return Sighting(label, None, math.atan2(y, x), mask)


def _shapes(scene: Scene, relief: Relief) -> list[Sighting]:
    """What only depth finds."""
    found = []
    for shape in Shape:
        marks = relief.marks.where(relief.marks.names == shape)
        if len(marks.names) >= LEAST_COLUMNS:
            on_rays = np.zeros_like(relief.is_level)
            on_rays[tuple(marks.pixels.T)] = True
            mask = resized(on_rays[::-1], scene.labels.shape)
            found.append(Sighting(*_nearest(shape, marks), mask))
    return found


def _nearest(name: Name, marks: Marks) -> Hazard:
    return Hazard.at(name, marks.points[np.hypot(*marks.points.T).argmin()])
