"""The phrase catalogue, checked whole when it loads so that no line can fail on a walk."""

import math
from collections.abc import Iterable, Mapping
from pathlib import Path
from string import Formatter
from typing import Literal

from pydantic import PrivateAttr, model_validator

from walkguide_ros.files import Checked, load, shipped, unknown_name
from walkguide_ros.guidance.closure import REASONS, SHAPE_REASONS
from walkguide_ros.guidance.decision import Action, Decision, Hazard, Reason
from walkguide_ros.perception.depth_marks import Shape
from walkguide_ros.perception.labels import LABEL_BY_NAME
from walkguide_ros.perception.signals import Signal
from walkguide_ros.settings import SpeechSettings

AHEAD = math.radians(20)
PLACE = {"name", "distance", "direction"}
FIELDS: dict[str, set[str]] = {
    **{key: set() for key in ("ready", "ready_without_depth", "starting_off", "gap_passed")},
    **{key: set() for key in ("separator", "left_empty", "right_empty", "walk", "unknown")},
    "slowing": set(),
    **{key: {"why"} for key in ("stop", "walk_until", "refused")},
    **{key: {"distance"} for key in ("turn_left", "turn_right", "far_side")},
    **{key: {"distance"} for key in ("in_road_ahead", "in_road_behind")},
    **{key: {"items"} for key in ("left", "right", "path")},
    **dict.fromkeys(("hazard", "narrow", "item", "path_empty", "destination"), PLACE),
    **dict.fromkeys(
        ("destination_hidden", "destination_unseen", "following", "approaching"), PLACE
    ),
}
NAMED = {Reason.NARROW, Reason.DOOR, Reason.FOLLOWING, Reason.APPROACHING, Reason.WARNING_PAVING}
NAMELESS = set(Reason) - {Reason.CLEAR, *NAMED, *REASONS.values(), *SHAPE_REASONS.values()}
ALARMS = ("no_guide", "no_gate", "no_command", "bad_command")
REPLIES = (
    *("street", "kerb_up", "stairs", "paving", "press_again", "no_stairs", "nothing_to_answer"),
    *("halt_ended", "creep_on", "creep_off", "handle_held", "nothing_said"),
    *("faster", "slower", "fastest", "slowest"),
)
NARRATOR = ("looking", "loading", "absent", "failed", "unclear", "no_view", "moved_on", "too_slow")
OWN_SENTENCE = (Reason.NARROW, Reason.FOLLOWING, Reason.APPROACHING)


class Phrases(Checked):
    version: Literal[1]
    voice: str
    distances: dict[str, list[str]]
    directions: dict[str, str]
    clock: list[str]
    names: dict[str, str]
    sentences: dict[str, str]
    reasons: dict[str, str]
    alarms: dict[str, str]
    replies: dict[str, str]
    signals: dict[str, str]
    narrator: dict[str, str]
    _style: SpeechSettings = PrivateAttr(SpeechSettings())

    @classmethod
    def read(cls, path: str = "") -> "Phrases":
        return load(cls, Path(path) if path else shipped("config/phrases.yaml"))

    @model_validator(mode="after")
    def _complete(self) -> "Phrases":
        _require("distances", self.distances, ["metres", "feet", "steps"])
        if len(self.clock) != 12:
            raise ValueError("clock: give twelve directions, from twelve o'clock round to eleven")
        _require("replies", self.replies, REPLIES)
        _require("directions", self.directions, ["ahead", "left", "right"])
        _require("names", self.names, [*LABEL_BY_NAME, *(shape.text for shape in Shape)])
        _require("sentences", self.sentences, FIELDS)
        _require("reasons", self.reasons, sorted(reason.value for reason in NAMELESS))
        _require("alarms", self.alarms, ALARMS)
        _require("narrator", self.narrator, NARRATOR)
        _require("signals", self.signals, ["new_walk", *(one.value for one in Signal)])
        for key, sentence in self.sentences.items():
            for _, name, style, _ in Formatter().parse(sentence):
                if name is not None and (style or name not in FIELDS[key]):
                    raise ValueError(f"sentences: {key} cannot use {{{name}}}")
        return self

    def styled(self, style: SpeechSettings) -> "Phrases":
        """With the handler's own units and directions."""
        copy = self.model_copy()
        copy._style = style
        return copy

    def distance(self, metres: float) -> str:
        words = self.distances[self._style.units]
        # Round up only from three quarters: too near is the safer error.
        return words[min(int(metres + 0.25), len(words) - 1)]

    def signal(self, decision: Decision) -> str:
        return self.signals["new_walk" if decision.is_walk_new else decision.signal.value]

    def say(self, key: str, **fields: str) -> str:
        text = self.sentences[key].format(**fields)
        return text[:1].upper() + text[1:]

    def place(self, hazard: Hazard) -> dict[str, str]:
        """The fields that say what a thing is and where."""
        side = "left" if hazard.bearing > 0 else "right"
        direction = self.directions["ahead" if abs(hazard.bearing) < AHEAD else side]
        if self._style.directions == "clock":
            direction = self.clock[round(-12 * hazard.bearing / math.tau) % 12]
        return {
            "name": self.names[hazard.label.text],
            "distance": self.distance(hazard.distance),
            "direction": direction,
        }

    def why(self, decision: Decision) -> str:
        if decision.cause is None:
            return self.reasons[decision.reason.value]
        key = decision.reason.value if decision.reason in OWN_SENTENCE else "hazard"
        return self.say(key, **self.place(decision.cause))

    def line(self, decision: Decision) -> str:
        """What the handler is told of a decision: nothing while the robot walks freely."""
        if decision.action == Action.GO or decision.reason == Reason.CLEAR:
            return ""
        if decision.action == Action.SLOW or decision.reason in (Reason.ARRIVED, Reason.STARTING):
            return self.why(decision)
        signal = "" if decision.spoken_signal == Signal.NONE else self.signal(decision)
        stop = self.say("stop", why=self.why(decision))
        return " ".join(filter(None, [stop, decision.whereabouts, signal]))


def _require(section: str, given: Mapping[str, object], wanted: Iterable[str]) -> None:
    names = list(wanted)
    for name in given:
        if name not in names:
            raise ValueError(f"{section}: {unknown_name(name, names)}")
    if missing := [name for name in names if not given.get(name)]:
        raise ValueError(f"{section}: {missing[0]!r} is missing")
