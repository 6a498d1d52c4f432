"""Checks a language model's descriptions against the scene.

None of the model's own text comes through. It chooses what is spoken of, and the sentence is then
written from the phrase catalogue and the measured things. So a word that is not understood, a
tag, a guessed distance or a turn of phrase that means "go" has no way to the handler's ear.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from walkguide_ros.guidance.crossing import crossing_bearing
from walkguide_ros.guidance.decision import Decision, Descriptions, Reason, Scene
from walkguide_ros.guidance.describe import describe
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.guidance.ranging import Ranger
from walkguide_ros.guidance.things import Thing, find_feet, find_things
from walkguide_ros.perception.depth_marks import with_shapes
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import Kind
from walkguide_ros.vlm.mentions import Mention, holds, mentions
from walkguide_ros.vlm.questions import Name, Questions


class Vetted(NamedTuple):
    descriptions: Descriptions
    """What may be spoken. One that the scene does not bear out at all is empty."""
    dropped: tuple[str, ...]
    """For the diagnostics: a line for each claim that was left out."""


def named(text: str, phrases: Phrases) -> set[Name]:
    """The classes that a sentence says are there: "a lamp post, and no cars" names a pole."""
    return {one.name for one in mentions(text, phrases, Questions.read()) if not one.is_denied}


def things_in(scene: Scene, kind_of: np.ndarray) -> list[Thing]:
    """As the guide finds and measures them, nearest first."""
    kind_of = with_shapes(kind_of)
    things = find_things(find_feet(scene, kind_of), scene.route, kind_of)
    return Ranger(scene, scene.relief, kind_of).things(things) if scene.relief else things


def surface_of(scene: Scene, kind_of: np.ndarray) -> Label:
    """The walkable ground that the route starts on. Unlabelled if it shows none."""
    labels, is_visible = scene.labels_under(scene.route.points)
    first = labels[is_visible][:10]
    walkable = first[np.isin(kind_of[first], (Kind.FOOTWAY, Kind.ROAD))]
    return Label(int(np.bincount(walkable, minlength=1).argmax()))


def meets_street(scene: Scene, kind_of: np.ndarray) -> bool:
    """A lane counts too: from a kerb, the nearest ground in view is road."""
    return crossing_bearing(scene, kind_of, road_ok=False) is not None


def may_be_called_clear(scene: Scene, kind_of: np.ndarray) -> bool:
    """Only footway that meets no street, since "clear" could be heard as leave to cross."""
    is_footway = kind_of[surface_of(scene, kind_of)] == Kind.FOOTWAY
    return bool(is_footway) and scene.route.length >= 1 and not meets_street(scene, kind_of)


def vet(
    claimed: Descriptions,
    scene: Scene,
    kind_of: np.ndarray,
    phrases: Phrases,
    is_clear: bool = False,
    things: Sequence[Thing] | None = None,
) -> Vetted:
    """What may be spoken of a model's five descriptions.

    Args:
        is_clear: Whether the guide's own reason for this frame is `Reason.CLEAR`.
        things: The guide's own, nearest first. By default they are found from the scene.
    """
    found = things_in(scene, kind_of) if things is None else list(things)
    witness = _Witness(scene, found, with_shapes(kind_of), phrases, is_clear)
    spoken = Descriptions(
        destination=witness.destination(claimed.destination),
        left=witness.region("left", claimed.left),
        right=witness.region("right", claimed.right),
        path=witness.region("path", claimed.path),
        recommendation=witness.recommendation(claimed.recommendation),
    )
    return Vetted(spoken, tuple(dict.fromkeys(witness.dropped)))


class _Witness:
    def __init__(
        self,
        scene: Scene,
        things: list[Thing],
        kind_of: np.ndarray,
        phrases: Phrases,
        is_clear: bool,
    ) -> None:
        self._scene, self._things, self._kind_of, self._phrases = scene, things, kind_of, phrases
        self._questions, self._surface = Questions.read(), surface_of(scene, kind_of)
        self._is_clear = (
            is_clear and may_be_called_clear(scene, kind_of) and not self._within("path")
        )
        self.dropped: list[str] = []

    def destination(self, text: str) -> str:
        measured = self._describe(self._things, self._phrases).destination
        there = named(measured, self._phrases)
        return measured if self._borne_out("destination", text, there) else ""

    def region(self, region: str, text: str) -> str:
        things = self._within(region)
        claims = self._borne_out(region, text, {self._surface, *_names(things)})
        wanted = set().union(*(self._questions.kin(claim.name) for claim in claims))
        if kept := [thing for thing in things if thing.hazard.label in wanted]:
            # To name only a far thing is to say that nothing is nearer.
            kept = things[:1] + kept if region == "path" else kept
            return str(getattr(self._describe(kept, self._with_guess(claims, things)), region))
        if not self._reassures(text) or self._doubts(region, region == "path", things):
            return ""
        return str(getattr(self._describe([], self._phrases), region))

    def recommendation(self, text: str) -> str:
        things = self._within("path")
        # It may speak of a thing on any side, as "mind the cars" does.
        claims = self._borne_out("recommendation", text, {self._surface, *_names(self._things)})
        if self._reassures(text) and not self._doubts("recommendation", True, things):
            return self._phrases.say("walk")
        if any(self._questions.kin(claim.name) & _names(things) for claim in claims):
            return self._phrases.say("hazard", **self._phrases.place(things[0].hazard))
        return ""

    def _within(self, region: str) -> list[Thing]:
        return [
            thing
            for thing in self._things
            if thing.region == region and thing.hazard.label != self._surface
        ]

    def _borne_out(self, field: str, text: str, there: set[Name]) -> list[Mention]:
        claims, kept = mentions(text, self._phrases, self._questions), []
        for claim in claims:
            is_there = bool(self._questions.kin(claim.name) & there)
            if is_there == claim.is_denied:
                fault = "is denied, and is there" if is_there else "is not there"
                self.dropped.append(f"{field}: {claim.name.text} {fault}")
            elif is_there:
                kept.append(claim)
        if text.strip() and not claims and not holds(text, self._questions.reassuring):
            self.dropped.append(f"{field}: it names nothing that can be checked")
        return kept

    def _reassures(self, text: str) -> bool:
        questions = self._questions
        denies = any(claim.is_denied for claim in mentions(text, self._phrases, questions))
        return (denies or holds(text, questions.reassuring)) and not holds(text, questions.warning)

    def _doubts(self, field: str, is_of_path: bool, things: list[Thing]) -> bool:
        if doubts := (not self._is_clear if is_of_path else bool(things)):
            self.dropped.append(f"{field}: the guide does not agree that it is clear")
        return doubts

    def _with_guess(self, claims: list[Mention], things: list[Thing]) -> Phrases:
        """One obstacle and one word for it, such as "bench": the word is passed on as a guess."""
        words = {claim.word for claim in claims if claim.word in self._questions.obstacles}
        if len(words) != 1 or sum(thing.hazard.label == Label.OBSTACLE for thing in things) != 1:
            return self._phrases
        guess = {Label.OBSTACLE.text: self._questions.said.guess.format(word=words.pop())}
        return self._phrases.model_copy(update={"names": self._phrases.names | guess})

    def _describe(self, things: list[Thing], phrases: Phrases) -> Descriptions:
        hazards = tuple(thing.hazard for thing in things if thing.region == "path")
        decision = Decision(Reason.CLEAR, clear_distance=self._scene.route.length, hazards=hazards)
        return describe(decision, self._scene, things, self._surface, self._kind_of, phrases)


def _names(things: list[Thing]) -> set[Name]:
    return {thing.hazard.label for thing in things}
