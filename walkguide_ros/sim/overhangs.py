"""Things at head height, over ground that is clear. Each reaches along x from a support."""

import math

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import plants
from walkguide_ros.sim.builder import Builder

LABEL = Label.OBSTACLE


def across(b: Builder, half: float, outdoors: bool) -> None:
    """Any overhang across a way that runs along x, with places to see it from."""
    side = b.pick(-1, 1)
    with b.at(y=-side * half, yaw=side * math.pi / 2):
        b.pick(sign, beam, branch if outdoors else sign)(b, 2 * half, b.uniform(1.2, 2.5))
    b.look_both_ways("overhang", 0.5 * half, (2.5, 6))


def sign(b: Builder, reach: float, underside: float) -> None:
    metal, top = b.palette.metal(), underside + b.uniform(0.25, 0.8)
    b.tube(Label.POLE, metal, (0, 0, 0), (0, 0, top + 0.15), 0.04)
    end = reach * b.uniform(0.55, 0.9)
    b.tube(LABEL, metal, (0, 0, top + 0.02), (end, 0, top + 0.02), 0.02)
    length = min(end, b.uniform(0.6, 1.8))
    with b.at(end - length / 2):
        board(b, LABEL, length, underside, top)


def board(b: Builder, label: Label, length: float, bottom: float, top: float) -> None:
    """A sign with rows of blocks for writing, centred on the frame's vertical axis."""
    b.block(label, b.palette.paint(), length, 0.06, (bottom, top))
    ink, rows = b.pick(b.palette.white, b.palette.black, b.palette.lamp), b.count(1, 3)
    line = (top - bottom) / (2 * rows + 1)
    for row in range(rows):
        x, z = -0.42 * length, bottom + (2 * row + 1) * line
        while (end := x + b.uniform(0.04, 0.2)) < 0.42 * length:
            b.box(label, ink, (x, end), (-0.033, 0.033), (z, z + line))
            x = end + b.pick(0.02, 0.02, 0.15)


def beam(b: Builder, reach: float, underside: float) -> None:
    material, size = b.palette.anything(), b.uniform(0.025, 0.14)
    sides, z = b.pick(4, 10), underside + size
    for x in (0, reach):
        b.tube(Label.POLE, material, (x, 0, 0), (x, 0, z + size), min(size, 0.07), sides=sides)
    bar = b.pick(material, b.palette.striped)
    b.tube(LABEL, bar, (0, 0, z), (reach, 0, z), size, sides=sides)


def branch(b: Builder, reach: float, underside: float) -> None:
    plants.tree(b, 400)
    bark, foliage, leafy = b.palette.bark, b.pick(*b.palette.leaves), b.chance(0.75)
    start = (0.0, 0.0, min(underside + 0.4, 2.0))
    for part in (0.3, 0.55, 0.8):
        end = (part * reach, b.spread(0.3), underside + b.uniform(0.1, 0.4))
        b.tube(LABEL, bark, start, end, 0.06 * (1.2 - part), 0.7)
        for _ in range(3):
            tip = (end[0] + b.spread(0.5), end[1] + b.spread(0.5), end[2] + b.uniform(-0.1, 0.5))
            b.tube(LABEL, bark, end, tip, 0.012, 0.4, 4)
            if leafy:
                plants.scatter(b, LABEL, foliage, tip + b.rng.normal(0, 0.1, (30, 3)), 0.045)
        start = end
