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
ROAD_USERS = {Label.PEDESTRIAN, *TRAFFIC}
"""What they do tells a handler when to cross. And the figure on a signal is "the man"."""
MOST_ASKED = 2
"""Classes in one where-is question. Each takes an answer of the model's."""


class Topic(str, Enum):
    CROSSING = "crossing"
    WAY = "way"
    WHERE = "where"
    GENERAL = "general"


class Asked(NamedTuple):
    topic: Topic
    names: tuple[Name, ...] = ()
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
    """No list holds every way to ask for leave to cross. So near a street, a question is taken for
    one unless it is plainly about something else."""
    routes, found = questions.routes, mentions(question, phrases, questions)
    names = tuple(dict.fromkeys(one.name for one in found))
    # The scene cannot tell a bench from a bin, and to ask for "obstacles" is to ask about the way.
    things = tuple(name for name in names if name != Label.OBSTACLE)
    is_leave = holds(question, routes.leave, unless=routes.not_leave)
    is_reading, is_where, is_way = (
        holds(question, words) for words in (routes.reading, routes.where, routes.way)
    )
    is_general = is_reading or holds(question, routes.general)
    is_bare = sum(map(str.isalnum, tokens(question))) <= 2  # such as "the door?"
    is_search = (is_where or is_bare or holds(question, routes.whether)) and not is_general
    is_of_street = bool(STREET.intersection(names)) and (
        is_leave or holds(question, routes.of_a_street) or not (is_search or is_general or is_way)
    )
    is_of_traffic = bool(TRAFFIC.intersection(names)) and not is_general
    is_urge = is_leave or is_of_traffic or holds(question, routes.at_a_street)

    if (
        holds(question, routes.crossing)
        or is_of_street
        or (Label.TRAFFIC_LIGHT in names and (is_general or not is_where))
        or (is_near_street and is_urge and not (is_where and (things or is_leave)))
    ):
        return Asked(Topic.CROSSING)
    if is_search and things and (is_where or not is_leave):
        return Asked(Topic.WHERE, things[:MOST_ASKED])
    if is_leave or (is_way and not is_general):
        return Asked(Topic.WAY, names[:MOST_ASKED])
    is_of_others = (is_where or bool(names)) and not (STREET | ROAD_USERS).intersection(names)
    is_harmless = is_reading or is_of_others or not is_near_street
    return Asked(Topic.GENERAL if is_harmless else Topic.CROSSING)
