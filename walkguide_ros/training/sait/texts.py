"""The describer's five sentences for a goal, made to agree with `passable` and easy to learn."""

from dataclasses import replace
from typing import Literal

import numpy as np

from walkguide_ros.geometry.route import HALF_WIDTH, REACH, Route
from walkguide_ros.guidance.closure import PASSABLE_WIDTH
from walkguide_ros.guidance.decision import Decision, Descriptions, Hazard, Scene
from walkguide_ros.guidance.describe import describe
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.guidance.still import Judged, Still
from walkguide_ros.guidance.things import BEHIND_GOAL, WALLS, Thing
from walkguide_ros.perception.depth_marks import Shape
from walkguide_ros.perception.labels import STEPS, Label
from walkguide_ros.perception.policy import Kind
from walkguide_ros.training.sait.goals import NAMELESS

MOST_THINGS = 2
"""In a sentence. A small model guesses at a third."""
LONG = (*WALLS, Label.GUARD_RAIL, Label.HAND_RAIL, Label.VEGETATION)
IN_ROWS = (Label.VEHICLE, Label.OBSTACLE)
"""Like flat ground, these may cross the path and stand on both sides of it too."""
LEAST_FEET, MARK_STRIDE = 3, 5
LEAST_SHARE = 0.01
"""Of the picture, for something that is very close."""
WALKED = PASSABLE_WIDTH / 2


class Teller:
    """For the routes of one picture."""

    def __init__(self, still: Still, words: Phrases) -> None:
        self._words, self._kind_of, feet = words, still.kind_of, still.feet
        ranges = np.hypot(*feet.points.T)
        nearest = np.full(feet.parts.max(initial=0) + 1, np.inf)
        np.minimum.at(nearest, feet.parts, ranges)
        is_long = np.isin(feet.labels, LONG) | (still.kind_of[feet.labels] != Kind.SOLID)
        # A thing's sides and overhangs project to ground far behind it.
        stands = ~is_long & (ranges < 1.2 * nearest[feet.parts] + 0.3)
        is_long |= np.isin(feet.labels, IN_ROWS)
        stands |= is_long & ~feet.is_side
        found = [[one[stands] for one in (feet.points, feet.labels, feet.parts, is_long)]]
        if relief := still.scene.relief:  # it places things whose feet are hidden
            marks = relief.marks.where(
                np.flatnonzero(relief.marks.names < Shape.STEP)[::MARK_STRIDE]
            )
            parts = len(nearest) + marks.names.astype(int)
            found.append([marks.points, marks.names, parts, np.ones(len(parts), bool)])
        points, labels, parts, is_long = map(np.concatenate, zip(*found, strict=True))
        ranges = np.hypot(*points.T)
        kept = np.flatnonzero((ranges <= REACH) & ~np.isin(labels, NAMELESS))
        kept = kept[ranges[kept].argsort()]
        self._points, self._labels = points[kept], labels[kept]
        self._parts, self._is_long = parts[kept], is_long[kept]

    def tell(self, judged: Judged) -> Descriptions | None:
        """None where the picture cannot teach the answer."""
        (decision, scene, things, surface), words = judged, self._words
        route, cause = scene.route, cause_of(decision)
        if decision.passable:
            # A path from a road, along the edge of its stripes, may well be crossing that road.
            if cause or any(one.label == Label.CROSSWALK for one in decision.hazards):
                return None
            hazards, advice = [], words.say("walk")
        elif cause is None or _is_doubtful(cause, scene):
            return None
        else:
            untold = (cause.label, *NAMELESS, *Shape)
            others = [one for one in decision.hazards if one.label not in untold]
            hazards = [cause, *others][:MOST_THINGS]
            advice = words.say("stop", why=words.say("hazard", **words.place(cause)))
        at_goal = [one for one in things if one.touches_goal and _is_goal(one.hazard, route)]
        beside, edging = self._beside(route, surface)
        decision = replace(decision, hazards=tuple(hazards))
        told = describe(decision, scene, at_goal + beside, surface, self._kind_of, words)
        if decision.passable and edging:
            name = words.names[edging.hazard.label.text]
            edge = f"{name} {words.directions[edging.region]}."
            told = told._replace(path=f"{told.path} {edge[:1].upper()}{edge[1:]}")
        return told._replace(recommendation=advice)

    def _beside(self, route: Route, surface: Label) -> tuple[list[Thing], Thing | None]:
        """The nearest things on each side, and the nearest that reaches into the 2 m path."""
        along, offsets = route.locate(self._points)
        aside, counts = np.abs(offsets), (along <= route.length + BEHIND_GOAL)
        counts &= self._labels != surface
        is_in_way = np.isin(self._parts, self._parts[counts & (aside < WALKED)])
        counts &= ~is_in_way | (self._is_long & (aside > HALF_WIDTH))

        def thing(index: int) -> Thing:
            hazard = Hazard.at(Label(int(self._labels[index])), self._points[index])
            side: Literal["left", "right"] = "left" if offsets[index] > 0 else "right"
            return Thing(hazard, side, False, False)

        things: list[Thing] = []
        for is_on_side in (offsets > 0, offsets < 0):
            own = np.flatnonzero(counts & is_on_side)
            labels, firsts, sizes = np.unique(
                self._labels[own], return_index=True, return_counts=True
            )
            is_named = (sizes >= LEAST_FEET) | ~self._is_long[own[firsts]]
            is_named &= (labels != Label.CURB) | (Label.ROAD not in labels)  # one word will do
            things += map(thing, np.sort(own[firsts[is_named]])[:MOST_THINGS])
        edging = np.flatnonzero(counts & (aside <= HALF_WIDTH) & (along <= route.length))
        return things, thing(edging[0]) if len(edging) else None


def cause_of(decision: Decision) -> Hazard | None:
    """A hand rail juts out before its flight, and the flight is what matters."""
    cause = decision.cause
    if cause is None or cause.label != Label.HAND_RAIL:
        return cause
    flights = (one for one in decision.hazards if one.label in STEPS)
    return next((one for one in flights if one.distance < cause.distance + 1), cause)


def _is_doubtful(cause: Hazard, scene: Scene) -> bool:
    """At the picture's foot, labels take a painted line for a kerb, and a stain for a thing."""
    if cause.distance or scene.relief:
        return cause.label in NAMELESS
    is_speck = (scene.labels == cause.label).mean() < LEAST_SHARE
    return bool(is_speck or cause.label in (Label.CURB, *NAMELESS))


def _is_goal(hazard: Hazard, route: Route) -> bool:
    """Whether a thing near the goal lies in line with it, and not merely alongside."""
    _, (offset,) = route.locate(hazard.point[None])
    return bool(hazard.distance and abs(offset) < WALKED and hazard.label not in NAMELESS)
