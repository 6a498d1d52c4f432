"""Depth and label pictures of known places, ray-cast with no code from the product."""

import math

import cv2
import numpy as np

from walkguide_ros.perception.labels import Label

FAR = 60.0


class Terrain:
    """Boxes, and ground that is a row of planes. Everything is labelled footway unless told."""

    def __init__(self, pitch=0.0, height=0.8, roll=0.0, size=(640, 360)):
        width, rows = size
        focal = width / 2 / math.tan(math.radians(35))
        right, down = np.meshgrid(
            (np.arange(width, dtype="f4") + 0.5 - width / 2) / focal,
            (np.arange(rows, dtype="f4") + 0.5 - rows / 2) / focal,
        )
        cos, sin = math.cos(math.radians(roll)), math.sin(math.radians(roll))
        right, down = right * cos - down * sin, right * sin + down * cos
        cos, sin = math.cos(math.radians(pitch)), math.sin(math.radians(pitch))
        self._rays = [cos - down * sin, -right + 1e-9, -sin - down * cos + 1e-9]
        self._height = height
        self.depth = np.full(right.shape, np.inf, np.float32)
        self.labels = np.full(right.shape, Label.SKY, np.uint8)

    def ground(self, x=(0, FAR), y=(-FAR, FAR), z=0.0, grade=0.0, label=Label.SIDEWALK):
        """A plane that is `z` high at its near end."""
        forward, left, up = self._rays
        depth = (z - grade * x[0] - self._height) / (up - grade * forward + 1e-12)
        within = (x[0] <= depth * forward) & (depth * forward <= x[1])
        return self._hit(depth, within & (y[0] <= depth * left) & (depth * left <= y[1]), label)

    def box(self, x, y=(-FAR, FAR), z=(0, 1), label=Label.SIDEWALK):
        bounds = x, y, (z[0] - self._height, z[1] - self._height)
        ends = [
            (low / ray, high / ray) for (low, high), ray in zip(bounds, self._rays, strict=True)
        ]
        enters = np.maximum.reduce([np.minimum(*pair) for pair in ends])
        leaves = np.minimum.reduce([np.maximum(*pair) for pair in ends])
        return self._hit(enters, enters <= leaves, label)

    def step(self, x, rise):
        return self.ground((0, x)).box((x, FAR), z=(-9, rise))

    def ramp(self, x, grade, length=3.0):
        self.ground((0, x)).ground((x, x + length), grade=grade)
        return self.ground((x + length, FAR), z=grade * length)

    def sensed(self, seed=0, noise=0.003):
        """Millimetres from a poor stereo camera. `noise` is 1/m, so 0.003 is 5 cm at 4 m."""
        random, shape = np.random.default_rng(seed), self.depth.shape

        def field(cell):
            coarse = random.standard_normal((shape[0] // cell + 1, shape[1] // cell + 1), "f4")
            return cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC)

        inverse = 1 / self.depth
        flying = cv2.blur(inverse, (3, 3))
        inverse = np.where(random.random(shape) < 0.5, flying, inverse)
        inverse = inverse + noise * (0.7 * field(1) + 0.8 * field(shape[1] // 40))
        metres = 1 / np.maximum(inverse, 1e-3)
        speckle = random.random(shape) < 0.005
        metres[speckle] = random.uniform(0.3, 10, speckle.sum())
        is_lost = (field(shape[1] // 50) > 1.4) | (random.random(shape) < 0.03) | (metres > 15)
        return np.where(is_lost | np.isinf(self.depth), 0, metres * 1000).astype(np.uint16)

    def _hit(self, depth, where, label):
        where = where & (depth > 0) & (depth < self.depth)
        self.depth[where], self.labels[where] = depth[where], label
        return self
