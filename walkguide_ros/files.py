"""Finding the shipped files, reading checked YAML and JSON, and writing files whole."""

import difflib
import hashlib
import io
import json
import os
import shutil
from collections.abc import Iterable, Iterator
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


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise WalkguideError(f"cannot read {path}: {one_line(error)}") from None


def json_lines(path: Path) -> list[tuple[int, str]]:
    """Each line that is not blank, with its number. A bad byte spoils only its own line."""
    data = path.read_bytes()
    try:
        text = data.decode(json.detect_encoding(data), "surrogateescape")
    except UnicodeError as error:
        raise WalkguideError(f"{path} is cut short, or is not JSON Lines: {error}") from None
    lines = (line.strip("\ufeff \t\n") for line in io.StringIO(text, newline=None))
    return [(number, line) for number, line in enumerate(lines, 1) if line]


def load(model: type[Model], path: Path) -> Model:
    return check(model, read_yaml(path), str(path))


def digest_of(paths: Iterable[Path]) -> str:
    """Tells weights from others that were later trained into the same place."""
    return sha256_of(sorted(paths)).hex()[:8]


def sha256_of(files: Iterable[Path], start: bytes = b"", unread: int = 0) -> bytes:
    """Of `start` and the files, without the last `unread` bytes of each."""
    digest = hashlib.sha256(start)
    for path in files:
        with path.open("rb") as file:
            for left in range(path.stat().st_size - unread, 0, -(2**20)):
                digest.update(file.read(min(left, 2**20)))
    return digest.digest()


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
    if path.is_char_device() or path.is_fifo():  # such as /dev/null, which must stay what it is
        yield path
        return
    scratch = _scratch(path)
    try:
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise _named(error, scratch, path) from error
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def folder_written_whole(folder: Path) -> Iterator[Path]:
    """Yields an empty folder that replaces `folder`, and all in it, only if the block finishes."""
    scratch = _scratch(folder := folder.resolve())
    old = scratch.with_name(f"{scratch.name}.old")
    try:
        shutil.rmtree(scratch, ignore_errors=True)  # in a container, a killed run had this pid too
        scratch.mkdir()
        yield scratch
        if folder.is_dir():
            folder.replace(old)
        scratch.replace(folder)
    except OSError as error:
        raise _named(error, scratch, folder) from error
    finally:
        if old.exists() and not folder.exists():
            old.replace(folder)
        for spare in (scratch, old):
            shutil.rmtree(spare, ignore_errors=True)


def _scratch(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".{os.getpid()}.{path.name}")


def _named(error: OSError, scratch: Path, path: Path) -> OSError:
    """A full disk names no file, and the scratch name means nothing to the user."""
    name = str(error.filename or path).replace(scratch.name, path.name)
    return OSError(error.errno, error.strerror or str(error), name)
