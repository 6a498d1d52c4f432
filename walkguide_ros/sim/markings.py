"""Flat things on the ground. They take the label of what they lie on."""

import math
from dataclasses import replace

import numpy as np

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim.builder import Builder, Span
from walkguide_ros.sim.palette import AUTUMN
from walkguide_ros.sim.world import Material

LIFT = 0.004


def zebra(b: Builder, road: Material, paint: Material, x: Span, half_width: float) -> None:
    """A crossing over a road that runs along x."""
    pitch = b.uniform(0.8, 1.25)
    count, stripe = int((2 * half_width - 0.3) / pitch + 0.5), pitch * b.uniform(0.45, 0.6)
    reach = ((count - 1) * pitch + stripe) / 2
    b.floor(Label.CROSSWALK, road, x, (-reach, reach), LIFT)
    for y in np.arange(count) * pitch - reach:
        b.floor(Label.CROSSWALK, paint, x, (y, y + stripe), 2 * LIFT)
    if b.chance(0.25):
        for edge in (x[0], x[1] - 0.2):
            b.floor(Label.CROSSWALK, paint, (edge, edge + 0.2), (-reach, reach), 2.5 * LIFT)


def lanes(b: Builder, white: Material, yellow: Material, x: Span, half_width: float) -> None:
    if b.chance(0.7):
        b.floor(Label.ROAD, white, (x[0], x[0] + 0.35), (0, half_width - 0.4), LIFT)
    centre, dash = b.pick(white, white, yellow), b.pick(0, 2, 3, 6)
    for start in np.arange(x[0] + 0.4, x[1], 6):
        b.floor(Label.ROAD, centre, (start, start + dash), (-0.06, 0.06), LIFT)
    if b.chance(0.5):
        edge, inset = b.pick(white, yellow), b.pick(0.45, 0.6, 1.6)
        for y in (inset - half_width, half_width - inset):
            b.floor(Label.ROAD, edge, (x[0] + 0.4, x[1]), (y - 0.05, y + 0.05), LIFT)
    for _ in range(b.count(0, 3)):
        with b.at(
            x[0] + b.uniform(4, 25), b.pick(-0.45, 0.45) * half_width, 0.002, b.pick(0, math.pi)
        ):
            b.pick(_arrow, _lettering)(b, Label.ROAD, white, 1.0)


def wear(b: Builder, label: Label, ground: Material, paint: Material, x: Span, y: Span) -> None:
    """Covers, grates, patches, paint and fallen leaves."""
    iron = replace(b.palette.painted((0.3, 0.28, 0.27)), casts_shadow=False)
    patches = (
        replace(ground, tint=(0.8, 0.8, 0.8)),
        replace(b.palette.concrete, casts_shadow=False),
    )
    for number in range(b.count(2, 9)):
        place = b.uniform(*x), b.uniform(y[0] + 0.5, y[1] - 0.5), 0.0005 + 0.0002 * number
        with b.at(*place, yaw=b.pick(0, math.pi)):
            kind = b.pick("cover", "cover", "grate", "patch", "patch", "paint")
            if kind == "cover":
                lid, sides = b.pick(iron, patches[1]), b.pick(4, 16, 16)
                b.lathe(label, iron, [(0.38, 0), (0.38, 0.001)], sides)
                b.lathe(label, lid, [(0.34, 0), (0.34, 0.002)], sides)
            if kind in ("cover", "grate"):
                b.floor(label, iron, (-0.22, 0.22), (-0.2, 0.2), 0.0025)
                for slot in np.arange(-0.17, 0.17, 0.05):
                    b.floor(label, b.palette.black, (-0.19, 0.19), (slot, slot + 0.02), 0.003)
            elif kind == "patch":
                b.floor(label, b.pick(*patches), (0, b.uniform(0.4, 2)), (-0.5, b.uniform(0, 0.5)))
            else:
                b.pick(_arrow, _lettering)(b, label, paint, 0.35)
    leaves = b.pick(0, 0, 150, 900)
    if leaves:
        centres = b.rng.uniform((x[0], y[0], 0.014), (x[1], y[1], 0.014), (leaves, 1, 3))
        corners = centres + b.rng.normal(0, (0.04, 0.04, 0.002), (leaves, 3, 3))
        b.quads(label, b.palette.painted(b.pick(*AUTUMN)), corners[:, [0, 1, 2, 2]])


def _arrow(b: Builder, label: Label, paint: Material, scale: float) -> None:
    b.floor(label, paint, (-2 * scale, 0), (-0.09 * scale, 0.09 * scale))
    tip = (1.3 * scale, 0, 0)
    b.quads(label, paint, [(0, 0.4 * scale, 0), (0, -0.4 * scale, 0), tip, tip])


def _lettering(b: Builder, label: Label, paint: Material, scale: float) -> None:
    strokes: list[tuple[Span, Span]] = [((x, x + 0.25), (0, 0.45)) for x in (0, 0.8, 1.6)]
    strokes += [((x, x + 1), (y, y + 0.1)) for x in (0, 0.85) for y in (0, 0.35)]
    for letter in range(4):
        with b.at(y=(0.6 * letter - 1.15) * scale):
            for (x0, x1), (y0, y1) in strokes:
                if b.chance(0.7):
                    b.floor(label, paint, (x0 * scale, x1 * scale), (y0 * scale, y1 * scale))
