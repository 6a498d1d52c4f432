"""Small pieces of street with a lamp at the centre, as a camera would record them."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from walkguide_ros.perception.signal_search import Lamp, cut
from walkguide_ros.perception.signals import Signal
from walkguide_ros.training.signals import heads

SIDE = 80
LAMP_HEIGHTS = (5.5, 17.0)
"""Pixels. Both networks see a larger lamp shrunk, so none larger is drawn."""


@dataclass(frozen=True)
class Patch:
    rgb: np.ndarray
    height: float
    """Of the lamp, in pixels."""
    states: tuple[Signal, ...]
    """It shows one of these."""


def real_patch(rgb: np.ndarray, lamp: Lamp, states: tuple[Signal, ...]) -> Patch:
    shrink = max(1, lamp.height / LAMP_HEIGHTS[1])
    return Patch(cut(rgb, lamp.x, lamp.y, SIDE * shrink, SIDE), lamp.height / shrink, states)


def farther(patch: Patch, rng: Generator) -> Patch:
    """A real lamp as a poorer camera, or one farther off, would record it."""
    height = rng.uniform(min(LAMP_HEIGHTS[0] + 1, patch.height), patch.height)
    rgb = cut(patch.rgb, SIDE / 2, SIDE / 2, SIDE * patch.height / height, SIDE)
    return Patch(record(rgb, height / 2, rng), height, patch.states)


def street_piece(streets: Sequence[np.ndarray], rng: Generator) -> np.ndarray:
    street = streets[int(rng.integers(len(streets)))]
    side = min(SIDE * rng.uniform(0.8, 2), *street.shape[:2])
    x = side / 2 + rng.random() * (street.shape[1] - side)
    y = side / 2 + rng.random() * (street.shape[0] - side) * 0.7
    return cut(street, x, y, side, SIDE)


def drawn_patch(streets: Sequence[np.ndarray], rng: Generator) -> Patch:
    sprite, between = heads.draw(rng), rng.uniform
    height = float(np.exp(between(*np.log(LAMP_HEIGHTS))))
    paint, light = _place(sprite, height, rng)
    night = rng.random() < 0.12
    daylight = between(0.1, 0.45) if night else between(0.7, 1.25)
    haze = between(0, 0.18) * (rng.random() < 0.5)
    front = paint[..., :3] * (1 - haze) + paint[..., 3:] * haze
    scene = (street_piece(streets, rng) * (1 - paint[..., 3:] / 255) + front) * daylight
    # From a lamp that daylight nearly drowns to one that burns out to white.
    gain = np.exp(between(*np.log((0.8, 4) if night else (0.38, 2.8))))
    if rng.random() < 0.3:  # a lamp that bleeds, or a bolder design
        light = cv2.addWeighted(light, 0.5, cv2.GaussianBlur(light, (0, 0), height / 14), 1, 0)
    light = light * gain
    light += np.maximum(cv2.max(light[..., 0], light[..., 1]) - 255, 0)[..., None] * between(0, 0.5)
    bloom = cv2.GaussianBlur(light, (0, 0), height * between(0.08, 0.3))
    scene += light + bloom * between(0, 0.9 if night else 0.45)
    return Patch(record(scene, height, rng), height, (sprite.state,))


def _place(sprite: heads.Sprite, height: float, rng: Generator) -> list[np.ndarray]:
    """The sprite's paint and light at the patch's scale, turned and mirrored at random."""
    roll, scale = rng.normal(0, 0.25 if rng.random() < 0.3 else 0.05), 2 * height / heads.LAMP
    turn = np.array([[np.cos(roll), -np.sin(roll)], [np.sin(roll), np.cos(roll)]])
    shear = np.array([[sprite.squash * rng.choice([-1, 1]), 0], [rng.normal(0, 0.06), 1]])
    linear = turn @ shear * scale
    matrix = np.column_stack([linear, SIDE - 0.5 - linear @ np.full(2, (heads.SIDE - 1) / 2)])
    doubled = (
        cv2.warpAffine(x, matrix, (2 * SIDE, 2 * SIDE)) for x in (sprite.paint, sprite.light)
    )
    return [
        cv2.resize(x, (SIDE, SIDE), interpolation=cv2.INTER_AREA).astype(np.float32)
        for x in doubled
    ]


def record(scene: np.ndarray, height: float, rng: Generator) -> np.ndarray:
    """Adds a lens's blur, a stride's shake, and a camera's sharpening and compression."""
    scene = cv2.GaussianBlur(scene.astype(np.float32), (0, 0), rng.uniform(0.3, 0.3 + height / 17))
    if rng.random() < 0.15:
        scene = cv2.blur(scene, (1, 3) if rng.random() < 0.5 else (3, 1))
    scene = np.minimum(scene, 255)
    if rng.random() < 0.5:
        scene += rng.uniform(0.2, 1) * (scene - cv2.GaussianBlur(scene, (0, 0), 1.2))
    rgb = np.clip(scene, 0, 255).astype(np.uint8)
    if rng.random() < 0.25:
        return rgb
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 98))]
    bgr = cv2.imdecode(cv2.imencode(".jpg", rgb[..., ::-1], quality)[1], cv2.IMREAD_COLOR)
    assert bgr is not None
    return cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB)
