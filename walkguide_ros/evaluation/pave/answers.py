"""Asks a model each question, and keeps all that scoring needs of the answer and of the truth."""

import base64
import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import NamedTuple, get_args

import cv2
import numpy as np
from pydantic import TypeAdapter
from tqdm import tqdm

from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.pave.cases import Case, Masks, Question
from walkguide_ros.io import journal
from walkguide_ros.io.pictures import read_picture
from walkguide_ros.perception.labels import Label
from walkguide_ros.vlm.answers import Feature, Grounded, Grounder

ANSWERS = "answers.jsonl"
SKETCH = (96, 54)
READERS = 8

log = logging.getLogger(__name__)


class Truth(NamedTuple):
    name: str
    area: int
    distance: float | None
    """Measured, never estimated."""


class Named(NamedTuple):
    name: str
    confidence: float
    distance: float | None
    area: int
    overlap: int
    """Pixels shared with the true mask of the same name."""


class Outcome(NamedTuple):
    key: str
    is_blind: bool
    kind: Question
    is_simulated: bool
    picture: str
    question: str
    reference: str
    assessment: str
    truths: list[Truth]
    named: list[Named]
    sketch: str = ""
    """A small PNG of the true masks beside the model's, in base 64."""


OUTCOME = TypeAdapter(Outcome)


class _Job(NamedTuple):
    case: Case
    stranger: Path | None
    """The picture that is shown in place of the case's own."""


def answer_cases(
    cases: Sequence[Case], model: Grounder, path: Path, batch: int, blind: bool = True
) -> int:
    """Adds to the journal at `path` what it lacks. Returns how many answers could not be had."""
    done = {(outcome.key, outcome.is_blind) for outcome in journal.read(path, OUTCOME)}
    batches = [
        undone
        for jobs in _batches(cases, batch, blind)
        if (undone := [job for job in jobs if (job.case.key, bool(job.stranger)) not in done])
    ]
    failed = 0
    with ThreadPoolExecutor(READERS) as pool:
        for jobs in tqdm(batches, unit="batch", disable=None):
            read = list(filter(None, pool.map(_read, jobs)))
            failed += len(jobs) - len(read)
            if read:
                kept, pictures, masks = zip(*read, strict=True)
                questions = [job.case.question for job in kept]
                answers = model.ground(list(zip(pictures, questions, strict=True)))
                journal.append(
                    path, map(OUTCOME.dump_json, pool.map(_outcome, kept, masks, answers))
                )
    return failed


def _batches(cases: Sequence[Case], size: int, blind: bool) -> Iterator[list[_Job]]:
    """Of one kind each, since a batch lasts as long as its longest answer.

    The kinds take turns, so a run that is cut short is a fair sample.
    """
    cases = Random(0).sample(cases, len(cases))
    strangers: dict[Path, Path] = {}
    for is_simulated in (False, True):
        pictures = list(dict.fromkeys(c.picture for c in cases if c.is_simulated == is_simulated))
        if blind and len(pictures) > 1:
            strangers |= dict(zip(pictures, pictures[1:] + pictures[:1], strict=True))
    kinds = [[case for case in cases if case.kind == kind] for kind in get_args(Question)]
    starts = [
        (n / len(kind), kind[n : n + size]) for kind in kinds for n in range(0, len(kind), size)
    ]
    for _, chosen in sorted(starts, key=lambda start: start[0]):
        yield [_Job(case, None) for case in chosen]
        yield [_Job(case, strangers[case.picture]) for case in chosen if case.picture in strangers]


def _read(job: _Job) -> tuple[_Job, np.ndarray, Masks] | None:
    try:
        rgb = read_picture(job.case.picture)
        masks = job.case.masks(rgb.shape)
        if job.stranger:
            rgb = cv2.resize(read_picture(job.stranger), rgb.shape[1::-1])
    except WalkguideError as error:
        log.warning("row %s is left out: %s", job.case.key, error)
        return None
    return job, rgb, masks


def _outcome(job: _Job, masks: Masks, answer: Grounded) -> Outcome:
    case = job.case
    by_name: dict[str, list[Feature]] = defaultdict(list)
    for feature in answer.features:
        by_name[case.name_of(feature.label) or feature.label.text].append(feature)
    truths = [
        Truth(name, int(np.count_nonzero(mask)), case.measured.get(name))
        for name, (_, mask) in masks.true.items()
    ]
    given = [(feature.label, feature.mask) for feature in answer.features]
    return Outcome(
        case.key,
        job.stranger is not None,
        case.kind,
        case.is_simulated,
        str(case.picture),
        case.question,
        case.reference,
        answer.assessment,
        truths,
        [_named(name, features, masks) for name, features in by_name.items()],
        "" if job.stranger else _sketch([list(masks.true.values()), given]),
    )


def _named(name: str, features: list[Feature], masks: Masks) -> Named:
    """Several features share a name where the model's classes are finer than the case's."""
    mask = np.logical_or.reduce([feature.mask for feature in features]) & masks.is_known
    return Named(
        name,
        round(max(feature.confidence for feature in features), 4),
        min((one.distance for one in features if one.distance is not None), default=None),
        int(np.count_nonzero(mask)),
        int(np.count_nonzero(mask & masks.true[name][1])) if name in masks.true else 0,
    )


def _sketch(sides: list[list[tuple[Label, np.ndarray]]]) -> str:
    panels = [np.zeros(SKETCH[::-1], np.uint8) for _ in sides]
    for panel, masks in zip(panels, sides, strict=True):
        for label, mask in masks:
            small = cv2.resize(mask.astype(np.uint8), SKETCH, interpolation=cv2.INTER_NEAREST_EXACT)
            panel[small > 0] = label
    png = cv2.imencode(".png", np.hstack(panels), [cv2.IMWRITE_PNG_COMPRESSION, 6])[1]
    return base64.b64encode(png.tobytes()).decode()
