"""Reads a data folder's sets, whatever they label, as pictures with partial labels."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
from PIL import Image

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import Checked, load, unknown_name
from walkguide_ros.io.pictures import read_picture
from walkguide_ros.training.recipe import DataSet, Recipe, Split
from walkguide_ros.training.vocabulary import UNKNOWN, Vocabulary

BOX_CORE = 0.8
"""The share of a box's sides that is labelled. Its rim is too often something else."""


class Outlines(Checked):
    version: Literal[1]
    pictures: dict[str, list[tuple[str, list[float]]]]


@dataclass(frozen=True)
class Sample:
    name: str
    rgb: np.ndarray
    codes: np.ndarray
    cut_outs: list[np.ndarray]
    """One mask for each of the picture's classes that may be pasted elsewhere."""


def read_set(
    data: Path, name: str, split: Split, recipe: Recipe, outlines: Path, vocabulary: Vocabulary
) -> Iterator[Sample]:
    """One set's pictures in `split`. Masks beat outlines, and outlines beat boxes."""
    folder, described = data / name, recipe.sets[name]
    class_ids = _class_ids(folder, described)
    code_of = np.full(256, UNKNOWN, np.uint8)
    for own_name, class_id in class_ids.items():
        otherwise = own_name if described.exact else described.classes.get("*", "unlabeled")
        code_of[class_id] = vocabulary.code(described.classes.get(own_name, otherwise))
    outline_file = outlines / f"{name}.yaml"
    outlined = load(Outlines, outline_file).pictures if outline_file.exists() else {}

    for image, group in _index(folder):
        if recipe.split_of(name, group) != split:
            continue
        rgb = read_picture(folder / "images" / image)
        codes = np.full(rgb.shape[:2], UNKNOWN, np.uint8)
        mask_file = folder / "masks" / f"{Path(image).stem}.png"
        shape_file = folder / "labels" / f"{Path(image).stem}.txt"
        if shape_file.exists():
            for class_id, polygon in _yolo_shapes(shape_file):
                _paint(codes, polygon, int(code_of[class_id]))
        for expression, percents in outlined.get(image, []):
            _paint(codes, np.reshape(percents, (-1, 2)) / 100, vocabulary.code(expression))
        cut_outs = []
        if mask_file.exists():
            mask = _read_mask(mask_file, codes.shape)
            codes = np.where(code_of[mask] == UNKNOWN, codes, code_of[mask])
            cut_outs = [mask == class_ids[own_name] for own_name in described.cut_outs]
        yield Sample(f"{name}/{image}", rgb, codes, cut_outs)


def _index(folder: Path) -> list[tuple[str, str]]:
    with (folder / "index.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file, restval="")
        rows.fieldnames = [name.strip().lower() for name in rows.fieldnames or ()]
        if not {"image", "group"} <= set(rows.fieldnames):
            raise WalkguideError(f"{file.name}: the first line must be image,group")
        index = [(row["image"].strip(), row["group"].strip()) for row in rows]
    for image, group in index:
        if image and not group:
            raise WalkguideError(f"{file.name}: {image} has no group")
    return [(image, group) for image, group in index if image]


def _class_ids(folder: Path, described: DataSet) -> dict[str, int]:
    if not (described.classes or described.exact):
        return {}
    path = folder / "classes.txt"
    try:
        lines = [line.split(maxsplit=1) for line in path.read_text("utf-8-sig").splitlines()]
        class_ids = {name.strip(): int(number) for number, name in filter(None, lines)}
    except ValueError:
        raise WalkguideError(f"{path}: each line must be an id and a name") from None
    for name in [*described.classes, *described.cut_outs]:
        if name != "*" and name not in class_ids:
            raise WalkguideError(f"{path}: {unknown_name(name, list(class_ids))}")
    return class_ids


def _read_mask(path: Path, shape: tuple[int, ...]) -> np.ndarray:
    # Pillow keeps a palette picture's indices, which OpenCV would turn into colours.
    mask = np.asarray(Image.open(path))
    if mask.shape != shape or mask.max() > 255:
        raise WalkguideError(f"{path}: a mask is one channel of class ids at its picture's size")
    return mask.astype(np.uint8)


def _yolo_shapes(path: Path) -> Iterator[tuple[int, np.ndarray]]:
    for line in filter(None, map(str.split, path.read_text("utf-8-sig").splitlines())):
        try:
            class_id, points = int(line[0]), np.array(line[1:], float).reshape(-1, 2)
        except ValueError:
            raise WalkguideError(f"{path}: each line must be a class, then x y pairs") from None
        if len(points) == 2:
            centre, size = points
            points = centre + size * BOX_CORE / 2 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
        yield class_id, points


def _paint(codes: np.ndarray, fractions: np.ndarray, code: int) -> None:
    cv2.fillPoly(codes, [np.round(fractions * codes.shape[::-1]).astype(np.int32)], (code,))
