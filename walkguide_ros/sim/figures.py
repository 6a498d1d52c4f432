"""Rough people and cars, standing at the frame's origin and facing along x."""

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim.builder import Builder


def person(b: Builder) -> None:
    label, palette = Label.PEDESTRIAN, b.palette
    height, stride = b.uniform(1.5, 1.9), b.spread(0.3)
    hip, shoulder = 0.52 * height, 0.82 * height
    top, legs = palette.paint(), b.pick(palette.black, palette.glass, palette.paint(), palette.skin)
    shoes = b.pick(palette.black, palette.white)
    for side in (-1, 1):
        step, y = side * stride, side * 0.1
        knee = (0.6 * step + 0.05, y, 0.28 * height)
        b.tube(label, legs, (0, 0.85 * y, hip + 0.05), knee, 0.1, 0.7, 8)
        b.tube(label, legs, knee, (step, y, 0.05), 0.07, 0.7, 8)
        b.ball(label, shoes, (step + 0.05, y, 0.045), (0.14, 0.055, 0.055))
        hand = (-0.7 * step, 2.6 * y, hip - 0.05)
        b.tube(label, top, (0, 1.9 * y, shoulder - 0.03), hand, 0.06, 0.65)
        b.ball(label, palette.skin, hand, (0.04, 0.03, 0.08))
    hem = hip - b.pick(0.05, 0.05, 0.35)
    b.lathe(
        label,
        top,
        [(0.18, hem), (0.16, hip + 0.2), (0.19, shoulder - 0.06), (0.06, shoulder + 0.05)],
    )
    b.ball(label, palette.skin, (0.01, 0, height - 0.13), (0.095, 0.08, 0.125))
    b.ball(label, palette.black, (-0.02, 0, height - 0.09), (0.1, 0.088, 0.1))


def car(b: Builder) -> None:
    label, palette, paint = Label.VEHICLE, b.palette, b.palette.paint()
    end, side = b.uniform(1.9, 2.4), b.uniform(0.82, 0.92)
    waist, roof = b.uniform(0.82, 1.05), b.uniform(1.38, 1.85)
    body = [(0.1 - end, 0.22), (end - 0.1, 0.22), (end, 0.45), (end - 0.12, waist - 0.15)]
    body += [(0.45 * end, waist), (0.08 - end, waist), (-end, 0.45)]
    b.prism(label, paint, body, (-side, side))
    back, front = -end * b.uniform(0.65, 0.95), 0.45 * end
    cabin = [(back, waist), (front, waist), (front - 0.7, roof), (back + 0.4, roof)]
    b.prism(label, palette.glass, cabin, (0.09 - side, side - 0.09))
    b.box(
        label,
        paint,
        (back + 0.37, front - 0.67),
        (0.07 - side, side - 0.07),
        (roof - 0.03, roof + 0.03),
    )
    b.box(label, palette.black, (-end - 0.02, end + 0.02), (-0.6, 0.6), (0.26, 0.42))
    b.box(label, palette.white, (-end - 0.03, end + 0.03), (-0.24, 0.24), (0.44, 0.55))
    for y in (-side, side):
        for foot, head in ((0, 3), (1, 2)):
            (x0, z0), (x1, z1) = cabin[foot], cabin[head]
            b.tube(label, paint, (x0, 0.9 * y, z0), (x1, 0.9 * y, z1), 0.05, sides=4)
        b.box(label, paint, (-0.45, -0.33), (0.8 * y, 0.92 * y), (waist, roof))
        b.box(label, palette.white, (end - 0.3, end - 0.02), (0.6 * y, 1.01 * y), (0.58, 0.69))
        b.box(label, palette.brights[1], (-end, 0.2 - end), (0.6 * y, 1.01 * y), (0.66, 0.8))
        for x in (-0.62 * end, 0.62 * end):
            b.tube(label, palette.black, (x, 0.75 * y, 0.32), (x, 1.02 * y, 0.32), 0.33, sides=12)
            b.tube(label, palette.steel, (x, y, 0.32), (x, 1.03 * y, 0.32), 0.2, sides=8)
