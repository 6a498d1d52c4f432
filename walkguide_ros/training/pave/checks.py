"""The paper's automatic checks, and asking a VLM again when its words fail them."""

import math
import re
from collections.abc import Callable, Sequence

import numpy as np

from walkguide_ros.training.pave.facts import Facts
from walkguide_ros.training.pave.wording import Wording
from walkguide_ros.vlm.answers import Chat
from walkguide_ros.vlm.walkgpt.format import FARTHEST, SEG, Mention, compose, parse

ATTEMPTS = 3
LONGEST = 240
"""Characters, of a question or an assessment."""
QUESTION = (
    "A blind pedestrian is about to walk into this scene. Write one short question that they "
    "might ask their guide about how walkable it is. Write only the question."
)
ASSESSMENT = (
    "Tell a blind pedestrian, in one short sentence, how easy the way ahead is to walk. "
    "Go only by the picture, and give no numbers."
)
PERMISSION = re.compile(r"\b(safe\w*|cross|(ok\w*|fine|clear|free|begin|start) crossing)\b", re.I)
ALL_CLEAR = re.compile(
    r"(?<!not )\b(clear|unobstructed|easy|no (obstacles|hazards|obstructions))\b", re.I
)


def answer_fault(assessment: str, mentions: Sequence[Mention]) -> str | None:
    """Each phrase must keep its own `<SEG>` and its distance through the composed answer."""
    text = compose(assessment, mentions)
    read = parse(text).mentions
    if [one[:2] for one in read] != [one[:2] for one in mentions] or text.count(SEG) != len(read):
        return "its phrases and masks do not pair up"
    for written, given in zip(read, mentions, strict=True):
        metres = min(given.distance or 0, FARTHEST)
        if not math.isclose(written.distance or 0, metres, rel_tol=0.05, abs_tol=0.1):
            return f"the distance of the {given.name} is not its depth"
    return None


def question_fault(text: str, facts: Facts, wording: Wording) -> str | None:
    if not text.endswith("?") or text.count("?") > 1:
        return "it was not one question"
    return _fault(text, facts, wording)


def assessment_fault(text: str, facts: Facts, wording: Wording) -> str | None:
    if not text.endswith("."):
        return "it was not a whole sentence"
    if facts.verdict != "clear" and ALL_CLEAR.search(text):
        return "it called the way clear, and it is not"
    return _fault(text, facts, wording)


def _fault(text: str, facts: Facts, wording: Wording) -> str | None:
    if not len(text.split()) >= 3 or len(text) > LONGEST:
        return "it was too short or too long"
    if re.search(r"[\d<>\[\]{}]", text) or not text.isprintable():
        return "it held numbers or tags"
    if PERMISSION.search(text):
        return "it spoke of safety or of crossing"
    if absent := wording.named_in(text, facts.absent):
        return f"it named the {absent[0]}, and there is none"
    return None


def checked_text(
    chat: Chat, prompt: str, rgb: np.ndarray, fault_of: Callable[[str], str | None]
) -> tuple[str | None, int]:
    """The first text that passes, if any, and how many failed. The VLM is told each fault."""
    for failures in range(ATTEMPTS):
        text = " ".join(chat.chat(prompt, rgb).split()).strip('"')
        if not (fault := fault_of(text)):
            return text, failures
        prompt += f" An earlier try was refused because {fault}."
    return None, ATTEMPTS
