"""SA-VLM's query and answer, as the authors tag them. The tags are plain text, and not XML."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from pydantic import Field

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import Checked
from walkguide_ros.guidance.decision import Descriptions
from walkguide_ros.guidance.describe import MOST_WORDS
from walkguide_ros.vlm.answers import Goal, Narration

DESCRIPTIONS = ("dest_desc", "left_desc", "right_desc", "path_desc", "recommend")
"""In the order of `Descriptions`."""
FIELDS = (*DESCRIPTIONS, "decision", "summary_answer")
DECIDED = "</decision>"
PICTURE = -1
"""Stands in a compiled model's `Frame` for all of the picture's places."""
MOST_POINTS = 3
MOST_LETTERS = 24

_NUMBER = r"\s*(-?(?:\d{1,9}(?:\.\d{0,20})?|\.\d{1,20}))\s*"
_GOAL = re.compile(rf"[(\[]{_NUMBER},{_NUMBER}[)\]]")
_POINT = re.compile(rf"<x>{_NUMBER}</x>\s*<y>{_NUMBER}</y>", re.IGNORECASE)
_TAGS = "|".join((*FIELDS, "path_array"))
_FIELD = re.compile(rf"<({_TAGS})>([^<]*(?:<(?!/?(?:(?:{_TAGS})>|\w*\Z))[^<]*)*)", re.IGNORECASE)
_VERDICT = re.compile(r"<decision>[^\w<]*(?:(go)|stop)[^\w<]*(?:<|\Z)", re.IGNORECASE)


class Form(Checked):
    """How a model was taught to be asked, and to answer."""

    goal_first: bool = False
    """The query comes before the picture, so that the picture's tokens can attend to the goal."""
    most_words: int = Field(default=MOST_WORDS, ge=1, le=200)
    most_points: int = Field(default=MOST_POINTS, ge=1, le=50)


class Frame(NamedTuple):
    """A prompt's tokens on each side of its words. One side holds the picture's places."""

    before: list[int]
    space: str
    """What the template puts just before the words. It belongs in their first token."""
    after: list[int]


def query(goal: Goal) -> str:
    """Without the `<image>` line that a conversation puts before it."""
    x, y = _fractions(goal)
    return f"Guide me to ({x:.3f}, {y:.3f})."


def goal_of(query: str) -> Goal:
    """The last pair of numbers in brackets, whatever the wording."""
    if not (pairs := _GOAL.findall(query)):
        raise WalkguideError("the query names no goal as (x, y)")
    return float(pairs[-1][0]), float(pairs[-1][1])


def compose(descriptions: Descriptions, passable: bool, path: np.ndarray) -> str:
    """`path` is N x 2 fractions of the picture, and is thinned to `MOST_POINTS`.

    A description loses the sentences that take it past `MOST_WORDS`, but never its first.
    """
    sentences = [_sentences(text) for text in descriptions]
    texts = [*map(" ".join, sentences), "go" if passable else "stop", sentences[-1][0]]
    fields = "".join(f"<{tag}>{text}</{tag}>" for tag, text in zip(FIELDS, texts, strict=True))
    points = "".join(f"<point><x>{x:.3f}</x><y>{y:.3f}</y></point>" for x, y in _thinned(path))
    return f"{fields}<path_array>{points}</path_array>"


def parse(text: str) -> Narration:
    """Takes what is there: fields may be missing, out of order, unclosed or cut short."""
    found: dict[str, str] = {}
    for tag, start, end in spans(text):
        found.setdefault(tag, " ".join(text[start:end].split()))
    return Narration(
        descriptions=Descriptions(*(found.get(tag, "") for tag in DESCRIPTIONS)),
        passable=verdict(text),
        path=np.array(_POINT.findall(found.get("path_array", "")), float).reshape(-1, 2),
        text=text,
    )


def ended(text: str) -> Descriptions:
    """Those of an unfinished answer that have been closed."""
    return parse(text[: max(0, text.rfind("</"))]).descriptions


def verdict(text: str) -> bool | None:
    """Go only where every decision in the text is the bare word."""
    decisions = _VERDICT.findall(text)
    return all(decisions) if decisions else None


def spans(text: str) -> Iterator[tuple[str, int, int]]:
    """Each field's tag, and where its content starts and ends."""
    return ((field[1].lower(), *field.span(2)) for field in _FIELD.finditer(text))


def pattern(most_words: int = MOST_WORDS, most_points: int = MOST_POINTS) -> str:
    """The regular expression that constrained decoding holds an answer to."""
    word = (
        rf"[^\x00-\x20\x7f-\xa0<>\u1680\u2000-\u200a\u2028-\u202f\u205f\u3000]{{1,{MOST_LETTERS}}}"
    )
    words = rf"{word}( {word}){{0,{most_words - 1}}}"
    fraction = r"(0\.[0-9]{3}|1\.000)"
    fields = "".join(
        f"<{tag}>{'(go|stop)' if tag == 'decision' else words}</{tag}>" for tag in FIELDS
    )
    point = f"<point><x>{fraction}</x><y>{fraction}</y></point>"
    return f"{fields}<path_array>({point}){{0,{most_points}}}</path_array>"


def _sentences(text: str) -> list[str]:
    first, *rest = re.split(r"(?<=[.!?]) ", " ".join(re.sub("[<>]", " ", text).split()))
    while rest and len(" ".join([first, *rest]).split()) > MOST_WORDS:
        rest.pop()
    return [first, *rest]


def _thinned(path: np.ndarray) -> np.ndarray:
    """Both ends, and points evenly spaced between them in the picture."""
    points = np.asarray(path, float).reshape(-1, 2)
    points = _fractions(points[np.isfinite(points).all(1)])
    if len(points) <= MOST_POINTS:
        return points
    along = np.r_[0, np.linalg.norm(np.diff(points, axis=0), axis=1).cumsum()]
    wanted = np.linspace(0, along[-1], MOST_POINTS)
    return np.stack([np.interp(wanted, along, axis) for axis in points.T], 1)


def _fractions(values: Goal | np.ndarray) -> np.ndarray:
    return np.clip(values, 0, 1) + 0.0  # -0.0 would be written with its sign
