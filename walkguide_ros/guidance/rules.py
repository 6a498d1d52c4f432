"""From a surveyed corridor to what the robot may do now."""

import math

from walkguide_ros.geometry.route import Route
from walkguide_ros.guidance.corridor import Closure, Survey
from walkguide_ros.guidance.decision import Action, Decision, Hazard, Reason
from walkguide_ros.guidance.things import Thing
from walkguide_ros.perception.labels import GROUND
from walkguide_ros.settings import DECISION_LIFETIME, MotionSettings

ARRIVED = 0.3
LEAST_SPEED = 0.15
"""Below this a handler shuffles rather than walks, so the robot stops."""
SAME_THING = 0.75
GAIT_MARGIN = 0.3
"""Room for the gait to tip the camera without losing a hazard from view."""


def safe_speed(room: float, motion: MotionSettings, final: float = 0.0) -> float:
    """The speed from which the pair can slow to `final` within `room` metres.

    The robot may act on a decision until it expires, so its whole life counts as delay.
    """
    lag = motion.braking * (motion.delay + DECISION_LIFETIME)
    return max(final, math.sqrt(lag**2 + final**2 + 2 * motion.braking * max(room, 0)) - lag)


def judge(survey: Survey, things: list[Thing], route: Route, motion: MotionSettings) -> Decision:
    block, narrowing = survey.block, survey.narrowing
    # Nothing remembers the blind strip, so the robot must be at rest before a hazard enters it.
    stop_line = max(motion.margin, survey.blind)
    speed, reason, closure = motion.max_speed, Reason.CLEAR, block or narrowing
    if block:
        room = block.distance - (motion.margin if block.reason == Reason.UNSEEN else stop_line)
        speed, reason = min(speed, safe_speed(room, motion)), block.reason
    if fading := survey.fading:
        # Depth loses a step sooner than that, and an overhang leaves by the top of the picture.
        limit = safe_speed(fading.distance - fading.vanishing - GAIT_MARGIN, motion)
        if limit < speed and fading.reason == Reason.OVERHANG:
            reason, closure = fading.reason, fading
        speed = min(speed, limit)
    if speed < LEAST_SPEED:
        speed = 0.0
    elif narrowing:
        limit = safe_speed(narrowing.distance - stop_line, motion, motion.gap_speed)
        # A wall that slants across the route narrows it just before it blocks it.
        if not block or (limit < speed and block.distance > narrowing.distance + 1):
            reason, closure = Reason.NARROW, narrowing
        speed = min(speed, limit)
    if route.length < ARRIVED:
        speed, reason, closure = 0.0, Reason.ARRIVED, None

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
        path_polygon=route.polygon(),
    )


def _reported(closure: Closure) -> float:
    return closure.distance if closure.measured is None else closure.measured


def _action(speed: float, survey: Survey, motion: MotionSettings) -> Action:
    if speed == 0:
        return Action.STOP
    # A gap needs its warning even on a robot whose full speed is no more than its gap speed.
    in_gap = survey.narrowing is not None and survey.narrowing.distance <= survey.blind + 0.5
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
