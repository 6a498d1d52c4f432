"""Escalators that start at the frame's origin and run along x, up or down."""

import math
from itertools import pairwise

import numpy as np

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import fittings
from walkguide_ros.sim.builder import Builder
from walkguide_ros.sim.stairs import LENGTH
from walkguide_ros.sim.world import Material

LABEL = Label.ESCALATOR
SIDE = 0.25
PLATE = 0.9
GOING = 0.4
# The steps start level and steepen, up to the usual 30 degrees.
RISES = (0, 0, 0.04, 0.11, 0.18, *[0.23] * 10, 0.11, 0)


def bank(b: Builder, width: float, down: bool) -> None:
    """As many escalators as fill `width`."""
    count = max(round(width / 1.5), 1)
    glazed, lined = b.chance(0.55), b.chance(0.75)
    cladding = b.pick(b.palette.steel, b.palette.steel, b.palette.white)
    belt = b.pick(b.palette.black, b.palette.black, b.palette.brights[0])
    heights = np.cumsum(RISES) * (-1 if down else 1)
    half = width / count / 2
    for y in (2 * np.arange(count) + 1) * half - width / 2:
        with b.at(y=y):
            _steps(b, half, heights, lined)
            for mirror in (False, True):
                with b.at(mirror=mirror):
                    _balustrade(b, half, heights, glazed, cladding, belt)
            for _ in range(4):
                b.look_at("escalator", 0.3, b.spread(0.3), b.spread(0.5), b.uniform(0.8, 4.5))
    if b.chance(0.5):
        fittings.tactile_dots(b, (-0.3 - b.pick(0.3, 0.6), -0.3), (-width / 2, width / 2))


def _steps(b: Builder, half: float, heights: np.ndarray, lined: bool) -> None:
    palette, y = b.palette, (SIDE - half, half - SIDE)
    tread = palette.painted(b.pick((0.2, 0.2, 0.21), (0.36, 0.37, 0.38)))
    b.floor(LABEL, palette.steel, (0, PLATE), (-half, half))
    for x in np.arange(0.05, PLATE - 0.1, 0.06):
        b.floor(LABEL, tread, (x, x + 0.012), y, 0.002)
    edging = palette.painted((0.9, 0.74, 0.1)) if lined else palette.steel
    b.floor(LABEL, edging, (PLATE - 0.08, PLATE), y, 0.003)
    for number, z in enumerate(heights):
        start, end = PLATE + number * GOING, PLATE + (number + 1) * GOING
        b.box(LABEL, tread, (start, end), y, (z - 0.3, z))
        for rib in np.arange(y[0] + 0.02, y[1] - 0.02, 0.04) if number < 7 else ():
            b.box(
                LABEL, palette.black, (start - 0.002, end), (rib, rib + 0.014), (z - 0.3, z + 0.001)
            )
        for strip in ((start, start + 0.03), (end - 0.03, end)):
            b.box(LABEL, edging, (strip[0] - 0.003, strip[1]), y, (z - 0.012, z + 0.003))
        for strip in ((y[0], y[0] + 0.04), (y[1] - 0.04, y[1])):
            b.floor(LABEL, edging, (start, end), strip, z + 0.003)
    b.floor(LABEL, palette.steel, (end, LENGTH), (-half, half), z)


def _balustrade(
    b: Builder, half: float, heights: np.ndarray, glazed: bool, cladding: Material, belt: Material
) -> None:
    middle, top, floor = half - SIDE / 2, heights[-1], min(heights[-1], 0) - 0.3
    line = [(0.6, 0.0), (PLATE + 3 * GOING, 0.0), (PLATE + 15.5 * GOING, top), (LENGTH, top)]
    panel, thickness = (b.palette.pane, 0.006) if glazed else (cladding, 0.06)
    sheet = (middle - thickness, middle + thickness)
    for (x0, z0), (x1, z1) in pairwise(line):
        deck = [(x0, floor), (x1, floor), (x1, z1 + 0.22), (x0, z0 + 0.22)]
        b.prism(LABEL, cladding, deck, (half - SIDE, half))
        b.prism(LABEL, panel, [(x0, z0), (x1, z1), (x1, z1 + 0.95), (x0, z0 + 0.95)], sheet)
    turn = np.linspace(-math.pi / 2, math.pi / 2, 8)
    newel = [(0.6 - 0.39 * math.cos(angle), 0.56 + 0.39 * math.sin(angle)) for angle in turn]
    b.prism(LABEL, panel, newel[::-1], sheet)
    b.box(LABEL, cladding, (0.4, 0.6), (half - SIDE, half), (0, 0.2))
    for (x0, z0), (x1, z1) in pairwise([*newel, *((x, z + 0.95) for x, z in line[1:])]):
        b.tube(LABEL, belt, (x0, middle, z0), (x1, middle, z1), 0.045)
