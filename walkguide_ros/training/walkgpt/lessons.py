"""PAVE rows and referring expressions, as one kind of lesson about one kind of view."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.io.pictures import read_picture
from walkguide_ros.perception.labels import Label
from walkguide_ros.training.model_labels import MEANINGS
from walkguide_ros.training.pave.rows import Pave, Row
from walkguide_ros.training.referring import Referred
from walkguide_ros.vlm.walkgpt.classes import NONE, Classes
from walkguide_ros.vlm.walkgpt.format import Mention, compose
from walkguide_ros.vlm.walkgpt.words import tidy

REFERRED, UNKNOWN = NONE - 1, NONE - 2
"""In a label map, beside each class's place in the list and `NONE`."""

log = logging.getLogger(__name__)


@dataclass
class View:
    """A picture and one label map, from which all of its masks are drawn."""

    read: Callable[[], tuple[np.ndarray, np.ndarray]]
    has_classes: bool
    """Otherwise only the thing referred to is marked."""
    distances: dict[int, float] = field(default_factory=dict)


class Lesson(NamedTuple):
    view: int
    question: str
    answer: str
    marks: tuple[int, ...]
    """For each `<SEG>`, its value in the label map."""


def gather(pave: Pave, referring: Sequence[Referred]) -> tuple[list[View], list[Lesson]]:
    views: list[View] = []
    lessons, numbers = [], {}
    place_of = {name: place for place, name in enumerate(pave.classes.names)}
    places = pave.classes.places()
    if places[Label.UNLABELED] == NONE:
        places[Label.UNLABELED] = UNKNOWN
    for row in filter(_can_be_asked, pave.rows):
        if (files := (row.picture, row.mask)) not in numbers:
            numbers[files] = len(views)
            views.append(View(partial(_read_row, pave, row, places), has_classes=True))
        views[numbers[files]].distances |= {
            place_of[name]: metres for name, _, metres in row.mentions if metres
        }
        marks = tuple(place_of[mention.name] for mention in row.mentions)
        lessons.append(Lesson(numbers[files], row.question, row.answer, marks))
    for referred in filter(_can_be_asked, referring):
        answer = compose("Here it is.", [_mention(referred.category, pave.classes)])
        lessons.append(Lesson(len(views), referred.question, answer, (REFERRED,)))
        views.append(View(partial(_read_referred, referred), has_classes=False))
    return views, lessons


def _can_be_asked(row: Row | Referred) -> bool:
    try:
        return bool(tidy(row.question))
    except WalkguideError as error:
        log.warning("row %s is left out: %s", row.key, error)
        return False


def _read_row(pave: Pave, row: Row, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    rgb = pave.picture(row)
    return rgb, places[pave.labels(row, rgb.shape)]


def _read_referred(row: Referred) -> tuple[np.ndarray, np.ndarray]:
    return read_picture(row.picture), np.where(row.mask, REFERRED, NONE).astype(np.uint8)


def _mention(category: str, classes: Classes) -> Mention:
    """An answer names only listed classes. Most of COCO's things are obstacles to a walker."""
    name = classes.name(MEANINGS.get(category, Label.OBSTACLE)) or classes.names[-1]
    return Mention(name, classes.is_accessible(name))
