"""Finds the pedestrian signal of the crossing ahead, and reads it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import Path
from typing import NamedTuple

import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import shipped
from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.perception.inference import infer, sample_picture, shrunk
from walkguide_ros.perception.signal_search import (
    CROP,
    SHEET,
    Lamp,
    crop,
    lamps_on,
    lay_out,
)
from walkguide_ros.runtime.backends import load_engine
from walkguide_ros.runtime.engine import Shapes, Tensors
from walkguide_ros.settings import ModelSettings


class Signal(str, Enum):
    NONE = "none"
    UNKNOWN = "unknown"
    WALK = "walk"
    ENDING = "ending"
    DONT_WALK = "dont_walk"


class Part(NamedTuple):
    """One of the two networks in a signal model's folder."""

    file: str
    input: str
    shape: tuple[int, ...]
    output: str
    """Its name carries the format's version."""


CLASSES = (Signal.NONE, Signal.WALK, Signal.ENDING, Signal.DONT_WALK)
CANDIDATES = 8
FINDER = Part("finder.onnx", "sheet", (1, *SHEET), "cells_v1")
READER = Part("reader.onnx", "crops", (CANDIDATES, CROP, CROP, 3), "states_v1")
FAINTEST = 0.05
"""The least score of the finder's that earns a reading."""
SECOND_LOOKS = [(1.18, -1), (0.85, -1), (1.18, 1), (0.85, 1), (1.0, -1)]
"""Each crop's size beside the first one's, and -1 if it is mirrored."""
SURE_WALK, LIKELY, POSSIBLE = 0.9, 0.5, 0.3
"""Walk must be sure, and a mere possibility of another state overrules it."""
LAMP_METRES = 0.25
"""A lit figure's usual height, which gives a lamp's rough distance."""
WALK_REACH, STOP_REACH = (math.radians(30), 6.0), (math.radians(40), 8.0)
"""How far a signal may stand from the crossing's line, as an angle and in metres."""
LOWEST = math.radians(-15)
"""Signals are above the camera. This allows for a wrong pitch, and not for a puddle."""


@dataclass(frozen=True)
class Reading:
    state: Signal
    confidence: float = 0.0
    """The belief in `state`. For `unknown` it is the belief that there is a signal."""
    box: tuple[float, float, float, float] | None = None
    """The lit lamp's left, top, right and bottom, as fractions of the picture."""


@dataclass(frozen=True)
class Sighting:
    """One lamp, with the reader's beliefs and its place beside the crossing's line."""

    beliefs: dict[Signal, float]
    box: tuple[float, float, float, float]
    angle: float
    metres: float

    @property
    def walk(self) -> float:
        return self.beliefs[Signal.WALK]

    @property
    def stop(self) -> float:
        return self.beliefs[Signal.ENDING] + self.beliefs[Signal.DONT_WALK]

    def is_within(self, reach: tuple[float, float]) -> bool:
        return self.angle <= reach[0] and self.metres <= reach[1]


class SignalReader:
    def __init__(self, settings: ModelSettings, path: Path | None = None) -> None:
        folder = Path(path or settings.signals or shipped("models/signals"))
        self._find = _load(folder, FINDER, settings, _sample_sheet)
        self._read = _load(folder, READER, settings, _sample_crops)

    def read(self, rgb: np.ndarray, view: GroundView, bearing: float) -> Reading:
        """The signal of the crossing that runs along `bearing`: radians, left positive."""
        return settle(self.sightings(rgb, view, bearing))

    def sightings(self, rgb: np.ndarray, view: GroundView, bearing: float) -> list[Sighting]:
        if rgb.dtype != np.uint8 or rgb.ndim != 3 or rgb.shape[2] != 3 or not rgb.size:
            raise WalkguideError("a frame must be height x width x 3 bytes")
        if not math.isfinite(bearing):
            raise WalkguideError("the crossing's bearing must be finite")
        sheet, windows = lay_out(rgb, view, bearing)
        cells = self._find(sheet[None])
        placed = [
            (lamp, sighting)
            for lamp in lamps_on(cells[0], windows, FAINTEST, 2 * CANDIDATES)
            if (sighting := _place(lamp, rgb.shape, view, bearing))
        ]
        # Few can be read, and the crossing's own signal is likeliest to stand on its line.
        placed.sort(key=lambda pair: pair[0].score * (pair[1].angle / STOP_REACH[0] / 2 - 1))
        del placed[CANDIDATES:]
        if not placed:
            return []
        beliefs = self._beliefs(rgb, [lamp for lamp, _ in placed])
        return [
            replace(sighting, beliefs=dict(zip(CLASSES, row, strict=True)))
            for (_, sighting), row in zip(placed, beliefs.tolist(), strict=True)
        ]

    def _beliefs(self, rgb: np.ndarray, lamps: list[Lamp]) -> np.ndarray:
        """Looks again at whatever seems lit: a chance likeness seldom survives a new crop."""
        beliefs = self._states([crop(rgb, lamp) for lamp in lamps])
        lit = np.flatnonzero(1 - beliefs[:, 0] >= POSSIBLE)
        if len(lit):
            looks = SECOND_LOOKS[: CANDIDATES // len(lit)]
            crops = [
                crop(rgb, replace(lamps[index], height=lamps[index].height * zoom))[:, ::mirror]
                for index in lit
                for zoom, mirror in looks
            ]
            again = self._states(crops).reshape(len(lit), len(looks), -1)
            every = np.concatenate([beliefs[lit, None], again], 1)
            pooled = np.exp(np.log(every + 1e-6).mean(1))
            beliefs[lit] = pooled / pooled.sum(1, keepdims=True)
        return beliefs

    def _states(self, crops: list[np.ndarray]) -> np.ndarray:
        return self._read(np.resize(crops, READER.shape))[: len(crops)].copy()


def _sample_sheet() -> np.ndarray:
    return shrunk(sample_picture(), (SHEET[1], SHEET[0]))[None]


def _sample_crops() -> np.ndarray:
    rgb = sample_picture()
    along = np.linspace(0, rgb.shape[1], CANDIDATES)
    return np.stack([crop(rgb, Lamp(x, rgb.shape[0] / 3, CROP / 4)) for x in along])


def _load(
    folder: Path, part: Part, settings: ModelSettings, sample: Callable[[], np.ndarray]
) -> Callable[[np.ndarray], np.ndarray]:
    """`sample` is called only where a new engine has to be checked."""
    foreign = WalkguideError(
        f"{folder / part.file} is not a signal model of this version: it must take "
        f"{part.input!r} {part.shape} and give {part.output!r}"
    )

    def checked_sample(inputs: Shapes) -> Tensors:
        if dict(inputs) != {part.input: part.shape}:
            raise foreign
        return {part.input: sample()}

    engine = load_engine(folder / part.file, settings.backend, settings.threads, checked_sample)
    blank = {part.input: np.zeros(part.shape, np.uint8)}  # the first run is the slow one
    if dict(engine.inputs) != {part.input: part.shape} or part.output not in infer(engine, blank):
        raise foreign
    return lambda pixels: infer(engine, {part.input: pixels})[part.output]


def _place(lamp: Lamp, shape: tuple[int, ...], view: GroundView, bearing: float) -> Sighting | None:
    """An unread sighting, or None for a lamp that cannot belong to the crossing."""
    size = np.array([shape[1], shape[0]])
    centre, half = np.array([lamp.x, lamp.y]) / size, lamp.height / 2 / size
    rays = view.camera.rays(np.array([centre, centre - (0, half[1])])) @ view.pose.rotation.T
    middle, top = rays / np.linalg.norm(rays, axis=1, keepdims=True)
    distance = LAMP_METRES / 2 / max(float(np.linalg.norm(top - middle)), 1e-9)
    angle = abs(math.remainder(math.atan2(middle[1], middle[0]) - bearing, math.tau))
    left, up, right, down = np.clip([*(centre - half), *(centre + half)], 0, 1).tolist()
    sighting = Sighting({}, (left, up, right, down), angle, distance * math.sin(angle))
    return sighting if middle[2] >= math.sin(LOWEST) and sighting.is_within(STOP_REACH) else None


def settle(sightings: list[Sighting]) -> Reading:
    """One answer from every lamp that could belong to the crossing."""
    near = [one for one in sightings if one.is_within(WALK_REACH)]
    stops = [one for one in sightings if one.stop >= POSSIBLE]
    walk = max(near, key=lambda one: one.walk, default=None)
    if walk and walk.walk >= SURE_WALK and not stops:
        return Reading(Signal.WALK, walk.walk, walk.box)
    lit = [one for one in near if one.walk + one.stop >= LIKELY]
    if not lit:
        return Reading(Signal.NONE)
    nearest = min(lit, key=lambda one: one.metres)
    if any(one.walk >= LIKELY for one in lit) or nearest.stop < LIKELY:
        return Reading(Signal.UNKNOWN, nearest.walk + nearest.stop, nearest.box)
    state = max(Signal.DONT_WALK, Signal.ENDING, key=lambda state: nearest.beliefs[state])
    return Reading(state, nearest.beliefs[state], nearest.box)
