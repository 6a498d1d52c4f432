"""Text on a rounded plate, drawn once and then reused from frame to frame."""

from functools import lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from walkguide_ros.viz.palette import Colour

DARK, WHITE = (16, 18, 22), (255, 255, 255)


@lru_cache(maxsize=512)
def plate(
    text: str, size: int, colour: Colour = WHITE, fill: Colour = DARK, swatch: Colour | None = None
) -> np.ndarray:
    """RGBA. A swatch is a square of colour before the text."""
    font, pad = ImageFont.load_default(size), size // 3
    indent = pad + (size + pad if swatch else 0)
    width, height = indent + round(font.getlength(text)) + pad + 1, size + 2 * pad
    image = Image.new("RGBA", (width, height))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, width - 1, height - 1), pad, (*fill, 225))
    if swatch:
        draw.rectangle((pad, pad, pad + size - 1, pad + size - 1), swatch)
    draw.text((indent, height / 2), text, colour, font, anchor="lm")
    return np.asarray(image)


def paste(canvas: np.ndarray, rgba: np.ndarray, x: int, y: int) -> tuple[int, int, int, int]:
    """Draws a plate, moved as little as keeps it on the canvas. Returns its x, y, width, height."""
    rgba = rgba[: canvas.shape[0], : canvas.shape[1]]
    height, width = rgba.shape[:2]
    x, y = min(max(x, 0), canvas.shape[1] - width), min(max(y, 0), canvas.shape[0] - height)
    under, alpha = canvas[y : y + height, x : x + width], rgba[..., 3] / np.float32(255)
    under[:] = cv2.blendLinear(np.ascontiguousarray(rgba[..., :3]), under, alpha, 1 - alpha)
    return x, y, width, height
