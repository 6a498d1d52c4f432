"""Reads a list of LLaVA conversations, and gathers each picture's goals and answers."""

import logging
import os
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import cv2

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import read_json
from walkguide_ros.io.pictures import read_pixels
from walkguide_ros.training.label_files import our_mask
from walkguide_ros.vlm.answers import Goal
from walkguide_ros.vlm.savlm.format import goal_of, verdict

MOST_CHARACTERS = 8000
MOST_NAMED = 20

logger = logging.getLogger(__name__)


class Row(NamedTuple):
    goal: Goal
    answer: str
    passable: bool


class Lesson(NamedTuple):
    picture: Path
    mask: Path | None
    """Class ids, where the picture is in a set that has them."""
    rows: list[Row]


def read_lessons(data: Path, pictures: Path) -> list[Lesson]:
    """Rows that cannot be used are named and counted. Their paths start from `pictures`."""
    conversations = read_json(data)
    if not isinstance(conversations, list):
        raise WalkguideError(f"{data} must hold a list of conversations")
    rows: dict[str, list[Row]] = defaultdict(list)
    faults = []
    for number, conversation in enumerate(conversations, 1):
        try:
            image, row = _row(conversation)
            rows[image].append(row)
        except WalkguideError as error:
            faults.append(f"row {number}: {error}")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        found = list(pool.map(lambda image: _lesson(pictures / image, rows[image]), rows))
    faults += [fault for fault in found if isinstance(fault, str)]
    lessons = [lesson for lesson in found if isinstance(lesson, Lesson)]
    if not lessons:
        raise WalkguideError(": ".join([f"{data} has no row to train on", *faults[:1]]))
    for fault in faults[:MOST_NAMED]:
        logger.warning("left out: %s", fault)
    if lost := len(conversations) - sum(len(lesson.rows) for lesson in lessons):
        logger.warning("%d of %d rows are left out", lost, len(conversations))
    return lessons


def _row(conversation: Any) -> tuple[str, Row]:
    try:
        turns = {turn["from"]: turn["value"] for turn in reversed(conversation["conversations"])}
        image, question, answer = texts = conversation["image"], turns["human"], turns["gpt"]
        if not all(text.encode() for text in texts):
            raise ValueError
    except (KeyError, TypeError, AttributeError, ValueError):
        raise WalkguideError("it needs an image, and a human's turn and gpt's, as text") from None
    if len(question) + len(answer) > MOST_CHARACTERS:
        raise WalkguideError(f"it has over {MOST_CHARACTERS} characters")
    goal = goal_of(question)
    if not all(0 <= fraction <= 1 for fraction in goal):
        raise WalkguideError(f"the goal {goal} is outside the picture")
    if (passable := verdict(answer)) is None:
        raise WalkguideError("the answer has no <decision> of go or stop")
    return image, Row(goal, answer.strip(), passable)


def _lesson(picture: Path, rows: list[Row]) -> Lesson | str:
    """Or what is wrong with the picture. It is decoded small, so that no batch fails later."""
    try:
        read_pixels(picture, cv2.IMREAD_REDUCED_GRAYSCALE_8)
        return Lesson(picture, our_mask(picture.resolve()), rows)
    except WalkguideError as error:
        return str(error)
