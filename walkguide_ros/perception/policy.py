"""Sorts the classes into the few kinds that walking depends on."""

from enum import IntEnum
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import model_validator

from walkguide_ros.files import Checked, load, shipped
from walkguide_ros.perception.labels import Label, NamedLabel


class Kind(IntEnum):
    UNSURE = 0
    SOLID = 1
    STAIRS = 2
    DROP = 3
    ROUGH = 4
    KERB = 5
    CROSSWALK = 6
    ROAD = 7
    FOOTWAY = 8


CARRIAGEWAY = (Kind.KERB, Kind.ROAD, Kind.CROSSWALK)


class Policy(Checked):
    version: Literal[1]
    footway: list[NamedLabel]
    road: list[NamedLabel]
    crosswalk: list[NamedLabel]
    kerb: list[NamedLabel]
    stairs: list[NamedLabel]
    rough: list[NamedLabel]
    drop: list[NamedLabel]

    @classmethod
    def read(cls, path: str = "") -> "Policy":
        return load(cls, Path(path) if path else shipped("config/policy.yaml"))

    @model_validator(mode="after")
    def _each_class_once(self) -> "Policy":
        listed = [Label.UNLABELED] + [label for _, label in self._entries()]
        if repeated := [label.text for label in listed if listed.count(label) > 1]:
            raise ValueError(f"{repeated[0]!r} already has a kind")
        return self

    def kinds(self) -> np.ndarray:
        """The kind of each class id."""
        kinds = np.full(len(Label), Kind.SOLID, np.uint8)
        kinds[Label.UNLABELED] = Kind.UNSURE
        for kind, label in self._entries():
            kinds[label] = kind
        return kinds

    def _entries(self) -> list[tuple[Kind, Label]]:
        lists = [(name, labels) for name, labels in self if name != "version"]
        return [(Kind[name.upper()], label) for name, labels in lists for label in labels]
