"""Draws goals, and picks those whose answers are plain and set each other off."""

import math
from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import NamedTuple

import cv2
import numpy as np

from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.geometry.route import REACH
from walkguide_ros.guidance.cells import SINGLE_FILE
from walkguide_ros.guidance.decision import Scene
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import Kind
from walkguide_ros.vlm.answers import Goal

WIDEST = math.radians(45)
BEARINGS, LENGTHS = 48, 8
MARGIN = 0.02
"""Of the picture, between a goal and the edge."""
FARTHEST_SHARE, HIGHEST = 0.15, 1.6
"""Of a range of goals, this share is at its far end. At `REACH`, half of those are drawn up to
this many metres above the ground, as a goal that lies farther off is."""
CELL = 0.1
GRID = np.moveaxis(np.mgrid[CELL / 2 : REACH + 1 : CELL, -8 + CELL / 2 : 8 : CELL], 0, -1)
BLOCKS, CLEARS = 0.48, 0.72
"""Metres from the route. The guide's own limits lie between, where an answer hangs by a thread."""
NAMELESS = (Label.UNLABELED, Label.SKY)


class Goals(NamedTuple):
    points: np.ndarray
    """N x 2 fractions of the picture."""
    directions: np.ndarray
    """`BEARINGS` x 2, on the ground."""
    bearings: np.ndarray
    """Each goal's index in `directions`."""
    lengths: np.ndarray

    def goal(self, index: int) -> Goal:
        """As the query states it."""
        x, y = self.points[index].round(3).tolist()
        return x, y


def draw_goals(view: GroundView, reach: tuple[float, float], random: np.random.Generator) -> Goals:
    """In random order, within 45 degrees and inside the picture."""
    (near, far), count = reach, BEARINGS * LENGTHS
    edges = view.to_ground(np.array([[0.0, 1], [1, 1]]))
    widest = min(WIDEST, np.nan_to_num(np.arctan2(*np.abs(edges).T[::-1]), nan=WIDEST).max())
    angles = random.uniform(-widest, widest, BEARINGS)
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    bearings = np.arange(count) % BEARINGS
    lengths = np.minimum(near + (far - near) * random.random(count) / (1 - FARTHEST_SHARE), far)
    heights = np.maximum(random.uniform(-HIGHEST, HIGHEST, count), 0)
    heights *= (lengths == REACH) & (near < far)
    places = np.column_stack([directions[bearings] * lengths[:, None], heights - view.pose.height])
    points = view.camera.project(places @ view.pose.rotation)
    keep = _is_inside(points, MARGIN)
    return Goals(points[keep], directions, bearings[keep], lengths[keep])


def plain_goals(
    goals: Goals, scene: Scene, kind_of: np.ndarray, is_balanced: bool, random: np.random.Generator
) -> Iterator[tuple[int, bool]]:
    """Each goal whose answer would survive a small move, and whether it looks passable.

    This is a rough look, to spare the guide from judging every goal. Balanced goals come as go and
    stop in turn, for as long as there are both.
    """
    clear_to, blocked_at, causes = (
        one[goals.bearings] for one in _clearances(goals.directions, scene, kind_of)
    )
    lengths = goals.lengths
    slack = 0.2 + 0.006 * lengths**2  # far ground takes few pixels
    is_shown = _is_shown(goals, scene)
    is_go = is_shown & (lengths + slack <= clear_to)
    is_stop = is_shown & (lengths - slack >= blocked_at) & ~np.isin(causes, NAMELESS)
    if not is_balanced:
        return ((index, bool(is_go[index])) for index in np.flatnonzero(is_go | is_stop).tolist())
    # Left to chance, go is near and ahead, stop is far and at a wall, and the goal tells all.
    aside = np.abs(goals.directions[goals.bearings, 1])
    go_odds = is_go * lengths**2 * (0.15 + aside)
    stop_odds = is_stop / (0.15 + aside) / (1 + np.maximum(lengths - blocked_at, 0)) ** 1.5
    stop_odds /= np.bincount(causes, stop_odds, 256)[causes] ** 0.7 + 1e-9
    turns = [
        [(index, passable) for index in _shuffled(odds, random)]
        for passable, odds in ((True, go_odds), (False, stop_odds))
    ]
    first = random.integers(2)
    return filter(None, chain.from_iterable(zip_longest(turns[first], turns[1 - first])))


def _shuffled(odds: np.ndarray, random: np.random.Generator) -> list[int]:
    possible = np.flatnonzero(odds)
    return possible[np.argsort(random.exponential(size=len(possible)) / odds[possible])].tolist()


def _clearances(
    directions: np.ndarray, scene: Scene, kind_of: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """On each bearing: how far the way is plainly clear, where it is plainly shut, and by what."""
    labels, is_seen = (
        one.reshape(GRID.shape[:2]) for one in scene.labels_under(GRID.reshape(-1, 2))
    )
    kinds = kind_of[labels]
    is_bad = is_seen & (kinds != Kind.FOOTWAY)
    # Only the rim of a patch can be the first thing on a path.
    is_rim = cv2.morphologyEx(kinds, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > 0
    points, names = GRID[is_bad & is_rim], labels[is_bad & is_rim]
    is_road = kinds[is_bad & is_rim] == Kind.ROAD
    if scene.relief:
        marks = scene.relief.marks
        _, kept = np.unique((marks.points * 2 / CELL).round() @ (1000, 1), return_index=True)
        points, names = np.vstack([points, marks.points[kept]]), np.r_[names, marks.names[kept]]
        is_road = np.r_[is_road, np.zeros(len(kept), bool)]
    if not len(points):
        endless = np.full(len(directions), np.inf)
        return endless, endless, np.zeros(len(directions), np.uint8)
    along = directions @ points.T
    aside = np.abs(directions[:, ::-1] * (-1, 1) @ points.T)
    along[np.outer(_starts_on_road(directions, scene, kind_of), is_road)] = np.inf
    blocking = np.where(aside < BLOCKS, along, np.inf)
    clear_to = np.where(aside < CLEARS, along, np.inf).min(1)
    return clear_to, blocking.min(1), names[blocking.argmin(1)]


def _starts_on_road(directions: np.ndarray, scene: Scene, kind_of: np.ndarray) -> np.ndarray:
    probes = directions[:, None] * np.arange(0.25, REACH, 0.25)[:, None]
    labels, is_seen = (
        one.reshape(probes.shape[:2]) for one in scene.labels_under(probes.reshape(-1, 2))
    )
    return np.asarray(kind_of[labels[np.arange(len(labels)), is_seen.argmax(1)]] == Kind.ROAD)


def _is_shown(goals: Goals, scene: Scene) -> np.ndarray:
    """Whether the pair's own width is in view, from the picture's lowest ground to the goal."""
    ahead = goals.directions[goals.bearings]
    beside = ahead[:, ::-1] * (-SINGLE_FILE, SINGLE_FILE)
    lengths = goals.lengths[:, None]
    ends = ahead * lengths, ahead * np.minimum(lengths, scene.blind + 0.4)
    corners = np.vstack([end + side * beside for end in ends for side in (1, -1)])
    return np.asarray(_is_inside(scene.view.to_picture(corners), 0).reshape(4, -1).all(0))


def _is_inside(fractions: np.ndarray, margin: float) -> np.ndarray:
    return np.asarray(np.abs(fractions - 0.5).max(1) < 0.5 - margin)
