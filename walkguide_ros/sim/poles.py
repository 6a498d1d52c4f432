"""Posts, and the lamps, signs and signals that they carry."""

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim.builder import Builder
from walkguide_ros.sim.world import Material


def bollard(b: Builder) -> None:
    material = b.pick(b.palette.metal(), b.palette.anything())
    radius, height, sides = b.uniform(0.035, 0.15), b.uniform(0.5, 1.2), b.pick(4, 12, 12)
    top = radius * b.uniform(0.7, 1.0)
    b.lathe(
        Label.POLE, material, [(radius, -0.05), (top, height), (top / 2, height + top / 2)], sides
    )
    if b.chance(0.4):
        band = [(radius + 0.003, height - 0.2), (radius + 0.003, height - 0.1)]
        b.lathe(Label.POLE, b.palette.paint(), band, sides)
    if b.chance(0.2):
        b.ball(Label.POLE, material, (0, 0, height + top), (1.2 * top, 1.2 * top, 1.2 * top))


def utility_pole(b: Builder) -> None:
    material, radius = (
        b.pick(b.palette.wood, b.palette.bark, b.palette.concrete),
        b.uniform(0.09, 0.2),
    )
    b.lathe(Label.POLE, material, [(radius, -0.05), (0.7 * radius, 8)])
    b.block(Label.POLE, material, 0.1, 1.8, (7.2, 7.3))
    if b.chance(0.4):
        low = b.uniform(0.2, 1.3)
        sleeve = [(radius + 0.003, low), (radius + 0.003, low + b.uniform(0.2, 0.8))]
        b.lathe(Label.POLE, b.pick(b.palette.striped, b.palette.white), sleeve)


def lamp(b: Builder) -> None:
    metal, height = b.palette.metal(), b.uniform(3.5, 7.5)
    _post(b, metal, b.uniform(0.045, 0.11), height)
    b.tube(Label.POLE, metal, (0, 0, height), (0, -1, height + 0.3), 0.035)
    b.ball(Label.POLE, metal, (0, -1.2, height + 0.3), (0.14, 0.35, 0.09))


def sign(b: Builder) -> None:
    height, radius = b.uniform(2.0, 2.9), b.uniform(0.22, 0.4)
    _post(b, b.palette.metal(), b.uniform(0.022, 0.042), height + 0.2)
    sides, face = b.pick(3, 4, 4, 8, 16), b.pick(*b.palette.brights)
    b.tube(Label.TRAFFIC_SIGN, face, (0.05, 0, height), (0.06, 0, height), radius, sides=sides)
    inner = (0.06, 0, height), (0.065, 0, height)
    b.tube(Label.TRAFFIC_SIGN, b.palette.white, *inner, radius * b.uniform(0.3, 0.8), sides=sides)


def signal(b: Builder) -> None:
    label, height, lamps = Label.TRAFFIC_LIGHT, b.uniform(2.1, 3.0), b.count(2, 3)
    _post(b, b.palette.metal(), b.uniform(0.05, 0.1), height + 1)
    housing = b.pick(b.palette.black, b.palette.black, b.palette.painted((0.85, 0.66, 0.12)))
    b.box(label, housing, (0.08, 0.32), (-0.16, 0.16), (height, height + 0.3 * lamps))
    lit, colour = b.pick((0, (0.2, 1.0, 0.7)), (lamps - 1, (1.0, 0.25, 0.15)))
    glow = Material(b.palette.black.texture, colour, glows=True)
    for number in range(lamps):
        z, lens = height + 0.15 + 0.3 * number, glow if number == lit else b.palette.glass
        b.tube(label, lens, (0.32, 0, z), (0.34, 0, z), 0.1, sides=10)


def _post(b: Builder, material: Material, radius: float, height: float) -> None:
    foot, collar = radius * b.pick(1, 1.3, 1.8), b.uniform(0.15, 1.1)
    profile = [(foot, -0.05), (foot, collar), (radius, collar + 0.08), (0.8 * radius, height)]
    b.lathe(Label.POLE, material, profile, b.pick(4, 10, 10, 10))


POLES = (bollard, bollard, bollard, utility_pole, lamp, lamp, sign)
