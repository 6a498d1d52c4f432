"""Flat things drawn on the ground, which keeps its label: covers, grates, stickers and leaves.

Without them, everything that was pasted would be an obstacle, and so would every real cover.
"""

import cv2
import numpy as np

SIDE = 128
FOCAL = 320
"""Pixels, for a usual lens at the network's size."""


def lay_decal(
    rgb: np.ndarray, is_ground: np.ndarray, ground: np.ndarray, random: np.random.Generator
) -> None:
    """`ground` lists the rows and columns of some of `is_ground`, from the top down."""
    row, column = ground[random.integers(len(ground) // 4, len(ground))]
    draw, metres = DECALS[random.integers(len(DECALS))]
    decal = np.zeros((SIDE, SIDE, 4), np.uint8)
    draw(decal, random)
    below_horizon = row - ground[0, 0] + 20
    half = metres * random.uniform(0.3, 0.7)  # in camera heights
    turn = random.uniform(0, 2 * np.pi) + np.arange(4) * np.pi / 2
    depths = np.maximum(FOCAL / below_horizon + 1.4 * half * np.sin(turn), 0.3)
    across = (column - rgb.shape[1] / 2) / below_horizon + 1.4 * half * np.cos(turn)
    corners = np.column_stack(
        [rgb.shape[1] / 2 + FOCAL * across / depths, row - below_horizon + FOCAL / depths]
    )
    square = np.array([[0, 0], [SIDE, 0], [SIDE, SIDE], [0, SIDE]], np.float32)
    warp = cv2.getPerspectiveTransform(square, corners.astype(np.float32))
    laid = cv2.warpPerspective(cv2.blur(decal, (2, 2)), warp, is_ground.shape[::-1])
    alpha = laid[..., 3] * is_ground * np.float32(random.uniform(0.7, 1) / 255)
    rgb[:] = cv2.blendLinear(np.ascontiguousarray(laid[..., :3]), rgb, alpha, 1 - alpha)


def _iron(random: np.random.Generator, low: int, high: int) -> list[float]:
    return [*(random.uniform(low, high) * np.array([1, 1, 1]) + [random.uniform(0, 20), 5, 0]), 255]


def _cover(decal: np.ndarray, random: np.random.Generator) -> None:
    decal[:] = _iron(random, 40, 140)
    relief, pitch = _iron(random, 20, 110), int(random.integers(6, 16))
    for at in range(0, SIDE, pitch):
        if pitch % 2:
            cv2.circle(decal, (SIDE // 2, SIDE // 2), at, relief, 2)
        else:
            decal[at : at + 2], decal[:, at : at + 2] = relief, relief
    if random.random() < 0.65:
        cv2.circle(decal, (SIDE // 2, SIDE // 2), SIDE // 2 - 3, relief, 5)
        cv2.circle(decal, (SIDE // 2, SIDE // 2), SIDE, [0, 0, 0, 0], SIDE)


def _grate(decal: np.ndarray, random: np.random.Generator) -> None:
    width, pitch = random.integers(30, SIDE), random.integers(5, 14)
    decal[:width] = _iron(random, 60, 190)
    for at in range(6, SIDE - 6, pitch):
        decal[5 : width - 5, at : at + pitch // 2] = _iron(random, 0, 25)


def _sticker(decal: np.ndarray, random: np.random.Generator) -> None:
    paper, ink = np.column_stack([random.integers(256, size=(2, 3)), [255, 255]]).tolist()
    if shape := random.integers(3):
        cv2.circle(decal, (SIDE // 2, SIDE // 2), SIDE // 2 * int(shape), paper, -1)
    for baseline in (55, 100):
        letters = "".join(map(chr, random.integers(48, 91, 3)))
        cv2.putText(decal, letters, (20, baseline), cv2.FONT_HERSHEY_SIMPLEX, 1.4, ink, 5)


def _leaves(decal: np.ndarray, random: np.random.Generator) -> None:
    for x, y, turn in random.normal(SIDE / 2, SIDE / 5, (random.integers(15, 150), 3)):
        colour = random.uniform(0.5, 1) * np.array([230, random.uniform(90, 200), 50])
        cv2.ellipse(decal, ((x, y), random.uniform(2, 6, 2).tolist(), 9 * turn), [*colour, 255], -1)


def _thin_shadows(decal: np.ndarray, random: np.random.Generator) -> None:
    pitch = SIDE if random.random() < 0.5 else int(random.integers(6, 30))  # a pole, or a railing
    for at in range(SIDE // 2 % pitch, SIDE, pitch):
        decal[:, at : at + random.integers(2, 5)] = 5, 8, 18, random.integers(130, 220)


DECALS = [(_cover, 0.8), (_grate, 0.8), (_sticker, 0.7), (_leaves, 2.0), (_thin_shadows, 2.5)]
"""Each with its usual width in metres."""
