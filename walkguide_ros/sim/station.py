"""What a concourse holds: ticket gates, lifts and hanging signs."""

import math
from dataclasses import replace

import numpy as np

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import barriers, fittings, overhangs
from walkguide_ros.sim.builder import Builder
from walkguide_ros.sim.world import Material

GATE = Label.TICKET_GATE


def ticket_gates(b: Builder, half_width: float) -> None:
    """A row across a hall that runs along x. Barriers close the rest of its width."""
    palette = b.palette
    body, trim = b.pick(palette.steel, palette.steel, palette.paint()), palette.paint()
    end, half, height = b.uniform(0.55, 1.0), b.uniform(0.08, 0.16), b.uniform(0.85, 1.1)
    nose, pitch = b.uniform(0.02, 0.3), 2 * half + b.uniform(0.55, 0.9)
    leaf, shut = b.pick("flap", "flap", "paddle", "tripod"), b.pick(0.1, 0.6, 1.0)
    flap = palette.paint()
    lights = [replace(palette.lamp, tint=tint) for tint in ((0.2, 0.9, 0.4), (0.95, 0.2, 0.15))]
    reader = replace(palette.lamp, tint=b.pick((0.2, 0.5, 1.0), (0.95, 0.8, 0.15)))
    reach = half_width * b.uniform(0.55, 0.95)
    places = np.arange(-reach, reach, pitch)
    outline = [(-end, 0), (end, 0), (end, height - nose / 2), (end - nose, height)]
    outline += [(nose - end, height), (-end, height - nose / 2)]
    stripe = b.uniform(0.1, 0.6)
    for y in places:
        with b.at(y=y):
            b.prism(GATE, body, outline, (-half, half))
            b.block(GATE, palette.black, 2 * end + 0.01, 2 * half + 0.01, (0, 0.07))
            b.block(GATE, trim, 2 * end + 0.01, 2 * half + 0.01, (stripe, 0.68))
            b.block(GATE, trim, 2 * (end - nose), 2 * half + 0.02, (height - 0.04, height + 0.02))
            b.block(GATE, palette.black, 2 * end + 0.02, 1.5 * half, (0.52, 0.7))
            b.block(GATE, b.pick(*lights), 2 * end + 0.03, 0.07, (0.57, 0.65))
            for x in (nose - end + 0.1, end - nose - 0.1):
                b.ball(GATE, reader, (x, 0, height + 0.02), (0.08, 0.07, 0.03))
            if y < places[-1] and (leaf == "tripod" or b.chance(shut)):
                _leaves(b, leaf, flap, half, pitch - half)
            b.look_at("gate", 0, pitch / 2, b.pick(0, math.pi) + b.spread(0.6), b.uniform(1.5, 6))
    closure = b.pick(barriers.glass_screen, barriers.railing)
    for low, high in ((-half_width, places[0] - half), (places[-1] + half, half_width)):
        if high - low > 0.2:
            with b.at(y=(low + high) / 2, yaw=math.pi / 2):
                closure(b, (high - low) / 2)
    if b.chance(0.5):
        for x in (-end - 0.9, end + 0.3):
            fittings.tactile_dots(b, (x, x + 0.6), (places[1], places[2]))


def _leaves(b: Builder, kind: str, flap: Material, start: float, end: float) -> None:
    if kind == "tripod":
        for tip in ((0, end - 0.05, 0.85), (0.3, start + 0.2, 0.5), (-0.3, start + 0.2, 0.5)):
            b.tube(GATE, b.palette.steel, (0, start, 0.8), tip, 0.02)
        return
    material, z = (flap, (0.5, 0.82)) if kind == "flap" else (b.palette.pane, (0.25, 1.4))
    middle = (start + end) / 2
    for y in ((start, middle - 0.03), (middle + 0.03, end)):
        b.box(GATE, material, (-0.015, 0.015), y, z)


def lift(b: Builder) -> None:
    """A lift's doors, on a wall that lies along x and faces -y."""
    palette, half = b.palette, b.uniform(0.45, 0.65)
    b.block(Label.WALL, palette.metal(), 2 * half + 0.7, 0.06, (0, 2.45))
    b.block(Label.DOOR, b.pick(palette.steel, palette.metal()), 2 * half, 0.08, (0, 2.1))
    b.block(Label.DOOR, palette.black, 0.015, 0.09, (0, 2.1))
    for x in (-half, half):
        b.box(Label.DOOR, palette.steel, (x - 0.04, x + 0.04), (-0.12, 0), (0, 2.1))
    b.block(Label.WALL, palette.black, 0.4, 0.08, (2.2, 2.35))
    b.block(Label.WALL, palette.lamp, 0.08, 0.09, (2.23, 2.32))
    b.box(Label.WALL, palette.black, (half + 0.14, half + 0.25), (-0.05, 0), (0.95, 1.25))
    b.floor(Label.FLOOR, palette.steel, (-half, half), (-0.16, 0), 0.004)
    if b.chance(0.6):
        fittings.tactile_dots(b, (half - 0.1, half + 0.5), (-0.9, -0.3))


def hanging_sign(b: Builder, ceiling: float) -> None:
    length, bottom = b.uniform(1, 2.6), max(ceiling - b.uniform(0.5, 1), 2.15)
    with b.at(yaw=math.pi / 2):
        overhangs.board(b, Label.OBSTACLE, length, bottom, bottom + 0.3)
        for x in (-0.4 * length, 0.4 * length):
            b.tube(Label.OBSTACLE, b.palette.steel, (x, 0, bottom + 0.3), (x, 0, ceiling), 0.012)
