"""Draws lessons and lays them out, on the CPU, so that a training step only has to index."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from walkguide_ros.errors import WalkguideError
from walkguide_ros.training.walkgpt.lessons import REFERRED, Lesson
from walkguide_ros.training.walkgpt.recipe import Stage
from walkguide_ros.training.walkgpt.views import Views
from walkguide_ros.vlm.walkgpt.words import IMAGE, Words

ALIGNED = 16
"""A GPU's attention is quickest on lengths that are multiples of this."""


class Batches:
    def __init__(
        self,
        lessons: Sequence[Lesson],
        views: Views,
        words: Words,
        classes: int,
        stage: Stage,
        salt: int = 0,
    ) -> None:
        """`salt` gives a run that starts from another's model other batches than that had."""
        self._salt = salt
        self._views, self._words, self._classes, self._stage = views, words, classes, stage
        whole = [lesson for lesson in lessons if lesson.view not in views.damaged]
        self._pave = [lesson for lesson in whole if REFERRED not in lesson.marks]
        self._referring = [lesson for lesson in whole if REFERRED in lesson.marks]
        if not self._pave:
            raise WalkguideError("no row is left to train on")
        self._counts = Counter(mark for lesson in whole for mark in lesson.marks)

    def __call__(self, number: int) -> dict[str, Tensor]:
        stage = self._stage
        rng = np.random.default_rng([stage.seed, number, self._salt])
        referring = rng.binomial(stage.batch, stage.referring) if self._referring else 0
        pools = [self._pave] * (stage.batch - referring) + [self._referring] * referring
        lessons = [pool[rng.integers(len(pool))] for pool in pools]
        arrays = self._facts(lessons)
        if stage.weights.language:
            arrays |= lay_out(lessons, self._words)
            arrays |= self._masks(lessons, arrays["segs"], rng)
        batch = {name: torch.from_numpy(array) for name, array in arrays.items()}
        return batch | self._views.inputs([lesson.view for lesson in lessons])

    def _facts(self, lessons: list[Lesson]) -> dict[str, np.ndarray]:
        views = [self._views.all[lesson.view] for lesson in lessons]
        distances = np.zeros((len(views), self._classes), np.float32)
        for row, view in zip(distances, views, strict=True):
            row[list(view.distances)] = list(view.distances.values())
        return {"distances": distances, "has_classes": np.array([v.has_classes for v in views])}

    def _masks(
        self, lessons: list[Lesson], segs: np.ndarray, rng: np.random.Generator
    ) -> dict[str, np.ndarray]:
        """Each mask is one of `segs`, put to one of the pictures. The strangers come last."""
        owners = np.repeat(np.arange(len(lessons)), [len(lesson.marks) for lesson in lessons])
        marks = np.array([mark for lesson in lessons for mark in lesson.marks], np.uint8)
        waits = rng.exponential(np.sqrt([self._counts[mark] for mark in marks.tolist()]))
        chosen = waits.argsort()[: self._stage.masks]
        owners, marks = owners[chosen], marks[chosen]
        lent = np.flatnonzero(marks != REFERRED)[: round(self._stage.strangers * len(chosen))]
        hosts = np.flatnonzero([REFERRED not in lesson.marks for lesson in lessons])
        prompts = np.concatenate([np.arange(len(chosen)), lent])
        return {
            "segs": segs[chosen],
            "prompts": prompts,
            "owners": np.concatenate([owners, rng.choice(hosts, len(lent))]),
            "marks": marks[prompts],
        }


def lay_out(lessons: Sequence[Lesson], words: Words) -> dict[str, np.ndarray]:
    """Packs short texts end to end, so that little is padding. Places are in the flattened ids."""
    texts = [(words.prompt(lesson.question), words.answer(lesson.answer)) for lesson in lessons]
    lengths = [len(prompt) + len(answer) for prompt, answer in texts]
    starts, shape = pack(lengths)
    ids, positions = np.zeros((2, shape[0] * shape[1]), np.int64)
    slots, taught, segs = [], [], []
    for (prompt, answer), start, length in zip(texts, starts, lengths, strict=True):
        ids[start : start + length] = prompt + answer
        positions[start : start + length] = np.arange(length)
        slots.append(start + np.flatnonzero(np.equal(prompt, IMAGE)))
        taught.append(start + len(prompt) + np.array(words.taught(answer)))
        segs.append(start + len(prompt) + np.flatnonzero(np.equal(answer, words.seg)))
    return {
        "ids": ids.reshape(shape),
        "positions": positions.reshape(shape),
        "slots": np.concatenate(slots),
        "taught": np.concatenate(taught),
        "segs": np.concatenate(segs),
    }


def pack(lengths: list[int]) -> tuple[list[int], tuple[int, int]]:
    """Where each text starts, and the shape that holds them: the longest first, where it fits."""
    width = -(-min(sum(lengths), 2 * max(lengths)) // ALIGNED) * ALIGNED
    starts, used = [0] * len(lengths), [0] * len(lengths)
    for text in sorted(range(len(lengths)), key=lambda text: -lengths[text]):
        row = next(row for row, taken in enumerate(used) if taken + lengths[text] <= width)
        starts[text] = row * width + used[row]
        used[row] += lengths[text]
    return starts, (sum(map(bool, used)), width)
