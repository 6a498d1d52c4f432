"""What a mask and its depth say: the classes, their sides and distances, and the way ahead."""

from typing import Literal, NamedTuple

import cv2
import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.perception.labels import GROUND, STEPS, Label
from walkguide_ros.perception.policy import Kind
from walkguide_ros.training.plain_sets import millimetres
from walkguide_ros.vlm.walkgpt.classes import NONE, Classes

Side = Literal["left", "ahead", "right", "both"]
Verdict = Literal["clear", "blocked", "ends", "elsewhere", "unsure"]

MOST_UNKNOWN = 0.5
"""With more of a mask unlabelled, nothing can be called absent."""
GRID_WIDTH = 192
"""Sides and estimates are worked out at this size."""
FARTHEST_ESTIMATE = 30.0
"""Metres. Nearer the horizon, a pixel means too much."""
AHEAD = np.linspace(0.2, 10, 99)
STRIP = np.stack(np.meshgrid(AHEAD, np.linspace(-0.6, 0.6, 25), indexing="ij"), 2)
REACH, LEAST_SEEN = 5.0, 2.0
"""An assessment speaks of the strip this far ahead, or of this much of it for a high camera."""
OUTDOORS = [Label.SKY, Label.ROAD, Label.BUILDING, Label.TERRAIN, Label.VEHICLE]
IS_LEVEL = np.isin(np.arange(256), [*GROUND, *STEPS, Label.WATER, Label.INACCESSIBLE])


class Sighting(NamedTuple):
    side: Side
    distance: float | None
    is_measured: bool


class Facts(NamedTuple):
    present: dict[str, Sighting]
    """In an answer's order."""
    absent: list[str]
    """Without one pixel. A sliver is neither present nor absent."""
    verdict: Verdict
    is_outdoors: bool


def find_facts(
    labels: np.ndarray,
    depth: np.ndarray | None,
    view: GroundView,
    classes: Classes,
    kinds: np.ndarray,
    may_estimate: bool,
) -> Facts:
    """Without depth, and if `may_estimate`, distances are those over flat ground."""
    counts = cv2.calcHist([labels], [0], None, [256], [0, 256]).ravel()
    if counts[len(Label) :].any():
        raise WalkguideError(f"its mask holds {np.flatnonzero(counts)[-1]}, which is not a class")
    if counts[Label.UNLABELED] > MOST_UNKNOWN * labels.size:
        raise WalkguideError("most of its mask is unlabelled")
    places = classes.places()
    areas = np.bincount(places, counts, NONE + 1) / labels.size
    small = _resized(labels, (GRID_WIDTH, max(1, GRID_WIDTH * len(labels) // labels.shape[1])))
    small_places = cv2.LUT(small, places)
    sensor = None if depth is None else _Sensor(depth, labels, places)
    flat = _over_flat_ground(small, view) if depth is None and may_estimate else None
    present, absent = {}, []
    for place, name in enumerate(classes.names):
        if areas[place] == 0:
            absent.append(name)
        elif areas[place] >= classes.least_area:
            mask = small_places == place
            distance = sensor.nearest(place) if sensor else _estimate(flat, mask)
            present[name] = Sighting(_side(mask), distance, sensor is not None)
    if not present:
        raise WalkguideError("its mask holds none of the classes")
    return Facts(present, absent, _verdict(labels, view, kinds), bool(counts[OUTDOORS].any()))


def _resized(labels: np.ndarray, size: tuple[int, ...]) -> np.ndarray:
    return cv2.resize(labels, size, interpolation=cv2.INTER_NEAREST_EXACT)


class _Sensor:
    def __init__(self, depth: np.ndarray, labels: np.ndarray, places: np.ndarray) -> None:
        self._depth = millimetres(depth.reshape(depth.shape[:2]))
        self._places = cv2.LUT(_resized(labels, self._depth.shape[::-1]), places)
        square = np.ones((3, 3), np.uint8)
        self._is_inside = cv2.morphologyEx(self._places, cv2.MORPH_GRADIENT, square) == 0

    def nearest(self, place: int) -> float | None:
        """A mask's rim may hold a neighbour's depth, so a class that is all rim gets its median."""
        is_read = (self._places == place) & (self._depth > 0)
        if len(inside := self._depth[is_read & self._is_inside]):
            return int(inside.min()) / 1000
        return round(np.median(self._depth[is_read])) / 1000 if is_read.any() else None


def _over_flat_ground(labels: np.ndarray, view: GroundView) -> np.ndarray:
    """The depth of level pixels and of those that stand on one. Infinite elsewhere."""
    height, width = labels.shape
    is_footed = IS_LEVEL[labels]
    is_footed[:-1] |= is_footed[1:]
    is_footed[-1] = True
    # A set's camera is a pinhole, so a ray's descent is linear across the picture.
    corners = view.camera.rays(np.array([[0.0, 0], [1, 0], [0, 1]])) @ -view.pose.rotation[2]
    across, down = (np.arange(width) + 0.5) / width, (np.arange(height)[:, None] + 0.5) / height
    descent = corners[0] + across * (corners[1] - corners[0]) + down * (corners[2] - corners[0])
    return np.where(is_footed, view.pose.height / np.maximum(descent, 1e-6), np.inf)


def _estimate(flat: np.ndarray | None, mask: np.ndarray) -> float | None:
    nearest = np.inf if flat is None else flat[mask].min(initial=np.inf)
    return round(float(nearest), 2) if nearest <= FARTHEST_ESTIMATE else None


def _side(mask: np.ndarray) -> Side:
    left, middle, right = map(np.count_nonzero, np.array_split(mask, 3, axis=1))
    if middle >= 0.75 * max(left, right):
        return "ahead"
    if min(left, right) >= 0.33 * max(left, right):
        return "both"
    return "left" if left > right else "right"


def _verdict(labels: np.ndarray, view: GroundView, kinds: np.ndarray) -> Verdict:
    fractions = view.to_picture(STRIP.reshape(-1, 2)).reshape(STRIP.shape)
    is_seen = np.asarray(((fractions >= 0) & (fractions < 1)).all(2))
    nearest = AHEAD[is_seen.any(1)].min(initial=np.inf)
    is_seen[max(REACH, nearest + LEAST_SEEN) < AHEAD] = False
    x, y = (fractions[is_seen] * labels.shape[::-1]).astype(int).T
    rows, found = np.nonzero(is_seen)[0], kinds[labels[y, x]]
    if not len(rows):
        return "unsure"
    if np.bincount(rows, found == Kind.SOLID).max() >= 2:
        return "blocked"
    is_other = np.bincount(rows, ~np.isin(found, [Kind.FOOTWAY, Kind.UNSURE, Kind.SOLID])) >= 2
    if is_other.any():
        return "elsewhere" if is_other[rows[0]] else "ends"
    return "unsure" if np.mean(found == Kind.UNSURE) > 0.1 else "clear"
