"""From a surveyed corridor to what the robot may do now."""

import math

import numpy as np

from walkguide_ros.geometry.route import Route
from walkguide_ros.guidance.braking import CREEP_SPEED, safe_speed
from walkguide_ros.guidance.closure import Closure
from walkguide_ros.guidance.corridor import Survey
from walkguide_ros.guidance.decision import Action, Decision, Hazard, Reason
from walkguide_ros.guidance.things import Thing
from walkguide_ros.perception.labels import GROUND
from walkguide_ros.settings import MotionSettings

ARRIVED = 0.3
LEAST_SPEED = 0.15
"""Below this a handler shuffles rather than walks, so the robot stops."""
SAME_THING = 0.75
GAIT_MARGIN = 0.3
"""Room for the gait to tip the camera without losing a hazard from view."""
DOOR_ROOM = 1.0
"""Room for a door to swing, and for the camera to see that all of it has."""


def judge(
    survey: Survey,
    things: list[Thing],
    route: Route,
    motion: MotionSettings,
    meeting: Closure | None = None,
    is_arc: bool = False,
) -> Decision:
    """`meeting` is a predicted collision. `is_arc` says that the route is only how the robot is
    being steered this instant, which changes before it leads anywhere."""
    block, narrowing = survey.block, survey.narrowing
    speed, reason, closure = motion.max_speed, Reason.CLEAR, block or narrowing
    if block:
        room = block.distance - _stop_line(block, survey, motion, is_arc)
        limit = safe_speed(room, motion)
        if block.is_new:  # real ground is wide, so it will still show when memory has agreed
            limit = max(
                limit, min(CREEP_SPEED, safe_speed(block.distance - 2 * motion.margin, motion))
            )
        speed, reason = min(speed, limit), block.reason
    if fading := survey.fading:
        # Depth loses a step sooner than that, and an overhang leaves by the top of the picture.
        limit = safe_speed(fading.distance - fading.vanishing - GAIT_MARGIN, motion)
        if limit < speed and fading.reason == Reason.OVERHANG:
            reason, closure = fading.reason, fading
        speed = min(speed, limit)
    if meeting and (limit := safe_speed(meeting.distance - motion.margin, motion)) < speed:
        speed, reason, closure = limit, meeting.reason, meeting
    if speed < LEAST_SPEED:
        speed = 0.0
    elif narrowing:
        limit = safe_speed(narrowing.distance - _gap_line(survey, motion), motion, motion.gap_speed)
        # A wall that slants across the route narrows it just before it blocks it.
        is_own = block and limit < speed and block.distance > narrowing.distance + 1
        if is_own or (not block and (reason == Reason.CLEAR or limit < speed)):
            reason, closure = Reason.NARROW, narrowing
        speed = min(speed, limit)
    if survey.fog is not None:
        speed = min(speed, safe_speed(survey.fog, motion, CREEP_SPEED))
        reason = Reason.UNSEEN if reason == Reason.CLEAR else reason
    if route.length < ARRIVED and not is_arc:
        speed, reason, closure = 0.0, Reason.ARRIVED, None
    elif survey.has_memory and not is_arc:
        speed = min(
            speed, math.sqrt(LEAST_SPEED**2 + 2 * motion.braking * (route.length - ARRIVED))
        )

    hazards = [one.hazard for one in (block, narrowing, closure) if one and one.hazard]
    hazards += [
        thing.hazard
        for thing in things
        if thing.region == "path" and thing.hazard.label != survey.surface
    ]
    return Decision(
        reason=reason,
        action=_action(speed, survey, motion),
        passable=survey.passable,
        max_speed=speed,
        max_turn_rate=motion.max_turn_rate if speed else 0.0,
        curvature=route.curvature,
        clear_distance=min(_reported(block), route.length) if block else route.length,
        hazards=_distinct(hazards),
        cause=closure.hazard if closure else None,
        path_polygon=np.empty((0, 2)) if is_arc else route.polygon(),
    )


def _stop_line(block: Closure, survey: Survey, motion: MotionSettings, is_arc: bool) -> float:
    """How far before a hazard the robot comes to rest."""
    if block.reason == Reason.UNSEEN or (is_arc and block.is_remembered):
        return motion.margin
    # An obstacle is kept in view even so. It may be taken away, it may stand out above its foot,
    # and the planner needs room to get round.
    if not block.is_remembered or block.reason in (Reason.OBSTACLE, Reason.UNSURE, Reason.ROUGH):
        return max(motion.margin, survey.blind)
    return max(
        motion.margin, DOOR_ROOM * (block.reason in (Reason.DOOR, Reason.OVERHANG, Reason.DROP))
    )


def _gap_line(survey: Survey, motion: MotionSettings) -> float:
    return motion.margin if survey.has_memory else max(motion.margin, survey.blind)


def _reported(closure: Closure) -> float:
    return closure.distance if closure.measured is None else closure.measured


def _action(speed: float, survey: Survey, motion: MotionSettings) -> Action:
    if speed == 0:
        return Action.STOP
    # A gap needs its warning even on a robot whose full speed is no more than its gap speed.
    in_gap = survey.narrowing and survey.narrowing.distance <= _gap_line(survey, motion) + 0.5
    return Action.SLOW if speed < motion.max_speed or in_gap else Action.GO


def _distinct(hazards: list[Hazard]) -> tuple[Hazard, ...]:
    kept: list[Hazard] = []
    for hazard in hazards:
        if not any(_is_same(hazard, other) for other in kept):
            kept.append(hazard)
    return tuple(sorted(kept, key=lambda hazard: hazard.distance))


def _is_same(one: Hazard, other: Hazard) -> bool:
    """One thing may be found twice, or in parts that the model names differently."""
    apart = math.dist(one.point, other.point)
    if one.label == other.label:
        return apart < SAME_THING
    both_stand = one.label not in GROUND and other.label not in GROUND
    return both_stand and apart < SAME_THING / 3 and abs(one.bearing - other.bearing) < 0.1
