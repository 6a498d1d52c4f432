"""Questions and assessments from templates."""

import re
from pathlib import Path
from random import Random
from typing import Literal, get_args

from pydantic import Field, model_validator

from walkguide_ros.files import Checked, load, shipped
from walkguide_ros.training.pave.facts import Side, Verdict

PLURAL = re.compile(r"(people|[^su]s)$")


class Wording(Checked):
    version: Literal[1]
    accessibility: list[str] = Field(min_length=1)
    assessments: dict[Verdict, str] = Field(min_length=len(get_args(Verdict)))
    where: list[str] = Field(min_length=1)
    found: str
    missing: str
    sides: dict[Side, str] = Field(min_length=len(get_args(Side)))
    words: dict[str, list[str]]

    @classmethod
    def read(cls, path: Path | None = None) -> "Wording":
        return load(cls, path or shipped("config/walkgpt/questions.yaml"))

    @model_validator(mode="after")
    def _known_fields(self) -> "Wording":
        for template in (*self.where, self.found, self.missing):
            if "{thing}" not in template or re.search("[{}]", _filled(template, "a door")):
                raise ValueError(f"{template!r} needs {{thing}}, and may have {{a}}, {{is}}")
        return self

    def general(self, random: Random) -> str:
        return _as_typed(random.choice(self.accessibility), random)

    def where_is(self, name: str, random: Random) -> str:
        word = random.choice(self._words(name))
        return _as_typed(_filled(random.choice(self.where), word), random)

    def reply(self, name: str, side: Side | None) -> str:
        return _filled(self.found, name, self.sides[side]) if side else _filled(self.missing, name)

    def named_in(self, text: str, names: list[str]) -> list[str]:
        """Those of `names` that the text has a word for."""
        things = {name: [_split(word)[1] for word in self._words(name)] for name in names}
        return [
            name
            for name in names
            if re.search(rf"\b({'|'.join(map(re.escape, things[name]))})s?\b", text, re.IGNORECASE)
        ]

    def _words(self, name: str) -> list[str]:
        return self.words.get(name) or [name]


def _split(word: str) -> tuple[str, str]:
    article, _, thing = word.partition(" ")
    return (article, thing) if article in ("a", "an") else ("any", word)


def _filled(template: str, word: str, side: str = "") -> str:
    article, thing = _split(word)
    verb = "are" if PLURAL.search(thing) else "is"
    for field, value in {"thing": thing, "a": article, "is": verb, "side": side}.items():
        template = template.replace(f"{{{field}}}", value)
    return template[:1].upper() + template[1:]


def _as_typed(question: str, random: Random) -> str:
    """Speech recognisers and hurried typists drop capitals and marks."""
    if random.random() < 0.2:
        question = question.replace("Where is", "Where's")
    question = question.lower() if random.random() < 0.4 else question
    return question.rstrip("?.") if random.random() < 0.35 else question
