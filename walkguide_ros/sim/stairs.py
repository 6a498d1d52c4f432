"""Flights that start at the frame's origin and run along x, up or down."""

import math
from dataclasses import dataclass, replace

import numpy as np

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import fittings
from walkguide_ros.sim.builder import Builder, Span
from walkguide_ros.sim.world import Material

LENGTH = 8.0


@dataclass(frozen=True)
class Flight:
    """With its landing, a flight is `LENGTH` long. `rise` is negative for one that goes down."""

    width: float
    steps: int
    rise: float
    going: float

    @property
    def height(self) -> float:
        return self.steps * self.rise

    @property
    def label(self) -> Label:
        return Label.STAIRS_DOWN if self.rise < 0 else Label.STAIRS

    @property
    def run(self) -> float:
        return self.steps * self.going


def random_flight(b: Builder, width: float, down: bool, most_steps: int) -> Flight:
    rise = b.uniform(0.12, 0.18) * (-1 if down else 1)
    return Flight(width, b.count(most_steps // 4, most_steps), rise, b.uniform(0.27, 0.38))


def floor_around(
    b: Builder, label: Label, ground: Material, flight: Flight, x: Span, y: Span
) -> None:
    """A floor with a hole for the flight."""
    half = flight.width / 2
    b.floor(label, ground, (x[0], 0), y)
    b.floor(label, ground, (0, LENGTH), (y[0], -half))
    b.floor(label, ground, (0, LENGTH), (half, y[1]))
    b.floor(label, ground, (LENGTH, x[1]), y)


def build(b: Builder, flight: Flight, label: Label, ground: Material, wall: Material) -> None:
    """`label` and `ground` are those of the floor that leads to the flight."""
    half, down = flight.width / 2, flight.rise < 0
    tread = b.pick(ground, ground, b.palette.concrete, b.palette.walls[1])
    _steps(b, flight, replace(tread, casts_shadow=True))
    # From above, the lower landing is part of the drop and must never pass for floor.
    landing = (flight.run, LENGTH)
    b.floor(flight.label if down else label, ground, landing, (-half, half), flight.height)
    _sides(b, flight, wall)
    if b.chance(0.85):
        metal = b.pick(b.palette.metal(), b.palette.wood)
        balusters = b.pick(3, 6, 3 * flight.steps)
        for y in (0.08 - half, half - 0.08, *([0] if half > 1.6 else [])):
            _hand_rail(b, flight, metal, y, balusters)
    if b.chance(0.45):
        fittings.tactile_dots(b, (-0.3 - b.pick(0.3, 0.4, 0.6), -0.3), (0.1 - half, half - 0.1))
    for _ in range(6):
        distance = b.pick(b.uniform(0.2, 1.2), b.uniform(0.3, 3)) if down else b.uniform(0.6, 4.5)
        b.look_at("down" if down else "up", 0, b.spread(0.6 * half), b.spread(0.45), distance)


def _steps(b: Builder, flight: Flight, tread: Material) -> None:
    y = (-flight.width / 2, flight.width / 2)
    palette, down = b.palette, flight.rise < 0
    nosing = b.pick(None, palette.black, palette.steel, palette.tactile, palette.white)
    strip, overhang = b.uniform(0.03, 0.07), b.pick(0, 0.025)
    riser = b.pick(tread, replace(tread, tint=(0.75, 0.75, 0.75)))
    for step in range(flight.steps):
        x = step * flight.going
        z = flight.rise * (step if down else step + 1)
        # Treads darken towards the riser, as they do under real diffuse light.
        edge, root = (x + flight.going, x) if down else (x - overhang, x + flight.going)
        inward = math.copysign(1, root - edge)
        b.box(flight.label, riser, (x, x + flight.going), y, (z - 0.3, z - 0.03))
        b.box(flight.label, tread, (edge, root - 0.09 * inward), y, (z - 0.03, z))
        dim = replace(tread, tint=(0.85, 0.85, 0.85))
        b.box(flight.label, dim, (root - 0.09 * inward, root), y, (z - 0.03, z))
        if nosing:
            lip = (edge - 0.003 * inward, edge + strip * inward)
            b.box(flight.label, nosing, lip, y, (z - 0.02, z + 0.003))


def _sides(b: Builder, flight: Flight, wall: Material) -> None:
    half, top = flight.width / 2, flight.height
    parapet = b.pick(0.06, 0.15, b.uniform(0.5, 1.1))
    for y in ((-half - 0.15, -half + 0.002), (half - 0.002, half + 0.15)):
        if top < 0:
            b.box(Label.WALL, wall, (0, LENGTH), y, (top, parapet))
            if parapet < 0.1:
                fittings.fence(b, (0, LENGTH), sum(y) / 2)
        else:
            outline = [(0, 0), (LENGTH, 0), (LENGTH, top + parapet), (flight.run, top + parapet)]
            b.prism(Label.WALL, wall, [*outline, (0, parapet + flight.rise)], y)
    b.box(Label.WALL, wall, (LENGTH - 0.1, LENGTH), (-half, half), (min(top, 0), max(top, 0) + 1))


def _hand_rail(b: Builder, flight: Flight, metal: Material, y: float, balusters: int) -> None:
    label = Label.HAND_RAIL
    for z in (0.92, 0.62):
        b.tube(label, metal, (-0.25, y, z), (0.1, y, z), 0.022)
        b.tube(label, metal, (0.1, y, z), (flight.run, y, flight.height + z), 0.022)
    for part in np.linspace(0, 1, balusters):
        x, z = 0.1 + part * (flight.run - 0.1), part * flight.height
        half = 0.009 if balusters > 6 else 0.018
        b.box(label, metal, (x - half, x + half), (y - half, y + half), (z - 0.2, z + 0.92))
