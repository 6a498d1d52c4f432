"""Puts each question to a source of guidance, and saves the answers as they come."""

import logging
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from tqdm import tqdm

from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.cases import Flaw
from walkguide_ros.evaluation.sa_bench import journal
from walkguide_ros.evaluation.sa_bench.questions import Shown, shown
from walkguide_ros.evaluation.sa_bench.records import Answer, Flaws, Question
from walkguide_ros.pipeline import Guide
from walkguide_ros.training.layouts import Mount
from walkguide_ros.vlm.answers import Goal, Narration, Narrator

Source = Callable[[list[Shown]], list[Narration]]

MOST_FAILURES = 3
"""Batches in a row. After that the source is taken for dead, and the run stops."""

logger = logging.getLogger(__name__)


def narrating(narrator: Narrator) -> Source:
    logger.info("asking %s", narrator.description)
    return lambda batch: narrator.narrate([(rgb, goal) for rgb, goal, _ in batch])


def describing(guide: Guide) -> Source:
    """Our describer. It is told the camera, and like the others it gets no depth."""

    def describe(rgb: np.ndarray, goal: Goal, mount: Mount) -> Narration:
        view = mount.view(rgb)
        decision = guide.decide(rgb, goal, camera=view.camera, pose=view.pose)
        texts = decision.descriptions
        return Narration(texts, decision.passable, np.empty((0, 2)), " ".join(texts))

    return lambda batch: [describe(*one) for one in batch]


def answer_all(
    questions: list[Question],
    flaws: list[Flaw],
    name: str,
    weights: str,
    load: Callable[[], Source],
    batch: int,
    path: Path,
) -> list[Answer]:
    """Asks only what `path` has no answer to. With nothing to ask, it loads no model."""
    saved, faults = journal.read(path, Answer) if path.exists() else ([], [])
    for fault in faults:
        logger.warning("%s", fault)
    own = [one for one in saved if (one.source, one.weights) == (name, weights)]
    answers = {_key(one.question): one for one in own if not one.failure}
    waiting = [question for question in questions if _key(question) not in answers]
    logger.info(
        "%d answers to make, and %d kept, in %s", len(waiting), len(questions) - len(waiting), path
    )
    source, failures = cache(load), 0
    with tqdm(total=len(waiting), unit="answer", disable=None, leave=False) as progress:
        for start in range(0, len(waiting), batch):
            new = _answer(waiting[start : start + batch], name, weights, source())
            journal.append(path, [Flaws(found=flaws), *new] if flaws and not start else new)
            answers |= {_key(one.question): one for one in new}
            progress.update(len(new))
            failures = failures + 1 if new[0].failure else 0
            if failures == min(MOST_FAILURES, len(questions)):
                raise WalkguideError(f"{new[0].failure}; carry on later with --answers {path}")
    return [answers[_key(question)] for question in questions]


def _key(question: Question) -> str:
    return question.model_dump_json()


def _answer(questions: list[Question], name: str, weights: str, source: Source) -> list[Answer]:
    inputs, count = shown(questions), len(questions)
    start = time.perf_counter()
    try:
        parts = [
            {
                "descriptions": one.descriptions,
                "passable": one.passable,
                "path": one.path.tolist(),
                "text": one.text,
            }
            for one in source(inputs)
        ]
    except WalkguideError as error:
        logger.warning("%s: %s", questions[0].truth.case, error)
        parts = [{"failure": str(error)}] * count
    seconds = (time.perf_counter() - start) / count
    common = {"source": name, "weights": weights, "seconds": seconds, "batch": count}
    return [
        Answer.model_validate(common | part | {"question": question})
        for question, part in zip(questions, parts, strict=True)
    ]
