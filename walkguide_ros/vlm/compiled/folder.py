"""A compiled model's folder: its graphs, its tokenizer, its embeddings and `compiled.json`."""

import re
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import Field, NonNegativeInt, PositiveInt

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import Checked, check, read_yaml
from walkguide_ros.vlm.savlm.format import Form, Frame
from walkguide_ros.vlm.savlm.tiles import Tiling
from walkguide_ros.vlm.walkgpt.classes import Classes
from walkguide_ros.vlm.walkgpt.config import EncoderConfig

Kind = Literal["savlm", "walkgpt"]
Precision = Literal["fp16", "fp32", "int8"]

VERSION = 1
MANIFEST, TOKENIZER, TABLES = "compiled.json", "tokenizer.json", "embeddings.safetensors"
HEAD, SIGHT, MASK = "head.onnx", "sight.onnx", "mask.onnx"
OWN_FILES = re.compile(
    rf"{MANIFEST}|{TOKENIZER}|{TABLES}|(base-)?(head|sight|mask|language|vision-\d+)\.onnx(\.data)?"
)
TEXT_ROOM = 2048
"""The tokens that the key-value cache holds beside a picture's."""


class Manifest(Checked):
    version: Literal[1] = 1
    kind: Kind
    stamp: str = ""
    """A digest of what it was compiled from."""
    precision: Precision
    capacity: PositiveInt
    """Of the key-value cache, in tokens."""
    layers: PositiveInt
    cache_row: tuple[PositiveInt, PositiveInt]
    """The shape of one token's keys and values in one layer."""
    end_token: NonNegativeInt
    files: dict[str, NonNegativeInt] = Field(default={})
    """The size of every other file, by which a broken copy is known."""


class SavlmManifest(Manifest):
    form: Form
    is_constrained: bool
    has_base: bool
    """Whether there is a second set of graphs, without the adapter."""
    tiling: Tiling
    vision_graphs: PositiveInt
    frames: dict[Literal["narrate", "chat", "blind"], Frame]


class WalkgptManifest(Manifest):
    encoder: EncoderConfig
    start_token: NonNegativeInt
    image_tokens: PositiveInt
    classes: Classes
    least_confidence: float


Read = TypeVar("Read", bound=Manifest)


def language_file(is_base: bool = False) -> str:
    return f"{'base-' * is_base}language.onnx"


def vision_file(number: int, is_base: bool = False) -> str:
    return f"{'base-' * is_base}vision-{number}.onnx"


def is_compiled(folder: str | Path) -> bool:
    """A copy that has lost its manifest counts too, so that the message is about that."""
    return any((Path(folder) / name).is_file() for name in (MANIFEST, HEAD))


def read_manifest(folder: Path, kind: Kind, model: type[Read]) -> Read:
    again = "copy the whole folder again, or run `walkguide compile` again"
    if not (path := folder / MANIFEST).is_file():
        raise WalkguideError(f"{path} is missing: {again}")
    values = read_yaml(path)
    if not isinstance(values, dict) or values.get("version") != VERSION:
        raise WalkguideError(f"{path} is not of version {VERSION}: {again}")
    if values.get("kind") != kind:
        raise WalkguideError(f"{folder} is a compiled {values.get('kind')}, and not a {kind}")
    manifest = check(model, values, str(path))
    for name, size in manifest.files.items():
        if not (file := folder / name).is_file() or file.stat().st_size != size:
            raise WalkguideError(f"{file} is missing or has the wrong size: {again}")
    return manifest
