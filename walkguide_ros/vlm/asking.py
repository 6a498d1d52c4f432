"""Answers the handler's questions about one frame."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from walkguide_ros.guidance.decision import STREET, Action, Decision, Hazard, Reason, Scene
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.perception.depth_marks import Shape
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.signals import Signal
from walkguide_ros.vlm.answers import Chat, Grounder, Watch, unwatched
from walkguide_ros.vlm.findings import Evidence
from walkguide_ros.vlm.grounding import may_be_called_clear, meets_street, surface_of, things_in
from walkguide_ros.vlm.hearsay import repeatable
from walkguide_ros.vlm.mentions import holds
from walkguide_ros.vlm.questions import Name, Questions
from walkguide_ros.vlm.reply import Finding, Reply
from walkguide_ros.vlm.topics import TRAFFIC, Topic, check_question, topic_of
from walkguide_ros.vlm.walkgpt.classes import Classes

__all__ = ["Asker", "Finding", "Reply", "Topic", "check_question"]

MOST_SPOKEN = 3
"""Things in one answer. The handler is listening to traffic."""
MOST_TOKENS = 48
NEARER = 1.0
"""Metres by which a thing that the model missed must be nearer, to be another one."""
WALKING = (Reason.CLEAR, Reason.HALTED, Reason.RELEASED)
"""The reasons that say nothing against the path."""
NO_PICTURE = (Reason.DARK, Reason.BLINDED)
"""A general model would make up an answer."""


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
        told = decision or Decision(Reason.UNSEEN, signal=scene.signal if scene else Signal.NONE)
        is_near_street = scene is None or _is_near_street(scene, kind_of, told)
        topic, names = topic_of(question, is_near_street, self.phrases, self._questions)
        if topic == Topic.GENERAL and told.reason not in NO_PICTURE:
            return self._general(rgb, question, is_near_street, watch)
        if scene is None or topic == Topic.GENERAL:
            return Reply(self.phrases.narrator["no_view"], topic)
        evidence = Evidence(scene, kind_of, rgb.shape, self._classes)
        on_path = [one.hazard for one in things_in(scene, kind_of) if one.region == "path"]
        hazards = [*filter(None, [told.cause]), *told.hazards, *on_path]
        if topic == Topic.WHERE:
            return self._where(rgb, evidence, names, hazards, watch)
        hazard = next(iter(hazards), None)
        if topic == Topic.CROSSING:
            return self._crossing(evidence, told, hazard)
        is_clear = told.passable and told.reason in WALKING and not (hazard or is_near_street)
        is_clear = is_clear and may_be_called_clear(scene, kind_of)
        clear = Hazard(surface_of(scene, kind_of), scene.route.length, 0) if is_clear else None
        reply = self._way(rgb, evidence, names, hazard, clear, watch)
        # A stop with no thing to name, such as a halt, would otherwise go unexplained.
        is_held = decision is not None and told.action == Action.STOP and not told.cause
        why = self.phrases.reasons.get(told.reason.value, "") if is_held else ""
        return replace(reply, speech=f"{why} {reply.speech}".strip())

    def _crossing(self, evidence: Evidence, decision: Decision, hazard: Hazard | None) -> Reply:
        groups = (TRAFFIC, [Label.CROSSWALK], [Label.CURB, Label.ROAD])
        features = [one for group in groups for one in evidence.nearest(group)]
        lines = [
            decision.whereabouts,
            self.phrases.signal(decision),
            *self._lines(hazard, features),
        ]
        return _reply([*lines, self._questions.said.side_traffic], Topic.CROSSING, features)

    def _way(
        self,
        rgb: np.ndarray,
        evidence: Evidence,
        names: Sequence[Name],
        hazard: Hazard | None,
        clear: Hazard | None,
        watch: Watch,
    ) -> Reply:
        questions, grounder = self._questions, self._grounder()
        (answer,) = grounder.ground([(rgb, questions.prompts.way)], watch)
        is_warning = holds(answer.assessment, questions.warning)
        if clear and not is_warning:
            verdict = self.phrases.say("path_empty", **self.phrases.place(clear))
        elif hazard:
            verdict = questions.said.take_care
        else:
            verdict = questions.said.doubt if is_warning else questions.said.unsure
        features = evidence.confirmed(answer.features)
        harmful = [one for one in features if not one.accessible and one.distance is not None]
        asked = [one for name in names for one in evidence.nearest(questions.kin(name))]
        given = {one.label for one in features}
        missed = asked + evidence.nearest([hazard.label] if hazard else [])
        features += {one.label: one for one in missed if one.label not in given}.values()
        lines = [verdict, *self._lines(hazard, asked + harmful)]
        overruled = [] if clear or is_warning else ["the guide does not call the path clear"]
        source = grounder.description, answer.text
        return _reply(lines, Topic.WAY, features, evidence.unconfirmed, overruled, *source)

    def _where(
        self,
        rgb: np.ndarray,
        evidence: Evidence,
        names: Sequence[Name],
        hazards: Sequence[Hazard],
        watch: Watch,
    ) -> Reply:
        questions, lines, features, model = self._questions, [], [], ""
        texts: list[str] = []
        for name in names:
            kin, found = questions.kin(name), []
            # What WalkGPT was never taught to name is left to the scene model.
            if isinstance(name, Label) and kin.intersection(self._grounder().classes):
                prompt = questions.prompts.where.format(name=self._classes.name(name) or name.text)
                (answer,) = self._grounder().ground([(rgb, prompt)], watch)
                found = evidence.confirmed(answer.features, kin)[:1]
                model, texts = self._grounder().description, [*texts, answer.text]
            found = _with_nearer(found, evidence.nearest(kin))
            closing = [] if found else [self._not_found(name, evidence, hazards)]
            if name in questions.edges:
                found = _with_nearer(found, evidence.nearest(questions.edges))
            features += found
            lines += [*map(self._line, found), *closing]
        lines += [questions.said.side_traffic] if TRAFFIC.intersection(names) else []
        source = model, "\n".join(texts)
        return _reply(lines, Topic.WHERE, features, evidence.unconfirmed, [], *source)

    def _not_found(self, name: Name, evidence: Evidence, hazards: Sequence[Hazard]) -> str:
        """The guide knows of things that are too small for a mask, or are now below the picture."""
        kin = self._questions.kin(name)
        if hazard := next((one for one in hazards if one.label in kin), None):
            return self.phrases.say("hazard", **self.phrases.place(hazard))
        if isinstance(name, Shape) and not evidence.has_depth:
            return self.phrases.reasons[Reason.NO_DEPTH.value]
        return self._questions.said.not_found.format(name=self.phrases.names[name.text])

    def _general(self, rgb: np.ndarray, question: str, is_near_street: bool, watch: Watch) -> Reply:
        questions, said, chat = self._questions, self._questions.said, self._chat()
        # No chat template, here or on a server, finds a control token without its brackets.
        plain = question.translate(str.maketrans("<>[]", "()()"))
        text = chat.chat(questions.prompts.general.format(question=plain), rgb, MOST_TOKENS, watch)
        answer, dropped = repeatable(text, is_near_street, self.phrases, questions)
        line = said.unchecked.format(answer=answer) if answer else said.withheld
        return _reply([line], Topic.GENERAL, [], [], dropped, chat.description, text)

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


def _is_near_street(scene: Scene, kind_of: np.ndarray, decision: Decision) -> bool:
    return (
        decision.signal != Signal.NONE
        or decision.reason in STREET
        or bool(decision.whereabouts)
        or meets_street(scene, kind_of)
    )


def _with_nearer(found: list[Finding], others: list[Finding]) -> list[Finding]:
    return [one for one in others if not found or one.order + NEARER < found[0].order] + found


def _reply(
    lines: Iterable[str],
    topic: Topic,
    features: Iterable[Finding],
    unconfirmed: Sequence[Finding] = (),
    dropped: Iterable[str] = (),
    model: str = "",
    text: str = "",
) -> Reply:
    notes = (*dropped, *(f"the scene does not bear out: {one.label.text}" for one in unconfirmed))
    nearest_first = tuple(sorted(features, key=lambda one: one.order))
    speech = " ".join(dict.fromkeys(filter(None, lines)))
    return Reply(speech, topic, nearest_first, tuple(unconfirmed), notes, model, text)
