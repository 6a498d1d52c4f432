"""A paved square along x. Stairs, steps, drops and ramps line its sides, and buildings ring it."""

import math

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import barriers, fittings, frontage, levels, markings, overhangs, plants
from walkguide_ros.sim.builder import Builder
from walkguide_ros.sim.palette import GREENS, PLASTERS, STONES
from walkguide_ros.sim.stairs import LENGTH
from walkguide_ros.sim.world import Material

HALF_LENGTH = 24.0
FAR = 120.0
CHANGES = (
    (levels.flight, True), (levels.flight, True), (levels.flight, False), (levels.step, True),
    (levels.step, False), (levels.drop, True), (levels.drop, True), (levels.ramp, True),
    (levels.ramp, False),
)  # fmt: skip


def build(b: Builder) -> None:
    palette, half, x = b.palette, b.uniform(4, 7), (-HALF_LENGTH, HALF_LENGTH)
    paving = palette.paving()
    b.floor(Label.SIDEWALK, paving, x, (-half, half))
    extra = b.pick((levels.escalator, True), (levels.escalator, False), (levels.drop, False))
    changes = [(*CHANGES, extra)[index] for index in b.rng.permutation(len(CHANGES) + 1)]
    for side, share in ((1, changes[:5]), (-1, changes[5:])):
        with b.at(y=side * half, yaw=side * math.pi / 2):
            levels.row(b, levels.Site(Label.SIDEWALK, paving, b.pick(*palette.walls)), x, share)
    _surroundings(b, half + LENGTH)
    markings.wear(b, Label.SIDEWALK, paving, palette.white, x, (-half, half))
    markings.decoys(b, Label.SIDEWALK, x, (-half, half), outdoors=True)
    if b.chance(0.5):
        fittings.tactile_bars(b, x, b.spread(2), b.pick(0.3, 0.4, 0.6))
    for number in range(6):
        with b.at(7 * number - 17.5, b.spread(half - 3), yaw=b.spread(0.3)):
            if number % 3 == 1:
                overhangs.across(b, b.uniform(1, 2), outdoors=True)
            else:
                barriers.across(b, b.uniform(1, 2.8))
    for _ in range(12):
        with b.at(b.spread(HALF_LENGTH), b.spread(half - 1)):
            fittings.clutter(b, paving)
    for _ in range(20):
        b.look("along", b.spread(HALF_LENGTH - 4), b.spread(half - 1), b.spread(math.pi))


def _surroundings(b: Builder, edge: float) -> None:
    grass = b.palette.ground("mottled", b.pick(*GREENS), b.pick(*GREENS), 3)
    colours = [b.pick(*STONES, *PLASTERS) for _ in range(3)]
    facades = [Material(b.palette.texture("facade", c, b.palette.glass.tint, 3)) for c in colours]
    for quarter in range(4):
        near, reach = (edge, HALF_LENGTH) if quarter % 2 == 0 else (HALF_LENGTH, FAR)
        with b.at(yaw=quarter * math.pi / 2):
            b.floor(Label.TERRAIN, grass, (-reach, reach), (near, FAR))
            for start in range(-24, 24, 12):
                y = near + b.uniform(1, 10)
                if b.chance(0.55):
                    frontage.building(b, b.pick(*facades), (start, start + 11), (y, y + 9), True)
                else:
                    with b.at(start + 6, y):
                        plants.tree(b, 400)
