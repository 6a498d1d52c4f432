"""The plots behind a footway. They lie along x, and y points inland from the footway's edge."""

import math

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import fittings, plants, stairs
from walkguide_ros.sim.builder import Builder, Span
from walkguide_ros.sim.footway import LENGTH, Footway
from walkguide_ros.sim.world import Material

DEPTH = 12.0
DETAILED_TO = 40.0


def build(b: Builder, way: Footway, facades: list[Material], start: float, near: bool) -> None:
    """Only plots that are `near` the cameras get stairs and fine detail."""
    built_up = b.pick(0.2, 0.5, 0.85)
    stairs_due = near and b.chance(0.6)
    while start < LENGTH:
        detailed = near and start < DETAILED_TO
        x = (start, start + (b.uniform(6, 13) if detailed else b.uniform(12, 24)))
        if stairs_due and b.chance(0.5) and detailed:
            _forecourt(b, way, x)
        elif b.chance(built_up):
            setback = b.pick(0, 0, b.uniform(0.2, 2))
            label, ground = b.pick((Label.SIDEWALK, way.border), (Label.TERRAIN, way.terrain))
            b.floor(label, ground, x, (0, setback))
            building(b, b.pick(*facades), x, (setback, DEPTH), detailed)
        else:
            _garden(b, way, x, detailed)
        if b.chance(0.6) and near:
            building(b, b.pick(*facades), x, (DEPTH + 0.1, DEPTH + 10), False)
        start = x[1]


def building(b: Builder, facade: Material, x: Span, y: Span, detailed: bool) -> None:
    label, wall, storey = Label.BUILDING, b.pick(*b.palette.walls), facade.texture.size
    base = storey if detailed else -0.3
    b.box(label, facade, x, y, (base, storey * b.count(2, 5)))
    if not detailed:
        return
    b.box(label, wall, x, y, (-0.3, storey))
    trim, sill = b.pick(b.palette.concrete, b.palette.white, wall), b.uniform(0.4, 1.1)
    for z in ((0, b.uniform(0.1, 0.4)), (storey - 0.2, storey)):
        b.box(label, trim, (x[0] - 0.02, x[1] + 0.02), (y[0] - 0.02, y[1]), z)
    bays, width = int((x[1] - x[0]) / 2.4), b.uniform(0.9, 1.9)
    for bay in range(bays):
        with b.at(x[0] + (bay + 0.5) * (x[1] - x[0]) / bays, y[0]):
            if b.chance(0.3):
                fittings.door(b)
            else:
                b.block(label, trim, width + 0.16, 0.08, (sill - 0.08, 2.48))
                b.block(label, b.palette.glass, width, 0.1, (sill, 2.4))
                b.block(label, trim, 0.05, 0.12, (sill, 2.4))


def _garden(b: Builder, way: Footway, x: Span, detailed: bool) -> None:
    b.floor(Label.TERRAIN, way.terrain, x, (0, DEPTH))
    edge = b.pick("open", "open", "wall", "fence", "hedge") if detailed else b.pick("open", "wall")
    if edge == "wall":
        b.box(Label.WALL, b.pick(*b.palette.walls), x, (0, 0.25), (0, b.uniform(0.4, 2.2)))
    elif edge == "fence":
        fittings.fence(b, x, 0.1)
    elif edge == "hedge":
        plants.hedge(b, x, (0.15, 0.9))
    elif b.chance(0.5):
        b.box(Label.CURB, way.kerb, x, (0, 0.1), (0, b.uniform(0.02, 0.1)))
    for _ in range(b.count(1, 2)):
        with b.at(b.uniform(*x), b.uniform(1.2, 7)):
            plants.tree(b, 600 if detailed else 120)
    for _ in range(b.count(0, 3) * detailed):
        with b.at(b.uniform(*x), b.uniform(0.8, 4)):
            plants.bush(b)


def _forecourt(b: Builder, way: Footway, x: Span) -> None:
    half, apron = (x[1] - x[0]) / 2, b.uniform(1.0, 3.5)
    flight = stairs.random_flight(b, b.uniform(1.5, min(2 * half - 1, 6)), b.chance(0.6), 14)
    with b.at(x[0] + half, apron, yaw=math.pi / 2):
        along = (-apron, DEPTH - apron)
        stairs.floor_around(b, Label.SIDEWALK, way.paving, flight, along, (-half, half))
        stairs.build(b, flight, Label.SIDEWALK, way.paving, b.pick(*b.palette.walls))
