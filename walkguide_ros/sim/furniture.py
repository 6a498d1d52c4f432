"""What stands on and beside a footway, in the footway's frame, and where to look from."""

import math

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import (
    barriers,
    figures,
    fittings,
    markings,
    obstacles,
    overhangs,
    plants,
    poles,
)
from walkguide_ros.sim.builder import Builder
from walkguide_ros.sim.footway import Footway

FURNISHED_TO = 44.0


def warning_paving(b: Builder, way: Footway) -> None:
    start, end = way.crossing
    y = (way.kerb_width + 0.05, way.kerb_width + b.pick(0.45, 0.65, 0.85))
    z = float(way.height(start, y[0])), float(way.height(start, y[1]))
    inset = max((end - start - b.uniform(1.4, 3)) / 2, 0)
    fittings.tactile_dots(b, (start + inset, end - inset), y, z)


def corner(b: Builder, way: Footway, dotted: bool) -> None:
    start, end = way.crossing
    if dotted:
        warning_paving(b, way)
    if b.chance(0.5):
        with b.at(end + 0.8, way.kerb_width + 0.3, way.kerb_height, b.pick(0, -math.pi / 2)):
            poles.signal(b)
    for _ in range(2):
        x, yaw = b.uniform(start, end), -math.pi / 2
        b.look("crossing", x, b.uniform(0.3, way.walk[1] + 0.5), yaw + b.spread(0.4))
    b.look("crossing", x, -b.uniform(0.5, 4), b.pick(yaw, -yaw) + b.spread(0.3))
    b.look("kerb", b.uniform(1, 6), b.uniform(0.6, way.walk[1]), math.pi + b.spread(0.4))


def kerbside(b: Builder, way: Footway, spacing: float, leaves: int) -> None:
    """A row of trees, posts and obstacles that leaves the middle of the footway clear."""
    x, y = way.past_crossing + b.uniform(1, 3), way.kerb_width + max(way.verge / 2, 0.3)
    wooded = b.pick(0, 0.3, 0.7) if way.walk[1] > 2 else 0
    if way.verge > 1 and b.chance(0.4):
        with b.at(z=way.kerb_height):
            plants.hedge(b, (x + 3, x + b.uniform(8, 18)), (y - 0.3, y + 0.3))
    while x < FURNISHED_TO:
        with b.at(x, y, way.kerb_height):
            if b.chance(wooded):
                if not way.verge:
                    b.floor(Label.TERRAIN, way.terrain, (-0.6, 0.6), (-0.3, 0.5), 0.016)
                with b.at(y=0.1):
                    plants.tree(b, leaves)
            elif b.chance(0.75):
                b.pick(*poles.POLES)(b)
            elif way.verge:
                plants.bush(b)
            else:
                b.pick(obstacles.round_bin, obstacles.hydrant)(b, b.palette.paint())
            b.look_at(
                "close", 0, 0, b.pick(-0.3, math.pi + 0.3) + b.spread(0.3), b.uniform(0.5, 2.5)
            )
        x += spacing * b.uniform(0.5, 1.5)


def parked_cars(b: Builder, way: Footway, share: float) -> None:
    x = way.past_crossing + b.uniform(4, 8)
    while x < FURNISHED_TO:
        if b.chance(share):
            with b.at(x, -b.uniform(1.05, 1.3), yaw=b.pick(0, math.pi)):
                figures.car(b)
        x += b.uniform(5.4, 7)


def walk(b: Builder, way: Footway) -> None:
    """Things in the way, and views along and across the footway."""
    front, back = way.walk
    with b.at(z=way.kerb_height):
        if b.chance(0.45):
            y = front + way.width * b.uniform(0.35, 0.7)
            fittings.tactile_bars(b, (way.past_crossing, 70), y, b.pick(0.3, 0.3, 0.4, 0.6))
        x = b.uniform(3, 10)
        while x < FURNISHED_TO:
            y = b.uniform(front + 0.2, back - 0.2)
            with b.at(x, y, float(way.height(x, y)) - way.kerb_height):
                fittings.clutter(b, way.paving)
            x += b.uniform(1.5, 11)
        span = (way.past_crossing + 2, FURNISHED_TO)
        markings.decoys(b, Label.SIDEWALK, span, way.walk, outdoors=True)
        if b.chance(0.7):
            with b.at(b.uniform(*span), (front + back) / 2):
                barriers.across(b, way.width / 2 * b.uniform(0.6, 1))
        if b.chance(0.6):
            with b.at(b.uniform(*span), back - min(way.width / 2, 1.6)):
                overhangs.across(b, min(way.width / 2, 1.6), outdoors=True)
    for _ in range(10):
        y, along = b.uniform(front + 0.3, back - 0.3), b.pick(0, math.pi)
        b.look("along", b.uniform(4, 30), y, along + b.spread(b.pick(0.15, 0.5)))
    for _ in range(3):
        x, y = b.uniform(8, 32), b.uniform(front + 0.3, back - 0.4)
        b.look("kerb", x, y, -math.pi / 2 + b.spread(1.0))
        b.look("wall", x, y, math.pi / 2 + b.spread(1.0))
        b.look("road", x, -b.uniform(0.6, 3.5), b.pick(0, math.pi, b.uniform(0.5, 2.6)))
