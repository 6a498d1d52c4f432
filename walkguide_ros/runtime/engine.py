"""What every back end offers."""

from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

import numpy as np

Tensors = Mapping[str, np.ndarray]
Shapes = Mapping[str, tuple[int, ...]]


class Engine(Protocol):
    """A loaded network with fixed shapes."""

    description: str
    """The back end, its version, the device and the precision, for logs and diagnostics."""
    inputs: Shapes

    def run(self, inputs: Tensors) -> Tensors:
        """The outputs belong to the caller: a later run does not overwrite them."""


class Compiler(Protocol):
    """A back end that turns a model into bytes fit for one version of it on one device."""

    target: str
    """Everything, beside the model, that those bytes depend on."""

    def build(self, model: Path) -> memoryview: ...

    def open(self, built: memoryview) -> Engine:
        """The engine may go on using that memory."""
