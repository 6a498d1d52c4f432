"""The question catalogue, checked whole when it loads."""

from functools import cache
from pathlib import Path
from string import Formatter
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator

from walkguide_ros.files import Checked, load, shipped, unknown_name
from walkguide_ros.perception.depth_marks import Shape
from walkguide_ros.perception.labels import LABEL_BY_NAME, Label

Name = Label | Shape
NAME_BY_TEXT: dict[str, Name] = {**LABEL_BY_NAME, **{shape.text: shape for shape in Shape}}


def _by_text(text: object) -> Name:
    if not isinstance(text, str) or text not in NAME_BY_TEXT:
        raise ValueError(unknown_name(str(text), list(NAME_BY_TEXT)))
    return NAME_BY_TEXT[text]


def _has_word(entry: str) -> str:
    if not any(map(str.isalnum, entry)):
        raise ValueError("an entry needs a word")
    return entry


def _using(*fields: str) -> AfterValidator:
    def check(sentence: str) -> str:
        for _, name, style, conversion in Formatter().parse(_has_word(sentence)):
            if name is not None and (style or conversion or name not in fields):
                raise ValueError(f"it cannot use {{{name}}}")
        return sentence

    return AfterValidator(check)


WrittenName = Annotated[Name, BeforeValidator(_by_text)]
Words = tuple[Annotated[str, AfterValidator(_has_word)], ...]
Sentence = Annotated[str, _using()]


class Grammar(Checked):
    idioms: Words
    denials: Words
    absences: Words
    articles: Words
    breaks: Words


class Routes(Checked):
    crossing: Words
    leave: Words
    not_leave: Words
    of_a_street: Words
    at_a_street: Words
    reading: Words
    general: Words
    where: Words
    whether: Words
    way: Words


class Prompts(Checked):
    way: Sentence
    where: Annotated[str, _using("name")]
    general: Annotated[str, _using("question")]


class Withheld(Checked):
    always: Words
    near_a_street: Words
    units: Words
    counts: Words


class Said(Checked):
    guess: Annotated[str, _using("word")]
    unmeasured: Annotated[str, _using("name", "direction")]
    not_found: Annotated[str, _using("name")]
    take_care: Sentence
    doubt: Sentence
    unsure: Sentence
    side_traffic: Sentence
    unchecked: Annotated[str, _using("answer")]
    withheld: Sentence


class Questions(Checked):
    version: Literal[1]
    words: dict[WrittenName, Words]
    obstacles: Words
    alike: list[list[WrittenName]]
    edges: frozenset[WrittenName]
    grammar: Grammar
    reassuring: Words
    warning: Words
    routes: Routes
    prompts: Prompts
    withheld: Withheld
    said: Said

    @staticmethod
    @cache
    def read(path: str = "") -> "Questions":
        return load(Questions, Path(path) if path else shipped("config/questions.yaml"))

    def kin(self, name: Name) -> set[Name]:
        """The classes that bear out a claim of `name`."""
        return {name}.union(*(group for group in self.alike if name in group))
