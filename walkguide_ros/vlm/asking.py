"""Answers the handler's questions about one frame."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from walkguide_ros.guidance.crossing import crossing_bearing
from walkguide_ros.guidance.decision import STREET, Decision, Hazard, Reason, Scene
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import Kind
from walkguide_ros.perception.signals import Signal
from walkguide_ros.vlm.answers import Chat, Grounded, Grounder, Watch, unwatched
from walkguide_ros.vlm.findings import Evidence, Finding, unconfirmed
from walkguide_ros.vlm.grounding import surface_of, things_in
from walkguide_ros.vlm.hearsay import repeatable
from walkguide_ros.vlm.mentions import holds
from walkguide_ros.vlm.questions import Name, Questions
from walkguide_ros.vlm.topics import TRAFFIC, Topic, check_question, topic_of
from walkguide_ros.vlm.walkgpt_classes import Classes

__all__ = ["Asker", "Finding", "Reply", "Topic", "check_question"]

MOST_SPOKEN = 3
"""Things in one answer. The handler is listening to traffic."""
MOST_TOKENS = 48
NEARER = 1.0
"""Metres by which a thing that the model missed must be nearer, to be another one."""
WALKING = (Reason.CLEAR, Reason.HALTED, Reason.RELEASED)
"""The reasons that say nothing against the path."""


@dataclass(frozen=True)
class Reply:
    speech: str
    topic: Topic
    features: tuple[Finding, ...] = ()
    """Those that the scene bears out, nearest first."""
    unconfirmed: tuple[Finding, ...] = ()
    """The model's others. They are never spoken."""
    dropped: tuple[str, ...] = ()
    """For the diagnostics: what was left out, and why."""
    model: str = ""
    """The language model that was asked, if one was."""
    text: str = ""
    """As that model wrote it. Never speak this."""

    @property
    def is_checked(self) -> bool:
        """Whether the scene bears out all that is spoken."""
        return self.topic != Topic.GENERAL

    def as_json(self) -> dict[str, object]:
        return {
            "answer": self.speech,
            "features": [one.as_json() for one in self.features],
            "checked": self.is_checked,
            "topic": self.topic.value,
            "unconfirmed": [one.as_json() for one in self.unconfirmed],
            "dropped": list(self.dropped),
            "model": self.model,
            "model_text": self.text,
        }


class Asker:
    def __init__(
        self, grounder: Callable[[], Grounder], chat: Callable[[], Chat], phrases: Phrases
    ) -> None:
        """Each model is loaded when a question first needs it. `phrases` are the styled ones."""
        self._grounder, self._chat, self.phrases = cache(grounder), cache(chat), phrases
        self._questions, self._classes = Questions.read(), Classes.read()

    def ask(
        self,
        rgb: np.ndarray,
        scene: Scene | None,
        kind_of: np.ndarray,
        question: str,
        watch: Watch = unwatched,
        decision: Decision | None = None,
    ) -> Reply:
        """Raises `WalkguideError` for a question that cannot be asked, and `Cancelled`.

        Args:
            scene: None when the guide could not judge the frame.
            decision: The guide's own for this frame. Without it the path is never called clear,
                and the signal is as this one frame shows it.
        """
        question = check_question(question)
        watch()
        is_near_street = scene is None or _is_near_street(scene, kind_of, decision)
        topic, names = topic_of(question, is_near_street, self.phrases, self._questions)
        if topic == Topic.GENERAL:
            return self._general(rgb, question, is_near_street, watch)
        if scene is None:
            return Reply(self._questions.said.blind, topic)
        evidence = Evidence(scene, kind_of, rgb.shape)
        if topic == Topic.WHERE:
            return self._where(rgb, evidence, names, watch)
        # With no decision, every default of the guide's says that the path is not known.
        told = decision or Decision(Reason.UNSEEN, signal=scene.signal)
        on_path = [one.hazard for one in things_in(scene, kind_of) if one.region == "path"]
        hazard = told.cause or next(iter([*told.hazards, *on_path]), None)
        if topic == Topic.CROSSING:
            return self._crossing(evidence, told, hazard)
        surface = surface_of(scene, kind_of)
        is_clear = told.passable and told.reason in WALKING and kind_of[surface] == Kind.FOOTWAY
        clear = Hazard(surface, told.clear_distance, 0) if is_clear and not hazard else None
        return self._way(rgb, evidence, names, hazard, clear, watch)

    def _crossing(self, evidence: Evidence, decision: Decision, hazard: Hazard | None) -> Reply:
        groups = (TRAFFIC, [Label.CROSSWALK], [Label.CURB, Label.ROAD])
        features = [one for one in map(evidence.nearest, groups) if one]
        lines = [self.phrases.signal(decision), *self._lines(hazard, features)]
        speech = " ".join([*lines, self._questions.said.side_traffic])
        return Reply(speech, Topic.CROSSING, _nearest_first(features))

    def _way(
        self,
        rgb: np.ndarray,
        evidence: Evidence,
        names: Sequence[Name],
        hazard: Hazard | None,
        clear: Hazard | None,
        watch: Watch,
    ) -> Reply:
        said, grounder = self._questions.said, self._grounder()
        (answer,) = grounder.ground([(rgb, self._questions.prompts.way)], watch)
        features, others, dropped = self._held_against(evidence, answer)
        is_warning = holds(answer.assessment, self._questions.warning)
        if clear:
            verdict = self.phrases.say("path_empty", **self.phrases.place(clear))
            verdict = said.doubt if is_warning else verdict
        else:
            verdict = said.take_care if hazard else said.unsure
            dropped += [] if is_warning else ["the guide does not agree that the path is clear"]
        asked = [one for one in map(evidence.nearest, map(self._questions.kin, names)) if one]
        harmful = [one for one in features if not one.accessible and one.distance is not None]
        speech = " ".join([verdict, *self._lines(hazard, [*asked, *harmful])])
        missed = [*asked, *filter(None, [hazard and evidence.nearest([hazard.label])])]
        by_label = {one.label: one for one in [*missed, *features]}
        return Reply(
            speech,
            Topic.WAY,
            _nearest_first(by_label.values()),
            tuple(others),
            tuple(dropped),
            grounder.description,
            answer.text,
        )

    def _where(
        self, rgb: np.ndarray, evidence: Evidence, names: Sequence[Name], watch: Watch
    ) -> Reply:
        said, lines, model, texts = self._questions.said, [], "", []
        features: list[Finding] = []
        others: list[Finding] = []
        dropped: list[str] = []
        for name in names:
            kin, found = self._questions.kin(name), []
            if isinstance(name, Label) and name in (grounder := self._grounder()).classes:
                prompt = self._questions.prompts.where.format(name=self._classes.name(name))
                (answer,) = grounder.ground([(rgb, prompt)], watch)
                found, doubtful, notes = self._held_against(evidence, answer, kin)
                others, dropped = others + doubtful, dropped + notes
                model, texts = grounder.description, [*texts, answer.text]
            nearest = evidence.nearest(kin)
            if nearest and all(_order(nearest) + NEARER < _order(one) for one in found):
                found = [nearest, *found]
            features += found
            missing = said.not_found.format(name=self.phrases.names[name.text])
            lines += [self._line(one) for one in found[:2]] or [missing]
        lines += [said.side_traffic] if TRAFFIC.intersection(names) else []
        return Reply(
            " ".join(dict.fromkeys(lines)),
            Topic.WHERE,
            _nearest_first(features),
            tuple(others),
            tuple(dropped),
            model,
            "\n".join(texts),
        )

    def _general(self, rgb: np.ndarray, question: str, is_near_street: bool, watch: Watch) -> Reply:
        questions, chat = self._questions, self._chat()
        # No chat template, here or on a server, finds a control token without its brackets.
        plain = question.translate(str.maketrans("<>[]", "()()"))
        text = chat.chat(questions.prompts.general.format(question=plain), rgb, MOST_TOKENS, watch)
        answer, dropped = repeatable(text, is_near_street, self.phrases, questions)
        speech = (
            questions.said.unchecked.format(answer=answer) if answer else questions.said.withheld
        )
        return Reply(speech, Topic.GENERAL, (), (), tuple(dropped), chat.description, text)

    def _held_against(
        self, evidence: Evidence, answer: Grounded, asked: set[Name] | None = None
    ) -> tuple[list[Finding], list[Finding], list[str]]:
        features, others = [], []
        for feature in answer.features:
            covered = self._classes.classes.get(self._classes.name(feature.label) or "", [])
            names = self._questions.kin(feature.label).union(covered)
            if found := evidence.confirmed(feature, names & (asked or names)):
                features.append(found)
            else:
                others.append(unconfirmed(feature))
        dropped = [f"{one.label.text}: the scene does not bear it out" for one in others]
        return sorted(features, key=_order), others, dropped

    def _lines(self, hazard: Hazard | None, features: Sequence[Finding]) -> list[str]:
        """The guide's hazard comes first, and each class comes once."""
        lines = {}
        if hazard:
            lines[hazard.label] = self.phrases.say("hazard", **self.phrases.place(hazard))
        for one in features:
            lines.setdefault(one.label, self._line(one))
        return list(lines.values())[:MOST_SPOKEN]

    def _line(self, one: Finding) -> str:
        place = self.phrases.place(Hazard(one.label, one.distance or 0, one.bearing or 0))
        if one.distance is not None:
            return self.phrases.say("hazard", **place)
        line = self._questions.said.unmeasured.format(**place)
        return line[:1].upper() + line[1:]


def _is_near_street(scene: Scene, kind_of: np.ndarray, decision: Decision | None) -> bool:
    return (
        scene.signal != Signal.NONE
        or (decision is not None and (decision.reason in STREET or bool(decision.whereabouts)))
        or crossing_bearing(scene, kind_of, road_ok=False) is not None
    )


def _order(one: Finding) -> float:
    return math.inf if one.distance is None else one.distance


def _nearest_first(features: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(features, key=_order))
