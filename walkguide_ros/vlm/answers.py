"""What each kind of language model is asked, and what it gives back. Nothing here is checked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from walkguide_ros.guidance.decision import Descriptions
from walkguide_ros.perception.labels import Label

Goal = tuple[float, float]
"""Fractions of the picture's width and height."""
Watch = Callable[[], None]
"""Called between pieces of work. It may block, to pause them, or raise `Cancelled`."""


class Cancelled(Exception):
    """Nobody wants the answer any more."""


def unwatched() -> None:
    """The `Watch` of work that always runs to its end."""


@dataclass(frozen=True)
class Narration:
    """SA-VLM's answer."""

    descriptions: Descriptions
    passable: bool | None
    """None where the answer holds no decision."""
    path: np.ndarray
    """N x 2 fractions of the picture, from the camera to the goal. It may be empty."""
    text: str
    """As the model wrote it."""


@dataclass(frozen=True)
class Wishes:
    """What can make one narration come sooner. A narrator may ignore them."""

    path: bool = True
    """Without it, the answer may end at its decision."""
    guess: str = ""
    """A likely answer. It never changes the model's own."""
    hear: Callable[[Descriptions], None] = lambda descriptions: None
    """Is given the descriptions that have ended so far, with the others empty."""


EVERYTHING = Wishes()


class Narrator(Protocol):
    description: str
    """The model, the device and the precision, for logs and diagnostics."""

    def narrate(
        self,
        cases: Sequence[tuple[np.ndarray, Goal]],
        watch: Watch = unwatched,
        wishes: Wishes = EVERYTHING,
    ) -> list[Narration]:
        """One answer for each RGB picture and goal."""


@dataclass(frozen=True)
class Feature:
    """One thing that WalkGPT names."""

    label: Label
    accessible: bool
    distance: float | None
    """The model's own estimate, in metres."""
    mask: np.ndarray
    """Booleans, at the picture's size."""
    confidence: float


@dataclass(frozen=True)
class Grounded:
    """WalkGPT's answer."""

    assessment: str
    features: tuple[Feature, ...]
    text: str
    """As the model wrote it, tags included."""


class Grounder(Protocol):
    description: str
    classes: tuple[Label, ...]
    """What it was trained to name."""

    def ground(
        self, cases: Sequence[tuple[np.ndarray, str]], watch: Watch = unwatched
    ) -> list[Grounded]:
        """One answer for each RGB picture and question."""


class Chat(Protocol):
    """A general model, which takes any prompt."""

    description: str

    def chat(
        self,
        prompt: str,
        rgb: np.ndarray | None = None,
        most_tokens: int = 64,
        watch: Watch = unwatched,
    ) -> str: ...
