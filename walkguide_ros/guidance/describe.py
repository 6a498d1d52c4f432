"""SA-VLM's five descriptions, written from the measured scene."""

import numpy as np

from walkguide_ros.guidance.decision import Action, Decision, Descriptions, Hazard, Reason, Scene
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.guidance.things import Thing
from walkguide_ros.perception.depth_marks import Shape
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import Kind

MOST_WORDS = 12


def describe(
    decision: Decision,
    scene: Scene,
    things: list[Thing],
    surface: Label,
    kind_of: np.ndarray,
    phrases: Phrases,
) -> Descriptions:
    def side(region: str) -> str:
        hazards = [
            thing.hazard
            for thing in things
            if thing.region == region and thing.hazard.label != surface
        ]
        return _listing(region, hazards, phrases) or phrases.say(f"{region}_empty")

    path = _listing("path", list(decision.hazards), phrases)
    if not path and (decision.clear_distance >= 0.75 or decision.reason == Reason.CLEAR):
        path = phrases.say(
            "path_empty", **phrases.place(Hazard(surface, decision.clear_distance, 0))
        )
    return Descriptions(
        destination=_destination(scene, things, kind_of, phrases),
        left=side("left"),
        right=side("right"),
        path=path or phrases.why(decision),
        recommendation=recommend(decision, phrases),
    )


def describe_fault(decision: Decision, phrases: Phrases) -> Descriptions:
    unknown = phrases.say("unknown")
    return Descriptions(unknown, unknown, unknown, unknown, phrases.line(decision))


def recommend(decision: Decision, phrases: Phrases) -> str:
    if decision.reason == Reason.CLEAR:
        return phrases.say("walk")
    if decision.action == Action.STOP:
        return phrases.line(decision)
    if decision.passable or decision.reason in (Reason.NARROW, Reason.UNSEEN, Reason.FOLLOWING):
        return phrases.why(decision)
    return phrases.say("walk_until", why=phrases.why(decision))


def _listing(region: str, hazards: list[Hazard], phrases: Phrases) -> str:
    """As many things as fit, nearest first, and each class once."""
    items: dict[int, str] = {}
    text = ""
    for hazard in hazards:
        items.setdefault(hazard.label, phrases.sentences["item"].format(**phrases.place(hazard)))
        longer = phrases.say(region, items=phrases.sentences["separator"].join(items.values()))
        if text and len(longer.split()) > MOST_WORDS:
            break
        text = longer
    return text


def _destination(scene: Scene, things: list[Thing], kind_of: np.ndarray, phrases: Phrases) -> str:
    goal = scene.route.points[-1]
    (under,), (is_visible,) = scene.labels_under(goal[None])
    key = "destination_unseen"
    label: Label | Shape = Label.UNLABELED
    if is_visible:
        key, label = "destination", Label(int(under))
        near = [
            thing.hazard.label
            for thing in things
            if thing.touches_goal and thing.region in ("path", "behind goal")
        ]
        if kind_of[label] == Kind.SOLID and label not in near:
            key = "destination_hidden"
        elif kind_of[label] == Kind.FOOTWAY and near:
            label = near[0]
    place = Hazard.at(label, goal)
    return phrases.say(key, **phrases.place(place))
