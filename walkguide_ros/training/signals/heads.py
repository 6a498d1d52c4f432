"""Draws signal heads of many countries' designs, and the things that are mistaken for them."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from walkguide_ros.perception.signals import Signal
from walkguide_ros.training.signals import glyphs

SIDE, LAMP = 192, 24
"""Pixels: a sprite's side, and the height of the shape at its centre."""
HUES: dict[str, list[tuple[float, float, float]]] = {
    "green": [(0.02, 1, 0.25), (0.15, 1, 0.55), (0.02, 1, 0.7), (0.05, 0.95, 0.95), (0.3, 1, 0.3)],
    "white": [(1, 1, 1), (0.8, 0.9, 1), (0.9, 1, 0.92), (1, 0.98, 0.88), (0.85, 0.88, 1)],
    "red": [(1, 0.06, 0.06), (1, 0.12, 0.2), (1, 0.2, 0.12), (1, 0.28, 0.22)],
    "orange": [(1, 0.22, 0.08), (1, 0.32, 0.06), (1, 0.45, 0.1), (1, 0.3, 0.2), (1, 0.6, 0.3)],
    "amber": [(1, 0.6, 0.05), (1, 0.75, 0.1)],
}
HOUSINGS = [(25, 25, 28)] * 4 + [(50, 52, 58), (210, 155, 25), (180, 130, 30), (25, 60, 45)]
HOUSINGS += [(120, 122, 125), (195, 195, 190), (65, 50, 40)]
BOARDS = [(20, 70, 180), (40, 110, 210), (10, 130, 80), (20, 170, 70), (190, 30, 35)]
PALE_BOARDS = [(235, 235, 235), (235, 195, 20), (190, 230, 40)]

Place = tuple[int, int]
"""A section of a head: columns right of, and rows below, the one at the sprite's centre."""


@dataclass
class Design:
    state: Signal
    lit: dict[Place, tuple[np.ndarray, str]]
    dark: list[Place]
    is_shared: bool = False
    """One wide face holds the hand on one side, and the figure or the count on the other."""


@dataclass
class Sprite:
    state: Signal
    paint: np.ndarray
    """RGBA, for what only reflects light."""
    light: np.ndarray
    squash: float
    """Its width as seen, as a share of its width from the front."""


def draw(rng: Generator) -> Sprite:
    kind = rng.choice(6, p=[0.19, 0.17, 0.14, 0.14, 0.26, 0.1])
    if kind == 5:
        return _sign(rng)
    design = (_green_figure, _white_figure, _red_figure, _hand, _not_for_walkers)[kind](rng)
    # A head turned this far serves another crossing. Views in between are left open.
    aside = rng.random() < 0.06
    yaw = rng.uniform(65, 78) if aside else min(abs(rng.normal(0, 20)), 42)
    paint, light = _house(design, np.radians(yaw), rng)
    return Sprite(Signal.NONE if aside else design.state, paint, light, np.cos(np.radians(yaw)))


def _green_figure(rng: Generator) -> Design:
    lit = {(0, 0): (glyphs.as_lamp(glyphs.walking(rng), rng, 0.15), "green")}
    dark = [[(0, -1)], [(0, -1)], [(0, -1), (0, -2)], [(0, -1), (0, 1)], [], [(-1, 0)]]
    if rng.random() < 0.3:
        count = glyphs.digits(rng) if rng.random() < 0.8 else glyphs.bars(rng)
        place = [(0, 1), (0, -1), (1, 0)][rng.choice(3, p=[0.45, 0.4, 0.15])]
        lit[place] = count, str(rng.choice(["green", "green", "green", "amber", "white"]))
    elif rng.random() < 0.08:
        lit[0, 1] = glyphs.bicycle(rng), "green"
    return Design(Signal.WALK, lit, dark[rng.integers(len(dark))])


def _american_sections(rng: Generator) -> list[Place]:
    return [[], [(0, 1)], [(0, 1)], [(1, 0)], [(-1, 0)], [(0, -1)]][rng.integers(6)]


def _white_figure(rng: Generator) -> Design:
    figure = glyphs.as_lamp(glyphs.walking(rng), rng, 0.35)
    if rng.random() < 0.4:
        return Design(Signal.WALK, {(0, 0): (figure, "white")}, [(1, 0)], is_shared=True)
    return Design(Signal.WALK, {(0, 0): (figure, "white")}, _american_sections(rng))


def _red_figure(rng: Generator) -> Design:
    amber = rng.random() < 0.08
    shape = glyphs.walking(rng) if rng.random() < (0.6 if amber else 0.1) else glyphs.standing(rng)
    lit = {(0, 0): (glyphs.as_lamp(shape, rng, 0.15), "amber" if amber else "red")}
    if amber:
        return Design(Signal.ENDING, lit, [(0, -1), (0, 1)])
    if rng.random() < 0.2:  # beside a red figure, the count is the time left to wait
        lit[[(0, 1), (0, -1), (1, 0)][rng.integers(3)]] = glyphs.digits(rng), "red"
    elif rng.random() < 0.08:
        lit[0, 1] = lit[0, 0]
    dark = [[(0, 1)], [(0, 1)], [(0, 1), (0, 2)], [(0, 1), (0, -1)], []]
    return Design(Signal.DONT_WALK, lit, dark[rng.integers(len(dark))])


def _hand(rng: Generator) -> Design:
    lit = {(0, 0): (glyphs.as_lamp(glyphs.hand(rng), rng, 0.4), "orange")}
    is_shared = rng.random() < 0.45
    if rng.random() < 0.6:
        dark = [(1, 0)] if is_shared else _american_sections(rng)
        return Design(Signal.DONT_WALK, lit, dark, is_shared)
    lit[(1, 0) if is_shared or rng.random() < 0.2 else (0, 1)] = glyphs.digits(rng), "orange"
    return Design(Signal.ENDING, lit, [], is_shared)


def _not_for_walkers(rng: Generator) -> Design:
    shapes = [glyphs.disc] * 5 + [glyphs.arrow] * 4 + [glyphs.bicycle, glyphs.digits] * 2
    shape = [*shapes, glyphs.strokes, glyphs.letter][rng.integers(len(shapes) + 2)]
    hue = str(rng.choice(["green", "white", "red", "amber"], p=[0.6, 0.14, 0.2, 0.06]))
    top = {"red": 0, "amber": -1}.get(hue, -2)
    dark = [(0, top + row) for row in range(3)]
    if rng.random() < 0.35:  # so that the housing alone never tells
        dark = [[(0, -1)], [(0, 1)], [], [(-1, 0), (-2, 0)]][rng.integers(4)]
    mask = glyphs.as_lamp(shape(rng), rng) * (rng.random() > 0.06)
    return Design(Signal.NONE, {(0, 0): (mask, hue)}, dark)


def _stamp(canvas: np.ndarray, mask: np.ndarray, at: np.ndarray, colour: np.ndarray) -> None:
    side = glyphs.SIDE * LAMP // glyphs.UNIT
    share = cv2.resize(mask, (side, side), interpolation=cv2.INTER_AREA)[..., None] / 255
    x, y = np.clip(at - side // 2, 0, SIDE - side)
    part = canvas[y : y + side, x : x + side, :3]
    part[:] = part + share * (colour - part)


def _box(paint: np.ndarray, low: np.ndarray, high: np.ndarray, colour: np.ndarray) -> None:
    cv2.rectangle(paint, low.astype(int).tolist(), high.astype(int).tolist(), [*colour, 255], -1)


def _blank(rng: Generator) -> np.ndarray:
    """An empty sprite, mostly with a pole behind or beside the centre."""
    paint = np.zeros((SIDE, SIDE, 4), np.uint8)
    if rng.random() < 0.8:
        x, half = SIDE / 2 + rng.choice([0, -1, 1]) * rng.uniform(22, 45), rng.uniform(3, 11)
        grey = rng.uniform(25, 190) * rng.uniform(0.92, 1.08, 3)
        _box(paint, np.array([x - half, rng.uniform(-90, 80)]), np.array([x + half, SIDE]), grey)
        _box(paint, np.array([x, SIDE / 2 + 8]), np.array([SIDE / 2, SIDE / 2 + 12]), grey)
    return paint


def _house(design: Design, yaw: float, rng: Generator) -> tuple[np.ndarray, np.ndarray]:
    between = rng.uniform
    paint, light = _blank(rng), np.zeros((SIDE, SIDE, 3), np.uint8)
    pitch = LAMP * between(1.2, 1.8) * np.array([between(0.88, 1.1), 1])
    if design.is_shared:
        pitch[0] = LAMP * between(0.65, 0.95)
    centres = {at: (SIDE / 2 + pitch * at).astype(int) for at in [*design.dark, *design.lit]}
    corners = np.array(list(centres.values()))
    low, high = corners.min(0) - pitch / 2, corners.max(0) + pitch / 2
    body = np.array(HOUSINGS[rng.integers(len(HOUSINGS))]) * between(0.5, 1.2)
    face = body if rng.random() < 0.6 else between(10, 55) * between(0.9, 1.1, 3)
    if design.is_shared:
        low, high = low - (3, 0), high + np.array([3, 0])
    if rng.random() < 0.15:  # a backboard with a pale rim
        margin, rim = between(5, 13), np.array(PALE_BOARDS[rng.integers(2)], float)
        _box(paint, low - margin, high + margin, rim * between(0.6, 1))
        _box(paint, low - margin + 3, high + margin - 3, np.full(3, between(10, 45)))
    depth = np.array([np.tan(yaw) * between(12, 24) * rng.choice([-1, 1]), 0])
    _box(paint, low + np.minimum(depth, 0) - 1, high + np.maximum(depth, 0) + 1, body)
    _box(paint, low + 1, high - 1, face)
    rounded, lens = rng.random() < 0.5, between(8, 65) * between(0.88, 1.12, 3)
    radius, visor = int(max(pitch.min() * between(0.42, 0.48), 13)), rng.random() < 0.7
    edge = [*(body * between(0.5, 1.3) + between(0, 45)), 255]
    if design.is_shared:
        _box(paint, low + between(2, 4), high - between(2, 4), lens * between(0.8, 1.6))
    for place, centre in {} if design.is_shared else centres.items():
        shade = lens * (between(0.6, 1.1) if place in design.lit else between(0.7, 1.7))
        if rounded:
            cv2.circle(paint, centre.tolist(), radius, [*shade, 255], -1)
        else:
            _box(paint, centre - radius, centre + radius, shade)
        hood = (centre - depth * 0.4 - (0, between(1, 4))).astype(int)
        if visor and rounded:
            cv2.ellipse(paint, hood.tolist(), (radius + 1, radius), 0, 160, 380, edge, 2)
        elif visor:
            rim = hood + radius * np.array([[-1, 1], [-1, -1], [1, -1], [1, 1]])
            cv2.polylines(paint, [rim.astype(np.int32)], False, edge, 1)
        if place not in design.lit and rng.random() < 0.3:  # daylight shows an unlit shape
            ghost = (glyphs.walking, glyphs.standing, glyphs.digits)[rng.integers(3)]
            _stamp(paint, ghost(rng), centre, shade + between(5, 25))
    tints = {name: _tint(name, rng) for name in sorted({hue for _, hue in design.lit.values()})}
    for place, (mask, hue) in design.lit.items():
        _stamp(light, mask, centres[place], tints[hue])
    return paint, light


def _tint(hue: str, rng: Generator) -> np.ndarray:
    first, second = np.array(HUES[hue])[rng.integers(len(HUES[hue]), size=2)]
    return 255 * (first + rng.random() * (second - first))


def _sign(rng: Generator) -> Sprite:
    """Road, exit and shop signs, many of which show a walking figure."""
    paint, centre = _blank(rng), np.array([SIDE // 2] * 2)
    pale, half = rng.random() < 0.3, LAMP * rng.uniform(0.65, 1.1)
    boards = PALE_BOARDS if pale else BOARDS
    board = np.array(boards[rng.integers(len(boards))]) * rng.uniform(0.55, 1.05)
    ink = np.full(3, 20.0 if pale else rng.uniform(170, 255))
    form = rng.integers(5)
    if form == 4:  # a shop's lit lettering
        board = np.full(3, rng.uniform(10, 70))
        ink = _tint(str(rng.choice(["green", "white", "red"])), rng) * rng.uniform(0.6, 1)
    if form == 0:
        cv2.circle(paint, centre.tolist(), int(half), [*board, 255], -1)
    else:
        reach = np.array([half * (rng.uniform(1.5, 3.2) if form >= 3 else 1), half])
        _box(paint, centre - reach, centre + reach, board)
    if form == 1 and not pale:
        triangle = centre + half * np.array([[0, -0.95], [0.9, 0.7], [-0.9, 0.7]])
        cv2.fillPoly(paint, [triangle.astype(np.int32)], [*ink, 255])
        ink = np.full(3, 20.0)
    shapes = [glyphs.walking] * 3 + [glyphs.arrow, glyphs.bicycle, glyphs.letter]
    _stamp(paint, (glyphs.letter if form == 4 else shapes[rng.integers(6)])(rng), centre, ink)
    for side in (-1, 1) if form >= 3 else ():
        _stamp(paint, glyphs.letter(rng), centre + np.array([side * 23, 0]), ink)
    return Sprite(Signal.NONE, paint, np.zeros((SIDE, SIDE, 3), np.uint8), rng.uniform(0.75, 1))
