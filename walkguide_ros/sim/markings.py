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


def decoys(b: Builder, label: Label, x: Span, y: Span, outdoors: bool) -> None:
    """Harmless things that look like obstacles or steps, with places to see them from."""
    kinds = [_sticker, _line, _drain, _shadow, *([_puddle, _shadow] if outdoors else [_sticker])]
    half = min((y[1] - y[0]) / 2, 2.0)
    for number in range(b.count(4, 8)):
        middle = b.uniform(y[0] + half, y[1] - half)
        # Tactile paving lies higher, and keeps its label where they cross.
        with b.at(b.uniform(x[0] + 2, x[1] - 2), middle, 0.003 + 0.0001 * number):
            b.pick(*kinds)(b, label, half)
            b.look_both_ways("decoy", 0.3 * half, (1.5, 4))


def _flat(material: Material, transparency: float = 0) -> Material:
    return replace(material, casts_shadow=False, transparency=transparency)


def _sticker(b: Builder, label: Label, half: float) -> None:
    radius, colour = min(b.uniform(0.15, 0.6), half), _flat(b.palette.paint())
    b.lathe(label, colour, [(radius, 0), (radius, 0.0003)], b.pick(4, 4, 20))
    with b.at(z=0.0006, yaw=b.pick(0, math.pi)):
        b.pick(_arrow, _lettering)(b, label, _flat(b.palette.white), 0.35 * radius)


def _line(b: Builder, label: Label, half: float) -> None:
    colour, width = _flat(b.palette.paint()), b.uniform(0.04, 0.3)
    for number in range(b.pick(1, 1, 2, 4)):
        b.floor(label, colour, (2.5 * width * number, width * (2.5 * number + 1)), (-half, half))


def _drain(b: Builder, label: Label, half: float) -> None:
    width = b.uniform(0.1, 0.45)
    b.floor(label, _flat(b.palette.steel), (0, width), (-half, half))
    for y in np.arange(0.02 - half, half - 0.03, 0.04):
        b.floor(label, _flat(b.palette.black), (0.015, width - 0.015), (y, y + 0.022), 0.0005)


def _puddle(b: Builder, label: Label, half: float) -> None:
    angles = np.linspace(0, math.tau, 33)
    waves = sum(b.uniform(0, 0.17) * np.sin(n * angles + b.spread(3)) for n in (2, 3, 5))
    radii = min(b.uniform(0.3, 1.0), 0.65 * half) * (1 + waves)
    rim = np.stack([1.5 * radii * np.cos(angles), radii * np.sin(angles), 0 * angles], axis=1)
    water = _flat(b.palette.painted(b.pick((0.12, 0.13, 0.14), (0.7, 0.78, 0.88))), 0.35)
    fan = np.stack([0 * rim[1:], rim[:-1], rim[1:], rim[1:]], axis=1)
    b.quads(label, replace(water, roughness=0.1), fan)


def _shadow(b: Builder, label: Label, half: float) -> None:
    """Of a pole or a railing. It is painted on, because the shadow map loses thin things."""
    shade, skew = _flat(b.palette.black, b.pick(0.3, 0.5)), b.spread(1)
    bars = b.pick(1, 1, 3, 14)
    width, pitch = b.uniform(0.03, 0.2) / bars**0.4, b.uniform(0.4, 1) / bars**0.5
    for x in pitch * np.arange(bars):
        near, far = x - skew * half, x + skew * half
        corners = [(near, -half), (near + width, -half), (far + width, half), (far, half)]
        b.quads(label, shade, [(*corner, 0) for corner in corners])
