"""The shapes that signal lamps and signs show, each drawn a little differently every time.

A glyph is a square mask. The shape is centred in it, and its own height is 1 in `Pen` units.
"""

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

SIDE, UNIT = 96, 64
"""Pixels: the mask's side, and the shape's height."""
SEGMENTS = ("abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg")


class Pen:
    """Draws with x right and y down from the mask's centre."""

    def __init__(self) -> None:
        self.mask = np.zeros((SIDE, SIDE), np.uint8)

    def line(self, points: ArrayLike, width: float) -> None:
        cv2.polylines(self.mask, [self._at(points)], False, (255,), max(1, round(width * UNIT)))

    def fill(self, points: ArrayLike) -> None:
        cv2.fillPoly(self.mask, [self._at(points)], (255,))

    def circle(self, centre: ArrayLike, radius: float, width: float = 0) -> None:
        thickness = max(1, round(width * UNIT)) if width else -1
        cv2.circle(self.mask, self._at(centre).tolist(), round(radius * UNIT), (255,), thickness)

    @staticmethod
    def _at(points: ArrayLike) -> np.ndarray:
        return np.round(np.asarray(points) * UNIT + SIDE / 2).astype(np.int32)


def _limb(start: np.ndarray, length: float, upper: float, lower: float) -> np.ndarray:
    """Two equal bones, at angles in degrees from straight down, positive forward."""
    angles = np.radians([upper, lower])
    bones = np.column_stack([np.sin(angles), np.cos(angles)]) * length / 2
    return np.vstack([start, start + bones.cumsum(0)])


def _head(pen: Pen, x: float, rng: Generator) -> None:
    radius = rng.uniform(0.065, 0.115)
    pen.circle((x, radius - 0.5), radius)
    if rng.random() < 0.15:
        pen.line([(x - 0.14, -0.42), (x + 0.14, -0.42)], 0.04)  # a hat's brim


def walking(rng: Generator) -> np.ndarray:
    pen, between = Pen(), rng.uniform
    lean, limb = between(-0.01, 0.1), between(0.06, 0.135)
    hip, shoulder = np.array([-lean / 2, between(0, 0.09)]), np.array([lean / 2, -0.22])
    _head(pen, lean, rng)
    pen.line([shoulder, hip], limb + between(0.03, 0.1))
    leg = (0.47 - hip[1]) * 1.1
    front, back = between(18, 46), -between(10, 38)
    pen.line(_limb(hip, leg, front, front - between(0, 28)), limb * 1.1)
    pen.line(_limb(hip, leg, back, min(back - between(0, 25), -20)), limb * 1.1)
    front, back = between(15, 55), -between(22, 65)
    pen.line(_limb(shoulder, between(0.28, 0.4), front, front + between(0, 55)), limb * 0.8)
    pen.line(_limb(shoulder, between(0.28, 0.4), back, back + between(0, 50)), limb * 0.8)
    if rng.random() < 0.08:
        pen.fill([shoulder, hip + np.array([0.18, 0.15]), hip + np.array([-0.18, 0.15])])  # a skirt
    return pen.mask


def standing(rng: Generator) -> np.ndarray:
    pen, between = Pen(), rng.uniform
    chest, hips, limb = between(0.08, 0.14), between(0.06, 0.12), between(0.06, 0.11)
    _head(pen, 0, rng)
    pen.fill([(-chest, -0.27), (chest, -0.27), (hips, 0.1), (-hips, 0.1)])
    foot, arms = between(0.04, 0.12), rng.choice(3, p=[0.7, 0.18, 0.12])
    upper, lower = [(between(4, 20), between(-5, 10)), (40, -40), (90, 90)][arms]
    for side in (-1, 1):
        pen.line([(side * hips / 2, 0.05), (side * foot, 0.46)], limb)
        shoulder = np.array([side * chest, -0.23])
        pen.line(_limb(shoulder, 0.34, side * upper, side * lower), limb * 0.75)
    return pen.mask


def hand(rng: Generator) -> np.ndarray:
    pen, between = Pen(), rng.uniform
    half, knuckles, finger = between(0.22, 0.3), between(-0.12, 0.03), between(0.08, 0.13)
    wrist = half * between(0.6, 0.9)
    palm = [(-half, knuckles), (half, knuckles), (half, 0.3), (wrist, 0.5), (-wrist, 0.5)]
    pen.fill([*palm, (-half, 0.3)])
    across = np.linspace(finger / 2 - half, half - finger / 2, 4)
    for x, tip in zip(across, (-0.3, -0.41, -0.45, -0.4), strict=True):
        pen.line([(x, knuckles), (x * between(1, 1.15), tip)], finger)
    pen.line([(half - 0.05, 0.3), (half + between(0.08, 0.17), between(-0.08, 0.08))], finger * 1.1)
    return pen.mask


def digits(rng: Generator) -> np.ndarray:
    pen, half, stroke = Pen(), rng.uniform(0.14, 0.21), rng.uniform(0.06, 0.13)
    number = str(rng.integers(10) if rng.random() < 0.45 else rng.integers(10, 60))
    places = (-half - 0.1, half + 0.1) if len(number) == 2 or rng.random() < 0.6 else (0.0,)
    corners = np.array([[-1, -1], [1, -1], [1, 0], [1, 1], [-1, 1], [-1, 0]]) * (half, 0.45)
    ends = dict(zip("abcdefg", [*((i, (i + 1) % 6) for i in range(6)), (2, 5)], strict=True))
    for digit, x in zip(reversed(number), reversed(places), strict=False):
        for segment in SEGMENTS[int(digit)]:
            pen.line(corners[list(ends[segment])] + (x, 0), stroke)
    return pen.mask


def bars(rng: Generator) -> np.ndarray:
    """A countdown shown as a shrinking stack."""
    pen, half = Pen(), rng.uniform(0.1, 0.3)
    for y in np.linspace(0.45, -0.45, 6)[: rng.integers(2, 7)]:
        pen.fill([(-half, y - 0.06), (half, y - 0.06), (0, y + 0.08)])
    return pen.mask


def disc(rng: Generator) -> np.ndarray:
    pen = Pen()
    pen.circle((0, 0), rng.uniform(0.42, 0.58))
    if rng.random() < 0.3:  # the visor hides its top
        pen.mask[: rng.integers(SIDE // 5, SIDE // 2)] = 0
    return pen.mask


def arrow(rng: Generator) -> np.ndarray:
    pen, stroke, wing = Pen(), rng.uniform(0.08, 0.24), rng.uniform(0.28, 0.44)
    angle = rng.choice([0, 0, 0, 1, 2, 2, 4]) * np.pi / 4
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    tip = np.array([(-wing, rng.uniform(-0.1, 0.05)), (0, -0.46), (wing, 0)])
    tip[2, 1] = tip[0, 1]
    if rng.random() < 0.3:
        pen.fill(tip @ turn)
    else:
        pen.line(tip @ turn, stroke)
    pen.line(np.array([(0, rng.uniform(-0.4, -0.05)), (0, 0.45)]) @ turn, stroke)
    return pen.mask


def bicycle(rng: Generator) -> np.ndarray:
    pen, stroke, axle = Pen(), rng.uniform(0.04, 0.09), rng.uniform(0.28, 0.38)
    for side in (-1, 1):
        pen.circle((side * axle, 0.14), axle * 0.62, stroke)
    pen.line([(-0.18, -0.25), (0, 0.14), (-axle, 0.14), (-0.13, -0.14), (0.22, -0.14)], stroke)
    pen.line([(0, 0.14), (0.22, -0.14), (axle, 0.14), (0.18, -0.3), (0.08, -0.3)], stroke)
    return pen.mask


def strokes(rng: Generator) -> np.ndarray:
    """A tram's bar, a lane's cross or a pharmacy's plus."""
    pen, stroke, angle = Pen(), rng.uniform(0.12, 0.32), rng.integers(4) * np.pi / 4
    for quarter in range(rng.integers(1, 3)):
        end = 0.42 * np.array([f(angle + quarter * np.pi / 2) for f in (np.sin, np.cos)])
        pen.line([end, -end], stroke)
    return pen.mask


def letter(rng: Generator) -> np.ndarray:
    mask = np.zeros((SIDE, SIDE), np.uint8)
    text = str(rng.choice(list("AABEHKKMNPRRSTXXY4&")))
    stroke = int(rng.integers(5, 13))
    cv2.putText(mask, text, (16, 78), cv2.FONT_HERSHEY_SIMPLEX, 2.8, (255,), stroke)
    x, y, width, height = cv2.boundingRect(mask)
    shift = np.array([[1, 0, (SIDE - width) / 2 - x], [0, 1, (SIDE - height) / 2 - y]])
    return cv2.warpAffine(mask, shift, (SIDE, SIDE))


def as_lamp(mask: np.ndarray, rng: Generator, outline: float = 0.0) -> np.ndarray:
    """Only its rim, with chance `outline`. Otherwise solid, or as rows of LEDs."""
    if rng.random() < outline:
        rim = 2 * rng.integers(3, 7) + 1
        mask = cv2.dilate(mask, np.ones((3, 3), np.uint8))
        return mask - cv2.erode(mask, np.ones((rim, rim), np.uint8))
    if rng.random() < 0.4:
        pitch = rng.integers(4, 7)
        lit = np.arange(SIDE) % pitch < pitch - 1
        mask = mask * np.outer(lit, lit)
    return mask
