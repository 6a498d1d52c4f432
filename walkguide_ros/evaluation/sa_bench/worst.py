"""The worst answers, each drawn on its picture with what should have been said."""

import logging
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.report import PICTURE_HEIGHT, Gallery
from walkguide_ros.evaluation.sa_bench.records import Answer, Point
from walkguide_ros.evaluation.sa_bench.sides import Placing, said, things
from walkguide_ros.guidance.decision import Descriptions
from walkguide_ros.io.pictures import read_picture

SHOWN, MOST_LETTERS = 40, 300
WHITE, ORANGE = (255, 255, 255), (255, 140, 0)
LEGEND = " (white: the true path and the goal; orange: the answer's path)"

logger = logging.getLogger(__name__)


def galleries(answers: list[Answer]) -> list[Gallery]:
    titles = ("Wrong go", "Needless stop", "No answer that parses", "On the wrong side")
    wrong_go, wrong_stop, unparsed, misplaced = (Gallery(one + LEGEND, SHOWN) for one in titles)
    absent = 0
    for one in answers:
        if one.question.decoy or one.question.is_mirrored:
            continue
        gallery = (
            misplaced
            if one.is_right
            else {True: wrong_go, False: wrong_stop, None: unparsed}[one.decision]
        )
        count = _misplaced(one)
        badness = count + 100 * (not one.truth.is_simulated)  # real pictures come first
        if (count or not one.is_right) and gallery.wants(badness):
            rgb = None
            with suppress(WalkguideError):
                rgb = read_picture(one.truth.picture)
            absent += rgb is None
            gallery.add(badness, _caption(one), _drawn(rgb, one))
    if absent:
        logger.warning("%d of the report's pictures are not on this machine, and are grey", absent)
    return [wrong_go, wrong_stop, unparsed, misplaced]


def _misplaced(answer: Answer) -> int:
    sides, placing = answer.truth.sides, Placing()
    true = (things(sides[0]), things(sides[1])) if sides else said(answer.truth.references)
    placing.add(said(answer.descriptions), true)
    return placing.placed.count(False)


def _caption(answer: Answer) -> str:
    truth = answer.truth
    lines = [", ".join(filter(None, [Path(truth.case).stem, truth.subject, answer.source]))]
    if not answer.parses:
        return f"{lines[0]}\n{(answer.failure or answer.text)[:MOST_LETTERS]}"
    for name, text, reference in zip(
        Descriptions._fields, answer.descriptions, truth.references, strict=True
    ):
        lines.append(f"{name}: {text[:MOST_LETTERS]}" + (reference and f" [true: {reference}]"))
    return "\n".join(lines)


def _drawn(rgb: np.ndarray | None, answer: Answer) -> np.ndarray:
    rgb = np.full((3, 4, 3), 128, np.uint8) if rgb is None else rgb
    size = (max(1, PICTURE_HEIGHT * rgb.shape[1] // len(rgb)), PICTURE_HEIGHT)
    picture = cv2.resize(rgb, size, interpolation=cv2.INTER_AREA)

    def pixels(points: list[Point]) -> np.ndarray:
        return (np.clip(points, 0, 1).reshape(-1, 2) * size).astype(np.int32)

    for path, colour, width in [(answer.truth.path, WHITE, 4), (answer.path, ORANGE, 2)]:
        cv2.polylines(picture, [pixels(path)], False, colour, width, cv2.LINE_AA)
    cv2.circle(picture, pixels([answer.truth.goal])[0].tolist(), 7, WHITE, 2, cv2.LINE_AA)
    return picture
