"""A run's whole state in one safetensors file, so that it is replaced at once and runs no code."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.files import written_whole

FORMAT = "walkguide-checkpoint-1"


class Checkpoint:
    def __init__(
        self,
        path: Path,
        recipe: str,
        modules: dict[str, nn.Module],
        optimiser: torch.optim.Optimizer,
    ) -> None:
        self._path, self._recipe = path, recipe
        self._modules, self._optimiser = nn.ModuleDict(modules), optimiser

    def save(self, step: int) -> None:
        tensors = dict(self._modules.state_dict())
        for number, moments in self._optimiser.state_dict()["state"].items():
            tensors |= {f"optimiser.{number}.{name}": value for name, value in moments.items()}
        notes = {"format": FORMAT, "step": str(step), "recipe": self._recipe}
        if not all(one.isfinite().all() for one in self._modules.parameters()):
            raise WalkguideError("training diverged: lower the rate, and choose a new --out folder")
        save_tensors(self._path, tensors, notes)

    def resume(self) -> int:
        """Restores the state, if one was saved, and returns the steps that are done."""
        if not self._path.exists():
            return 0
        notes = _notes(self._path)
        if notes["recipe"] != self._recipe:
            raise WalkguideError(f"{self._path} is from another recipe: choose a new --out folder")
        tensors = load_file(self._path)
        for name, module in self._modules.items():
            module.load_state_dict(_under(tensors, name))
        state = self._optimiser.state_dict()
        numbers = {int(name.split(".")[0]) for name in _under(tensors, "optimiser")}
        state["state"] = {number: _under(tensors, f"optimiser.{number}") for number in numbers}
        self._optimiser.load_state_dict(state)
        return int(notes["step"])


def save_tensors(path: Path, tensors: dict[str, Tensor], notes: dict[str, str]) -> None:
    with writing(path), written_whole(path) as scratch:
        save_file({name: one.contiguous() for name, one in tensors.items()}, scratch, notes)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """safetensors reports a full disk as an error of its own."""
    try:
        yield
    except SafetensorError as error:
        raise WalkguideError(f"cannot write {path}: {one_line(error)}") from None


def load_weights(module: nn.Module, path: Path, name: str) -> None:
    """Sets `module` to the part of another run's checkpoint that has that name."""
    _notes(path)
    try:
        module.load_state_dict(_under(load_file(path), name))
    except RuntimeError:
        raise WalkguideError(f"{path} holds a network of another shape") from None


def _notes(path: Path) -> dict[str, str]:
    try:
        with safe_open(path, "pt") as file:
            notes = file.metadata() or {}
    except SafetensorError as error:
        raise WalkguideError(f"cannot read {path}: {one_line(error)}") from None
    if notes.get("format") != FORMAT:
        raise WalkguideError(f"{path} is not a checkpoint in the format {FORMAT}")
    return notes


def _under(tensors: dict[str, Tensor], name: str) -> dict[str, Tensor]:
    prefix = f"{name}."
    return {key.removeprefix(prefix): one for key, one in tensors.items() if key.startswith(prefix)}
