"""When a pedestrian signal is worth reading, and when its reading may be believed."""

import math

import numpy as np

from walkguide_ros.geometry.route import REACH
from walkguide_ros.guidance.decision import Scene
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import Kind
from walkguide_ros.perception.signals import Signal

PAST_GOAL = 3.0
"""Metres. A goal at the kerb still has its crossing ahead."""
SEEN, CLOSE = 0.0003, 0.003
"""The shares of the picture from which a class is in view, and a traffic light is close by."""
STEADY_WALK = 0.8
"""Seconds for which walk must be read without a break. A flashing figure is lit for less."""
LONGEST_BREAK = 0.5
HOLD = 1.2
"""Seconds for which a signal that has gone dark is still reported, because many flash."""
NEW_WALK = 3.0
"""Seconds from its start for which a walk signal has just come on."""


def crossing_bearing(scene: Scene, kind_of: np.ndarray, road_ok: bool) -> float | None:
    """Where to look for a signal, or None while no crossing is near."""
    route = scene.route
    points = route.at(np.arange(0, min(route.length + PAST_GOAL, REACH), 0.25))
    kinds = kind_of[scene.labels_under(points)[0]]
    on_road = (kinds == Kind.ROAD) | (kinds == Kind.CROSSWALK)
    coarse = scene.labels[::2, ::2]
    shares = np.bincount(coarse.ravel(), minlength=len(Label)) / coarse.size
    if on_road.any():
        # Along a lane the route is all road, and only stripes or lights tell of a junction.
        is_lane = (
            road_ok and not np.isin(kinds[: on_road.argmax()], (Kind.FOOTWAY, Kind.KERB)).any()
        )
        if is_lane and max(shares[Label.CROSSWALK], shares[Label.TRAFFIC_LIGHT]) < SEEN:
            return None
    elif shares[Label.TRAFFIC_LIGHT] < CLOSE:
        return None
    x, y = route.at(np.array([REACH]))[0]
    return math.atan2(y, x)


class SignalWatch:
    """One walk's readings. Walk is slow to be believed, and is withdrawn at once."""

    def __init__(self) -> None:
        self._walk_since, self._read_at = math.inf, -math.inf
        self._held, self._held_at = Signal.NONE, -math.inf
        self._forbidden_at = -math.inf

    def is_new(self, stamp: float) -> bool:
        """Whether don't walk was showing a moment ago. Otherwise walk may be about to end."""
        return 0 <= stamp - self._forbidden_at <= NEW_WALK

    def believed(self, reading: Signal, stamp: float) -> Signal:
        if reading != Signal.WALK or not 0 <= stamp - self._read_at <= LONGEST_BREAK:
            self._walk_since = math.inf
        self._read_at = stamp
        if reading == Signal.DONT_WALK:
            self._forbidden_at = stamp
        if not 0 <= stamp - self._held_at <= HOLD:
            self._held = Signal.NONE
        if reading == Signal.WALK:
            self._walk_since = min(self._walk_since, stamp)
            # Until then the last state stands, so that a change of signal is one line and not two.
            if self._held in (Signal.NONE, Signal.UNKNOWN):
                self._held, self._held_at = Signal.UNKNOWN, stamp
        elif reading != Signal.NONE:
            self._held, self._held_at = reading, stamp
        return Signal.WALK if stamp - self._walk_since >= STEADY_WALK else self._held
