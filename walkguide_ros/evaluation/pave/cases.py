"""PAVE's rows and referring expressions, as the one kind of case that is scored."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.perception.labels import Label
from walkguide_ros.training.pave.rows import Pave, Row
from walkguide_ros.training.referring import Referred

Question = Literal["accessibility", "where", "referring"]


class Masks(NamedTuple):
    true: dict[str, tuple[Label, np.ndarray]]
    is_known: np.ndarray
    """Unlabelled pixels count neither for a mask nor against it."""


class Case(NamedTuple):
    key: str
    kind: Question
    is_simulated: bool
    picture: Path
    question: str
    reference: str
    measured: dict[str, float]
    masks: Callable[[tuple[int, ...]], Masks]
    """Takes the picture's shape."""
    name_of: Callable[[Label], str | None]
    """The true mask that one of the model's is held against."""


def pave_cases(pave: Pave) -> list[Case]:
    return [
        Case(
            row.key,
            "where" if row.asked else "accessibility",
            row.is_simulated,
            row.picture,
            row.question,
            row.assessment,
            row.measured,
            partial(_row_masks, pave, row),
            pave.classes.name,
        )
        for row in pave.rows
    ]


def _row_masks(pave: Pave, row: Row, shape: tuple[int, ...]) -> Masks:
    labels = pave.labels(row, shape)
    true = {
        mention.name: (pave.classes.label(mention.name), mask)
        for mention, mask in zip(row.mentions, pave.masks(row, labels), strict=True)
    }
    return Masks(true, (labels != Label.UNLABELED) | bool(pave.classes.name(Label.UNLABELED)))


def referring_cases(refs: Sequence[Referred]) -> list[Case]:
    """All of an answer's masks together are held against the thing, whatever they are called."""
    return [
        Case(
            ref.key,
            "referring",
            False,
            ref.picture,
            ref.question,
            "",
            {},
            partial(_ref_masks, ref),
            lambda _: "it",
        )
        for ref in refs
    ]


def _ref_masks(ref: Referred, shape: tuple[int, ...]) -> Masks:
    if ref.size != shape[:2]:
        raise WalkguideError(f"{ref.picture} is not of the size that its annotation gives")
    return Masks({"it": (Label.OBSTACLE, ref.mask)}, np.ones(ref.size, bool))
