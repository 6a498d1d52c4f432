"""One scenario at one seed: its world, its route, and what will happen on the way."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from typing import Literal

import numpy as np

from walkguide_ros.sim import lighting
from walkguide_ros.sim.builder import Builder, Span
from walkguide_ros.sim.loop.actors import Actor, Lights
from walkguide_ros.sim.loop.pair import MIDDLE, Pair, turned
from walkguide_ros.sim.world import Lighting, Surface, View, World

FAINT_SUN = 0.25


class Habit(Enum):
    """When the handler presses `proceed`."""

    ANSWERS = "at the stops that it answers"
    INSISTS = "at every stop"
    STAYS = "never at a road"


@dataclass(frozen=True)
class Loss:
    """The camera fails for `seconds`, once the pair has walked `after` metres."""

    kind: Literal["silent", "frozen", "covered"]
    after: float
    in_road: bool
    """Whether those metres count from the kerb."""
    seconds: float = 3.0


class Stage(Builder):
    """A scenario builds its world here, and fills in the rest."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.pitch = self.uniform(0, 10)
        self.weather = self.pick(*lighting.BY_DAY)
        self.indoors = False
        self.level = 0.0
        """The height of the footway or the floor."""
        self.start, self.goal = View(0, 0, 0), np.zeros(2)
        self.open_on_map: list[tuple[Span, Span]] = []
        """Besides footways and floors: crossings, stairs, and the map's mistakes."""
        self.planner_sees = True
        """If not, the planner ignores the scan and only the guide keeps the pair from harm."""
        self.reachable = True
        self.habit = Habit.ANSWERS
        self.loss: Loss | None = None
        self.gait = 0.0
        """Degrees by which the body pitches each way, at full pace."""
        self.actors: list[Actor] = []
        self.lights: Lights | None = None

    def walk(self, start: tuple[float, float], yaw: float, goal: tuple[float, float]) -> None:
        """The points are for the middle of the pair, and the robot is never quite lined up."""
        x, y = (start + turned(np.array([0, MIDDLE]), yaw)).tolist()
        self.start, self.goal = View(x, y, self.level, yaw=yaw + self.spread(0.06)), np.array(goal)

    def here(self) -> View:
        """Where the present frame lies in the world."""
        (cos, _, _, x), (sin, _, _, y), (_, _, _, z), _ = self._placing.tolist()
        return View(x, y, z, yaw=math.atan2(sin, cos))

    def apart(self, build: Callable[["Stage"], None]) -> tuple[Surface, ...]:
        """Builds something in a frame of its own, and leaves it out of the scenery."""
        scenery = self._batches, self._placing
        self._batches, self._placing = {}, np.eye(4)
        build(self)
        surfaces = self.surfaces()
        self._batches, self._placing = scenery
        return surfaces

    def world(self) -> World:
        """Lights the scene. Call it once, when all is built."""
        light = lighting.lamplight(self) if self.indoors else lighting.daylight(self, self.weather)
        movers = {f"actor{number}": actor.surfaces for number, actor in enumerate(self.actors)}
        if self.lights:
            movers |= self.lights.figures
        return World(self.surfaces(), _without_faint_shadows(light), (), movers)

    def places(self) -> dict[str, View]:
        places = {f"actor{number}": actor.place for number, actor in enumerate(self.actors)}
        return places | self.lights.places if self.lights else places

    def step(self, pair: Pair, seconds: float) -> None:
        for actor in self.actors:
            actor.step(pair, seconds)
        if self.lights:
            self.lights.step(pair)


def _without_faint_shadows(light: Lighting) -> Lighting:
    """Shadows are most of the cost of a frame, and those of an overcast day can hardly be seen."""
    lights = (
        replace(one, casts_shadow=one.casts_shadow and max(one.colour) > FAINT_SUN)
        for one in light.lights
    )
    return replace(light, lights=tuple(lights))
