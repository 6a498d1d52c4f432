"""Turns the command line's inputs into recordings, in order."""

import logging
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from walkguide_ros.errors import WalkguideError
from walkguide_ros.io.bag_files import METADATA, is_bag
from walkguide_ros.io.depth_files import depth_files, read_depth
from walkguide_ros.io.frame import Frame, Recording
from walkguide_ros.io.pictures import HEIF_SUFFIXES, PICTURE_SUFFIXES, read_picture
from walkguide_ros.settings import Settings

OUR_PICTURES = re.compile(r".*\.(overlay|labels|answer\.mask-.*)\.png")
"""What `--out` leaves, which may be in the folder that is read."""

log = logging.getLogger(__name__)


class LiveRecording(Recording):
    """It has no end but Ctrl-C or a fault."""


def open_inputs(
    inputs: list[str],
    settings: Settings,
    fps: float | None = None,
    topic: str | None = None,
    depth: str | None = None,
) -> list[Recording]:
    """With `fps`, each folder of pictures, and each run of named ones, is a walk.

    `depth` is a file or a folder for pictures, and a topic for a bag.
    """
    recordings = []
    for are_pictures, group in groupby(map(Path, inputs), _is_picture):
        if are_pictures:
            recordings += _pictures(list(group), fps, depth)
        else:
            for path in group:
                recordings += _open(path, settings, fps, topic, depth)
    return recordings


def _open(
    path: Path, settings: Settings, fps: float | None, topic: str | None, depth: str | None
) -> list[Recording]:
    # Each reader is imported on need: together they would add half a second to start-up.
    is_camera = path.is_char_device() or (str(path).isdigit() and not path.exists())
    if not is_camera and not path.exists():
        raise WalkguideError(f"{path} does not exist")
    if path.is_dir() and (pictures := _pictures_in(path)):
        return _pictures(pictures, fps, depth, path.resolve().name)
    if is_bag(path):
        from walkguide_ros.io.bags import open_bag

        return [open_bag(path, settings, topic, depth)]
    if path.is_dir():
        raise WalkguideError(f"{path} holds no pictures")
    if depth:
        raise WalkguideError(f"--depth goes with pictures or a bag, and {path} is neither")
    if is_camera:
        from walkguide_ros.io.live import open_camera

        return [LiveRecording(**vars(open_camera(str(path))))]
    from walkguide_ros.io.video import open_video

    return [open_video(path)]


def _pictures_in(path: Path) -> list[Path]:
    if (path / METADATA).is_file():
        return []
    folder = path / "images" if (path / "index.csv").is_file() else path
    files = [one for one in folder.glob("[!.]*") if not OUR_PICTURES.fullmatch(one.name)]
    if unread := [one for one in files if one.suffix.lower() in HEIF_SUFFIXES]:
        log.warning("%s: %d HEIC or AVIF pictures are left out: export as JPEG", path, len(unread))
    return sorted((one for one in files if _is_picture(one, PICTURE_SUFFIXES)), key=_natural)


def _is_picture(path: Path, suffixes: set[str] = PICTURE_SUFFIXES | HEIF_SUFFIXES) -> bool:
    """FFmpeg must not be given HEIF: it would take one tile for the picture."""
    return path.suffix.lower() in suffixes and path.is_file()


def _natural(path: Path) -> list[str | int]:
    """Puts frame2 before frame10."""
    parts = re.split(r"([0-9]+)", path.name)
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def _pictures(
    paths: list[Path], fps: float | None, depth: str | None, name: str = "walk"
) -> list[Recording]:
    depth_paths = depth_files(Path(depth), paths) if depth else {}

    def frames(of: list[Path]) -> Iterator[Frame]:
        for index, path in enumerate(of):
            stamp = index / fps if fps else None
            measured = read_depth(depth_paths[path]) if depth else None
            yield Frame(str(path), read_picture(path), stamp, depth=measured)

    if fps:
        return [Recording(name, frames(paths), len(paths), fps)]
    return [Recording(path.stem, frames([path]), 1) for path in paths]
