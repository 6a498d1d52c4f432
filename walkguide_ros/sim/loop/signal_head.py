"""A pedestrian signal on its post, at the frame's origin and facing along x."""

from functools import partial

import numpy as np

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim.builder import Builder
from walkguide_ros.sim.loop.stage import Stage
from walkguide_ros.sim.world import Colour, Material, Surface
from walkguide_ros.training.signals import glyphs

LABEL = Label.TRAFFIC_LIGHT
SECTION, FACE = 0.34, 0.26
"""The side of one lamp's housing, and how far its face stands from the post."""
DESIGNS = (
    (glyphs.standing, (1.0, 0.2, 0.15), (0.2, 1.0, 0.65)),
    (glyphs.hand, (1.0, 0.45, 0.15), (0.95, 0.98, 1.0)),
)
"""The shape for don't walk, its colour, and the colour of the walking figure."""


def build(b: Stage) -> tuple[tuple[Surface, ...], tuple[Surface, ...]]:
    """Builds the unlit head. Returns its lit figures, for don't walk and for walk."""
    palette, bottom, half = b.palette, b.uniform(2.15, 2.4), SECTION / 2
    top = bottom + 2 * SECTION
    b.tube(Label.POLE, palette.metal(), (0, 0, 0), (0, 0, top), 0.055, sides=10)
    housing = b.pick(palette.black, palette.black, palette.painted((0.85, 0.66, 0.12)))
    b.box(LABEL, housing, (0.05, FACE - 0.01), (-half - 0.02, half + 0.02), (bottom, top + 0.02))
    lens = Material(palette.black.texture, (0.07, 0.07, 0.08))
    for z in (bottom, bottom + SECTION):
        b.box(LABEL, lens, (0.1, FACE - 0.005), (-half, half), (z + 0.02, z + SECTION))
        b.box(LABEL, housing, (0.1, FACE + 0.1), (-half, half), (z + SECTION, z + SECTION + 0.01))
    shape, stop_colour, walk_colour = b.pick(*DESIGNS)
    height = b.uniform(0.24, 0.28)
    stop = partial(_figure, shape(b.rng), stop_colour, height, top - half)
    walk = partial(_figure, glyphs.walking(b.rng), walk_colour, height, bottom + half + 0.01)
    return b.apart(stop), b.apart(walk)


def _figure(mask: np.ndarray, colour: Colour, height: float, z: float, b: Builder) -> None:
    """One quad for each run of lit pixels."""
    rows, columns = np.nonzero(np.diff(np.pad(mask > 0, ((0, 0), (1, 1))), axis=1))
    row, left, right = rows[::2], columns[::2], columns[1::2]
    across = np.column_stack([left, right, right, left]) - glyphs.SIDE / 2
    up = glyphs.SIDE / 2 - np.column_stack([row + 1, row + 1, row, row])
    scale = height / glyphs.UNIT
    corners = np.dstack([np.full(up.shape, FACE), across * scale, z + up * scale])
    b.quads(
        LABEL, Material(b.palette.lamp.texture, colour, glows=True, casts_shadow=False), corners
    )
