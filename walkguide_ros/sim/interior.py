"""A corridor, a hall or a platform along x, with stairs up at one end and down at the other."""

import math
from dataclasses import dataclass, replace

import numpy as np

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import (
    barriers,
    figures,
    fittings,
    levels,
    markings,
    obstacles,
    overhangs,
    poles,
    stairs,
    station,
)
from walkguide_ros.sim.builder import Builder, Span
from walkguide_ros.sim.world import Material

TRACK_WIDTH = 3.6
SHAFT_HEIGHT = 7.0


@dataclass(frozen=True)
class Room:
    """The floor between the flights runs from x = 0 to `length`. Tracks lie on the -y side."""

    kind: str
    length: float
    half_width: float
    height: float
    floor: Material
    wall: Material

    @property
    def ends(self) -> tuple[float, float]:
        return -stairs.LENGTH, self.length + stairs.LENGTH


def build(b: Builder) -> None:
    kind = b.pick("corridor", "corridor", "hall", "hall", "hall", "platform", "platform")
    half = {"corridor": b.uniform(0.9, 2), "hall": b.uniform(3.5, 7), "platform": b.uniform(2.6, 4)}
    material = lining(b)
    room = Room(
        kind, b.uniform(18, 32), half[kind], b.uniform(2.5, 4), b.palette.flooring(), material
    )
    _floor(b, room)
    ceiling(b, room)
    with b.at(y=room.half_width):
        wall(b, room.wall, room.length, room.ends, doors=True)
    with b.at(y=-room.half_width, mirror=True):
        if kind == "platform":
            track(b, room)
        else:
            wall(b, room.wall, room.length, room.ends, doors=True)
    if kind != "corridor":
        pillars(b, room)
    _partitions(b, room)
    _contents(b, room)


def lining(b: Builder) -> Material:
    # Lamps hang below the ceiling, so the shell must let the light through.
    return replace(b.pick(*b.palette.walls[:2], b.palette.white), casts_shadow=False)


def _floor(b: Builder, room: Room) -> None:
    half = room.half_width
    b.floor(Label.FLOOR, room.floor, (0, room.length), (-half, half))
    for x, yaw, down in ((room.length, 0, True), (0, math.pi, False)):
        with b.at(x, yaw=yaw):
            _way_out(b, room, down)
            b.box(Label.WALL, room.wall, (stairs.LENGTH, 9), (-12, 12), (-4, SHAFT_HEIGHT))
    if b.chance(0.35):
        # Inlaid bands look like steps and kerbs, and are not.
        inlay = replace(b.pick(b.palette.concrete, b.palette.walls[2]), casts_shadow=False)
        for start in np.arange(2, room.length - 2, b.uniform(2, 6)):
            b.floor(Label.FLOOR, inlay, (start, start + 0.35), (-half, half), 0.002)
    if b.chance(0.3 if room.kind == "corridor" else 0.7):
        y, width = b.spread(0.35 * half), b.pick(0.3, 0.3, 0.4)
        fittings.tactile_bars(b, (0.9, room.length - 0.9), y, width)
        branch = b.uniform(3, room.length - 3)
        with b.at(branch, y, 0.006, math.pi / 2):
            fittings.tactile_dots(b, (-0.3, 0.3), (-0.3, 0.3))
            fittings.tactile_bars(b, (0.3, half - y), 0, width)


def _way_out(b: Builder, room: Room, down: bool) -> None:
    half, site = room.half_width, levels.Site(Label.FLOOR, room.floor, room.wall)
    flight, escalator = levels.flight, levels.escalator
    if room.kind == "corridor":
        b.pick(flight, flight, flight, escalator, levels.step)(b, site, 2 * half - 0.02, down)
        return
    changes: list[levels.Change] = [*b.pick((flight, escalator), (escalator, flight))]
    if half > 4.5:
        changes.insert(b.pick(0, 2), b.pick(levels.step, levels.ramp, levels.drop))
    levels.row(b, site, (-half, half), [(change, down) for change in changes])


def ceiling(b: Builder, room: Room) -> None:
    plaster = replace(b.pick(b.palette.white, b.palette.walls[2]), casts_shadow=False)
    z, across = room.height, (-12, 12)
    b.box(Label.WALL, plaster, (0, room.ends[1]), across, (z, SHAFT_HEIGHT))
    b.box(Label.WALL, plaster, (room.ends[0], 0), across, (SHAFT_HEIGHT, SHAFT_HEIGHT + 1))
    length, width = b.pick((1.2, 0.15), (0.6, 0.6), (0.2, 1.2), (2.4, 0.1))
    for x in np.arange(1.5, room.ends[1], b.uniform(2.6, 4)):
        for y in (0,) if room.kind == "corridor" else (-2, 2):
            with b.at(x, y):
                b.block(Label.WALL, b.palette.lamp, length, width, (z - 0.04, z))


def wall(b: Builder, material: Material, length: float, ends: Span, doors: bool) -> None:
    """It lies along x between `ends` and faces -y, with fittings from 0 to `length`."""
    b.box(Label.WALL, material, ends, (0, 0.2), (-4, SHAFT_HEIGHT))
    skirting = (0, b.pick(0.08, 0.12, 0.2, 1.0))
    b.box(Label.WALL, b.palette.anything(), (0, length), (-0.015, 0), skirting)
    for x in np.arange(1.5, length - 1, b.uniform(2.2, 4)):
        with b.at(x):
            if doors and b.chance(0.45):
                b.pick(fittings.door, fittings.door, station.lift)(b)
            elif b.chance(0.5):
                poster = (b.uniform(0.6, 1.3), b.uniform(1.7, 2.2))
                b.block(Label.WALL, b.palette.anything(), b.uniform(0.5, 1.8), 0.05, poster)
            if doors:
                b.look_at("wall", 0, 0, math.pi / 2 + b.spread(0.9), b.uniform(0.7, 3))


def track(b: Builder, room: Room) -> None:
    """The platform's edge lies along x, with the track bed on the +y side."""
    palette, label, bed = b.palette, Label.RAILWAY, -b.uniform(0.7, 1.2)
    ballast = palette.ground("mottled", b.near((0.3, 0.28, 0.26), 0.4), (0.25, 0.22, 0.2), 4)
    b.floor(label, ballast, room.ends, (-0.5, TRACK_WIDTH), bed)
    # Seen from a low camera the drop is mostly the far wall's foot, so that counts as track too.
    b.box(label, ballast, room.ends, (TRACK_WIDTH - 0.03, TRACK_WIDTH), (bed, -0.05))
    sleeper = b.pick(palette.bark, palette.concrete)
    for x in np.arange(*room.ends, 0.65):
        b.box(label, sleeper, (x, x + 0.24), (0.5, 2.9), (bed, bed + 0.04))
    for y in (0.95, 2.39):
        b.box(label, palette.steel, room.ends, (y, y + 0.07), (bed, bed + 0.19))
    with b.at(y=TRACK_WIDTH):
        wall(b, room.wall, room.length, room.ends, doors=False)
    coping = b.pick(palette.white, palette.concrete, palette.painted((0.88, 0.74, 0.16)))
    b.floor(Label.FLOOR, coping, room.ends, (-b.uniform(0.08, 0.4), 0), 0.004)
    if b.chance(0.8):
        edge = -b.pick(0.42, 0.6, 0.8)
        fittings.tactile_dots(b, (0, room.length), (edge - b.pick(0.3, 0.4, 0.55), edge))
    for _ in range(12):
        yaw = b.pick(b.uniform(0, math.pi), b.uniform(0, 0.5), math.pi - b.uniform(0, 0.5))
        b.look("edge", b.uniform(2, room.length - 2), -b.uniform(0.4, 2.2), yaw)


def pillars(b: Builder, room: Room) -> None:
    material, radius, sides = b.palette.anything(), b.uniform(0.15, 0.55), b.pick(4, 16)
    rows = (0.3,) if room.kind == "platform" else (-0.5, 0.5)
    for x in np.arange(4, room.length - 3, b.uniform(4, 7)):
        for row in rows:
            with b.at(x, row * room.half_width):
                b.lathe(Label.POLE, material, [(radius, 0), (radius, room.height)], sides)
                b.lathe(
                    Label.POLE, b.palette.steel, [(radius + 0.01, 0), (radius + 0.01, 0.12)], sides
                )
                b.look_at("close", 0, 0, b.spread(math.pi), radius + b.uniform(0.5, 2.5))


def _partitions(b: Builder, room: Room) -> None:
    half, middle = room.half_width, room.length / 2
    first, second = b.pick((-1, 1), (1, -1))
    with b.at(middle + first * b.uniform(1, middle - 6)):
        if room.kind == "hall":
            station.ticket_gates(b, half)
        elif b.chance(0.6):
            overhangs.across(b, min(half - 0.1, 1.5), outdoors=False)
    with b.at(middle + second * b.uniform(2, middle - 5)):
        if room.kind != "platform" and b.chance(0.5):
            with b.at(yaw=math.pi / 2):
                barriers.glass_wall(b, half, room.height)
            for _ in range(2):
                b.look_both_ways("barrier", half, (1.2, 4))
        elif b.chance(0.6):
            barriers.across(b, half * b.uniform(0.3, 0.6))
    for _ in range(b.count(0, 3) * (room.kind != "corridor")):
        with b.at(b.uniform(2, room.length - 2), b.spread(half - 1.5)):
            station.hanging_sign(b, room.height)


def _contents(b: Builder, room: Room) -> None:
    reach = room.half_width - 0.35
    markings.decoys(b, Label.FLOOR, (0, room.length - 2), (-reach, reach), outdoors=False)
    for _ in range(b.count(1, 3) + int(1.5 * room.half_width)):
        with b.at(b.uniform(3, room.length - 3), b.spread(reach), yaw=b.pick(0, math.pi)):
            if b.chance(0.75):
                obstacles.obstacle(b, room.floor)
            else:
                b.pick(figures.person, figures.person, poles.bollard)(b)
            b.look_at("close", 0, 0, b.spread(0.6), b.uniform(0.6, 3.2))
    for _ in range(20):
        yaw = b.pick(0, math.pi) + b.spread(0.4)
        b.look("along", b.uniform(1, room.length - 1), b.spread(reach), yaw)
