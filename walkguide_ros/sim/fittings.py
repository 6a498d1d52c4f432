"""What streets and interiors share: tactile paving, railings, doors and things left about."""

import math
from dataclasses import replace

import numpy as np

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import figures, obstacles, poles
from walkguide_ros.sim.builder import Builder, Span
from walkguide_ros.sim.world import Material

# Studs and bars are meshes, since a texture of them blurs away two metres from a low camera.
STUD_PITCH = 0.075
RELIEF = 0.006
# The shadow map is too coarse for such small things, so their shade is painted on.
PAD_TONE, SHADE_TONE = 0.92, 0.7


def tactile_bars(b: Builder, x: Span, y: float, width: float) -> None:
    b.floor(Label.TACTILE, _tactile(b, PAD_TONE), x, (y - width / 2, y + width / 2), 0.005)
    count = round(width / STUD_PITCH)
    for centre in y + (np.arange(count) - (count - 1) / 2) * STUD_PITCH:
        ridge = [(centre - 0.018, 0.005), (centre - 0.01, 0.005 + RELIEF)]
        ridge += [(centre + 0.01, 0.005 + RELIEF), (centre + 0.018, 0.005)]
        start, end = (np.array([(along, *point) for point in ridge]) for along in x)
        sides = np.stack([start[:-1], end[:-1], end[1:], start[1:]], axis=1)
        b.quads(Label.TACTILE, _tactile(b, 1.0), sides[1])
        b.quads(Label.TACTILE, _tactile(b, SHADE_TONE), sides[::2])


def tactile_dots(b: Builder, x: Span, y: Span, z: Span = (0, 0)) -> None:
    """`z` is the ground's height at each end of `y`."""
    pad = np.array([(x[0], y[0], 0), (x[1], y[0], 0), (x[1], y[1], 0), (x[0], y[1], 0)], float)
    columns, rows = (np.arange(low + 0.04, high - 0.02, STUD_PITCH) for low, high in (x, y))
    centres = np.stack(np.meshgrid(columns, rows, [0.0]), axis=-1).reshape(-1, 1, 1, 3)
    angles = np.array([[0, 1, 2, 3], [3, 4, 5, 0]]) * math.tau / 6
    hexagon = np.stack([np.cos(angles), np.sin(angles), 0 * angles], axis=2)
    radius, lift = b.uniform(0.013, 0.02), np.array([0, 0, RELIEF])
    tops = centres + radius * hexagon + lift
    feet = centres + 1.25 * radius * hexagon + lift / 4
    for quads, tone in ((pad, PAD_TONE), (feet, SHADE_TONE), (tops, 1.0)):
        quads[..., 2] += 0.007 + np.interp(quads[..., 1], y, z)
        b.quads(Label.WARNING_PAVING, _tactile(b, tone), quads)


def _tactile(b: Builder, tone: float) -> Material:
    return replace(b.palette.tactile, tint=(tone, tone, tone))


def fence(b: Builder, x: Span, y: float) -> None:
    material, height = b.pick(b.palette.metal(), b.palette.wood), b.uniform(0.9, 1.8)
    for post in np.linspace(*x, 2 + int((x[1] - x[0]) / 2)):
        b.box(Label.WALL, material, (post - 0.03, post + 0.03), (y - 0.03, y + 0.03), (0, height))
    for z in np.linspace(0.15, height - 0.08, b.count(2, 4)):
        b.box(Label.WALL, material, x, (y - 0.018, y + 0.018), (z, z + 0.04))
    if b.chance(0.75):
        half = b.pick(0.01, 0.012, 0.04)
        for bar in np.arange(*x, b.uniform(0.13, 0.2)):
            b.box(
                Label.WALL, material, (bar - half, bar + half), (y - 0.01, y + 0.01), (0.1, height)
            )


def door(b: Builder, half: float | None = None) -> None:
    """A door, or a pair, on a wall that lies along x and faces -y."""
    palette, label = b.palette, Label.DOOR
    half, height = half or b.pick(0.45, 0.5, 0.8), b.uniform(2.0, 2.25)
    leaf = b.pick(palette.wood, palette.wood, palette.steel, palette.glass, palette.paint())
    frame = b.pick(leaf, palette.metal())
    b.block(label, leaf, 2 * half, 0.08, (0, height))
    b.block(label, frame, 2 * half + 0.14, 0.14, (height, height + 0.07))
    for x in (-half - 0.035, half + 0.035):
        b.box(label, frame, (x - 0.035, x + 0.035), (-0.07, 0), (0, height))
    if b.chance(0.4):
        b.block(label, palette.glass, 1.3 * half, 0.09, (b.uniform(0.3, 1.3), height - 0.2))
    if half > 0.6:
        b.block(label, palette.black, 0.015, 0.1, (0, height))
    handle = 0.08 if half > 0.6 else half - 0.18
    b.box(label, palette.steel, (handle, handle + 0.12), (-0.1, 0), (1.0, 1.0 + b.pick(0.03, 0.3)))


def clutter(b: Builder, ground: Material) -> None:
    """An obstacle, a post or a person, with places to see it from close by."""
    kind = b.uniform(0, 1)
    with b.at(yaw=b.pick(0, math.pi)):
        if kind < 0.6:
            obstacles.obstacle(b, ground)
        elif kind < 0.87:
            b.pick(*poles.POLES)(b)
        else:
            figures.person(b)
        b.look_at("close", 0, 0, b.spread(0.5), b.uniform(0.6, 3.2))
