"""Decides from a question's words who may answer it. No language model has a say in that."""

from enum import Enum
from typing import NamedTuple

from walkguide_ros.errors import WalkguideError
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.perception.labels import Label
from walkguide_ros.vlm.mentions import holds, mentions, tokens
from walkguide_ros.vlm.questions import Name, Questions

LONGEST_QUESTION = 300
"""In characters."""
TRAFFIC = {Label.VEHICLE, Label.RIDER}
STREET = {Label.ROAD, Label.CROSSWALK, Label.CURB, Label.TRAFFIC_LIGHT, *TRAFFIC}
MOST_ASKED = 2
"""Classes in one where-is question. Each takes an answer of the model's."""


class Topic(str, Enum):
    CROSSING = "crossing"
    WAY = "way"
    WHERE = "where"
    GENERAL = "general"


class Asked(NamedTuple):
    topic: Topic
    names: tuple[Name, ...]
    """The classes that the question speaks of."""


def check_question(text: object) -> str:
    """The question on one line. Raises `WalkguideError` if it cannot be asked."""
    if not isinstance(text, str):
        raise WalkguideError(f"a question is text, not {type(text).__name__}")
    if len(text := text.strip()) > LONGEST_QUESTION:
        raise WalkguideError(
            f"the question has {len(text)} characters, and the limit is {LONGEST_QUESTION}"
        )
    question = " ".join(text.split())
    if any(one < " " or "\ud800" <= one <= "\udfff" for one in question):
        raise WalkguideError("the question is not text: it holds control codes or bad UTF-8")
    if not any(map(str.isalnum, question)):
        raise WalkguideError("the question is empty")
    return question


def topic_of(question: str, is_near_street: bool, phrases: Phrases, questions: Questions) -> Asked:
    """No list holds every way to ask for leave to cross. So near a street, a question that is not
    understood is taken for one."""
    routes, found = questions.routes, mentions(question, phrases, questions)
    # The scene cannot tell a bench from a bin, and to ask for "obstacles" is to ask about the way.
    names = tuple(dict.fromkeys(one.name for one in found if one.name != Label.OBSTACLE))
    is_of_obstacle = any(one.word in questions.obstacles for one in found)
    is_leave, is_general, is_where, is_way = (
        holds(question, words) for words in (routes.leave, routes.general, routes.where, routes.way)
    )
    is_where |= bool(found) and sum(map(str.isalnum, tokens(question))) <= 2  # such as "the door?"

    if (
        holds(question, routes.crossing)
        or (Label.TRAFFIC_LIGHT in names and (is_general or not is_where))
        or (STREET.intersection(names) and (is_leave or holds(question, routes.street)))
        or (is_near_street and is_leave and not (is_where and names))
    ):
        topic = Topic.CROSSING
    elif is_where and names and not is_general:
        topic = Topic.WHERE
    elif is_leave:
        topic = Topic.WAY
    elif is_general or (is_where and is_of_obstacle):
        topic = Topic.GENERAL
    elif is_way:
        topic = Topic.WAY
    else:
        topic = Topic.CROSSING if is_near_street else Topic.GENERAL
    return Asked(topic, names[:MOST_ASKED])
