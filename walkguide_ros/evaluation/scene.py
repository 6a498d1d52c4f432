"""Runs the scene model over labelled sets, and gathers the tables and the worst pictures."""

import cv2
import numpy as np
from tqdm import tqdm

from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.report import Gallery, Table
from walkguide_ros.evaluation.scene_scores import CONFUSIONS, FAMILIES, NOT_GROUND, Tally
from walkguide_ros.perception.labels import CARRIAGEWAY, FOOTWAY, GROUND
from walkguide_ros.perception.scene_model import SceneModel
from walkguide_ros.training.layouts import Entry, Mount
from walkguide_ros.training.sets import LabelledSet
from walkguide_ros.training.vocabulary import Vocabulary
from walkguide_ros.viz.palette import CLASS_TABLE

ERRORS = [
    (NOT_GROUND, GROUND, (255, 0, 0)),
    (CARRIAGEWAY, FOOTWAY, (255, 170, 0)),
    (GROUND, NOT_GROUND, (0, 110, 255)),
    (FOOTWAY, CARRIAGEWAY, (0, 230, 230)),
]
KEY = "red is falsely ground, blue missed ground, amber road as footway, cyan the reverse"


def score_sets(
    sets: dict[LabelledSet, list[Entry]],
    model: SceneModel,
    vocabulary: Vocabulary,
    mount: Mount,
    shown: int,
) -> tuple[list[Table], list[Gallery]]:
    """`mount` stands in where a picture's camera is unknown. `shown` pictures of a set are kept."""
    tallies, galleries, rows = {}, [], []
    for labelled, entries in sets.items():
        tally, gallery = Tally(vocabulary), Gallery(f"Worst of {labelled.name}: {KEY}", shown)
        for entry in tqdm(entries, desc=labelled.name, unit="picture", disable=None, leave=False):
            sample = labelled.read(entry)
            labels = model.labels(model.shrink(sample.rgb))
            size = sample.codes.shape[::-1]
            labels = cv2.resize(labels, size, interpolation=cv2.INTER_NEAREST_EXACT)
            tally.add(sample.codes, labels, (entry.mount or mount).view(labels))
            if shown:
                _offer(gallery, entry.name, sample.rgb, sample.codes, labels, vocabulary)
        shares = [tally.ground_iou(), *(tally.confusion(*pair) for pair in CONFUSIONS.values())]
        ious = [tally.iou(family) for family in FAMILIES.values()]
        if any(score is not None for score in shares + ious):
            mark = "" if all(entry.mount for entry in entries) else " *"
            edge = "{:.2f} / {:.2f}".format(*error) + mark if (error := tally.edge_error()) else ""
            rows.append([labelled.name, str(tally.pictures), *map(_percent, shares), edge])
            tallies[labelled.name] = ious
            galleries.append(gallery)
    if not rows:
        raise WalkguideError("there are too few labelled pixels to score")
    by_class = [
        [name, *map(_percent, ious)]
        for name, *ious in zip(FAMILIES, *tallies.values(), strict=True)
    ]
    columns = ["set", "pictures", "ground IoU", *CONFUSIONS, "edge error, m"]
    title = "Ground. Edge error is the median / 90th percentile; * marks an assumed camera."
    return [
        Table(title, columns, rows),
        Table("IoU by class", ["class", *tallies], [row for row in by_class if any(row[1:])]),
    ], galleries


def _percent(share: float | None) -> str:
    return "" if share is None else f"{share:.1%}"


def _offer(
    gallery: Gallery,
    name: str,
    rgb: np.ndarray,
    codes: np.ndarray,
    labels: np.ndarray,
    vocabulary: Vocabulary,
) -> None:
    wrong = [vocabulary.within(truth)[codes] & np.isin(labels, said) for truth, said, _ in ERRORS]
    badness = float(sum(where.mean() for where in wrong))
    if badness and gallery.wants(badness):
        marked = rgb // 2
        for where, (_, _, colour) in zip(wrong, ERRORS, strict=True):
            marked[where] += np.array(colour, np.uint8) // 2
        tinted = rgb // 2 + CLASS_TABLE[labels, 0] // 2
        gallery.add(badness, f"{name}: {badness:.1%} wrong", np.hstack([rgb, tinted, marked]))
