"""Things that stand in the way. Each is built at the frame's origin, mostly of one material."""

import math
from dataclasses import replace
from itertools import pairwise

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import plants
from walkguide_ros.sim.builder import Builder
from walkguide_ros.sim.world import Material

LABEL = Label.OBSTACLE


def obstacle(b: Builder, ground: Material) -> None:
    """Any obstacle. Some match the ground, so that colour alone cannot give them away."""
    match = b.pick(replace(ground, casts_shadow=True), b.palette.painted(ground.texture.colour))
    with b.at(yaw=b.pick(0, math.pi / 2, b.spread(math.pi))):
        b.pick(*SHAPES)(b, match if b.chance(0.15) else b.palette.anything())


def round_bin(b: Builder, material: Material) -> None:
    litter_bin(b, material, b.uniform(0.2, 0.32), b.uniform(0.7, 1.05))


def litter_bin(b: Builder, material: Material, radius: float, height: float) -> None:
    b.lathe(LABEL, material, [(radius * b.uniform(0.75, 1), 0), (radius, height)], 20)
    lid = [(radius + 0.02, height - 0.06), (radius + 0.02, height), (radius / 2, height + 0.08)]
    b.lathe(LABEL, b.palette.metal(), lid, 20)
    for z in (0.1 * height, 0.7 * height):
        b.lathe(LABEL, b.palette.steel, [(radius + 0.005, z), (radius + 0.005, z + 0.03)], 20)


def wheelie_bin(b: Builder, material: Material) -> None:
    half, height = b.uniform(0.24, 0.5), b.uniform(0.9, 1.2)
    b.prism(
        LABEL, material, [(-0.22, 0.04), (0.22, 0.04), (0.3, height), (-0.3, height)], (-half, half)
    )
    b.block(LABEL, b.palette.paint(), 0.66, 2 * half + 0.05, (height, height + 0.06))
    b.tube(
        LABEL, b.palette.black, (0.24, -half - 0.04, 0.1), (0.24, half + 0.04, 0.1), 0.1, sides=10
    )


def cone(b: Builder, material: Material) -> None:
    height, body = b.uniform(0.45, 0.9), b.pick(material, b.palette.painted((0.95, 0.35, 0.1)))
    b.block(LABEL, b.pick(body, b.palette.black), 0.38, 0.38, (0, 0.04))
    b.lathe(LABEL, body, [(0.15, 0), (0.025, height)])
    b.lathe(LABEL, b.palette.white, [(0.092, 0.5 * height), (0.067, 0.7 * height)])


def boxes(b: Builder, material: Material) -> None:
    z = 0.0
    for _ in range(b.count(1, 3)):
        height = b.uniform(0.15, 0.55)
        with b.at(b.spread(0.1), b.spread(0.1), z, b.spread(0.5)):
            b.block(LABEL, material, b.uniform(0.3, 0.8), b.uniform(0.3, 0.8), (0, height))
        z += height


def cabinet(b: Builder, material: Material) -> None:
    length, width, height = b.uniform(0.5, 1.3), b.uniform(0.3, 0.7), b.uniform(0.8, 1.8)
    b.block(
        LABEL, b.pick(b.palette.concrete, b.palette.black), length + 0.04, width + 0.04, (0, 0.1)
    )
    b.block(LABEL, material, length, width, (0.1, height))
    b.block(LABEL, b.palette.anything(), 0.6 * length, width + 0.02, (0.55 * height, 0.85 * height))


def bench(b: Builder, material: Material) -> None:
    """A bench, or a chair when it is short."""
    half, frame, back = b.pick(0.23, b.uniform(0.6, 0.95)), b.palette.metal(), b.pick(0.42, 0.88)
    for slat in range(3):
        y, z = -0.22 + 0.15 * slat, 0.52 + 0.13 * slat
        b.box(LABEL, material, (-half, half), (y, y + 0.13), (0.42, 0.46))
        if z < back:
            b.box(LABEL, material, (-half, half), (0.2, 0.23), (z, z + 0.1))
    for x in (-0.88 * half, 0.88 * half):
        b.box(LABEL, frame, (x - 0.02, x + 0.02), (-0.21, -0.17), (0, 0.42))
        b.box(LABEL, frame, (x - 0.02, x + 0.02), (0.21, 0.25), (0, back))


def table(b: Builder, material: Material) -> None:
    b.lathe(LABEL, b.palette.metal(), [(0.22, 0), (0.025, 0.05), (0.025, 0.72)])
    b.lathe(LABEL, material, [(0.42, 0.72), (0.42, 0.75)], b.pick(4, 16))


def planter(b: Builder, material: Material) -> None:
    radius, height = b.uniform(0.3, 0.65), b.uniform(0.3, 0.7)
    b.lathe(LABEL, material, [(0.8 * radius, 0), (radius, height)], b.pick(4, 14))
    with b.at(z=height + 0.15):
        plants.bush(b)


def barrier(b: Builder, material: Material) -> None:
    half, height, frame = b.uniform(0.5, 1.1), b.uniform(0.8, 1.15), b.palette.metal()
    for x in (-half, half):
        b.tube(LABEL, frame, (x, 0, 0), (x, 0, height), 0.025)
        b.box(LABEL, frame, (x - 0.04, x + 0.04), (-0.25, 0.25), (0, 0.05))
    board = b.pick(0.04, 0.2)
    for z in (0.3, height):
        b.block(LABEL, b.pick(material, b.palette.striped), 2 * half, 0.03, (z - board, z))
    for bar in range(1, b.pick(0, 10)):
        x = half * (bar / 5 - 1)
        b.box(LABEL, frame, (x - 0.01, x + 0.01), (-0.01, 0.01), (0.3, height))


def wedge(b: Builder, material: Material) -> None:
    """An advertising board or a concrete barrier."""
    foot, top, height = b.uniform(0.2, 0.35), b.uniform(0.02, 0.12), b.uniform(0.5, 1.1)
    half = b.uniform(0.25, 0.9)
    b.prism(LABEL, material, [(-foot, 0), (foot, 0), (top, height), (-top, height)], (-half, half))


def hydrant(b: Builder, material: Material) -> None:
    profile = [(0.14, 0), (0.14, 0.05), (0.09, 0.06), (0.09, 0.55), (0.13, 0.57), (0.03, 0.74)]
    b.lathe(LABEL, material, profile)
    b.tube(LABEL, material, (-0.17, 0, 0.43), (0.17, 0, 0.43), 0.05)


def scooter(b: Builder, material: Material) -> None:
    b.block(LABEL, material, 0.7, 0.16, (0.09, 0.15))
    b.tube(LABEL, material, (0.45, 0, 0.1), (0.28, 0, 1.1), 0.025)
    b.tube(LABEL, b.palette.black, (0.28, -0.25, 1.1), (0.28, 0.25, 1.1), 0.018)
    for x in (-0.43, 0.45):
        b.tube(LABEL, b.palette.black, (x, -0.03, 0.11), (x, 0.03, 0.11), 0.11, sides=10)


def bike_rack(b: Builder, material: Material) -> None:
    hoop = [(-0.35, 0.0), (-0.35, 0.65), (-0.2, 0.82), (0.2, 0.82), (0.35, 0.65), (0.35, 0.0)]
    for number in range(b.count(1, 3)):
        y = 0.6 * (number - 1)
        for (x0, z0), (x1, z1) in pairwise(hoop):
            b.tube(LABEL, material, (x0, y, z0), (x1, y, z1), 0.028)


def heap(b: Builder, material: Material) -> None:
    """Sacks or boulders."""
    for _ in range(b.count(1, 4)):
        radii = (b.uniform(0.18, 0.4), b.uniform(0.18, 0.4), b.uniform(0.15, 0.4))
        b.ball(LABEL, material, (b.spread(0.3), b.spread(0.3), 0.7 * radii[2]), radii)


def slab(b: Builder, material: Material) -> None:
    """A wheel stop, a plank or a pallet: low enough to trip over."""
    b.block(
        LABEL, material, b.uniform(0.4, 1.8), b.pick(0.15, 0.25, 0.8), (0, b.uniform(0.08, 0.2))
    )


def pipe(b: Builder, material: Material) -> None:
    half, radius = b.uniform(0.4, 1.0), b.uniform(0.04, 0.12)
    b.tube(LABEL, material, (-half, 0, radius), (half, 0, radius), radius, sides=10)


def stake(b: Builder, material: Material) -> None:
    tip = (b.spread(0.15), b.spread(0.15), b.uniform(0.3, 1.4))
    b.tube(LABEL, material, (0, 0, 0), tip, b.uniform(0.008, 0.025))


def oddity(b: Builder, material: Material) -> None:
    """Primitives in a pile, to stand for everything that has no model."""
    z = 0.0
    for _ in range(b.count(2, 5)):
        size, height = b.uniform(0.08, 0.4), b.uniform(0.15, 0.55)
        with b.at(b.spread(0.15), b.spread(0.15), z, b.spread(math.pi)):
            profile = [(size * b.uniform(0.4, 1.3), height * part / 2) for part in range(3)]
            b.lathe(LABEL, material, profile, b.pick(3, 4, 6, 12))
            if b.chance(0.4):
                foot = (b.spread(0.5), b.spread(0.5), -z)
                b.tube(LABEL, material, foot, (0, 0, height), b.uniform(0.015, 0.06))
        z += height * b.uniform(0.4, 1)
        material = b.pick(material, b.palette.anything())


SHAPES = (
    round_bin, wheelie_bin, cone, boxes, cabinet, bench, bench, table, planter, barrier, wedge,
    hydrant, scooter, bike_rack, heap, oddity, oddity, oddity, cone, slab, slab, pipe, stake,
)  # fmt: skip
