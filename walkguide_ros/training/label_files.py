"""The files that labels come in: class lists, masks, YOLO shapes and our own outlines."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import model_validator

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import Checked
from walkguide_ros.io.pictures import opened
from walkguide_ros.perception.labels import LABEL_BY_NAME, Label

CLASS_LIST = "classes.txt"


class Outlines(Checked):
    version: Literal[1]
    pictures: dict[str, list[tuple[str, list[float]]]]

    @model_validator(mode="after")
    def _whole_points(self) -> "Outlines":
        for name, regions in self.pictures.items():
            if any(len(numbers) % 2 or len(numbers) < 6 for _, numbers in regions):
                raise ValueError(f"{name}: a polygon is three or more pairs of x and y")
        return self


def read_class_ids(path: Path) -> dict[str, int]:
    try:
        lines = [line.split(maxsplit=1) for line in path.read_text("utf-8-sig").splitlines()]
        class_ids = {name.strip(): int(number) for number, name in filter(None, lines)}
    except ValueError:
        raise WalkguideError(f"{path}: each line must be an id and a name, in UTF-8") from None
    if not all(0 <= class_id <= 255 for class_id in class_ids.values()):
        raise WalkguideError(f"{path}: ids run from 0 to 255")
    return class_ids


def foreign_classes(folder: Path) -> list[str]:
    """The lines of a set's class list that are not ours. A set without a list has our ids."""
    listed = read_class_ids(folder / CLASS_LIST) if (folder / CLASS_LIST).exists() else {}
    return [f"{id_} {name}" for name, id_ in listed.items() if LABEL_BY_NAME.get(name) != id_]


def our_mask(picture: Path) -> Path | None:
    """The mask that a set keeps for one of its `images/`, if it is in our own classes."""
    images = next((folder for folder in picture.parents if folder.name == "images"), None)
    if images is None:
        return None
    mask = (images.with_name("masks") / picture.relative_to(images)).with_suffix(".png")
    return mask if mask.is_file() and not foreign_classes(images.parent) else None


def write_class_list(folder: Path) -> None:
    (folder / CLASS_LIST).write_text("".join(f"{label.value} {label.text}\n" for label in Label))


def read_mask(path: Path, shape: tuple[int, ...], is_panoptic: bool = False) -> np.ndarray:
    # Pillow keeps a palette picture's indices, which OpenCV would turn into colours.
    with opened(path, str(path)) as file:
        mask = np.atleast_3d(np.asarray(file))
    is_coloured = mask.shape[2] >= 3 and (mask[..., :3] != mask[..., :1]).any()
    if (is_coloured and not is_panoptic) or mask[..., 0].max() > 255:
        raise WalkguideError(f"{path}: a mask holds class ids up to 255, not colours")
    if mask.shape[:2] != shape[:2]:
        raise WalkguideError(f"{path}: a mask must be its picture's size, {shape[1]}x{shape[0]}")
    return mask[..., 0].astype(np.uint8)


def read_shapes(path: Path) -> Iterator[tuple[int, np.ndarray]]:
    """Each class id with its polygon, or with two opposite corners of its box, as fractions."""
    for line in filter(None, map(str.split, path.read_text("utf-8-sig", "replace").splitlines())):
        try:
            class_id, points = np.uint8(line[0]), np.array(line[1:], float).reshape(-1, 2)
            if len(points) < 2 or not np.abs(points).max() <= 2:
                raise ValueError
        except (ValueError, OverflowError):
            message = "each line must be a class, then x y pairs as fractions"
            raise WalkguideError(f"{path}: {message}") from None
        if len(points) == 2:
            points = points[0] + points[1] * np.array([[-0.5], [0.5]])
        yield int(class_id), points
