"""Reads a language model's recipe: a shipped one by its name, or a file."""

from collections.abc import Mapping
from pathlib import Path

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import Model, check, read_yaml, shipped


def read_recipe(kind: type[Model], family: str, name: str, changes: Mapping[str, object]) -> Model:
    """`family` is a folder of `config/`. `changes` are by dotted name, such as `plan.steps`."""
    ours = {path.stem: path for path in shipped(f"config/{family}").glob("*.yaml")}
    path = ours.get(name, Path(name))
    values = read_yaml(path)
    for dotted, value in changes.items():
        *groups, key = dotted.split(".")
        inner = values
        try:
            for group in groups:
                inner = inner.setdefault(group, {})
            inner[key] = value
        except (AttributeError, TypeError):
            raise WalkguideError(f"{path} has no place for {dotted}") from None
    return check(kind, values, str(path))
