"""Finding the shipped files, reading checked YAML, and writing files whole."""

import difflib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from walkguide_ros.errors import WalkguideError, one_line


class Checked(BaseModel):
    """Immutable, finite, and strict about names: a misspelt key must not become a default."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _suggest_names(cls, values: Any) -> Any:
        for name in values if isinstance(values, dict) else ():
            if name not in cls.model_fields:
                raise ValueError(unknown_name(str(name), list(cls.model_fields)))
        return values


Model = TypeVar("Model", bound=Checked)


def unknown_name(name: str, known: list[str]) -> str:
    close = difflib.get_close_matches(name, known, n=1)
    hint = f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(known)}"
    return f"unknown name {name!r}; {hint}"


def check(model: type[Model], values: object, origin: str) -> Model:
    """Validates `values`, reporting the first fault in one line."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"]))
        cause = fault["msg"].removeprefix("Value error, ")
        if isinstance(fault["input"], str | int | float):
            cause += f" (got {fault['input']!r})"
        raise WalkguideError(": ".join(filter(None, [origin, where, cause]))) from None


class _Loader(yaml.SafeLoader):
    """PyYAML lets the last of two equal keys win, and reads 010 as 8."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.YAMLError(f"line {key.start_mark.line + 1} repeats {key.value!r}")
                seen.add(key.value)
        return super().construct_mapping(node, deep)

    def construct_yaml_int(self, node: yaml.ScalarNode) -> int:
        return int(node.value) if node.value.isdecimal() else super().construct_yaml_int(node)


_Loader.add_constructor("tag:yaml.org,2002:int", _Loader.construct_yaml_int)


def read_yaml(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            return yaml.load(file, _Loader)
    except (OSError, yaml.YAMLError) as error:
        raise WalkguideError(f"cannot read {path}: {one_line(error)}") from None


def load(model: type[Model], path: Path) -> Model:
    return check(model, read_yaml(path), str(path))


def shipped(relative: str) -> Path:
    """A path under `config/` or `models/`, in a checkout, a pip install or a colcon install."""
    package = Path(__file__).absolute().parent
    for root in (package.parent, *(up / "share/walkguide_ros" for up in package.parents)):
        if (root / "config/scene_recipe.yaml").is_file():
            return root / relative
    raise WalkguideError(f"cannot find {relative}: the installation is incomplete")


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Yields a scratch path that replaces `path` only if the block finishes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
