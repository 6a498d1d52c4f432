"""Cuts a picture into the square tiles that SA-VLM's encoder reads, and joins their features."""

import math

import cv2
import numpy as np
from PIL import Image
from pydantic import Field, PositiveInt

from walkguide_ros.files import Checked

SLACK = 1.1
"""LLaVA-OneVision shrinks its grid of features only if a side is this much too long."""


def tile(rgb: np.ndarray, side: int) -> np.ndarray:
    """Stretched to a square. A large picture is first averaged down, as training data is."""
    height, width = rgb.shape[:2]
    if max(height, width) > side:
        scale = side / max(height, width)
        size = (max(1, round(width * scale)), max(1, round(height * scale)))
        rgb = cv2.resize(rgb, size, interpolation=cv2.INTER_AREA)
    return cv2.resize(rgb, (side, side), interpolation=cv2.INTER_LINEAR)


class Tiling(Checked):
    """SmolVLM reads one tile. LLaVA-OneVision reads the whole picture, then a grid of its parts."""

    side: PositiveInt
    grids: list[tuple[PositiveInt, PositiveInt]] = Field(default=[])
    """The heights and widths in pixels that a grid may have."""
    resample: Image.Resampling = Image.Resampling.BICUBIC
    most_tiles: PositiveInt = 1
    """A grid's features are shrunk to about as many as these tiles have."""

    def cut(self, rgb: np.ndarray) -> list[np.ndarray]:
        if not self.grids:
            return [tile(rgb, self.side)]
        picture, side = Image.fromarray(rgb), self.side
        height, width = self._grid(*rgb.shape[:2])
        across, down = width / picture.width, height / picture.height
        if across < down:
            size = width, min(math.ceil(picture.height * across), height)
        else:
            size = min(math.ceil(picture.width * down), width), height
        canvas = Image.new("RGB", (width, height))
        corner = (width - size[0]) // 2, (height - size[1]) // 2
        canvas.paste(picture.resize(size, self.resample), corner)
        parts = np.asarray(canvas).reshape(-1, side, width // side, side, 3).swapaxes(1, 2)
        whole = np.asarray(picture.resize((side, side), self.resample))
        return [whole, *parts.reshape(-1, side, side, 3)]

    def join(self, features: np.ndarray, shape: tuple[int, ...], newline: np.ndarray) -> np.ndarray:
        """From tiles x tokens x width to tokens x width, for a picture of `shape`."""
        if not self.grids:
            return features[0]
        (height, width), cells = shape[:2], math.isqrt(features.shape[1])
        rows, columns = (size // self.side * cells for size in self._grid(height, width))
        grid = features[1:].reshape(rows // cells, columns // cells, cells, cells, -1)
        grid = grid.swapaxes(1, 2).reshape(rows, columns, -1)
        if width / height > columns / rows:
            margin = (rows - int(round(height * (columns / width), 7))) // 2
            grid = grid[margin : rows - margin]
        else:
            margin = (columns - int(round(width * (rows / height), 7))) // 2
            grid = grid[:, margin : columns - margin]
        rows, columns = grid.shape[:2]
        if (excess := math.sqrt(rows * columns / (self.most_tiles * cells**2))) > SLACK:
            size = int(columns // excess), int(rows // excess)
            grid = np.stack([cv2.resize(plane, size) for plane in grid.transpose(2, 0, 1)], -1)
        lines = np.concatenate([grid, np.tile(newline, (len(grid), 1, 1))], 1)
        return np.concatenate([features[0], lines.reshape(-1, features.shape[2])])

    def most_features(self, per_tile: int) -> int:
        if not self.grids:
            return per_tile
        lines = max(height for height, _ in self.grids) // self.side * math.isqrt(per_tile)
        return math.ceil(per_tile * (1 + self.most_tiles * SLACK**2)) + lines

    def _grid(self, height: int, width: int) -> tuple[int, int]:
        """The smallest of those that keep most of the picture's pixels."""

        def merit(grid: tuple[int, int]) -> tuple[int, int]:
            scale = min(grid[0] / height, grid[1] / width)
            return min(int(height * scale) * int(width * scale), height * width), -math.prod(grid)

        return max(self.grids, key=merit)
