"""Picture files, as RGB arrays."""

from pathlib import Path

import cv2
import numpy as np

from walkguide_ros.errors import WalkguideError

PICTURE_SUFFIXES = {".bmp", ".jpeg", ".jpg", ".png", ".ppm", ".tif", ".tiff", ".webp"}


def decode(encoded: np.ndarray, origin: str, mode: int = cv2.IMREAD_UNCHANGED) -> np.ndarray:
    try:
        pixels = cv2.imdecode(encoded, mode)
    except cv2.error:  # empty, or too large to decode
        pixels = None
    if pixels is None:
        raise WalkguideError(f"{origin} is damaged, or not a picture")
    return pixels


def decode_picture(encoded: np.ndarray, origin: str) -> np.ndarray:
    """Any colour depth or EXIF rotation comes out as upright 8-bit RGB."""
    return cv2.cvtColor(decode(encoded, origin, cv2.IMREAD_COLOR), cv2.COLOR_BGR2RGB)


def read_picture(path: Path) -> np.ndarray:
    return decode_picture(np.fromfile(path, np.uint8), str(path))


def write_png(path: Path, pixels: np.ndarray) -> None:
    """Writes RGB, or one channel of class ids."""
    ordered = cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR) if pixels.ndim == 3 else pixels
    cv2.imencode(".png", ordered)[1].tofile(path)
