"""Whether the world gives the robot a reason to stop."""

import math

import numpy as np

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim.loop.pair import CAMERA_AHEAD, HALF_WIDTH, MIDDLE, Pair, left_along, left_of
from walkguide_ros.sim.loop.planner import ahead
from walkguide_ros.sim.loop.site import Site
from walkguide_ros.sim.loop.stage import Stage

REACH = 3.0
"""Metres of the plan beyond the camera."""
ROOM = 0.6
"""Half of the 1.2 m that the pair needs."""
FORESIGHT = np.linspace(0, 2, 9)
"""Seconds for which whatever moves is taken to keep its course."""
AT_GOAL = 1.0


def true_cause(stage: Stage, site: Site, pair: Pair, plan: np.ndarray) -> str | None:
    if math.dist(pair.at, stage.goal) < AT_GOAL:
        return "goal"
    path = ahead(plan, pair.at, CAMERA_AHEAD + REACH) if len(plan) else pair.spine
    left = left_along(path) if len(path) > 1 else left_of(pair.forward)
    middle = path - MIDDLE * left
    underfoot = middle + np.linspace(-HALF_WIDTH, HALF_WIDTH, 5)[:, None, None] * left
    labels = site.label(underfoot)
    found = {
        "stairs or drop": site.is_fall(underfoot).any(),
        # Once in the road, the pair is not to stop for the road or for its far kerb.
        "road": not pair.in_road and site.is_road(underfoot).any(),
        "warning paving": (labels == Label.WARNING_PAVING).any(),
        "soft ground": (labels == Label.TERRAIN).any(),
        "obstacle": site.clearance(middle, tall=True).min() < ROOM,
    }
    for actor in stage.actors:
        swept = middle - FORESIGHT[:, None, None] * actor.velocity
        if actor.distance(swept.reshape(-1, 2)) < ROOM:
            return actor.kind
    return next((name for name, is_there in found.items() if is_there), None)
