"""Scores class ids against partial labels. A pixel counts only where its label is decisive."""

from collections.abc import Sequence

import numpy as np

from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.perception.labels import CARRIAGEWAY, FOOTWAY, GROUND, PEOPLE, STEPS, Label
from walkguide_ros.training.vocabulary import Vocabulary

NOT_GROUND = [label for label in Label if label not in GROUND]
CONFUSIONS = {
    "person as ground": (PEOPLE, GROUND),
    "obstacle as ground": ([Label.OBSTACLE, Label.POLE, Label.VEHICLE], GROUND),
    "stairs as ground": (STEPS, GROUND),
    "road as footway": (CARRIAGEWAY, FOOTWAY),
    "footway as road": (FOOTWAY, CARRIAGEWAY),
}
FAMILIES: dict[str, list[Label]] = {
    "footway and floor": FOOTWAY,
    "road and crosswalk": CARRIAGEWAY,
    "any tactile paving": [Label.TACTILE, Label.WARNING_PAVING],
    "any stairs": STEPS,
    "any wall": [Label.WALL, Label.BUILDING, Label.HAND_RAIL, Label.GUARD_RAIL],
    "any plant": [Label.TREE, Label.VEGETATION],
} | {label.text: [label] for label in list(Label)[1:]}
"""Many sets label a family of classes as one, so families are scored beside single classes."""
LEAST_PIXELS = 2000
"""A share of fewer pixels than this is noise, and is not reported."""
EDGE_RANGE = 5.0
EDGE_COLUMNS = 64


class Tally:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.pictures = 0
        self._counts = np.zeros((256, len(Label)), np.int64)  # by label code and class
        self._edge_errors: list[float] = []

    def add(self, codes: np.ndarray, labels: np.ndarray, view: GroundView) -> None:
        pairs = codes.astype(int) * len(Label) + labels
        self._counts += np.bincount(pairs.ravel(), minlength=self._counts.size).reshape(256, -1)
        self._edge_errors += self._edges(codes, labels, view).tolist()
        self.pictures += 1

    def ground_iou(self) -> float | None:
        return self.iou(GROUND)

    def iou(self, family: list[Label]) -> float | None:
        """None unless the labels say both where the family is and where it is not."""
        inside = self._pixels(family, list(Label))
        others = [label for label in Label if label not in family]
        if min(inside, self._pixels(others, list(Label))) < LEAST_PIXELS:
            return None
        return self._pixels(family, family) / (inside + self._pixels(others, family))

    def confusion(self, truth: list[Label], said: list[Label]) -> float | None:
        whole = self._pixels(truth, list(Label))
        return self._pixels(truth, said) / whole if whole >= LEAST_PIXELS else None

    def edge_error(self) -> tuple[float, float] | None:
        """The median and 90th percentile, in metres."""
        if len(self._edge_errors) < EDGE_COLUMNS:
            return None
        median, high = np.percentile(np.abs(self._edge_errors), [50, 90])
        return float(median), float(high)

    def _pixels(self, truth: list[Label], said: Sequence[Label]) -> int:
        return int(self._counts[np.flatnonzero(self._vocabulary.within(truth))][:, said].sum())

    def _edges(self, codes: np.ndarray, labels: np.ndarray, view: GroundView) -> np.ndarray:
        """Up each column from the bottom: where the ground is said to end, less where it does."""
        height, width = codes.shape
        columns = ((np.arange(EDGE_COLUMNS) + 0.5) * width / EDGE_COLUMNS).astype(int)
        codes, labels = codes[::-1, columns], labels[::-1, columns]
        is_ground, is_other = (self._vocabulary.within(one)[codes] for one in (GROUND, NOT_GROUND))
        true_rows = is_other.argmax(0)
        # Unlabelled pixels may lie below the labelled ground, but they must not blur the edge.
        is_known = is_ground[np.maximum(true_rows - 2, 0), np.arange(EDGE_COLUMNS)]
        is_known &= is_other.any(0) & (true_rows > 2)
        stops = ~np.isin(labels, GROUND) & np.logical_or.accumulate(is_ground)
        said_rows = np.where(stops.any(0), stops.argmax(0), height)
        true, said = (
            np.hypot(*view.to_ground(np.column_stack([(columns + 0.5) / width, 1 - up / height])).T)
            for up in (true_rows, said_rows)
        )
        return (np.fmin(said, 2 * EDGE_RANGE) - true)[is_known & (true <= EDGE_RANGE)]
