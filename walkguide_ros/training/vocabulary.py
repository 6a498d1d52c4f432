"""Partial labels: each label is a small code that stands for "one of these classes"."""

import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import unknown_name
from walkguide_ros.perception.labels import LABEL_BY_NAME, Label

UNKNOWN = 0
"""The code of a pixel that could be anything."""
PADDING = 1
"""The code of a pixel outside the picture."""
PAINTED_OVER = 0.4
"""How likely a painted-over class is to carry the label, beside 1 for a class that it means."""


class Vocabulary:
    """Gives each label expression, such as `road|crosswalk ~ pole`, a code that fits a byte."""

    def __init__(self, unions: dict[str, str]) -> None:
        self._unions = unions
        anything = np.ones(len(Label), np.float32)
        self._rows = [anything, anything]
        self._codes = {Label.UNLABELED.text: UNKNOWN}

    def code(self, expression: str, origin: str = "") -> int:
        if expression not in self._codes:
            if len(self._rows) > np.iinfo(np.uint8).max:
                raise WalkguideError("the sets use more than 254 different labels")
            meant, _, painted_over = expression.partition("~")
            row = np.zeros(len(Label), np.float32)
            row[self._labels(painted_over, origin) if painted_over else []] = PAINTED_OVER
            row[self._labels(meant, origin)] = 1
            self._codes[expression] = len(self._rows)
            self._rows.append(row)
        return self._codes[expression]

    @property
    def likelihoods(self) -> np.ndarray:
        """By code and class: how likely a pixel of that class is to carry that code."""
        return np.stack(self._rows)

    def within(self, labels: list[Label]) -> np.ndarray:
        """By code: whether every class that it means is one of `labels`."""
        return ~np.delete(self.likelihoods == 1, labels, axis=1).any(axis=1)

    def _labels(self, union: str, origin: str) -> list[Label]:
        labels = []
        for name in map(str.strip, union.split("|")):
            for part in map(str.strip, self._unions.get(name, name).split("|")):
                if part not in LABEL_BY_NAME:
                    known = [*LABEL_BY_NAME, *self._unions]
                    raise WalkguideError(f"{origin}label {unknown_name(part, known)}")
                labels.append(LABEL_BY_NAME[part])
        return labels
