"""Barriers that can be seen through. Each lies along x, from -`half` to `half`."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import fittings
from walkguide_ros.sim.builder import Builder


def across(b: Builder, half: float) -> None:
    """Any barrier across a way that runs along x, with places to see it from."""
    with b.at(yaw=math.pi / 2 + b.pick(0, b.spread(0.3))):
        b.pick(glass_screen, mesh_fence, mesh_fence, railing, railing, chain, chain, arm)(b, half)
    b.look_both_ways("barrier", half, (1.2, 5))


def glass_screen(b: Builder, half: float) -> None:
    glass_wall(b, half, b.pick(1.1, b.uniform(2.1, 2.6)))


def glass_wall(b: Builder, half: float, height: float) -> None:
    """Panes in frames. In a tall wall some are doors, and some of those stand open."""
    pane, frame, bar = b.palette.pane, b.palette.metal(), b.pick(0.012, 0.02, 0.035, 0.05)
    kick, band = b.pick(0.02, 0.06, 0.12, 0.25), b.pick(0, 0, b.uniform(0.85, 1.5))
    edges = np.linspace(-half, half, 1 + math.ceil(2 * half / b.uniform(0.9, 1.7)))
    for x in pairwise(edges.tolist()):
        is_door = height > 2 and b.chance(0.35)
        label = Label.DOOR if is_door else Label.WALL
        for post in x:
            b.box(Label.WALL, frame, (post - bar, post + bar), (-0.03, 0.03), (0, height))
        b.box(label, frame, x, (-0.025, 0.025), (height - 0.06, height))
        if is_door and b.chance(0.2):
            continue
        b.box(label, pane, x, (-0.005, 0.005), (kick, height))
        b.box(label, frame, x, (-0.025, 0.025), (0, kick))
        if 0 < band < height - 0.1:
            for mark in np.arange(x[0] + 0.05, x[1] - 0.08, 0.14):
                b.box(
                    label, b.palette.white, (mark, mark + 0.06), (-0.01, 0.01), (band, band + 0.06)
                )
        if is_door:
            grip = (0.95 - b.uniform(0, 0.5), 1.25)
            b.box(label, b.palette.steel, (x[1] - 0.14, x[1] - 0.11), (-0.07, 0.07), grip)


def mesh_fence(b: Builder, half: float) -> None:
    label, metal, height = Label.WALL, b.palette.metal(), b.uniform(1.0, 2.2)
    for x in np.linspace(-half, half, 2 + int(half)):
        b.tube(label, metal, (x, 0, 0), (x, 0, height), 0.025)
    for z in (0.08, height):
        b.tube(label, metal, (-half, 0, z), (half, 0, z), 0.015)
    # The wires are finer than a pixel, so a faint pane carries the label and the depth.
    veil = replace(metal, transparency=0.92, casts_shadow=False)
    b.block(label, veil, 2 * half, 0.002, (0.08, height))
    pitch, wire = b.uniform(0.06, 0.15), b.uniform(0.002, 0.004)
    if b.chance(0.5):
        for x in np.arange(-half, half, pitch):
            b.box(label, metal, (x - wire, x + wire), (-wire, wire), (0.08, height))
        for z in np.arange(0.08, height, pitch * b.pick(1, 2)):
            b.block(label, metal, 2 * half, 2 * wire, (z - wire, z + wire))
        return
    for foot in np.arange(-half - height + pitch, half - pitch, 1.4 * pitch):
        low, high = max(0, -half - foot), min(height, half - foot)
        for side in (-1, 1):
            ends = (side * (foot + low), 0, low), (side * (foot + high), 0, high)
            b.tube(label, metal, *ends, 1.3 * wire, sides=3)


def railing(b: Builder, half: float) -> None:
    if b.chance(0.4):
        fittings.fence(b, (-half, half), 0)
        return
    metal, height, radius = b.palette.metal(), b.uniform(0.5, 1.15), b.uniform(0.012, 0.03)
    for x in np.linspace(-half, half, 2 + int(half)):
        b.tube(Label.WALL, metal, (x, 0, 0), (x, 0, height), radius)
    for z in np.linspace(height, 0, b.count(1, 4), endpoint=False):
        b.tube(Label.WALL, metal, (-half, 0, z), (half, 0, z), radius)


def chain(b: Builder, half: float) -> None:
    """Posts, joined by a sagging chain or a taut belt."""
    metal, height, links = b.palette.metal(), b.uniform(0.45, 1.0), b.palette.paint()
    sag, radius = b.pick(0, 0.3, 0.5) * height, b.uniform(0.008, 0.02)
    posts = np.linspace(-half, half, 2 + int(half / 1.3)).tolist()
    for x in posts:
        profile = [(0.13, 0), (0.03, 0.04), (0.03, height + 0.05)]
        b.lathe(Label.POLE, metal, profile, base=(x, 0, 0))
    for start, end in pairwise(posts):
        if not sag:
            b.box(Label.OBSTACLE, links, (start, end), (-0.002, 0.002), (height - 0.05, height))
            continue
        parts = np.linspace(0, 1, 25)
        points = [(start + t * (end - start), 0, height - 4 * sag * t * (1 - t)) for t in parts]
        for number, (one, other) in enumerate(pairwise(points)):
            b.tube(Label.OBSTACLE, links, one, other, radius * (1 - number % 2 / 2), sides=4)


def arm(b: Builder, half: float) -> None:
    height, thickness, colour = b.uniform(0.75, 1.1), b.uniform(0.04, 0.1), b.palette.paint()
    housing = (-half, 0.3 - half)
    b.box(Label.OBSTACLE, b.palette.paint(), housing, (-0.15, 0.15), (0, height + 0.15))
    for number, x in enumerate(pairwise(np.linspace(-half, half, 2 + int(5 * half)).tolist())):
        stripe = colour if number % 2 else b.palette.white
        b.box(Label.OBSTACLE, stripe, x, (-0.025, 0.025), (height - thickness, height))
