"""Writes pictures with their classes, depth and camera as a set in plain folders."""

from pathlib import Path

import cv2
import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.io.pictures import encode_jpeg, write_png
from walkguide_ros.training.index_files import INDEX, write_rows
from walkguide_ros.training.label_files import write_class_list
from walkguide_ros.training.layouts import Entry, Mount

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
    rgb = _narrowed(rgb, WIDTH, cv2.INTER_AREA)
    (folder / "images").mkdir(parents=True, exist_ok=True)
    (folder / "images" / f"{stem}.jpg").write_bytes(encode_jpeg(rgb, 85))
    labels = cv2.resize(labels, rgb.shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT)
    write_png(folder / "masks" / f"{stem}.png", labels)
    if depth is not None:
        depth = _narrowed(millimetres(depth), DEPTH_WIDTH, cv2.INTER_NEAREST_EXACT)
        write_png(folder / "depth" / f"{stem}.png", depth)
    return [f"{stem}.jpg", group, *(f"{getattr(mount, name):.2f}" for name in COLUMNS[2:])]


def write_index(folder: Path, rows: list[list[str]]) -> None:
    write_class_list(folder)
    write_rows(folder / INDEX, COLUMNS, rows)


def is_written(folder: Path) -> bool:
    """Whether an earlier run finished this set. Other files there would be lost, so are refused."""
    if (folder / INDEX).exists():
        return True
    if folder.exists() and any(folder.iterdir()):
        raise WalkguideError(f"{folder} holds other files: choose another OUT")
    return False


def stem_of(entry: Entry) -> str:
    """Pictures in two sub-folders may have one name."""
    return "_".join(Path(entry.name).with_suffix("").parts)


def millimetres(depth: np.ndarray) -> np.ndarray:
    """16-bit, with 0 for no reading."""
    scaled = depth * np.float32(1 if depth.dtype.kind == "u" else 1000)
    return np.where((scaled > 0) & (scaled < 65535), scaled, 0).round().astype(np.uint16)


def _narrowed(image: np.ndarray, width: int, interpolation: int) -> np.ndarray:
    scale = min(1.0, width / image.shape[1])
    return cv2.resize(image, None, fx=scale, fy=scale, interpolation=interpolation)
