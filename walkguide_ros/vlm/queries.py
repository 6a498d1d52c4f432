"""SA-VLM's six separate queries to a general model: its data writer, and its baseline."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from walkguide_ros.guidance.decision import Descriptions
from walkguide_ros.guidance.describe import MOST_WORDS
from walkguide_ros.vlm.answers import EVERYTHING, Chat, Goal, Narration, Watch, Wishes, unwatched

MOST_TOKENS, MOST_OBJECTS = 40, 12
LEAST_OVERLAP = 0.1
"""The share of a box that must show in a region for its object to be named there."""
SETTING = (
    "A blind person's guide robot took this picture. Points are (x, y), as fractions of the "
    "picture from its top left. The pair will walk straight from the bottom middle to the goal "
    "at {goal}, on a path 2 m wide."
)
MASKED = "This picture is blacked out except for {subject}."
SUBJECTS = {
    "left": "what is on the left of the path",
    "right": "what is on the right of the path",
    "path": "what is on the path itself",
}
# They give no example, because a small model repeats one whatever the picture shows.
QUESTIONS = {
    "destination": "What is at the goal?",
    "left": "Which things are nearest on the left of the path?",
    "right": "Which things are nearest on the right of the path?",
    "path": "What is the path's surface, and what is in the way?",
    "scene": "Describe the place, with any crossing and the colour of its pedestrian signal.",
}
BREVITY = f"Answer in one sentence of at most {MOST_WORDS} words, about only what you can see."
RULES = (
    "They must stop for anything that blocks the path, for stairs, a drop or a step into a road, "
    "for a crossing whose signal does not show walk, and whenever you are unsure. Never say that "
    f"crossing is safe. Use at most {MOST_WORDS} words, and give a reason only for a stop. "
    "Should they stop or go? Begin with the word Stop or Go."
)
STOP = re.compile(
    r"\b(stop|wait|halt|cannot|unsafe|impassable)\b"
    r"|(\bnot?|\bnever|n['\u2019]t)\b[^.]*\b(go|proceed|walk|safe|clear|free|open|pass(able)?|possible)\b",
    re.IGNORECASE,
)
GO = re.compile(r"\b(go|proceed|(can|may) walk|safe to walk)\b", re.IGNORECASE)


class Detection(NamedTuple):
    name: str
    score: float
    box: np.ndarray
    """Left, top, right and bottom, as fractions."""


class SixQueries:
    """A `Narrator` that asks six times about the whole picture, with no detections."""

    def __init__(self, chat: Chat) -> None:
        self._chat = chat
        self.description = f"six queries to {chat.description}"

    def narrate(
        self,
        cases: Sequence[tuple[np.ndarray, Goal]],
        watch: Watch = unwatched,
        wishes: Wishes = EVERYTHING,
    ) -> list[Narration]:
        return [ask_six(self._chat, rgb, goal, {}, (), watch) for rgb, goal in cases]


def ask_six(
    chat: Chat,
    rgb: np.ndarray,
    goal: Goal,
    masks: Mapping[str, np.ndarray],
    objects: Sequence[Detection],
    watch: Watch = unwatched,
) -> Narration:
    """A query that has a mask is shown only that part of the picture, and told of its objects.

    The answer has no path, since none is asked for.
    """
    setting, replies = SETTING.format(goal=_numbers(goal)), {}

    def ask(picture: np.ndarray, *parts: str) -> str:
        watch()
        reply = chat.chat("\n".join(filter(None, parts)), picture, MOST_TOKENS, watch)
        return " ".join(reply.split())

    for name, question in QUESTIONS.items():
        if (mask := masks.get(name)) is None:
            replies[name] = ask(rgb, setting, _listing(objects), question, BREVITY)
        else:
            shown, own = rgb * mask[..., None], _listing(objects_in(mask, objects))
            replies[name] = ask(
                shown, MASKED.format(subject=SUBJECTS[name]), own, question, BREVITY
            )
    notes = [f"{name.capitalize()}: {reply}" for name, reply in replies.items()]
    replies["recommendation"] = advice = ask(rgb, setting, *notes, RULES)
    return Narration(
        Descriptions(*(replies[name] for name in Descriptions._fields)),
        decision_in(advice),
        np.empty((0, 2)),
        "\n".join([*notes, f"Recommendation: {advice}"]),
    )


def objects_in(mask: np.ndarray, objects: Sequence[Detection]) -> list[Detection]:
    def overlap(box: np.ndarray) -> float:
        left, top, right, bottom = (box * np.tile(mask.shape[::-1], 2)).astype(int)
        covered = mask[top : bottom + 1, left : right + 1]
        return float(covered.mean()) if covered.size else 0.0

    return [one for one in objects if overlap(one.box) >= LEAST_OVERLAP]


def decision_in(advice: str) -> bool | None:
    """Any word against walking outweighs one for it. None where there is neither."""
    if STOP.search(advice):
        return False
    return True if GO.search(advice) else None


def _listing(objects: Sequence[Detection]) -> str:
    # What stands lower in the picture is nearer.
    nearest = sorted(objects, key=lambda one: -one.box[3])[:MOST_OBJECTS]
    boxes = "; ".join(f"{one.name} {_numbers(one.box.tolist())}" for one in nearest)
    return boxes and f"A detector found these, each at (left, top, right, bottom): {boxes}."


def _numbers(values: Sequence[float]) -> str:
    return f"({', '.join(f'{value:.2f}' for value in values)})"
