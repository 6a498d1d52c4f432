"""Whether things are named on the side where they are, and change sides in a mirror."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from walkguide_ros.guidance.decision import Descriptions
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.perception.labels import Label
from walkguide_ros.vlm.grounding import named
from walkguide_ros.vlm.questions import Name, Questions

Sides = tuple[frozenset[str], frozenset[str]]
"""The things on the left, and on the right."""

NO_THINGS = {Label.UNLABELED, Label.SKY, Label.SIDEWALK, Label.PAVED_TRAIL, Label.FLOOR}
"""They are on both sides of nearly every path, so naming them shows nothing."""

_phrases = cache(Phrases.read)


def things(names: Iterable[Name]) -> frozenset[str]:
    """Classes that are taken for each other, such as a wall and a building, are one thing."""
    kin = Questions.read().kin
    return frozenset(min(one.text for one in kin(name)) for name in set(names) - NO_THINGS)


def said(descriptions: Descriptions) -> Sides:
    return _things_in(descriptions.left), _things_in(descriptions.right)


@cache
def _things_in(text: str) -> frozenset[str]:
    return things(named(text, _phrases()))


@dataclass
class Placing:
    """To name nothing leaves `found` at 0. To name things on both sides leaves `placed` at 0."""

    there: list[bool] = field(default_factory=list)
    """For each thing named on a side: whether it is on that side."""
    found: list[bool] = field(default_factory=list)
    """For each thing that is on one side only: whether it is named at all."""
    placed: list[bool] = field(default_factory=list)
    """For each of those that is named: whether on its own side, and not on the other."""

    def add(self, claimed: Sides, true: Sides) -> None:
        for side, other in ((0, 1), (1, 0)):
            self.there += [thing in true[side] for thing in claimed[side]]
            for thing in true[side] - true[other]:
                self.found.append(thing in claimed[side] | claimed[other])
                if self.found[-1]:
                    self.placed.append(thing not in claimed[other])
