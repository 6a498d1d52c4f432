"""Runs the segmenter on a frame, and turns its probabilities into one class a pixel."""

from pathlib import Path

import cv2
import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import shipped
from walkguide_ros.perception.inference import infer, sample_picture, shrunk
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import Kind
from walkguide_ros.runtime.backends import choose, load_engine
from walkguide_ros.runtime.engine import Shapes, Tensors
from walkguide_ros.settings import ModelSettings

INPUT, OUTPUT = "image", "probabilities_v1"
"""The output's name carries the format's version: it is the one thing every back end can read."""
LEAST_CLASSES = 31
"""SANPO's. A model may stop short of ours, so adding a class never outdates a user's model."""
MOST_STRETCH = 1.45
"""Training stretches pictures this far. A narrower picture is padded."""
SURE = 0.5
FAINT = 0.7
SPECK_SIDE = 0.1
"""Of the picture's width."""
UNSURE_PATCH = np.ones((7, 7), np.uint8)
"""Where three kinds meet, none has a majority. Only a wider patch is real doubt."""


class SceneModel:
    def __init__(self, settings: ModelSettings, kinds: np.ndarray) -> None:
        self._path = Path(settings.path) if settings.path else shipped("models/scene.onnx")
        self.backend = choose(settings.backend)
        self._engine = load_engine(self._path, self.backend, settings.threads, self._sample)
        self._size = self._input_size(self._engine.inputs)
        self._members = [np.flatnonzero(kinds == kind) for kind in Kind]
        self.description = self._engine.description
        self.labels(np.zeros((*self._size[::-1], 3), np.uint8))  # the first run is the slow one

    def shrink(self, rgb: np.ndarray) -> np.ndarray:
        """The frame at the size that the network reads."""
        width, height = self._size
        width = min(
            width, max(4, 4 * round(height * rgb.shape[1] / rgb.shape[0] * MOST_STRETCH / 4))
        )
        return shrunk(rgb, (width, height))

    def labels(self, small: np.ndarray) -> np.ndarray:
        """Class ids for a frame from `shrink`, at its size."""
        return self.read(small)[0]

    def read(self, small: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """`labels`, and the probabilities behind them, by coarser cell and by class."""
        width, left = small.shape[1], self._margin(small)
        outputs = infer(self._engine, self.inputs(small))
        classes = outputs[OUTPUT].shape[3:] if OUTPUT in outputs else ()
        if len(classes) != 1 or not LEAST_CLASSES <= classes[0] <= len(Label):
            raise self._foreign()
        cells = outputs[OUTPUT][0]
        labels = choose_labels(cells, self._members, self._size)
        first, last = (column * cells.shape[1] // self._size[0] for column in (left, left + width))
        return labels[:, left : left + width], cells[:, first:last]

    def inputs(self, small: np.ndarray) -> Tensors:
        """What the network is given for a frame from `shrink`."""
        (height, width), left = small.shape[:2], self._margin(small)
        padded = np.zeros((1, height, self._size[0], 3), np.uint8)
        padded[0, :, left : left + width] = small
        return {INPUT: padded}

    def _margin(self, small: np.ndarray) -> int:
        return (self._size[0] - small.shape[1]) // 8 * 4

    def _input_size(self, inputs: Shapes) -> tuple[int, int]:
        match inputs.get(INPUT):
            case (1, int(height), int(width), 3):
                return width, height
        raise self._foreign()

    def _sample(self, inputs: Shapes) -> Tensors:
        return {INPUT: shrunk(sample_picture(), self._input_size(inputs))[None]}

    def _foreign(self) -> WalkguideError:
        return WalkguideError(
            f"{self._path} is not a scene model: it must take {INPUT!r} (1 x H x W x 3) "
            f"and give {OUTPUT!r} (1 x h x w x {LEAST_CLASSES} to {len(Label)})"
        )


def choose_labels(
    probabilities: np.ndarray, members: list[np.ndarray], size: tuple[int, int]
) -> np.ndarray:
    """Chooses each pixel's kind, then its class within that kind.

    A thing that is a little of each of several solid classes must not lose to the ground. Beliefs
    are enlarged before they compete, which places an edge between the network's cells.
    """
    planes = np.zeros((len(Label), *probabilities.shape[:2]), np.float32)
    planes[: probabilities.shape[2]] = probabilities.transpose(2, 0, 1)
    kinds, belief = _likeliest(np.stack([planes[classes].sum(0) for classes in members]), size)
    _absorb_specks(kinds, belief)
    labels = np.zeros_like(kinds)
    for kind, classes in enumerate(members):
        if (where := kinds == kind).any():
            choice, _ = _likeliest(planes[classes], size)
            cv2.copyTo(
                cv2.LUT(choice, np.resize(classes, 256).astype(np.uint8)),
                where.view(np.uint8),
                labels,
            )
    doubt = (belief < SURE * 255) & ((kinds == Kind.FOOTWAY) | (kinds == Kind.ROAD))
    patches = cv2.morphologyEx(doubt.view(np.uint8), cv2.MORPH_OPEN, UNSURE_PATCH)
    labels[patches > 0] = Label.UNLABELED
    return labels


def _absorb_specks(kinds: np.ndarray, belief: np.ndarray) -> None:
    """Kerbs and roads are long, so a small, faint island of one in a footway is footway.

    Nothing else is absorbed: an obstacle, a step or a hole may well be small.
    """
    street = (kinds == Kind.KERB) | (kinds == Kind.CROSSWALK) | (kinds == Kind.ROAD)
    _, parts, boxes, _ = cv2.connectedComponentsWithStats(street.view(np.uint8))
    small = boxes[:, 2:4].max(1) <= SPECK_SIDE * kinds.shape[1]
    for part in np.flatnonzero(small[1:]) + 1:
        x, y, width, height, _ = boxes[part]
        around = np.s_[max(y - 1, 0) : y + height + 1, max(x - 1, 0) : x + width + 1]
        own = parts[around] == part
        if (kinds[around][~own] == Kind.FOOTWAY).all() and belief[around][own].max() < FAINT * 255:
            kinds[around][own], belief[around][own] = Kind.FOOTWAY, 255


def _likeliest(planes: np.ndarray, size: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
    """The index of the largest plane at each pixel of `size`, and its value out of 255."""
    # Belief above and index below in one number, so that a maximum carries both.
    best = np.zeros(size[::-1], np.uint16)
    for index in np.flatnonzero(np.bincount(planes.argmax(0).ravel())).tolist():
        belief = cv2.resize(cv2.convertScaleAbs(planes[index], alpha=255), size)
        np.maximum(best, belief.astype(np.uint16) << 8 | index, out=best)
    return best.astype(np.uint8), (best >> 8).astype(np.uint8)
