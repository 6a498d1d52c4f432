"""What every back end offers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from mmap import mmap
from pathlib import Path
from typing import Protocol

import numpy as np

Tensors = Mapping[str, np.ndarray]
Shapes = Mapping[str, tuple[int, ...]]

PAST, NEW = "past.", "new."
"""A graph with a key-value cache reads it as `past.N`, and gives the rows to add as `new.N`."""


@dataclass(frozen=True)
class Needs:
    """What a graph asks of its engine."""

    least: Shapes = field(default_factory=dict)
    usual: Shapes = field(default_factory=dict)
    most: Shapes = field(default_factory=dict)
    """Three sets of shapes, each of which fits together, if the inputs' shapes vary."""
    is_exact: bool = False
    """The back end may not choose a lower precision than the graph's."""


NO_NEEDS = Needs()


class KeyValues(Protocol):
    """A cache with a fixed number of rows, in fp32. It starts as zeros and stays on the device."""

    def run(self, inputs: Tensors, rows: int, place: slice) -> Tensors:
        """Shows the graph the first `rows`, and writes its new ones at `place`."""


class Engine(Protocol):
    """A loaded network."""

    description: str
    """The back end, its version, the device and the precision, for logs and diagnostics."""
    inputs: Shapes
    """A dimension that varies is -1."""

    def run(self, inputs: Tensors) -> Tensors:
        """The outputs belong to the caller: a later run does not overwrite them."""

    def key_values(self, rows: int) -> KeyValues: ...

    def rest(self) -> None:
        """No run is due soon, so the back end may give back its working memory."""


class Compiler(Protocol):
    """A back end that turns a model into bytes fit for one version of it on one device."""

    target: str
    """Everything, beside the model and its `Needs`, that those bytes depend on."""
    needs: Needs

    def build(self, model: Path) -> memoryview: ...

    def open(self, built: mmap) -> Engine:
        """The engine may go on using that memory, which maps a file."""


def cache_layers(inputs: Shapes) -> dict[str, str]:
    """Each input that reads the cache, and the output that adds to it."""
    return {name: NEW + name.removeprefix(PAST) for name in inputs if name.startswith(PAST)}


def weights_file(model: Path) -> Path:
    """Where a graph keeps its weights, if they are not inside it."""
    return model.with_name(f"{model.name}.data")
