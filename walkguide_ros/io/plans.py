"""The planner's latest path or goal. Messages may come from rclpy or from a bag."""

import math
from typing import Any

import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.geometry.locator import Locator, Placement
from walkguide_ros.io.stamps import frame_of, seconds_of

MOST_POSES = 20_000
"""A kilometre on a 5 cm grid."""
TOO_LONG = f"the plan has over {MOST_POSES:,} poses: send a shorter or a sparser one"
ACTIVE, ENDINGS = (1, 2), {5: "was cancelled", 6: "has failed"}
"""By the numbers of action_msgs/GoalStatus."""


class Plans:
    def __init__(self, locator: Locator) -> None:
        self._locator = locator
        self._points: np.ndarray | None = None
        self._frame = self._refusal = ""
        self._ended_at, self._ended_goals = -math.inf, set[bytes]()

    def on_path(self, message: Any) -> None:
        # The planner may have been at work when its goal was cancelled.
        if not 0 < seconds_of(message.header.stamp) < self._ended_at:
            self._take(message.header, message.poses)

    def on_goal(self, message: Any) -> None:
        self._take(message.header, [message])

    def on_status(self, message: Any, now: float) -> None:
        """Nav2 publishes no empty plan for a goal that it gives up. Only its action tells."""
        goals = sorted(message.status_list, key=lambda one: seconds_of(one.goal_info.stamp))
        if any(goal.status in ACTIVE for goal in goals):
            self._ended_at = -math.inf
        elif goals and (ending := ENDINGS.get(goals[-1].status)):
            name = bytes(goals[-1].goal_info.goal_id.uuid)
            if name not in self._ended_goals:  # a goal stays in the list for minutes
                self._ended_goals.add(name)
                self._ended_at = now
                self.refuse(f"Nav2's goal {ending}: send a new one")

    def refuse(self, why: str) -> None:
        """There is no route until the next plan or goal."""
        self._refusal = why

    def on_ground(self, placement: Placement, stamp: float) -> np.ndarray | None:
        """N x 2 metres in the ground frame, or None if no plan has come."""
        if self._refusal:
            raise WalkguideError(self._refusal)
        if self._points is None:
            return None
        locator, frames = self._locator, self._locator.settings.frames
        if (mounted := locator.on_robot(self._frame, stamp)) is not None:
            points = (self._points @ mounted[:3, :3].T + mounted[:3, 3])[:, :2]
            # Such a goal would recede for ever, so pin it to the ground if the pose allows.
            fixed, _ = locator.motion()
            if base := locator.base_in(fixed, stamp):
                self._points, self._frame = np.pad(base.to_fixed(points), ((0, 0), (0, 1))), fixed
        elif base := locator.base_in(self._frame, stamp):
            points = base.to_ground(self._points[:, :2])
        else:
            raise WalkguideError(
                f"the plan is in {self._frame!r}, which neither TF nor odom connects to "
                f"{frames.base!r}: publish that transform, or plan in {frames.fixed!r}"
            )
        return points - placement.origin[:2]

    def _take(self, header: Any, poses: Any) -> None:
        if not 0 < len(poses) <= MOST_POSES:
            self.refuse(TOO_LONG if len(poses) else "the plan is empty")
            return
        places = (one.pose.position for one in poses)
        self._points = np.array([(at.x, at.y, at.z) for at in places], float)
        self._frame, self._refusal = frame_of(header) or frame_of(poses[0].header), ""
        if not np.isfinite(self._points).all():
            self.refuse("the plan is not finite")
        elif not self._frame:
            self.refuse("the plan names no frame: set its header.frame_id")
