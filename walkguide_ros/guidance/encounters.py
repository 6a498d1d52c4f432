"""What moving people and vehicles mean for a route."""

import numpy as np

from walkguide_ros.geometry.route import REACH, Route
from walkguide_ros.guidance.cells import SINGLE_FILE
from walkguide_ros.guidance.closure import Closure
from walkguide_ros.guidance.corridor import SHOULDER
from walkguide_ros.guidance.decision import Hazard, Reason
from walkguide_ros.guidance.tracks import Mover
from walkguide_ros.perception.labels import PEOPLE, Label
from walkguide_ros.settings import Settings

TIMES = np.arange(0, 3.01, 0.05)
BODY_LENGTH = 0.5
"""Metres behind the camera. Whoever meets the pair farther back is not helped by a stop."""
BODY, AHEAD = 0.2, 0.5
"""Metres: the least half width of anything that moves, and the room wanted before the robot."""
FARTHEST_WALKER = 6.0
"""Metres. Farther off, a pixel is a stride and the velocity is mostly noise."""
TRAFFIC_SECONDS, TRAFFIC_REACH = 6.0, 3.0


def collision(
    movers: list[Mover], route: Route, speed: float, settings: Settings
) -> Closure | None:
    """The nearest place where the pair, at any speed from its own to full, would meet a mover."""
    handler, found = settings.handler, []
    side = 1 if handler.side == "left" else -1
    for mover in movers:
        is_far = mover.label == Label.PEDESTRIAN and np.hypot(*mover.point) > FARTHEST_WALKER
        if is_far or _walks_ahead(mover, route):
            continue
        radius = max(mover.radius, BODY)
        along, offsets = route.locate(mover.point + TIMES[:, None] * mover.velocity)
        meets = side * offsets > -SINGLE_FILE - radius
        meets &= side * offsets < max(SINGLE_FILE, handler.offset + SHOULDER) + radius
        meets &= (along > 0) & (along > speed * TIMES - BODY_LENGTH - radius)
        meets &= (
            along < np.minimum(settings.motion.max_speed * TIMES, route.length) + AHEAD + radius
        )
        if meets.any():
            distance = max(float(along[meets].min()) - radius, 0)
            found.append(Closure(Reason.APPROACHING, distance, Hazard.at(mover.label, mover.point)))
    return min(found, key=lambda closure: closure.distance, default=None)


def is_leader(hazard: Hazard, movers: list[Mover], route: Route) -> bool:
    return hazard.label in PEOPLE and any(
        _walks_ahead(mover, route) and np.hypot(*(mover.point - hazard.point)) < 0.8
        for mover in movers
    )


def traffic(movers: list[Mover], route: Route) -> Hazard | None:
    """The nearest moving vehicle or rider that is on the way ahead, or soon will be."""
    found = []
    for mover in movers:
        seconds = np.linspace(0, TRAFFIC_SECONDS, 60)[:, None]
        along, offsets = route.locate(mover.point + seconds * mover.velocity)
        is_near = (np.abs(offsets) < TRAFFIC_REACH) & (along > 0) & (along < REACH + TRAFFIC_REACH)
        if mover.label in (Label.VEHICLE, Label.RIDER) and is_near.any():
            found.append(Hazard.at(mover.label, mover.point))
    return min(found, key=lambda hazard: hazard.distance, default=None)


def _walks_ahead(mover: Mover, route: Route) -> bool:
    along, _ = route.locate(mover.point[None])
    return bool(mover.velocity @ route.tangents(along)[0] > 0.8 * np.hypot(*mover.velocity))
