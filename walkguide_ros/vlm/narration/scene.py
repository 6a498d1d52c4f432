"""The guide's snapshot of one frame, which is all that the narrator knows of the world."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from walkguide_ros.geometry.route import REACH, Route
from walkguide_ros.guidance.decision import Decision, Scene
from walkguide_ros.perception.signals import Signal
from walkguide_ros.vlm.answers import Goal

PATH_COLOUR = (0, 220, 255)
TURNED = math.radians(30)
GOAL_MOVED = 0.3
"""Of the picture's width. So much is a new plan."""
EDGE = 1e-3
"""A goal that was given on the picture's edge must survive its way to the ground and back."""


@dataclass(frozen=True, eq=False)
class Snapshot:
    rgb: np.ndarray
    scene: Scene
    decision: Decision
    travel: float = 0.0
    heading: float = 0.0
    describes: int = 0
    """How often the handler has pressed describe."""
    guide: int = 0
    """Its number. A new one counts travel and presses from zero."""
    origin: Any = None
    """What it was made from, for whoever publishes the answer."""

    @property
    def goal(self) -> Goal | None:
        return goal_of(self.scene)

    def is_left_behind(self, newest: "Snapshot", metres: float) -> bool:
        """Whether the robot has moved on from here, or a walk signal has come or gone."""
        goal, new_goal = self.goal, newest.goal
        return (
            newest.guide != self.guide
            or abs(newest.travel - self.travel) > metres
            or abs(math.remainder(newest.heading - self.heading, math.tau)) > TURNED
            or bool(goal and new_goal and abs(goal[0] - new_goal[0]) > GOAL_MOVED)
            or (newest.decision.signal == Signal.WALK) != (self.decision.signal == Signal.WALK)
        )


def goal_of(scene: Scene) -> Goal | None:
    """The route's last point that is in the picture. A route is at most 10 m long."""
    visible = visible_route(scene)
    return (float(visible[-1, 0]), float(visible[-1, 1])) if len(visible) else None


def visible_route(scene: Scene) -> np.ndarray:
    """N x 2 fractions of the picture."""
    points = scene.view.to_picture(scene.route.points)
    return points[((points >= -EDGE) & (points <= 1 + EDGE)).all(1)].clip(0, 1)


def route_of(path: np.ndarray, scene: Scene) -> Route | None:
    """A model's path, from the picture to the ground."""
    points = path[np.isfinite(path).all(1)].clip(0, 1)
    ground = [scene.view.goal((x, y), REACH) for x, y in points]
    return Route.through(np.array(ground)) if ground else None
