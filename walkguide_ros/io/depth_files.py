"""Depth images in files, and the pictures that they belong to."""

import gzip
import zlib
from pathlib import Path

import numpy as np

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.io.pictures import check_size, read_pixels
from walkguide_ros.perception.depth_cloud import check_depth

DEPTH_SUFFIXES = {".npy", ".pgm", ".png", ".tif", ".tiff"}
SANPO_SUFFIX = ".float16.gz"
LARGEST_SANPO = 2 * 4096 * 4096
"""Bytes, unpacked."""


def read_depth(path: Path) -> np.ndarray:
    """Float metres or 16-bit millimetres, as stored."""
    if path.suffix.lower() == ".npy":
        try:
            depth: np.ndarray = np.lib.format.open_memmap(path, "r")  # no more than its header yet
        except (ValueError, EOFError) as error:
            raise WalkguideError(f"cannot read {path}: {one_line(error)}") from None
    elif path.name.endswith(SANPO_SUFFIX):
        depth = _read_sanpo(path)
    else:
        depth = read_pixels(path)
    try:
        check_depth(depth)
    except WalkguideError as error:
        raise WalkguideError(f"{path}: {error}") from None
    check_size(depth.shape[1], depth.shape[0], str(path))
    return np.array(depth)


def _read_sanpo(path: Path) -> np.ndarray:
    """Half floats: the height, the width, then metres row by row."""
    try:
        with gzip.open(path) as file:
            numbers = np.frombuffer(file.read(LARGEST_SANPO), "<f2").astype(np.float32)
        return numbers[2:].reshape(int(numbers[0]), int(numbers[1]))
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, IndexError, OverflowError):
        raise WalkguideError(f"{path} is damaged, or not a SANPO depth map") from None


def depth_files(source: Path, pictures: list[Path]) -> dict[Path, Path]:
    """Each picture's depth in a folder, by stem. A single picture may be given any file."""
    if not source.exists():
        raise WalkguideError(f"{source} does not exist")
    if source.is_file():
        if len(pictures) != 1:
            raise WalkguideError(f"{source} is one depth image; for several pictures give a folder")
        return {pictures[0]: source}
    by_stem: dict[str, list[Path]] = {}
    for path in source.iterdir():
        if path.suffix.lower() in DEPTH_SUFFIXES:
            by_stem.setdefault(path.stem, []).append(path)
    paired, owners = {}, {picture.stem: picture for picture in pictures}
    for picture in pictures:
        if not picture.samefile(other := owners[picture.stem]):
            raise WalkguideError(f"{picture} and {other} cannot share a depth image: rename one")
        found = [path for path in by_stem.get(picture.stem, []) if not path.samefile(picture)]
        if len(found) != 1:
            raise WalkguideError(
                f"{source} needs one depth image named {picture.stem}, and has {len(found)}"
            )
        paired[picture] = found[0]
    return paired
