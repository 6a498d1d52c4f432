"""Scores class ids against partial labels. A pixel counts only where its label is decisive."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from walkguide_ros.perception.labels import CARRIAGEWAY, FOOTWAY, GROUND, Label
from walkguide_ros.perception.scene_model import SceneModel
from walkguide_ros.training.sets import Sample
from walkguide_ros.training.vocabulary import Vocabulary

PEOPLE = [Label.PEDESTRIAN, Label.RIDER]
NOT_GROUND = [label for label in Label if label not in GROUND]
CONFUSIONS = {
    "person as ground": (PEOPLE, GROUND),
    "obstacle as ground": ([Label.OBSTACLE, Label.POLE, Label.VEHICLE], GROUND),
    "stairs as ground": ([Label.STAIRS], GROUND),
    "road as footway": (CARRIAGEWAY, FOOTWAY),
    "footway as road": (FOOTWAY, CARRIAGEWAY),
}
LEAST_PIXELS = 2000
"""A share of fewer pixels than this is noise, and is not reported."""


@dataclass
class Tally:
    pictures: int
    counts: np.ndarray
    """Pixels by label code and predicted class."""

    @classmethod
    def of(cls, samples: Iterable[Sample], model: SceneModel) -> "Tally":
        tally = cls(0, np.zeros((256, len(Label)), np.int64))
        for sample in samples:
            labels = model.labels(model.shrink(sample.rgb))
            labels = cv2.resize(
                labels, sample.codes.shape[::-1], interpolation=cv2.INTER_NEAREST_EXACT
            )
            pairs = sample.codes.astype(int) * len(Label) + labels
            tally.counts += np.bincount(pairs.ravel(), minlength=tally.counts.size).reshape(256, -1)
            tally.pictures += 1
        return tally

    def scores(self, vocabulary: Vocabulary) -> dict[str, float | None]:
        def pixels(truth: list[Label], said: list[Label]) -> int:
            return int(self.counts[np.flatnonzero(vocabulary.within(truth))][:, said].sum())

        def share(part: int, whole: int) -> float | None:
            return part / whole if whole >= LEAST_PIXELS else None

        ground, everything = pixels(GROUND, list(Label)), list(Label)
        union = ground + pixels(NOT_GROUND, GROUND) if ground else 0
        return {"ground IoU": share(pixels(GROUND, GROUND), union)} | {
            name: share(pixels(truth, said), pixels(truth, everything))
            for name, (truth, said) in CONFUSIONS.items()
        }
