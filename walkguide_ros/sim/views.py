"""Chooses camera poses from the standpoints that a scene offers."""

import math

import numpy as np

from walkguide_ros.perception.labels import CARRIAGEWAY, FOOTWAY, Label
from walkguide_ros.sim.builder import Standpoint
from walkguide_ros.sim.dice import Dice
from walkguide_ros.sim.world import Surface, View

UNDERFOOT = (*FOOTWAY, *CARRIAGEWAY, Label.CURB)
CLEARANCE = 0.25
VIEWS = 18


class Ground:
    """Finds where a camera can stand."""

    def __init__(self, surfaces: tuple[Surface, ...]) -> None:
        solid = [surface for surface in surfaces if surface.label is not Label.SKY]
        self._corners = np.concatenate([surface.corners for surface in solid])
        counts = [len(surface.corners) for surface in solid]
        self._underfoot = np.repeat([surface.label in UNDERFOOT for surface in solid], counts)
        self._low, self._high = self._corners.min(axis=1).T, self._corners.max(axis=1).T

    def height(self, x: float, y: float) -> float | None:
        """The height of the paving there, or None if there is none or something stands by it."""
        low, high = self._low, self._high
        near = (low[0] < x + CLEARANCE) & (high[0] > x - CLEARANCE) & (low[2] < 1.8)
        near &= (low[1] < y + CLEARANCE) & (high[1] > y - CLEARANCE)
        underfoot = self._underfoot[near]
        # Twice the signed area that the point makes with each edge gives its barycentric weights.
        corners = self._corners[near] - (x, y, 0)
        after, before = corners[:, [1, 2, 0]], corners[:, [2, 0, 1]]
        weights = after[..., 0] * before[..., 1] - after[..., 1] * before[..., 0]
        area = weights.sum(axis=1)
        covers = (weights * area[:, None] >= 0).all(axis=1) & (np.abs(area) > 1e-9)
        heights = (weights * corners[..., 2]).sum(axis=1) / np.where(covers, area, 1)
        if not (covers & underfoot).any():
            return None
        z = float(heights[covers & underfoot].max())
        covered = covers & (heights > z - 0.06)
        beside = high[2][near] > z + 0.2
        return None if (~underfoot & (covered | beside)).any() else z


def choose(
    dice: Dice, ground: Ground, standpoints: list[Standpoint], wanted: dict[str, int]
) -> tuple[View, ...]:
    """Up to the wanted number of each subject. Views along the walk make up for any shortfall."""
    shuffled = [standpoints[index] for index in dice.rng.permutation(len(standpoints))]
    views: list[View] = []
    for subject, count in (*wanted.items(), ("along", VIEWS)):
        full = min(len(views) + count, VIEWS)
        for point in [point for point in shuffled if point.subject == subject]:
            if len(views) == full:
                break
            shuffled.remove(point)
            z = ground.height(point.x, point.y)
            if z is not None and abs(z) < 0.3:
                views.append(_view(dice, point, z))
    return tuple(views)


def _view(dice: Dice, point: Standpoint, ground_z: float) -> View:
    height = 0.8 if dice.chance(0.6) else dice.uniform(0.4, 1.5)
    steep = dice.chance({"down": 0.35, "overhang": 0}.get(point.subject, 0.12))
    usual = (-5, 5 if point.subject == "overhang" else 20)
    pitch = math.radians(dice.uniform(20, 45) if steep else dice.uniform(*usual))
    roll = math.radians(dice.spread(4))
    return View(point.x, point.y, ground_z + height, roll, pitch, point.yaw, ground_z)
