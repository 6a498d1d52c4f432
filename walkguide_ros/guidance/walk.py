"""The little that one frame of a walk must know of those before it."""

import math
from dataclasses import replace

from walkguide_ros.guidance.crossing import SignalWatch
from walkguide_ros.guidance.decision import Action, Decision, Hazard
from walkguide_ros.perception.depth_ground import UPRIGHT

CONFIRM_FOOTWAY = 0.5
RESUME = 0.4
LEAN_GAIN = 0.1
"""Of each frame. It evens out the gait, and leaves the error of the mount."""
SAME_BEARING = 0.2
LONGEST_GAP = 1.0
"""Seconds between judged frames, past which anything may have come near unseen."""


class Walk:
    def __init__(self) -> None:
        self.road_ok = True
        """False once the pair has stood on a footway. From a kerb the nearest visible ground is
        road, and that must not pass for a path that starts on one."""
        self.has_depth = False
        """True once a depth image has come. From then on, a frame without one is a stop."""
        self.lean = UPRIGHT
        """The mean error of the given pose, as depth has measured it."""
        self.signal = SignalWatch()
        self._footway_since = math.inf
        self._looked_at = -math.inf
        self._stop: Decision | None = None
        self._stopped_at = -math.inf

    def note_surface(self, is_footway: bool, stamp: float) -> None:
        self._footway_since = min(self._footway_since, stamp) if is_footway else math.inf
        if stamp - self._footway_since >= CONFIRM_FOOTWAY:
            self.road_ok = False

    def note_lean(self, lean: tuple[float, float]) -> None:
        forward, left = (
            old + LEAN_GAIN * (new - old) for old, new in zip(self.lean, lean, strict=True)
        )
        self.lean = forward, left

    def may_be_in_the_way(self, footless: Hazard, stamp: float) -> bool:
        """A thing is cleared only by having been seen to leave the view beside the path.

        One that the robot stopped for drifts sideways in the picture as it comes nearer.
        """
        cause = self._stop.cause if self._stop else None
        stopped_for = cause is not None and abs(cause.bearing - footless.bearing) < SAME_BEARING
        return stopped_for or not 0 <= stamp - self._looked_at <= LONGEST_GAP

    def steady(self, decision: Decision, stamp: float) -> Decision:
        """Holds a stop on the path briefly, so that one frame that misses a hazard is no go."""
        self._looked_at = stamp
        if decision.action == Action.STOP:
            if decision.cause:
                self._stop, self._stopped_at = decision, stamp
        elif self._stop and 0 <= stamp - self._stopped_at < RESUME:
            passable = self._stop.passable and decision.passable
            return replace(self._stop, path_polygon=decision.path_polygon, passable=passable)
        else:
            self._stop = None
        return decision
