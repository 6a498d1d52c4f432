"""Adds what Gazebo's camera lacks: reflections, uneven light, automatic exposure and noise."""

import cv2
import numpy as np

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim.dice import Dice

SHINY = (Label.FLOOR, Label.SIDEWALK, Label.ROAD, Label.CROSSWALK)
FLAT = (*SHINY, Label.TACTILE, Label.WARNING_PAVING, Label.CURB, Label.TERRAIN, Label.RAILWAY)


def develop(rgb: np.ndarray, labels: np.ndarray, floor_gloss: float, dice: Dice) -> np.ndarray:
    picture = rgb.astype(np.float32)
    if floor_gloss:
        picture = reflect(picture, labels, floor_gloss, dice.uniform(1.5, 6))
    exposure = (dice.uniform(105, 145) / max(float(rgb[::8, ::8].mean()), 1)) ** 0.7
    patches = dice.rng.normal(exposure, 0.06 * exposure, (3, 4, 1)) * dice.near((0.97,) * 3, 0)
    picture *= cv2.resize(patches.astype(np.float32), labels.shape[::-1])
    noise = dice.rng.standard_normal(labels.shape, np.float32) * dice.uniform(0, 3)
    return cv2.convertScaleAbs(picture + cv2.cvtColor(noise, cv2.COLOR_GRAY2RGB))


def reflect(picture: np.ndarray, labels: np.ndarray, gloss: float, blur: float) -> np.ndarray:
    """Mirrors each column about the foot of whatever stands above it in the picture."""
    height, width = labels.shape
    columns, rows = np.meshgrid(
        np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)
    )
    foot = np.maximum.accumulate(np.where(np.isin(labels, FLAT), 0, rows), axis=0)
    mirrored = cv2.remap(picture, columns, np.maximum(2 * foot - rows, 0), cv2.INTER_NEAREST)
    mirrored = cv2.blur(mirrored, (round(2 * blur), round(6 * blur)))
    fade = np.clip(1.2 - 1.5 * (rows - foot) / height, 0, 1)
    weight = cv2.blur(gloss * fade * (foot > 0), (9, 9)) * np.isin(labels, SHINY)
    return cv2.blendLinear(mirrored, picture, weight, 1 - weight)
