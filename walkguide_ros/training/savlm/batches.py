"""Batches for SA-VLM: a few pictures, several goals for each, and a weight for each token."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.io.pictures import read_picture
from walkguide_ros.training.label_files import read_mask
from walkguide_ros.training.savlm.cache import FeatureCache
from walkguide_ros.training.savlm.hints import MASK_SIDE
from walkguide_ros.training.savlm.recipe import Emphasis, Recipe
from walkguide_ros.training.savlm.rows import Lesson, Row
from walkguide_ros.vlm.savlm.format import query, spans
from walkguide_ros.vlm.savlm.prompts import Prompter

DECISIVE = ("path_desc", "recommend", "decision")
"""Once one of these has begun, what follows only repeats whether the path is clear."""
WIDTH_STEP = 8

logger = logging.getLogger(__name__)


class Batches:
    """A batch depends only on its number. Every picture comes once before any comes again."""

    def __init__(
        self,
        lessons: list[Lesson],
        prompter: Prompter,
        recipe: Recipe,
        cache: FeatureCache | None = None,
        salt: int = 0,
    ) -> None:
        self._lessons, self._prompter, self._recipe, self._cache = lessons, prompter, recipe, cache
        self._seed = (recipe.plan.seed, salt)
        self.go_share = np.mean([row.passable for lesson in lessons for row in lesson.rows])

    def __call__(self, number: int) -> dict[str, Any]:
        lessons, recipe = self._drawn(number), self._recipe
        random = np.random.default_rng([*self._seed, 1, number])
        chosen = [
            (owner, lesson.rows[index])
            for owner, lesson in enumerate(lessons)
            for index in random.permutation(len(lesson.rows))[: recipe.goals]
        ]
        owners, rows = [owner for owner, _ in chosen], [row for _, row in chosen]
        batch: dict[str, Any] = {
            "owners": owners,
            "goals": torch.tensor([row.goal for row in rows]),
            "passable": torch.tensor([row.passable for row in rows]),
        }
        if self._cache:
            batch["features"], frames = self._cache.read([lesson.picture for lesson in lessons])
        else:
            pictures = [read_picture(lesson.picture) for lesson in lessons]
            batch["pixels"], frames = self._prompter.look(pictures, recipe.form.goal_first)
            if recipe.hints.classes:
                masks = map(_small_mask, (lesson.mask for lesson in lessons), pictures)
                batch["masks"] = torch.from_numpy(np.stack(list(masks)))
        prompts = self._prompter.prompts(
            [frames[owner] for owner in owners], [query(row.goal) for row in rows]
        )
        return batch | self._tokens(prompts, rows, number % recipe.whole_every == 0)

    def _drawn(self, number: int) -> list[Lesson]:
        places = number * self._recipe.pictures + np.arange(self._recipe.pictures)
        epochs, places = np.divmod(places, len(self._lessons))
        orders = {
            epoch: np.random.default_rng([*self._seed, 0, epoch]).permutation(len(self._lessons))
            for epoch in set(epochs)
        }
        return [self._lessons[orders[e][place]] for e, place in zip(epochs, places, strict=True)]

    def _tokens(self, prompts: list[list[int]], rows: list[Row], is_whole: bool) -> dict[str, Any]:
        """Padded on the right, which causal attention never sees. Places count through all rows."""
        answers = list(self._answers(rows, is_whole))
        longest = max(len(one) + len(ids) for one, (ids, _) in zip(prompts, answers, strict=True))
        ids = np.zeros((len(rows), longest + -longest % WIDTH_STEP), np.int64)
        weights, is_picture = np.zeros(ids.shape, np.float32), np.zeros(ids.shape, bool)
        for line, (prompt, (answer, own)) in enumerate(zip(prompts, answers, strict=True)):
            start, end = len(prompt), len(prompt) + len(answer)
            ids[line, :end], weights[line, start:end] = prompt + answer, own
            is_picture[line, :start] = ids[line, :start] == self._prompter.picture_token
        targets = np.flatnonzero(weights)
        arrays = {
            "ids": ids,
            "slots": np.flatnonzero(is_picture),
            "prompt_ends": np.arange(len(rows)) * ids.shape[1] + list(map(len, prompts)) - 1,
            "targets": targets,
            "weights": weights.flat[targets] / weights.sum(),
        }
        return {name: torch.from_numpy(array) for name, array in arrays.items()}

    def _answers(self, rows: list[Row], is_whole: bool) -> Iterable[tuple[list[int], np.ndarray]]:
        spelt = self._prompter.spell([row.answer for row in rows])
        emphasis, end = self._recipe.emphasis, self._prompter.tokenizer.eos_token_id
        for row, ids, offsets in zip(
            rows, spelt["input_ids"], spelt["offset_mapping"], strict=True
        ):
            starts = [*(start for start, _ in offsets), len(row.answer)]
            weights = np.maximum.reduceat(
                _character_weights(row.answer, emphasis, is_whole), starts
            )
            weights = np.trim_zeros(weights, "b")
            if self._recipe.balance:
                weights = weights / (self.go_share if row.passable else 1 - self.go_share)
            yield [*ids, end][: len(weights)], weights


def _character_weights(answer: str, emphasis: Emphasis, is_whole: bool) -> np.ndarray:
    """With one more for the answer's end. A field's closing bracket counts as its text."""
    weights = np.full(len(answer) + 1, emphasis.tags * is_whole, np.float32)
    weights[-1] = is_whole
    for tag, start, end in spans(answer):
        weights[start : end + 1] = emphasis.path if tag == "path_array" else 1
        if tag in DECISIVE:
            weights[start] = emphasis.decisive
        if tag == "decision" and not is_whole:
            break
    return weights


def _small_mask(path: Path | None, rgb: np.ndarray) -> np.ndarray:
    """Unknown everywhere, for a picture that has none."""
    try:
        if path:
            size = (MASK_SIDE, MASK_SIDE)
            return cv2.resize(
                read_mask(path, rgb.shape), size, interpolation=cv2.INTER_NEAREST_EXACT
            )
    except WalkguideError as error:
        logger.warning("a mask is left out: %s", one_line(error))
    return np.zeros((MASK_SIDE, MASK_SIDE), np.uint8)
