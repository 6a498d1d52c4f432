"""The signal model's recipe, and the pictures that it names."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import Field, PositiveInt

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import Checked
from walkguide_ros.perception.signals import Signal
from walkguide_ros.training.label_files import read_class_ids, read_shapes
from walkguide_ros.training.layouts import Entry, is_set, list_set

LIT = (Signal.WALK, Signal.ENDING, Signal.DONT_WALK)


class Steps(Checked):
    finder: PositiveInt
    reader: PositiveInt
    hardening: PositiveInt
    tuning: PositiveInt


class SignalRecipe(Checked):
    version: Literal[1]
    backbone: str
    seed: int = Field(ge=0)
    drawn: PositiveInt
    steps: Steps
    streets: list[str] = Field(min_length=1)
    examples: list[str] = Field(default=[])
    tuned_on: str
    folds: list[list[str]] = Field(min_length=1)
    left_out: dict[str, list[str]] = Field(default={})
    ending: dict[str, list[str]] = Field(default={})


@dataclass(frozen=True)
class Head:
    state: Signal
    box: np.ndarray
    """The top left and bottom right corners, as fractions."""


def entries_of(data: Path, name: str) -> list[Entry]:
    if not is_set(data / name):
        raise WalkguideError(f"{data} lacks the set {name}")
    return list_set(data / name)


def heads_of(data: Path, name: str, entry: Entry, recipe: SignalRecipe) -> list[Head]:
    """A picture's labelled pedestrian signals. A set that has no such class has none."""
    classes = data / name / "classes.txt"
    if not (entry.shapes and entry.shapes.exists()):
        return []
    class_ids = read_class_ids(classes)
    states = {class_ids[state.value]: state for state in LIT if state.value in class_ids}
    if entry.name in recipe.ending.get(name, []):
        states = {i: Signal.ENDING if was == Signal.DONT_WALK else was for i, was in states.items()}
    return [
        Head(states[class_id], np.array([points.min(0), points.max(0)]))
        for class_id, points in read_shapes(entry.shapes)
        if class_id in states
    ]


def fold_model(run: Path, index: int) -> Path:
    """The model of a training run that never saw that fold. The first is the one to ship."""
    return run / (f"fold{index}" if index else "signals")


def base_model(run: Path) -> Path:
    """The model of a training run that never saw any fold."""
    return run / "base"
