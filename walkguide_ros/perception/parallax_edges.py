"""Ranges level edges above the horizon. A bar or a bare branch has no corners to follow.

Each edge of the newest frame is tried at every range along its ray. At the right one, earlier
frames show the same edge where they should.
"""

from typing import NamedTuple

import cv2
import numpy as np

from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.geometry.position import Position

NEARNESS = np.linspace(0, 1 / 1.5, 41, dtype=np.float32)
"""The inverse ranges that are tried, from the far distance in."""
MOST_EDGES, COLUMN_STEP = 300, 6
LEAST_CONTRAST = 8.0
"""Grey levels across an edge."""
UPWARDS, SIDEWAYS = 0.07, 0.4
"""Tangents of the least elevation and the widest bearing. Nearer the horizon, nothing moves."""
LEAST_BASELINE = 0.5
MOST_MISMATCH, LEAD, RIVAL = 0.45, 0.2, 4
"""A range must fit, and lead every range that is `RIVAL` tries away. Windows fit several."""


class Look(NamedTuple):
    slopes: np.ndarray
    """By pixel and colour: how it changes down the picture."""
    view: GroundView
    position: Position

    @classmethod
    def of(cls, rgb: np.ndarray, view: GroundView, position: Position) -> "Look":
        smooth = cv2.GaussianBlur(rgb.astype(np.float32), (9, 3), 2.0, sigmaY=0.8)
        return cls(cv2.Sobel(smooth, -1, 0, 1, ksize=1), view, position)


def ranged_edges(now: Look, earlier: list[Look], is_fixed: np.ndarray) -> np.ndarray:
    """N x 3: forward, left and up from the ground below the camera. `earlier` is oldest first."""
    if not earlier or now.position.apart(earlier[0].position)[0] < LEAST_BASELINE:
        return np.empty((0, 3))
    rays, slopes = _edges(now, is_fixed)
    if not len(rays):
        return np.empty((0, 3))
    mismatch = np.mean([_mismatch(rays, slopes, now, look) for look in earlier], 0)
    best, least = mismatch.argmin(1), mismatch.min(1)
    is_rival = np.abs(np.arange(len(NEARNESS)) - best[:, None]) >= RIVAL
    is_sure = np.where(is_rival, mismatch, np.inf).min(1) > least + LEAD
    is_sure &= (least < MOST_MISMATCH) & (best >= RIVAL) & (best < len(NEARNESS) - 1)
    return rays[is_sure] / NEARNESS[best[is_sure], None] + (0, 0, now.view.pose.height)


def _edges(look: Look, is_fixed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rays to the plainest edges ahead, each reaching 1 m forward, and their slopes."""
    columns = np.s_[:, COLUMN_STEP // 2 :: COLUMN_STEP]
    contrast = np.abs(look.slopes[columns]).mean(2)
    is_peak = contrast >= cv2.dilate(contrast, np.ones((3, 1), np.uint8))
    row, column = np.nonzero(is_peak & (contrast > LEAST_CONTRAST) & is_fixed[columns])
    pixels = np.column_stack([column * COLUMN_STEP + COLUMN_STEP // 2, row])
    rays = look.view.camera.rays((pixels + 0.5) / is_fixed.shape[::-1]) @ look.view.pose.rotation.T
    rays /= np.maximum(rays[:, :1], 1e-3)
    ahead = np.flatnonzero((np.abs(rays[:, 1]) < SIDEWAYS) & (rays[:, 2] > UPWARDS))
    ahead = ahead[np.argsort(-contrast[row, column][ahead], kind="stable")[:MOST_EDGES]]
    return rays[ahead], look.slopes[row[ahead], pixels[ahead, 0]]


def _mismatch(rays: np.ndarray, slopes: np.ndarray, now: Look, then: Look) -> np.ndarray:
    """By edge and range: from 0 where the earlier frame shows the same edge, to 1."""
    turned = np.column_stack([rays[:, :2] @ now.position.axes @ then.position.axes.T, rays[:, 2]])
    walked = np.append(then.position.to_ground(np.array(now.position[:2])), 0)
    rotation = then.view.pose.rotation
    towards = (turned @ rotation)[:, None] + np.outer(NEARNESS, walked @ rotation)
    pixels = then.view.camera.project(towards.reshape(-1, 3))
    x, y = (
        np.fmax(fractions * size - 0.5, -2).astype(np.float32).reshape(len(rays), -1)
        for fractions, size in zip(pixels.T, then.slopes.shape[1::-1], strict=True)
    )
    found, ones = cv2.remap(then.slopes, x, y, cv2.INTER_LINEAR), np.ones(3, np.float32)
    both = np.abs(found) @ ones + np.abs(slopes).sum(1, keepdims=True)
    return np.abs(found - slopes[:, None]) @ ones / both
