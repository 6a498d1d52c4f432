"""Finds walls that are labelled as a fall, so that no fall is put on the floor behind them."""

from dataclasses import replace

import cv2
import numpy as np

from walkguide_ros.guidance.decision import Scene
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import Kind

ABOVE_HORIZON = 0.04
"""The tangent of an elevation that no ground reaches."""
EDGE = 0.03
"""Of the picture's height. So much of a patch stays a fall, as its edge may be a real one."""
SKIRTING = 0.05
"""Of the picture's height: a wall's foot, which is too low for depth to tell from the floor."""


def with_walls(scene: Scene, kind_of: np.ndarray) -> Scene:
    labels = scene.labels
    falls = kind_of == Kind.DROP
    falls[Label.STAIRS_DOWN] = True
    if not (is_fall := cv2.LUT(labels, falls.view(np.uint8)).view(bool)).any():
        return scene
    if (relief := scene.relief) and not relief.is_estimate and relief.is_raised is not None:
        stands = relief.pictured(relief.is_raised, labels.shape) & is_fall
        rows = round(SKIRTING * len(labels))
        column = np.ones((rows + 1, 1), np.uint8)
        below = cv2.dilate(stands.view(np.uint8), column, anchor=(0, rows))
        stands |= below.view(bool) & is_fall & relief.pictured(relief.is_level, labels.shape)
    else:
        stands = _off_the_ground(is_fall, scene, kind_of)
    return replace(scene, labels=np.where(stands, np.uint8(Label.WALL), labels))


def _off_the_ground(is_fall: np.ndarray, scene: Scene, kind_of: np.ndarray) -> np.ndarray:
    """The patches that reach above the horizon or touch no ground, but for their edges with it."""
    count, parts = cv2.connectedComponents(is_fall.view(np.uint8))
    line = np.linspace((1, -2, ABOVE_HORIZON), (1, 2, ABOVE_HORIZON), 400)
    fractions = scene.view.camera.project(line @ scene.view.pose.rotation)
    fractions = fractions[((fractions >= 0) & (fractions < 1)).all(1)]
    columns, rows = (fractions * is_fall.shape[::-1]).astype(int).T
    is_ground = (kind_of[scene.labels] != Kind.SOLID) & ~is_fall
    is_ground[-1] = True
    side = 2 * round(EDGE * len(is_fall)) + 1
    is_edge = cv2.dilate(is_ground.view(np.uint8), np.ones((side, side), np.uint8)).view(bool)
    stands = np.bincount(parts[is_edge], minlength=count) == 0
    stands[parts[rows, columns]] = True
    return stands[parts] & is_fall & ~is_edge
