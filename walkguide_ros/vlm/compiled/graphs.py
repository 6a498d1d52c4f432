"""Opens the parts of a compiled folder."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from safetensors import safe_open

from walkguide_ros.runtime.backends import choose, load_engine
from walkguide_ros.runtime.engine import Engine, Needs, Shapes, Tensors
from walkguide_ros.settings import Backend
from walkguide_ros.vlm.compiled.folder import TABLES, TOKENIZER, Manifest
from walkguide_ros.vlm.tokens import Tokens


def noise(shapes: Shapes) -> Tensors:
    """A new engine can be checked on this, where a norm is the first thing that it meets."""
    random = np.random.default_rng(0)
    return {name: random.standard_normal(shape, np.float32) for name, shape in shapes.items()}


class Graphs:
    def __init__(self, folder: Path, manifest: Manifest, backend: Backend, threads: int) -> None:
        self.manifest, self._folder = manifest, folder
        self._backend, self._threads = choose(backend), threads
        self._tables = safe_open(folder / TABLES, "np")
        self._rows = self._tables.get_slice("tokens")
        size, self.width = self._rows.get_shape()
        self.tokens = Tokens((folder / TOKENIZER).read_text("utf-8"), manifest.end_token, size)

    def open(self, name: str, sample: Callable[[Shapes], Tensors], needs: Needs) -> Engine:
        return load_engine(self._folder / name, self._backend, self._threads, sample, needs)

    def open_encoder(self, name: str, sample: Callable[[Shapes], Tensors]) -> Engine:
        """It is mostly arithmetic, so below full precision a CPU may use its bf16."""
        return self.open(name, sample, Needs(is_exact=self.manifest.precision == "fp32"))

    def embed(self, tokens: list[int]) -> np.ndarray:
        """Only the rows that are used are read from the disk."""
        rows = [self._rows[token : token + 1] for token in tokens]
        return np.array(rows, np.float32).reshape(-1, self.width)

    def table(self, name: str) -> np.ndarray:
        return self._tables.get_tensor(name).astype(np.float32)

    def runtime(self, engine: Engine) -> str:
        return f"compiled with {self.manifest.precision} weights, {engine.description}"
