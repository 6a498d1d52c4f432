"""Writes pictures with their classes, depth and camera as a set in plain folders."""

import csv
from pathlib import Path

import cv2
import numpy as np

from walkguide_ros.files import written_whole
from walkguide_ros.io.pictures import write_png
from walkguide_ros.perception.labels import Label
from walkguide_ros.training.layouts import Mount

WIDTH, DEPTH_WIDTH = 512, 192
"""The most columns that are kept. Neither language model reads more."""
COLUMNS = ["image", "group", "height", "pitch", "roll", "hfov"]


def write_picture(
    folder: Path,
    stem: str,
    group: str,
    mount: Mount,
    rgb: np.ndarray,
    labels: np.ndarray,
    depth: np.ndarray | None,
) -> list[str]:
    """Returns its row of the index. `depth` is in float metres or 16-bit millimetres."""
    for part in ("images", "masks", *(() if depth is None else ("depth",))):
        (folder / part).mkdir(parents=True, exist_ok=True)
    rgb = _narrowed(rgb, WIDTH, cv2.INTER_AREA)
    jpeg = cv2.imencode(".jpg", rgb[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 85])[1]
    jpeg.tofile(folder / "images" / f"{stem}.jpg")
    labels = cv2.resize(labels, rgb.shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT)
    write_png(folder / "masks" / f"{stem}.png", labels)
    if depth is not None:
        depth = _narrowed(millimetres(depth), DEPTH_WIDTH, cv2.INTER_NEAREST_EXACT)
        write_png(folder / "depth" / f"{stem}.png", depth)
    return [f"{stem}.jpg", group, *(f"{getattr(mount, name):.2f}" for name in COLUMNS[2:])]


def write_index(folder: Path, rows: list[list[str]]) -> None:
    """Comes last, so that the index lists only whole pictures."""
    (folder / "classes.txt").write_text("".join(f"{label.value} {label.text}\n" for label in Label))
    with written_whole(folder / "index.csv") as scratch, scratch.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([COLUMNS, *rows])


def millimetres(depth: np.ndarray) -> np.ndarray:
    """16-bit, with 0 for no reading."""
    scaled = depth * np.float32(1 if depth.dtype.kind == "u" else 1000)
    return np.where((scaled > 0) & (scaled < 65535), scaled, 0).round().astype(np.uint16)


def _narrowed(image: np.ndarray, width: int, interpolation: int) -> np.ndarray:
    scale = min(1.0, width / image.shape[1])
    return cv2.resize(image, None, fx=scale, fy=scale, interpolation=interpolation)
