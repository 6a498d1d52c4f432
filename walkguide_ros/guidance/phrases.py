"""The phrase catalogue, checked whole when it loads so that no line can fail on a walk."""

import math
from collections.abc import Iterable
from pathlib import Path
from string import Formatter
from typing import Literal

from pydantic import Field, model_validator

from walkguide_ros.files import Checked, load, shipped, unknown_name
from walkguide_ros.guidance.corridor import REASONS, SHAPE_REASONS
from walkguide_ros.guidance.decision import Action, Decision, Hazard, Reason
from walkguide_ros.perception.depth_marks import Shape
from walkguide_ros.perception.labels import LABEL_BY_NAME
from walkguide_ros.perception.signals import Signal

AHEAD = math.radians(20)
PLACE = {"name", "distance", "direction"}
FIELDS: dict[str, set[str]] = {
    **{
        key: set() for key in ("ready", "separator", "left_empty", "right_empty", "walk", "unknown")
    },
    **{key: {"why"} for key in ("stop", "walk_until")},
    **{key: {"items"} for key in ("left", "right", "path")},
    **dict.fromkeys(("hazard", "narrow", "item", "path_empty", "destination"), PLACE),
    **dict.fromkeys(("destination_hidden", "destination_unseen"), PLACE),
}
NAMED = {Reason.NARROW, Reason.DOOR, Reason.FOLLOWING, Reason.APPROACHING, Reason.WARNING_PAVING}
NAMELESS = set(Reason) - {Reason.CLEAR, *NAMED, *REASONS.values(), *SHAPE_REASONS.values()}
ALARMS = ("no_guide", "no_gate", "no_command", "bad_command")


class Phrases(Checked):
    version: Literal[1]
    voice: str
    distances: list[str] = Field(min_length=2)
    directions: dict[str, str]
    names: dict[str, str]
    sentences: dict[str, str]
    reasons: dict[str, str]
    alarms: dict[str, str]
    signals: dict[str, str]

    @classmethod
    def read(cls, path: str = "") -> "Phrases":
        return load(cls, Path(path) if path else shipped("config/phrases.yaml"))

    @model_validator(mode="after")
    def _complete(self) -> "Phrases":
        _require("directions", self.directions, ["ahead", "left", "right"])
        _require("names", self.names, [*LABEL_BY_NAME, *(shape.text for shape in Shape)])
        _require("sentences", self.sentences, FIELDS)
        _require("reasons", self.reasons, sorted(reason.value for reason in NAMELESS))
        _require("alarms", self.alarms, ALARMS)
        _require("signals", self.signals, [one.value for one in Signal if one != Signal.NONE])
        for key, sentence in self.sentences.items():
            for _, name, style, _ in Formatter().parse(sentence):
                if name is not None and (style or name not in FIELDS[key]):
                    raise ValueError(f"sentences: {key} cannot use {{{name}}}")
        return self

    def say(self, key: str, **fields: str) -> str:
        text = self.sentences[key].format(**fields)
        return text[:1].upper() + text[1:]

    def place(self, hazard: Hazard) -> dict[str, str]:
        """The fields that say what a thing is and where."""
        side = "left" if hazard.bearing > 0 else "right"
        # Round up only from three quarters: too near is the safer error.
        metres = min(int(hazard.distance + 0.25), len(self.distances) - 1)
        return {
            "name": self.names[hazard.label.text],
            "distance": self.distances[metres],
            "direction": self.directions["ahead" if abs(hazard.bearing) < AHEAD else side],
        }

    def why(self, decision: Decision) -> str:
        if decision.cause is None:
            return self.reasons[decision.reason.value]
        key = "narrow" if decision.reason == Reason.NARROW else "hazard"
        return self.say(key, **self.place(decision.cause))

    def line(self, decision: Decision) -> str:
        """What the handler is told of a decision: nothing while the robot walks freely."""
        if decision.action == Action.GO:
            return ""
        if decision.action == Action.SLOW or decision.reason in (Reason.ARRIVED, Reason.STARTING):
            return self.why(decision)
        signal = self.signals.get(decision.spoken_signal.value, "")
        return f"{self.say('stop', why=self.why(decision))} {signal}".strip()


def _require(section: str, given: dict[str, str], wanted: Iterable[str]) -> None:
    names = list(wanted)
    for name in given:
        if name not in names:
            raise ValueError(f"{section}: {unknown_name(name, names)}")
    if missing := [name for name in names if not given.get(name)]:
        raise ValueError(f"{section}: {missing[0]!r} is missing")
