"""Which files make up a bag. This loads none of the storage libraries."""

import re
from pathlib import Path

from walkguide_ros.errors import WalkguideError

METADATA = "metadata.yaml"
REPAIRS = {
    ".bag": "rosbag reindex",
    ".active": "rosbag reindex",
    ".mcap": "mcap recover",
    ".db3": "sqlite3's .recover",
}
PART_NUMBER = re.compile(r"_[0-9]+$")
"""How both recorders end the name of each part of a split bag."""


def is_bag(path: Path) -> bool:
    if path.is_dir():
        return (path / METADATA).is_file() or bool(_parts(path))
    return path.name == METADATA or path.suffix.lower() in (*REPAIRS, ".zstd")


def bag_files(path: Path) -> list[Path]:
    """ROS 1 writes no metadata beside a split bag, and nor does ROS 2 if it is killed."""
    if (path / METADATA).is_file():
        return [path]
    if path.name == METADATA or path.suffix == ".zstd":
        raise WalkguideError(f"{path} is part of a bag: give its folder, with its {METADATA}")
    parts = _parts(path) if path.is_dir() else [path]
    if len({(PART_NUMBER.sub("", part.stem), part.suffix) for part in parts}) > 1:
        names = ", ".join(part.name for part in parts[:3])
        raise WalkguideError(f"{path} holds several bags, such as {names}: name the files")
    if parts[0].suffix != parts[0].suffix.lower():
        raise WalkguideError(f"{parts[0]}: rename it to end in {parts[0].suffix.lower()}")
    return parts


def cure(path: Path) -> str:
    """What to add to the report of a bag that cannot be read."""
    parts = _parts(path) if path.is_dir() else [path]
    if not parts:
        return ""
    repair = f"; if it was cut short, mend it with {REPAIRS[parts[0].suffix.lower()]}"
    is_part = path.is_file() and path.with_name(METADATA).exists()
    return repair + "; if it is compressed, give its folder" * is_part


def _parts(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in REPAIRS)
