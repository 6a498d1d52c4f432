"""The scene model's recipe: data, split, network and schedule."""

import unicodedata
from fnmatch import fnmatchcase
from typing import Literal

from pydantic import Field, PositiveFloat, PositiveInt

from walkguide_ros.files import Checked
from walkguide_ros.perception.labels import NamedLabel

Split = Literal["train", "development", "final"]


class HeldOut(Checked):
    development: list[str] = Field(default=[])
    final: list[str] = Field(default=[])


class Network(Checked):
    backbone: str
    tuned_blocks: int = Field(ge=0)
    width: int = Field(gt=0, multiple_of=28)  # whole 14 px patches, and whole 4 px cells
    height: int = Field(gt=0, multiple_of=28)


class Schedule(Checked):
    seed: int = Field(ge=0)
    steps: PositiveInt
    batch: PositiveInt
    decoder_rate: PositiveFloat
    backbone_rate: PositiveFloat
    layer_decay: float = Field(gt=0, le=1)


class UsualCamera(Checked):
    """How a set's pictures were taken, roughly, where its index does not say."""

    height: PositiveFloat = 0.8
    hfov: float = Field(default=70, ge=20, le=150)
    reach: PositiveFloat = 25  # metres to the farthest ground in view, which sets the pitch


class DataSet(Checked):
    share: float = Field(default=0, ge=0)
    exact: bool = False  # its class names are our own
    grey: float = Field(default=0, ge=0, le=1)
    cut_outs: list[str] = Field(default=[])
    classes: dict[str, str] = Field(default={})
    mend: bool = False  # DETR finds the things that its labels miss
    cut_boxes: dict[str, NamedLabel] = Field(default={})  # SAM turns these boxes into masks

    @property
    def is_model_labelled(self) -> bool:
        return self.mend or bool(self.cut_boxes)


class Recipe(Checked):
    version: Literal[1]
    held_out: dict[str, HeldOut]
    network: Network
    schedule: Schedule
    emphasis: dict[NamedLabel, PositiveFloat] = Field(default={})
    caution: dict[NamedLabel, PositiveFloat] = Field(default={})
    unions: dict[str, str] = Field(default={})
    sets: dict[str, DataSet]
    cameras: dict[str, UsualCamera] = Field(default={})

    def split_of(self, set_name: str, group: str) -> Split:
        held_out = self.held_out.get(set_name, HeldOut())
        group = unicodedata.normalize("NFC", group)  # as typed, and not as macOS names folders
        if any(fnmatchcase(group, pattern) for pattern in held_out.final):
            return "final"
        if any(fnmatchcase(group, pattern) for pattern in held_out.development):
            return "development"
        return "train"
