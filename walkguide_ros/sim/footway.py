"""One side of one arm of a junction. The kerb runs along x from the corner; y points inland."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim.builder import Builder, Span
from walkguide_ros.sim.world import Material

LENGTH = 110.0
FLARE = 0.8


@dataclass(frozen=True)
class Footway:
    """From the road inland lie a gutter, the kerb, a verge and `width` of paving."""

    width: float
    verge: float
    kerb_height: float
    kerb_width: float
    corner_radius: float
    crossing: Span
    ramped: bool
    paving: Material
    border: Material
    kerb: Material
    gutter: Material | None
    terrain: Material

    @property
    def walk(self) -> Span:
        return self.kerb_width + self.verge, self.kerb_width + self.verge + self.width

    @property
    def ramp_top(self) -> float:
        return self.kerb_width + 1.0

    @property
    def past_crossing(self) -> float:
        return max(self.crossing[1] + FLARE, self.walk[1])

    def height(self, x: np.ndarray | float, y: np.ndarray | float) -> np.ndarray | float:
        """The ground's height above the road."""
        start, end = self.crossing
        lowered = np.interp(x, (start - FLARE, start, end, end + FLARE), (0, 1, 1, 0))
        lowered = lowered * np.interp(y, (self.kerb_width, self.ramp_top), (1, 0))
        return self.kerb_height - self.ramped * lowered * max(self.kerb_height - 0.012, 0)


def build(b: Builder, way: Footway) -> None:
    """The ground, from the middle of the corner to the far end."""
    start, end = way.crossing
    arc = [-math.pi / 4 * part for part in (1, 0.75, 0.5, 0.25)]
    near = [*arc, way.corner_radius, start - FLARE, start, end, end + FLARE, way.past_crossing]
    far = [way.past_crossing, LENGTH]
    kerb, back = way.kerb_width, way.walk[1]
    for stations in (near, far):
        lip, top = _line(way, stations, 0), _line(way, stations, 0.02)
        foot, gutter = lip * (1, 1, 0), _line(way, stations, -0.35) * (1, 1, 0)
        lip[:, 2] *= 0.88
        _band(b, Label.CURB, way.kerb, foot, lip)
        _band(b, Label.CURB, way.kerb, lip, top)
        _band(b, Label.CURB, way.kerb, top, _line(way, stations, kerb))
        if way.gutter:
            lift = np.array([0, 0, 0.002])
            _band(b, Label.ROAD, way.gutter, gutter + lift, foot + lift)
    # The corner's paving fans out until the bands meet at the mitre.
    for low, high in pairwise(sorted({kerb, way.ramp_top, min(way.corner_radius, back), back})):
        _band(b, Label.SIDEWALK, way.paving, _line(way, near, low), _line(way, near, high))
    x, front, z = (way.past_crossing, LENGTH), way.walk[0], way.kerb_height
    b.floor(Label.TERRAIN, way.terrain, x, (kerb, front), z)
    border = front + b.pick(0, 0, 0.2, 0.3) * way.width
    b.floor(Label.SIDEWALK, way.border, x, (front, border), z)
    b.floor(Label.SIDEWALK, way.paving, x, (border, back), z)


def _line(way: Footway, stations: list[float], inland: float) -> np.ndarray:
    """Points at a distance from the kerb. A negative station is an angle round the corner."""
    radius, at = way.corner_radius, np.array(stations)
    x = np.where(at < 0, radius + (radius - inland) * np.sin(at), at)
    y = np.where(at < 0, radius - (radius - inland) * np.cos(at), inland)
    x, y = np.maximum(x, inland), np.maximum(y, inland)
    return np.stack([x, y, way.height(at, inland)], axis=1)


def _band(b: Builder, label: Label, material: Material, near: np.ndarray, far: np.ndarray) -> None:
    b.quads(label, material, np.stack([near[:-1], near[1:], far[1:], far[:-1]], axis=1))
