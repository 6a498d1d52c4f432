"""A crossroads. The main road runs along x, and the cameras keep to its +x arm and the junction."""

import math
from dataclasses import dataclass, replace

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import footway, frontage, furniture, markings
from walkguide_ros.sim.builder import Builder
from walkguide_ros.sim.footway import FLARE, LENGTH, Footway
from walkguide_ros.sim.palette import ASPHALTS, GREENS, GREYS, PLASTERS, STONES, WOODS, YELLOWS
from walkguide_ros.sim.world import WHITE, Material


@dataclass(frozen=True)
class Street:
    """`left` and `right` are the footways on the +y and -y sides of the main road."""

    half_width: float
    side_half_width: float
    left: Footway
    right: Footway
    road: Material


def plan(b: Builder) -> Street:
    palette = b.palette
    if b.chance(0.9):
        road = palette.ground("asphalt", b.pick(*ASPHALTS), WHITE, b.uniform(3.5, 6))
    else:
        road = palette.ground("panels", b.pick(*GREYS[1:]), WHITE, 14)
    stone = b.pick(*GREYS, (0.8, 0.79, 0.76))
    paint = b.pick(*[stone] * 8, YELLOWS[0], (0.7, 0.2, 0.16), (0.15, 0.15, 0.15))
    kerb = palette.texture("kerb", b.pick(stone, paint), paint, b.uniform(1.5, 3))
    gutter = Material(palette.texture("kerb", stone, stone, 2), casts_shadow=False)
    earth = b.pick(*GREENS, *GREENS, *WOODS[2:], (0.52, 0.45, 0.35))
    radius = b.uniform(0.8, 3.5)
    start = radius + FLARE + 0.05
    pavings = palette.paving(), palette.paving()
    left = Footway(
        width=b.uniform(1.2, 6),
        verge=b.pick(0, 0, b.uniform(0.6, 2.2)),
        kerb_height=b.pick(b.uniform(0.01, 0.08), b.uniform(0.08, 0.18), b.uniform(0.1, 0.18)),
        kerb_width=b.uniform(0.12, 0.3),
        corner_radius=radius,
        crossing=(start, start + b.uniform(2.4, 4)),
        ramped=b.chance(0.6),
        paving=pavings[0],
        border=pavings[1],
        kerb=Material(kerb),
        gutter=b.pick(None, gutter),
        terrain=palette.ground("mottled", earth, b.pick(earth, WOODS[0], (0.58, 0.54, 0.34)), 3),
    )
    right = replace(
        left,
        width=b.uniform(1.2, 4),
        verge=b.pick(0, 0, b.uniform(0.6, 2.2)),
        paving=pavings[1],
        border=b.pick(*pavings),
    )
    return Street(b.uniform(2.8, 6.5), b.uniform(2.5, 5), left, right, road)


def paints(b: Builder, street: Street) -> tuple[Material, Material]:
    """White and yellow, for the road."""
    tone = street.road.texture.colour
    white, yellow = (
        Material(b.palette.texture("worn", colour, tone, 2.5), casts_shadow=False)
        for colour in ((0.92, 0.92, 0.9), YELLOWS[0])
    )
    return white, yellow


def fronts(b: Builder) -> list[Material]:
    palette, glass = b.palette, b.palette.glass.tint
    return [
        Material(palette.texture("facade", b.pick(*STONES, *PLASTERS), glass, b.uniform(2.8, 3.4)))
        for _ in range(4)
    ]


def build(b: Builder, street: Street, walk_clear: bool = False) -> None:
    """With `walk_clear`, nothing stands in the middle of the footways."""
    white, yellow = paints(b, street)
    facades = fronts(b)
    stripes, dotted = b.pick(*[white] * 9, yellow), b.chance(0.6)
    for quarter in range(4):
        main = quarter % 2 == 0
        half, corner = (street.half_width, street.side_half_width)[:: 1 if main else -1]
        with b.at(yaw=quarter * math.pi / 2):
            _road(b, street, corner, half, main)
            with b.at(corner):
                start, end = street.left.crossing
                if b.chance(0.75):
                    markings.zebra(b, street.road, stripes, (start, end), half)
                markings.lanes(b, white, yellow, (end + 1, 80), half)
                markings.wear(b, Label.ROAD, street.road, white, (end + 2, 30), (-half, half))
                frontage.building(b, b.pick(*facades), (LENGTH, LENGTH + 9), (-35, 35), False)
            for mirror in (False, True):
                on_left = quarter == 1 or (quarter, mirror) in ((0, False), (2, True))
                way = street.left if on_left else street.right
                with b.at(corner, -half if mirror else half, mirror=mirror):
                    _side(b, way, facades, quarter, dotted)
                    if quarter == 0:
                        _detail(b, way, white, walk_clear)


def _road(b: Builder, street: Street, corner: float, half: float, main: bool) -> None:
    # The road reaches under the kerbs, to fill their rounded corners, but not under sunken stairs.
    reach = street.left.corner_radius / 3
    start = 0 if main else corner + reach
    b.floor(Label.ROAD, street.road, (start, corner + LENGTH), (-half - reach, half + reach))


def _side(b: Builder, way: Footway, facades: list[Material], quarter: int, dotted: bool) -> None:
    near, main, back = quarter == 0, quarter % 2 == 0, way.walk[1]
    footway.build(b, way)
    furniture.corner(b, way, dotted and quarter != 2)
    furniture.kerbside(b, way, b.uniform(3, 7) if near else 16, 1300 if near else 250)
    furniture.parked_cars(b, way, b.pick(0, 0.3, 0.7) if near else 0.1)
    with b.at(y=back, z=way.kerb_height):
        frontage.build(b, way, facades, back if main else back + frontage.DEPTH, near)
        if main:
            b.floor(Label.TERRAIN, way.terrain, (back, LENGTH), (frontage.DEPTH, LENGTH), -0.005)


def _detail(b: Builder, way: Footway, paint: Material, walk_clear: bool) -> None:
    with b.at(z=way.kerb_height):
        x = (way.past_crossing + 2, furniture.FURNISHED_TO)
        markings.wear(b, Label.SIDEWALK, way.paving, paint, x, way.walk)
    if not walk_clear:
        furniture.walk(b, way)
