"""Judges many routes on one labelled picture, and does the picture's own work once."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from walkguide_ros.geometry.route import HALF_WIDTH, Route
from walkguide_ros.guidance.cells import Cells
from walkguide_ros.guidance.decision import Decision, Scene
from walkguide_ros.guidance.outlook import Outlook
from walkguide_ros.guidance.ranging import Ranger
from walkguide_ros.guidance.rules import judge
from walkguide_ros.guidance.things import Thing, find_feet, find_things
from walkguide_ros.perception.depth_marks import with_shapes
from walkguide_ros.perception.labels import Label
from walkguide_ros.settings import Settings


class Straight(Route):
    """A route through one point. Its closed forms save a third of the time of judging it."""

    def at(self, distances: np.ndarray) -> np.ndarray:
        return distances[:, None] * self._axes[0]

    def tangents(self, distances: np.ndarray) -> np.ndarray:
        return np.tile(self._axes[0], (len(distances), 1))

    def locate(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        along, offsets = self._axes @ points.T
        return along, offsets

    def polygon(self) -> np.ndarray:
        corners = np.array([[0, 1], [1, 1], [1, -1], [0, -1]]) * (self.length, HALF_WIDTH)
        return np.asarray(corners @ self._axes)

    @cached_property
    def _axes(self) -> np.ndarray:
        x, y = self.points[-1] / self.length
        return np.array([[x, y], [-y, x]])


class Judged(NamedTuple):
    """What `describe` needs."""

    decision: Decision
    scene: Scene
    things: list[Thing]
    surface: Label


class Still:
    """Gives a lone picture's `passable`, reason and hazards, as `Course` does."""

    def __init__(self, scene: Scene, kind_of: np.ndarray, settings: Settings) -> None:
        self.scene, self._settings, self.kind_of = scene, settings, with_shapes(kind_of)
        self.feet = find_feet(scene, self.kind_of)

    def judge(self, route: Route) -> Judged:
        scene, kind_of, settings = replace(self.scene, route=route), self.kind_of, self._settings
        things = find_things(self.feet, route, kind_of)
        footless = [thing.hazard for thing in things if thing.is_footless]
        ranger = Ranger(scene, scene.relief, kind_of) if scene.relief else None
        things = ranger.things(things) if ranger else things
        cells = Cells.of(scene, kind_of)
        found = Outlook(
            scene, cells, things, kind_of, settings, True, scene.signal, footless, ranger
        ).survey()
        return Judged(judge(found, things, route, settings.motion), scene, things, found.surface)
