"""Uses the finder on real pictures: for the lamp in a labelled head, and for what fools it."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import nn

from walkguide_ros.perception.inference import shrunk
from walkguide_ros.perception.signal_search import Lamp, Window, crop, distinct, peaks
from walkguide_ros.perception.signals import Signal
from walkguide_ros.runtime.torch_device import autocast
from walkguide_ros.training.signals.networks import normalised
from walkguide_ros.training.signals.patches import SIDE, Patch, real_patch
from walkguide_ros.training.signals.recipe import Head

HEAD_HEIGHTS = (14, 20, 28, 40, 56)
"""Pixels. At one of these, the lamp has a size that the finder knows."""
SURE_LAMP = 0.4


@torch.no_grad()
def _find(
    finder: nn.Module, rgb: np.ndarray, window: Window, floor: float, most: int
) -> list[Lamp]:
    size = max(1, round(rgb.shape[1] * window.scale)), max(1, round(rgb.shape[0] * window.scale))
    with autocast(torch.device("cpu")):
        cells = finder(normalised(torch.from_numpy(shrunk(rgb, size))[None]))[0].float()
    cells[0] = cells[0].sigmoid()
    return peaks(cells.permute(1, 2, 0).numpy(), window, floor, most)


def _is_within(lamp: Lamp, box: np.ndarray) -> bool:
    return bool(box[0, 0] <= lamp.x <= box[1, 0] and box[0, 1] <= lamp.y <= box[1, 1])


def lit_lamp(finder: nn.Module, rgb: np.ndarray, head: Head, tells_ending: bool) -> Patch | None:
    """Labels box the whole head, and the networks learn from the lit shape."""
    box = head.box * rgb.shape[1::-1]
    tall = max(box[1, 1] - box[0, 1], 4)
    (left, top), (right, bottom) = np.maximum(box + np.array([[-tall], [tall]]), 0).astype(int)
    around = rgb[top:bottom, left:right]
    lamps = [
        lamp
        for height in (HEAD_HEIGHTS if around.size else ())
        for lamp in _find(finder, around, Window(left, top, height / tall), SURE_LAMP, 3)
        if _is_within(lamp, box)
    ]
    if not lamps:
        return None
    may_be_ending = head.state == Signal.DONT_WALK and not tells_ending
    states = (head.state, Signal.ENDING) if may_be_ending else (head.state,)
    return real_patch(rgb, distinct(lamps)[0], states)


def lookalikes(finder: nn.Module, rgb: np.ndarray, heads: Sequence[Head], most: int) -> list[Patch]:
    """What the finder likes best outside the labelled heads."""
    boxes = [head.box * rgb.shape[1::-1] for head in heads]
    largest = min(1.6, 1280 / max(rgb.shape))
    lamps = [
        lamp
        for scale in (largest, largest / 1.7, largest / 3.5)
        for lamp in _find(finder, rgb, Window(0, 0, scale), 0.03, most)
        if not any(_is_within(lamp, box) for box in boxes)
    ]
    return [real_patch(rgb, one, (Signal.NONE,)) for one in distinct(lamps)[:most]]


def disguised(rgb: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The street mirrored, and often with red and green swapped: green lights are rare in it."""
    channels = [1, 0, 2] if rng.random() < 0.4 else [0, 1, 2]
    return np.ascontiguousarray(rgb[:, ::-1, channels])


@torch.no_grad()
def most_deceiving(reader: nn.Module, patches: Sequence[Patch], share: float) -> list[Patch]:
    """The lookalikes that the reader is least sure of."""
    doubts: list[float] = []
    for start in range(0, len(patches), 64):
        some = patches[start : start + 64]
        crops = np.stack([crop(one.rgb, Lamp(SIDE / 2, SIDE / 2, one.height)) for one in some])
        with autocast(torch.device("cpu")):
            logits = reader(normalised(torch.from_numpy(crops))).float()
        doubts += logits.log_softmax(1)[:, 0].tolist()
    return [patches[index] for index in np.argsort(doubts)[: math.ceil(share * len(patches))]]
