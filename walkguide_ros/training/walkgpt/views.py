"""Keeps the training pictures, or the encoder's features of them, on the training device."""

import logging
import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import torch
from torch import Tensor

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.training.lighting import relight
from walkguide_ros.training.walkgpt.lessons import View
from walkguide_ros.training.walkgpt.recipe import Recipe
from walkguide_ros.vlm.walkgpt.config import stretched
from walkguide_ros.vlm.walkgpt.encoder import unit_range
from walkguide_ros.vlm.walkgpt.masks import UPSCALE
from walkguide_ros.vlm.walkgpt.model import Model

READ_AT_ONCE = 256
ENCODED_AT_ONCE = 32

log = logging.getLogger(__name__)


class Views:
    """Every view is read once at the start, so that a damaged one cannot end a long run."""

    def __init__(self, views: list[View], model: Model, recipe: Recipe, device: torch.device):
        self.all, self._model, self._recipe = views, model, recipe
        self.damaged: set[int] = set()
        self._kept: dict[str, Tensor] = {}
        cv2.setNumThreads(0)  # the pool is the parallelism
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            numbers = range(len(views))
            coming = pool.map(self._read_or_note, numbers[:READ_AT_ONCE])
            for first in numbers[::READ_AT_ONCE]:
                read = list(coming)
                coming = pool.map(self._read_or_note, numbers[first + len(read) :][:READ_AT_ONCE])
                if recipe.cache != "nothing":
                    self._keep(first, {name: one.to(device) for name, one in _stack(read).items()})
        if self.damaged:
            log.warning("%d pictures are left out", len(self.damaged))

    def inputs(self, numbers: Sequence[int]) -> dict[str, Tensor]:
        """What a batch must carry from the CPU, for `fetch`."""
        if self._kept:
            return {"views": torch.tensor(numbers)}
        return _stack([self._read(number) for number in numbers])

    def fetch(self, batch: Mapping[str, Tensor]) -> tuple[Tensor, Tensor]:
        """The encoder's features, and the label maps at the size of the decoder's masks."""
        held = {name: one[batch["views"]] for name, one in self._kept.items()} or batch
        features = held["features"] if "features" in held else self._encode(held["pictures"])
        return features, held["labels"]

    def _encode(self, pictures: Tensor) -> Tensor:
        rgb = unit_range(pictures)
        rgb = relight(rgb) if self._recipe.relight else rgb
        with self._model.precision(rgb.device):
            return self._model.encoder(rgb)

    def _keep(self, first: int, read: dict[str, Tensor]) -> None:
        if self._recipe.cache == "features":
            pieces = read.pop("pictures").split(ENCODED_AT_ONCE)
            read["features"] = torch.cat([self._encode(piece) for piece in pieces])
        for name, one in read.items():
            if name not in self._kept:
                self._kept[name] = one.new_empty(len(self.all), *one.shape[1:])
            self._kept[name][first : first + len(one)] = one

    def _read(self, number: int) -> tuple[np.ndarray, np.ndarray]:
        return self._sized(*self.all[number].read())

    def _read_or_note(self, number: int) -> tuple[np.ndarray, np.ndarray]:
        try:
            return self._read(number)
        except (WalkguideError, OSError) as error:
            log.warning("a picture is left out: %s", one_line(error))
            self.damaged.add(number)
            return self._sized(np.zeros((1, 1, 3), np.uint8), np.zeros((1, 1), np.uint8))

    def _sized(self, rgb: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        rows, columns = self._model.encoder.grid
        size = UPSCALE * columns, UPSCALE * rows
        labels = cv2.resize(labels, size, interpolation=cv2.INTER_NEAREST_EXACT)
        return stretched(rgb, self._model.config.encoder), labels


def _stack(read: list[tuple[np.ndarray, np.ndarray]]) -> dict[str, Tensor]:
    pictures, labels = (torch.from_numpy(np.stack(each)) for each in zip(*read, strict=True))
    return {"pictures": pictures, "labels": labels}
