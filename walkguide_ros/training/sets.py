"""Reads a data folder's sets, whatever they label, as pictures with partial labels."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import load, unknown_name
from walkguide_ros.io.pictures import read_picture
from walkguide_ros.perception.labels import BROADER, Label
from walkguide_ros.training.label_files import (
    CLASS_LIST,
    Outlines,
    read_class_ids,
    read_mask,
    read_shapes,
)
from walkguide_ros.training.layouts import Entry, is_set, list_set
from walkguide_ros.training.recipe import DataSet, Recipe, Split, UsualCamera
from walkguide_ros.training.vocabulary import UNKNOWN, Vocabulary

BOX_CORE = 0.8
"""The share of a box's sides that is labelled. Its rim is too often something else."""
IGNORED = 255
MODEL_LABELS = "model-labels-v1"


@dataclass(frozen=True)
class Sample:
    rgb: np.ndarray
    codes: np.ndarray
    loose: np.ndarray
    """Numbers the things that may be cut out and pasted elsewhere. The rest is 0."""


class LabelledSet:
    """Reads a picture only when asked, so that a set of any size fits in memory."""

    def __init__(self, folder: Path, recipe: Recipe, outlines: Path, vocabulary: Vocabulary):
        self.folder, self.name, self._recipe = folder, folder.name, recipe
        self.described = recipe.sets.get(self.name, DataSet(share=1, exact=True))
        self.camera = recipe.cameras.get(self.name, UsualCamera())
        self.class_ids = self._class_ids()
        # Every code is given out here, before any process reads pictures on its own.
        self._code_of = np.full(256, UNKNOWN, np.uint8)
        for name, class_id in self.class_ids.items():
            self._code_of[class_id] = vocabulary.code(self._meaning(name), f"{folder}: ")
        self._thing_codes = np.zeros(256, np.uint8)
        if self.described.is_model_labelled:
            self._thing_codes[: len(Label)] = [vocabulary.code(label.text) for label in Label]
            self._thing_codes[Label.PEDESTRIAN] = vocabulary.code("pedestrian ~ rider")
        path = outlines / f"{self.name}.yaml"
        self._outlines = {
            name: [(vocabulary.code(text), np.reshape(xy, (-1, 2)) / 100) for text, xy in regions]
            for name, regions in (load(Outlines, path).pictures if path.exists() else {}).items()
        }

    def entries(self, split: Split | None) -> list[Entry]:
        """All of them, for no split."""
        return [entry for entry in list_set(self.folder) if split in (None, self._split_of(entry))]

    def usual_split(self) -> Split | None:
        """What to score when none is named: nothing that training would read, if it can be told."""
        if self.name in self._recipe.sets and self._recipe.held_out:
            return "development"
        return "final" if self.entries("final") else None

    def is_labelled(self, entry: Entry) -> bool:
        has_shapes = entry.shapes is not None and entry.shapes.exists()
        return entry.name in self._outlines or has_shapes or entry.mask.exists()

    def model_labels(self, entry: Entry) -> Path:
        """Where `walkguide dataset label` puts its mask: red the class, and blue the thing."""
        return (self.folder.parent / MODEL_LABELS / self.name / entry.name).with_suffix(".png")

    def shapes(self, entry: Entry) -> list[tuple[int, np.ndarray]]:
        return list(read_shapes(entry.shapes)) if entry.shapes and entry.shapes.exists() else []

    def read(self, entry: Entry, mended: bool = False) -> Sample:
        """Masks beat outlines, and outlines beat boxes.

        Training asks for `mended` labels, where ours beat the authors'. Scores never do.
        """
        rgb = read_picture(entry.picture)
        codes, loose = np.zeros((2, *rgb.shape[:2]), np.uint8)
        cut = [self.class_ids[name] for name in self.described.cut_boxes if mended]
        for class_id, points in self.shapes(entry):
            if len(points) > 2:
                _paint(codes, points, self._code_of[class_id])
            elif class_id not in cut:
                core = points.mean(0) + BOX_CORE * (points - points.mean(0))
                _paint(
                    codes, core[[[0, 0], [1, 0], [1, 1], [0, 1]], [0, 1]], self._code_of[class_id]
                )
        outlined = np.zeros_like(codes)
        for code, points in self._outlines.get(entry.name, []):
            _paint(outlined, points, code)
        _cover(codes, outlined)
        if entry.mask.exists():
            mask = self._mask(entry, codes.shape)
            _cover(codes, cv2.LUT(mask, self._code_of))
            for number, name in enumerate(self.described.cut_outs, 1):
                loose[mask == self.class_ids[name]] = number
        if mended and self.described.mend:
            _cover(codes, outlined)
        if mended and self.described.is_model_labelled:
            things = read_picture(self.model_labels(entry))
            _cover(codes, cv2.LUT(things[..., 0], self._thing_codes))
            _cover(loose, things[..., 2])
        return Sample(rgb, codes, loose)

    def _split_of(self, entry: Entry) -> Split:
        return "final" if entry.is_test else self._recipe.split_of(self.name, entry.group)

    def _class_ids(self) -> dict[str, int]:
        path, described = self.folder / CLASS_LIST, self.described
        named = [*described.classes, *described.cut_outs, *described.cut_boxes]
        # YOLO's ids are never ours, so a set with such labels needs its list.
        if described.exact and not path.exists() and not (self.folder / "labels").is_dir():
            class_ids = {label.text: label.value for label in Label}
        else:
            class_ids = read_class_ids(path) if named or described.exact else {}
        for name in named:
            if name != "*" and name not in class_ids:
                raise WalkguideError(f"{path}: {unknown_name(name, list(class_ids))}")
        return class_ids

    def _meaning(self, name: str) -> str:
        if name in self.described.classes or not self.described.exact:
            return self.described.classes.get(name, self.described.classes.get("*", "unlabeled"))
        # SANPO's stairs go up and down. Only a set that lists the finer class tells them apart.
        listed = self.class_ids if (self.folder / CLASS_LIST).exists() else {}
        finer = [label.text for label, broad in BROADER.items() if broad.text == name]
        return "|".join([name, *(text for text in finer if text not in listed)])

    def _mask(self, entry: Entry, shape: tuple[int, ...]) -> np.ndarray:
        mask = read_mask(entry.mask, shape, entry.is_panoptic)
        if self.described.exact:
            present = np.flatnonzero(cv2.calcHist([mask], [0], None, [256], [0, 256]))
            if strange := set(present.tolist()) - {0, IGNORED, *self.class_ids.values()}:
                raise WalkguideError(f"{entry.mask}: no class has the id {min(strange)}")
        return mask


def open_sets(
    data: Path, recipe: Recipe, outlines: Path, vocabulary: Vocabulary
) -> list[LabelledSet]:
    """The recipe's sets that `data` holds, or else `data` as one set."""
    folders = [data / name for name in recipe.sets if is_set(data / name)]
    if not folders and not is_set(data):
        raise WalkguideError(
            f"{data} has no images/ folder, no SANPO sessions, and none of the recipe's sets"
        )
    return [LabelledSet(one, recipe, outlines, vocabulary) for one in folders or [data.absolute()]]


def _paint(codes: np.ndarray, fractions: np.ndarray, code: int) -> None:
    cv2.fillPoly(codes, [np.round(fractions * codes.shape[::-1]).astype(np.int32)], (int(code),))


def _cover(below: np.ndarray, above: np.ndarray) -> None:
    np.copyto(below, above, where=above > 0)
