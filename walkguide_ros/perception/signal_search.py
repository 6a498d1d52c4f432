"""Where to look for signal lamps, and how the finder's answer maps back to the frame.

Positions are pixels from the frame's top left corner, so a pixel's centre is at a half.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.perception.inference import shrunk

FOCAL = 915.0
"""Pixels. The finest pane shows every camera's frame as 1280 px across 70 degrees would."""
PANES = ((0, 0, 768, 512), (0, 512, 512, 320), (512, 512, 256, 192), (512, 704, 256, 128))
"""Left, top, width and height on the sheet. Each is coarser, and so wider, than the last."""
SHEET = (832, 768, 3)
PANE_STEP = 2.5
STRIDE = 8
USUAL_HEIGHT = 10.0
"""The finder gives a lamp's height as the logarithm of its share of this many pixels."""
RAISE = math.radians(7)
"""The middle of the search, above the horizon. The finest pane reaches 15 degrees either way."""
CROP, CONTEXT = 64, 4.0
"""A crop's side in pixels, and in lamp heights: enough to hold a countdown beside the lamp."""


@dataclass(frozen=True)
class Lamp:
    x: float
    y: float
    height: float
    score: float = 1.0

    def overlaps(self, other: "Lamp", ratio: float) -> bool:
        apart = math.hypot(self.x - other.x, self.y - other.y)
        small, large = sorted((self.height, other.height))
        return apart < 0.6 * large and large < ratio * small


@dataclass(frozen=True)
class Window:
    """The part of the frame that a pane shows."""

    left: int
    top: int
    scale: float
    """Pane pixels to a frame pixel."""


def lay_out(rgb: np.ndarray, view: GroundView, bearing: float) -> tuple[np.ndarray, list[Window]]:
    """One sheet that shows the frame around `bearing` at every pane's scale."""
    height, width = rgb.shape[:2]
    ahead = np.array([[math.cos(bearing), math.sin(bearing), math.tan(RAISE)]])
    aim = np.nan_to_num(view.camera.project(ahead @ view.pose.rotation)[0], nan=0.5)
    aim_x, aim_y = np.clip(aim, 0, 1) * (width, height)
    finest = min(FOCAL / view.camera.fx * view.camera.width / width, 2.0)
    sheet, windows = np.zeros(SHEET, np.uint8), []
    for level, (x, y, pane_width, pane_height) in enumerate(PANES):
        scale = finest / PANE_STEP**level
        across = max(1, min(width, int(pane_width / scale)))
        down = max(1, min(height, int(pane_height / scale)))
        # A window slides to stay in the frame, which also forgives a wrong pitch.
        left = int(np.clip(aim_x - across / 2, 0, width - across))
        top = int(np.clip(aim_y - down / 2, 0, height - down))
        size = max(1, round(across * scale)), max(1, round(down * scale))
        part = shrunk(rgb[top : top + down, left : left + across], size)
        sheet[y : y + size[1], x : x + size[0]] = part
        windows.append(Window(left, top, scale))
    return sheet, windows


def peaks(cells: np.ndarray, window: Window, floor: float, most: int) -> list[Lamp]:
    """The best lamps in the finder's rows x columns x (score, right, down, height)."""
    scores = np.ascontiguousarray(cells[..., 0])
    highest = cv2.dilate(scores, np.ones((3, 3), np.uint8))
    rows, columns = np.nonzero((scores >= highest) & (scores >= floor))
    lamps = []
    for index in np.argsort(-scores[rows, columns])[:most]:
        row, column = int(rows[index]), int(columns[index])
        score, right, down, size = cells[row, column].tolist()
        x = window.left + (column + 0.5 + right) * STRIDE / window.scale
        y = window.top + (row + 0.5 + down) * STRIDE / window.scale
        lamps.append(Lamp(x, y, USUAL_HEIGHT * math.exp(min(size, 1)) / window.scale, score))
    return lamps


def lamps_on(cells: np.ndarray, windows: list[Window], floor: float, most: int) -> list[Lamp]:
    """The sheet's lamps, best first."""
    found = []
    for pane, window in zip(PANES, windows, strict=True):
        x, y, width, height = (side // STRIDE for side in pane)
        found += peaks(cells[y : y + height, x : x + width], window, floor, most)
    # A coarse pane overstates a lamp that is too small for it, so a different size is kept too.
    return distinct(found, 1.4)


def distinct(lamps: list[Lamp], ratio: float = math.inf) -> list[Lamp]:
    """The best of each group that overlaps and whose heights are within `ratio`, best first."""
    kept: list[Lamp] = []
    for lamp in sorted(lamps, key=lambda lamp: -lamp.score):
        if not any(lamp.overlaps(other, ratio) for other in kept):
            kept.append(lamp)
    return kept


def cut(rgb: np.ndarray, x: float, y: float, side: float, pixels: int) -> np.ndarray:
    """The square of `side` around a point, resampled to `pixels`."""
    fine = pixels * min(4, max(1, round(side / pixels)))
    step = side / fine
    corner = np.array([x, y]) - side / 2 + step / 2 - 0.5
    matrix = np.column_stack([np.eye(2) * step, corner])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    square = cv2.warpAffine(rgb, matrix, (fine, fine), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(square, (pixels, pixels), interpolation=cv2.INTER_AREA)


def crop(rgb: np.ndarray, lamp: Lamp) -> np.ndarray:
    return cut(rgb, lamp.x, lamp.y, CONTEXT * lamp.height, CROP)
