"""A straight road along x, with a footway on each side and perhaps a crossing."""

import math
from contextlib import AbstractContextManager
from dataclasses import replace

import numpy as np

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import footway, frontage, furniture, markings, street
from walkguide_ros.sim.builder import Span
from walkguide_ros.sim.footway import LENGTH
from walkguide_ros.sim.loop import signal_head
from walkguide_ros.sim.loop.actors import Lights
from walkguide_ros.sim.loop.stage import Stage

START = 20.0
"""Where along the road a walk begins, or crosses it."""
LEAVES = 300


class Road:
    """Builds the ground. A `side` is 1 for the footway at +y, and -1 for the other."""

    def __init__(self, b: Stage, width: float, crossed: bool) -> None:
        self._b, plan = b, street.plan(b)
        half = b.uniform(1.4, 2)
        self.half_width = b.uniform(3, 3.5)
        self.way = replace(
            plan.left,
            width=width,
            verge=0 if crossed else plan.left.verge,
            kerb_height=b.uniform(0.06, 0.15),
            crossing=(START - half, START + half) if crossed else plan.left.crossing,
        )
        b.level = self.way.kerb_height
        self.facades = street.fronts(b)[:2]
        self._surface, (self.white, yellow) = plan.road, street.paints(b, plan)
        across = (-self.half_width, self.half_width)
        b.floor(Label.ROAD, plan.road, (0, LENGTH), (across[0] - 0.1, across[1] + 0.1))
        markings.lanes(b, self.white, yellow, (self.way.crossing[1] + 1, 80), self.half_width)
        markings.wear(b, Label.ROAD, plan.road, self.white, (10, 40), across)
        frontage.building(b, self.facades[0], (LENGTH, LENGTH + 9), (-35, 35), False)
        for side in (1, -1):
            with self.beside(side):
                footway.build(b, self.way)
            with self.behind(side):
                beyond = (frontage.DEPTH, LENGTH)
                b.floor(Label.TERRAIN, self.way.terrain, (0, LENGTH), beyond, -0.005)

    def y(self, side: int, inland: float) -> float:
        return side * (self.half_width + inland)

    def beside(self, side: int) -> AbstractContextManager[None]:
        """The frame of a footway: y runs inland from the kerb."""
        return self._b.at(y=self.y(side, 0), mirror=side < 0)

    def behind(self, side: int) -> AbstractContextManager[None]:
        """The frame of the plots: y runs inland from the footway's back edge."""
        return self._b.at(y=self.y(side, self.way.walk[1]), z=self._b.level, mirror=side < 0)

    def line_with_plots(self, near_side: int) -> None:
        """Only the side that is seen from near gets fine detail."""
        for side in (1, -1):
            with self.behind(side):
                frontage.build(self._b, self.way, self.facades, 6, side == near_side)

    def furnish(self, side: int) -> None:
        """Posts and trees by the kerb, and marks on the paving that are no hazard."""
        b, way = self._b, self.way
        span = (way.past_crossing + 2, furniture.FURNISHED_TO)
        with self.beside(side):
            furniture.kerbside(b, way, b.uniform(5, 9), LEAVES)
            with b.at(z=b.level):
                markings.wear(b, Label.SIDEWALK, way.paving, self.white, span, way.walk)
                if b.chance(0.5):
                    markings.decoys(b, Label.SIDEWALK, span, way.walk, outdoors=True)

    def cross(self, zebra: bool) -> None:
        """Opens the crossing on the map, and marks it on the ground."""
        b, reach = self._b, self.half_width + self.way.walk[0] + 0.1
        b.open_on_map.append((self.way.crossing, (-reach, reach)))
        if zebra:
            markings.zebra(b, self._surface, self.white, self.way.crossing, self.half_width)
        if b.chance(0.6 if self.way.ramped else 0.2):
            for side in (1, -1):
                with self.beside(side):
                    furniture.warning_paving(b, self.way)

    def signal(self, x: Span, wait: float, lasts: float) -> None:
        """A signal for those who cross towards +y, on the far kerb somewhere in `x`."""
        b = self._b
        with b.at(b.uniform(*x), self.y(1, self.way.kerb_width + 0.35), yaw=-math.pi / 2):
            kerb = np.array([START, self.y(-1, 0)])
            b.lights = Lights(signal_head.build(b), b.here(), kerb, wait, lasts)
