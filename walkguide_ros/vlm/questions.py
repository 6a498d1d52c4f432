"""The question catalogue, checked whole when it loads."""

from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator

from walkguide_ros.files import Checked, load, shipped, unknown_name
from walkguide_ros.perception.depth_marks import Shape
from walkguide_ros.perception.labels import LABEL_BY_NAME, Label

Name = Label | Shape
NAME_BY_TEXT: dict[str, Name] = {**LABEL_BY_NAME, **{shape.text: shape for shape in Shape}}


def _by_text(text: object) -> Name:
    if not isinstance(text, str) or text not in NAME_BY_TEXT:
        raise ValueError(unknown_name(str(text), list(NAME_BY_TEXT)))
    return NAME_BY_TEXT[text]


WrittenName = Annotated[Name, BeforeValidator(_by_text)]
Words = tuple[str, ...]


class Grammar(Checked):
    idioms: Words
    denials: Words
    absences: Words
    articles: Words
    breaks: Words


class Questions(Checked):
    version: Literal[1]
    words: dict[WrittenName, Words]
    obstacles: Words
    alike: list[list[WrittenName]]
    grammar: Grammar
    reassuring: Words
    warning: Words
    said: dict[str, str]

    @staticmethod
    @cache
    def read(path: str = "") -> "Questions":
        return load(Questions, Path(path) if path else shipped("config/questions.yaml"))

    def kin(self, name: Name) -> set[Name]:
        """The classes that bear out a claim of `name`."""
        return {name}.union(*(group for group in self.alike if name in group))
