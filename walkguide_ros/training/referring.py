"""Referring expressions in RefCOCO's format: a file of refs beside COCO's `instances.json`."""

import logging
import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.files import read_json

INSTANCES = "instances.json"
PICTURES = ("images", "../images/mscoco/images/train2014")
"""Where the pictures may be: beside the refs, or where RefCOCO's own tools keep them."""
MALFORMED = (AttributeError, LookupError, TypeError, ValueError)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Referred:
    key: str
    picture: Path
    expression: str
    category: str
    size: tuple[int, int]
    """The picture's height and width."""
    outline: Any
    """COCO's polygons or run lengths."""

    @property
    def question(self) -> str:
        """As WalkGPT is trained and scored on it."""
        return f"Show me this: {self.expression}"

    @property
    def mask(self) -> np.ndarray:
        """Booleans at the picture's size, drawn anew each time."""
        from pycocotools import mask as coco  # no other data needs it

        runs = self.outline
        try:
            if isinstance(runs, list):
                runs = coco.merge(coco.frPyObjects(runs, *self.size))
            elif isinstance(runs["counts"], list):
                runs = coco.frPyObjects(runs, *self.size)
            return coco.decode(runs).reshape(self.size) > 0
        except Exception as error:  # pycocotools raises the base class itself
            raise WalkguideError(f"ref {self.key} has no outline: {one_line(error)}") from None


class _OnlyData(pickle.Unpickler):
    """Lists, dictionaries, text and numbers. Anything else would be code to run."""

    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(f"it calls for {module}.{name}, and only plain data is read")


def read_referring(folder: Path, split: str) -> list[Referred]:
    """A row for each sentence. Bad refs are named, counted and left out.

    Where a folder has several files of refs, as RefCOCOg's does, give the file itself.
    """
    file = _refs_file(folder) if folder.is_dir() else folder
    refs, instances = _read(file), _read(file.with_name(INSTANCES))
    try:
        tables = [
            {entry["id"]: entry for entry in instances[name]}
            for name in ("images", "annotations", "categories")
        ]
    except MALFORMED as error:
        raise WalkguideError(f"{file.with_name(INSTANCES)} is not COCO's: {error!r}") from None
    if not isinstance(refs, list):
        raise WalkguideError(f"{file} is not a list of refs")
    rows, skipped = [], 0
    for number, ref in enumerate(refs, 1):
        try:
            rows += _rows(ref, number, file.parent, *tables) if ref["split"] == split else []
        except (*MALFORMED, WalkguideError) as error:
            skipped += 1
            log.warning("%s, ref %d is left out: %r", file, number, error)
    if not rows:
        raise WalkguideError(f"{file} has no usable refs in the split {split!r}")
    if skipped:
        log.warning("%s: %d refs are left out", file, skipped)
    return rows


def _refs_file(folder: Path) -> Path:
    files = sorted([*folder.glob("refs*.p"), *folder.glob("refs*.json")])
    if len(files) != 1:
        raise WalkguideError(f"{folder} has {len(files)} files like refs(unc).p: name one")
    return files[0]


def _read(path: Path) -> Any:
    if path.suffix.lower() == ".json":
        return read_json(path)
    with path.open("rb") as file:
        try:
            return _OnlyData(file, encoding="latin1").load()  # Python 2 wrote RefCOCO's
        except (*MALFORMED, pickle.UnpicklingError, EOFError) as error:
            raise WalkguideError(f"cannot read {path}: {one_line(error)}") from None


def _rows(
    ref: dict, number: int, folder: Path, images: dict, annotations: dict, categories: dict
) -> list[Referred]:
    image, annotation = images[ref["image_id"]], annotations[ref["ann_id"]]
    places = (folder / pictures / image["file_name"] for pictures in PICTURES)
    if not (picture := next(filter(Path.is_file, places), None)):
        raise WalkguideError(f"{image['file_name']} is in neither {' nor '.join(PICTURES)}")
    return [
        Referred(
            f"{number}.{turn}",
            picture,
            sentence["sent"].strip(),
            categories[annotation["category_id"]]["name"],
            (int(image["height"]), int(image["width"])),
            annotation["segmentation"],
        )
        for turn, sentence in enumerate(ref["sentences"])
    ]
