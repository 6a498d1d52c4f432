"""Pictures with what is known of them: a class for each pixel, depth, and the camera."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.io.depth_files import read_depth
from walkguide_ros.io.pictures import read_picture
from walkguide_ros.training.label_files import read_mask
from walkguide_ros.training.layouts import Entry, Mount, depth_file, find_sets, list_set


@dataclass(frozen=True)
class Survey:
    rgb: np.ndarray
    labels: np.ndarray | None
    """Our class ids, at the picture's size."""
    depth: np.ndarray | None
    """As `Guide.decide` takes it, at any size."""
    view: GroundView


def find_pictures(data: Path) -> list[tuple[Path, Entry]]:
    """Each picture, with its set's folder. `data` is a set, or a folder of sets."""
    folders = find_sets(data)
    if not folders:
        raise WalkguideError(f"{data} has no images/ folder and no SANPO sessions")
    pictures = [(folder, one) for folder in folders for one in list_set(folder, is_lenient=True)]
    if not pictures:
        raise WalkguideError(f"{data} lists no picture that can be used")
    return pictures


def read_survey(folder: Path, entry: Entry, mount: Mount) -> Survey:
    """`mount` stands in where the picture's camera is unknown."""
    rgb = read_picture(entry.picture)
    has_mask, depth = entry.mask.exists(), depth_file(folder, entry)
    return Survey(
        rgb,
        read_mask(entry.mask, rgb.shape[:2], entry.is_panoptic) if has_mask else None,
        read_depth(depth) if depth else None,
        entry.mount_or(mount).view(rgb),
    )
