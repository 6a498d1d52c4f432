"""Whose turn it is to speak, and what the handler has been told already."""

import math

import numpy as np

from walkguide_ros.guidance.announcer import REMIND
from walkguide_ros.guidance.decision import Descriptions, Priority, Scene
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.vlm.grounding import vet
from walkguide_ros.vlm.mentions import mentions
from walkguide_ros.vlm.questions import Questions

REMEMBERED = 30.0
"""Seconds for which a thing that has been named is no news."""
PAUSE = 0.5
"""Seconds that a line takes beyond its words."""
MOST_SENTENCES = 2


class Floor:
    """Judges from each line's length when it will end. `rate` is in words a minute."""

    def __init__(self) -> None:
        self._busy_until = self._stop_said_at = -math.inf
        self._lines: list[tuple[float, str]] = []

    def hear(self, text: str, priority: int, rate: int, now: float) -> None:
        """Any node's line, the narrator's own too."""
        start = max(now, self._busy_until)
        if priority >= Priority.STOP:
            start = self._stop_said_at = now
        self._busy_until = min(start + _seconds(len(text.split()), rate), now + REMEMBERED)
        self._lines = [*self._lately(now), (now, text)]

    def is_free(self, words: int, rate: int, is_stopped: bool, now: float) -> bool:
        """A lasting stop is said again, and would cut off a line that had not ended by then."""
        seconds, reminder = _seconds(words, rate), self._stop_said_at + REMIND
        would_be_cut = is_stopped and now - 2 * PAUSE < reminder < now + seconds
        return now >= self._busy_until and not (would_be_cut and seconds < REMIND * 2 / 3)

    def news(
        self, claimed: Descriptions, scene: Scene, kind_of: np.ndarray, words: Phrases, now: float
    ) -> list[str]:
        """What the scene bears out of a model's descriptions, and the handler has yet to hear.

        Advice is the guide's alone, and so is the goal, which it names on `describe`.
        """
        checked = vet(claimed, scene, kind_of, words).descriptions
        told = set().union(*(_things(text, words) for _, text in self._lately(now)))
        sentences = (checked.path, checked.left, checked.right)
        return [one for one in sentences if _things(one, words) - told]

    def _lately(self, now: float) -> list[tuple[float, str]]:
        return [(when, text) for when, text in self._lines if now - when < REMEMBERED]


def _seconds(words: int, rate: int) -> float:
    return 60 * words / rate + PAUSE


def _things(text: str, words: Phrases) -> set[str]:
    """By word and not by class: a bench is news to someone who was told of an obstacle."""
    return {one.word for one in mentions(text, words, Questions.read()) if not one.is_denied}
