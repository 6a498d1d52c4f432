"""What is worth telling before the pair gets there: edges, turns and landmarks."""

import math
from typing import NamedTuple

import numpy as np

from walkguide_ros.geometry.route import Route
from walkguide_ros.guidance.decision import STREET, Decision, Hazard, Reason
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.guidance.things import Thing
from walkguide_ros.perception.labels import Label

AHEAD, TURN_AHEAD, BESIDE = 6.0, 4.0, 4.0
TURN, TURN_LENGTH = math.radians(50), 2.0
"""A turn is this much within this many metres, and lasts. The handle tells of a swerve."""
EDGES = (*STREET, Reason.STAIRS, Reason.WARNING_PAVING, Reason.DOOR, Reason.DROP)
LANDMARKS = (Label.STAIRS, Label.STAIRS_DOWN, Label.ESCALATOR, Label.TICKET_GATE, Label.BUS_STOP)
STREET_FURNITURE = (Label.DOOR, Label.POLE, Label.OBSTACLE, Label.VEHICLE, Label.BIKE_RACK)


class Notice(NamedTuple):
    topic: str
    """One is said for each topic, until that topic has been gone a while."""
    text: str


def topic_of(reason: Reason) -> str:
    """A kerb, a road and a crosswalk are one thing to the handler."""
    return "street" if reason in STREET else reason.value


def notices(
    decision: Decision, things: list[Thing], route: Route, phrases: Phrases, verbosity: str
) -> list[Notice]:
    """The weightiest first."""
    found, cause = [], decision.cause
    if cause and decision.reason in EDGES and cause.distance < AHEAD:
        found.append(Notice(topic_of(decision.reason), phrases.why(decision)))
    if verbosity == "quiet":
        return found
    if turn := _turn(route, min(TURN_AHEAD, decision.clear_distance), phrases):
        found.append(turn)
    for thing in things:
        hazard = thing.hazard
        is_beside = thing.region in ("left", "right") and hazard.distance < BESIDE
        is_wanted = verbosity == "full" and is_beside and hazard.label in STREET_FURNITURE
        is_cause = cause is not None and cause.label == hazard.label
        if is_wanted or (hazard.label in LANDMARKS and hazard.distance < AHEAD and not is_cause):
            found.append(Notice(hazard.label.text, phrases.say("hazard", **phrases.place(hazard))))
    return found


def _turn(route: Route, reach: float, phrases: Phrases) -> Notice | None:
    stations = np.arange(0, reach, 0.25)
    (x, y), *later = (route.tangents(stations + more * TURN_LENGTH).T for more in (0, 1, 2))
    turns, lasting = (np.arctan2(x * up - y * on, x * on + y * up) for on, up in later)
    if not (is_turn := (np.abs(turns) > TURN) & (lasting * np.sign(turns) > TURN)).any():
        return None
    side = "left" if turns[is_turn.argmax()] > 0 else "right"
    place = phrases.place(Hazard(Label.SIDEWALK, stations[is_turn.argmax()] + TURN_LENGTH / 2, 0))
    return Notice(f"turn {side}", phrases.say(f"turn_{side}", distance=place["distance"]))
