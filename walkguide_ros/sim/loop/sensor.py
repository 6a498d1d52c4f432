"""The robot's camera: exposure and noise on what Gazebo renders, and the faults of a scenario."""

import math
from collections.abc import Callable

import cv2
import numpy as np

from walkguide_ros.sim.dice import Dice
from walkguide_ros.sim.loop.pair import Pair
from walkguide_ros.sim.loop.stage import Loss
from walkguide_ros.sim.world import Shot

WIDTH, HEIGHT, HFOV = 640, 360, 70.0
DEPTH_RANGE, DEPTH_NOISE = 10.0, 0.002
"""Metres, and the error at 1 m. It grows with the square of the distance, as in stereo."""


class Sensor:
    def __init__(self, dice: Dice, dim: bool, loss: Loss | None) -> None:
        self.lost_at = math.inf
        self._dice, self._loss = dice, loss
        self._target = dice.uniform(60, 85) if dim else dice.uniform(105, 140)
        grain = dice.uniform(3, 5) if dim else dice.uniform(1, 2.5)
        self._noise = dice.rng.normal(0, grain, (2 * HEIGHT, WIDTH, 1)).astype(np.float32)
        self._gain: float | None = None
        self._last: Shot | None = None

    def is_lost(self, time: float) -> bool:
        return self._loss is not None and 0 <= time - self.lost_at < self._loss.seconds

    def take(self, pair: Pair, render: Callable[[], Shot]) -> Shot | None:
        """Renders only what the camera would see."""
        loss = self._loss
        if loss and (pair.in_road if loss.in_road else pair.walked) >= loss.after:
            self.lost_at = min(self.lost_at, pair.time)
        if not (loss and self._last and self.is_lost(pair.time)):
            self._last = self._develop(render())
            return self._last
        if loss.kind == "covered":
            depth = None if self._last.depth is None else np.full_like(self._last.depth, np.nan)
            return Shot(self._grainy(np.full((HEIGHT, WIDTH, 3), 5.0, np.float32)), None, depth)
        return self._last if loss.kind == "frozen" else None

    def _develop(self, shot: Shot) -> Shot:
        wanted = (self._target / max(float(shot.rgb[::8, ::8].mean()), 1)) ** 0.7
        self._gain = wanted if self._gain is None else (self._gain + wanted) / 2
        # A lens is never sharp to the pixel, which also hides the renderer's jagged edges.
        rgb = self._grainy(cv2.GaussianBlur(shot.rgb, (3, 3), 0.5) * np.float32(self._gain))
        if shot.depth is None:
            return Shot(rgb, None)
        blotches = self._dice.rng.standard_normal((HEIGHT // 8, WIDTH // 8), np.float32)
        error = DEPTH_NOISE * cv2.resize(blotches, (WIDTH, HEIGHT))
        depth = np.where(shot.depth <= DEPTH_RANGE, shot.depth, np.float32(np.nan))
        return Shot(rgb, None, depth + error * depth**2)

    def _grainy(self, picture: np.ndarray) -> np.ndarray:
        # Two frames of a still scene must differ, as a real camera's do.
        row, column = self._dice.count(0, HEIGHT), self._dice.count(0, WIDTH)
        noise = np.roll(self._noise[row : row + HEIGHT], column, axis=1)
        return cv2.convertScaleAbs(picture + cv2.cvtColor(noise, cv2.COLOR_GRAY2RGB))
