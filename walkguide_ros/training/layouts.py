"""Finds a set's files: by its index, in plain folders, or in SANPO's published layout."""

import logging
import math
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from pydantic import Field

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import check, read_json
from walkguide_ros.geometry.ground import GroundView, Pose
from walkguide_ros.io.depth_files import SANPO_SUFFIX
from walkguide_ros.io.pictures import PICTURE_SUFFIXES
from walkguide_ros.pipeline import view_of
from walkguide_ros.settings import CameraSettings, Settings
from walkguide_ros.training.index_files import INDEX, read_rows

SIMULATED = "sim"
"""The name of the set that `walkguide sim frames` writes."""
SANPO_MASKS = "*/camera_*/left/segmentation_masks"

logger = logging.getLogger(__name__)


class Mount(CameraSettings):
    """How a picture was taken."""

    roll: float = Field(default=0, ge=-180, le=180)

    @classmethod
    def of(cls, settings: Settings) -> "Mount":
        return cls(**settings.camera.model_dump())

    def view(self, picture: np.ndarray) -> GroundView:
        pose = Pose.from_angles(self.height, self.pitch, self.roll)
        return view_of(picture, Settings(camera=self), pose=pose)


@dataclass(frozen=True)
class Entry:
    """One picture's files. Those of its labels need not exist."""

    name: str
    group: str
    picture: Path
    mask: Path
    shapes: Path | None = None
    mount: Mount | None = None
    is_panoptic: bool = False
    """The mask's red is the class, and its green and blue tell things apart."""
    is_test: bool = False
    """Its authors keep it for testing."""
    hfov: float | None = None
    """Where the lens is known and the mount is not."""

    def mount_or(self, usual: Mount) -> Mount:
        return self.mount or usual.model_copy(update={"hfov": self.hfov or usual.hfov})


def depth_file(folder: Path, entry: Entry) -> Path | None:
    """SANPO's dense maps come before its sparse ones."""
    if entry.is_panoptic:
        lens, name = entry.picture.parents[1], entry.picture.stem + SANPO_SUFFIX
        paths = [lens / "depth_maps" / name, lens / "zed_depth_maps" / name]
    else:
        paths = [(folder / "depth" / entry.name).with_suffix(".png")]
    return next(filter(Path.exists, paths), None)


def is_set(folder: Path) -> bool:
    return (folder / "images").is_dir() or bool(_sanpo_masks(folder))


def find_sets(data: Path) -> list[Path]:
    """`data` itself, or the sets in it. A hidden one is what a killed run left."""
    return [data] if is_set(data) else list(filter(is_set, sorted(data.glob("[!.]*"))))


def list_set(folder: Path, is_lenient: bool = False) -> list[Entry]:
    """`is_lenient` names and counts the index's malformed rows, and goes on without them."""
    if not (folder / "images").is_dir():
        return _sanpo(folder)
    is_indexed = (folder / INDEX).is_file()
    entries = _indexed(folder, is_lenient) if is_indexed else _plain(folder)
    for mask, count in Counter(entry.mask for entry in entries).items():
        if count > 1:
            raise WalkguideError(f"{folder}: {count} pictures have the stem {mask.stem!r}")
    return entries


def _entry(folder: Path, name: str, group: str, mount: Mount | None = None) -> Entry:
    mask, shapes = (folder / "masks" / name), (folder / "labels" / name)
    picture = folder / "images" / name
    return Entry(name, group, picture, mask.with_suffix(".png"), shapes.with_suffix(".txt"), mount)


def _plain(folder: Path) -> list[Entry]:
    names = [
        path.relative_to(folder / "images")
        for path in sorted((folder / "images").rglob("[!.]*"))
        if path.suffix.lower() in PICTURE_SUFFIXES
    ]
    return [_entry(folder, str(name), name.parts[0]) for name in names]


def _indexed(folder: Path, is_lenient: bool) -> list[Entry]:
    path = folder / INDEX
    entries, rows = [], read_rows(path)
    for row in rows:
        try:
            entries.append(_listed(path, row))
        except WalkguideError as error:
            if not is_lenient:
                raise
            logger.warning("left out: %s", error)
    if len(entries) < len(rows):
        logger.warning("%s: %d of %d rows are left out", path, len(rows) - len(entries), len(rows))
    return entries


def _listed(index: Path, row: dict[str, str]) -> Entry:
    if not row["group"]:
        raise WalkguideError(f"{index}: {row['image']} has no group")
    given = {name: row[name] for name in Mount.model_fields if row.get(name)}
    lacking = [name for name in ("height", "pitch", "hfov") if name not in given]
    if lacking and set(given) - {"hfov"}:
        raise WalkguideError(f"{index}: {row['image']} has part of a camera, and no {lacking[0]}")
    mount = check(Mount, given, f"{index}: {row['image']}")
    entry = _entry(index.parent, row["image"], row["group"], None if lacking else mount)
    return replace(entry, hfov=mount.hfov) if lacking and given else entry


def _sanpo_masks(folder: Path) -> list[Path]:
    return sorted([*folder.glob(SANPO_MASKS), *folder.glob(f"sanpo-*/{SANPO_MASKS}")])


def _sanpo(folder: Path) -> list[Entry]:
    entries = []
    for masks in _sanpo_masks(folder):
        session = masks.parents[2]
        test_list = session.parent / "splits/test_session_ids.txt"
        is_test = test_list.exists() and session.name in test_list.read_text("utf-8-sig").split()
        hfov = _sanpo_hfov(session / "description.json", masks.parents[1].name)
        for mask in sorted(masks.glob("[!.]*.png")):
            picture = masks.with_name("video_frames") / mask.name
            name = str(picture.relative_to(folder))
            entries.append(
                Entry(name, session.name, picture, mask, None, None, True, is_test, hfov)
            )
    return entries


def _sanpo_hfov(description: Path, camera: str) -> float | None:
    if not description.exists():
        return None
    try:
        described = read_json(description)
        place = described["session_camera_location"].index(camera)
        lens = described["session_camera_details"][place]["left_camera_params"]
        return math.degrees(2 * math.atan(lens["image_width"] / 2 / lens["fx"]))
    except (ValueError, LookupError, TypeError, AttributeError, ZeroDivisionError):
        raise WalkguideError(f"{description} does not describe the left lens of {camera}") from None
