"""What a WalkGPT can name: a short list over the scene classes, or PAVE's own."""

import json
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import Field, PlainSerializer, model_validator

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.files import Checked, check, load, shipped
from walkguide_ros.perception.labels import Label, NamedLabel
from walkguide_ros.perception.policy import Kind, Policy

ACCESSIBLE_SCORE = 0.5
"""In PAVE's label map."""
NONE = 255
"""The place in the list of a scene class that nothing covers."""

Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z /-]{0,39}$")]
Member = Annotated[NamedLabel, PlainSerializer(lambda label: label.text)]


class _LabelMap(Checked):
    id_to_name: dict[Annotated[int, Field(ge=0, lt=len(Label))], str]
    accessibility_scores: dict[str, float]
    name_to_id: dict[str, int] | None = None


class Classes(Checked):
    """`model_dump()` is plain data that validates again, so a model can carry its list."""

    version: Literal[1]
    least_area: float = Field(ge=0, lt=1)
    """The share of the picture from which a class counts as present."""
    classes: dict[Name, Annotated[list[Member], Field(min_length=1)]] = Field(min_length=1)
    accessible: list[str] | None = None

    @classmethod
    def read(cls, path: Path | None = None, policy: str = "") -> "Classes":
        """Where the file does not say what is accessible, it is the policy's footway."""
        listed = load(cls, path or shipped("config/walkgpt/classes.yaml"))
        if listed.accessible is not None:
            return listed
        is_footway = Policy.read(policy).kinds() == Kind.FOOTWAY
        accessible = [name for name, labels in listed.classes.items() if is_footway[labels].all()]
        return listed.model_copy(update={"accessible": accessible})

    @classmethod
    def from_label_map(cls, path: Path) -> "Classes":
        """PAVE's `labelmap.json`: every SANPO class, present from its first pixel."""
        try:
            given = check(_LabelMap, json.loads(path.read_bytes()), str(path))
        except ValueError as error:
            raise WalkguideError(f"cannot read {path}: {one_line(error)}") from None
        named = sorted((name, Label(key)) for key, name in given.id_to_name.items())
        scores = given.accessibility_scores
        if unscored := [name for name, _ in named if name not in scores]:
            raise WalkguideError(f"{path}: {unscored[0]!r} has no accessibility score")
        accessible = [name for name, _ in named if scores[name] >= ACCESSIBLE_SCORE]
        classes = {name: [label.text] for name, label in named}
        values = {"version": 1, "least_area": 0, "classes": classes, "accessible": accessible}
        return check(cls, values, str(path))

    @model_validator(mode="after")
    def _each_class_once(self) -> "Classes":
        listed = [label for labels in self.classes.values() for label in labels]
        if repeated := [label.text for label in listed if listed.count(label) > 1]:
            raise ValueError(f"{repeated[0]!r} is listed twice")
        if unknown := set(self.accessible or ()) - set(self.classes):
            raise ValueError(f"{min(unknown)!r} is accessible, but is not a class")
        return self

    @property
    def names(self) -> list[str]:
        """In an answer's order: the accessible ones first."""
        return sorted(self.classes, key=lambda name: not self.is_accessible(name))

    def is_accessible(self, name: str) -> bool:
        return name in (self.accessible or ())

    def label(self, name: str) -> Label:
        """The scene class that stands for a name."""
        return self.classes[name][0]

    def name(self, label: int) -> str | None:
        return next((name for name, labels in self.classes.items() if label in labels), None)

    def places(self) -> np.ndarray:
        """For each id that a mask can hold, its class's place in `names`, or `NONE`."""
        places = np.full(256, NONE, np.uint8)
        for place, name in enumerate(self.names):
            places[self.classes[name]] = place
        return places
