"""The handler decides at kerbs, stairs and warning paving. `TABLE` is the whole procedure."""

import math
from enum import Enum, auto

from walkguide_ros.guidance.decision import Action, Decision
from walkguide_ros.guidance.leave import Edge, Leave
from walkguide_ros.perception.signals import Signal

BOUNCE, SECOND_PRESS = 0.5, 10.0
"""Seconds after a warning within which a second press counts."""
HELD_UP, UNUSED = 2.0, 12.0
"""Seconds stopped, and seconds in all, after which a `proceed` that has led nowhere lapses."""
FIRST_STEP = 0.05
"""Metres. A robot that stands at the very edge has not entered until it has moved."""
FORBIDDING = (Signal.DONT_WALK, Signal.ENDING)


class Stage(Enum):
    WALKING = auto()
    WAITING = auto()
    """Stopped at an edge, and the handler has been told."""
    WARNED = auto()
    """They pressed with no walk signal, and have been told what the robot cannot see."""
    CLEARED = auto()
    """On the way to the edge."""
    CROSSING = auto()


class Event(Enum):
    EDGE_ANNOUNCED = auto()
    EDGE_GONE = auto()
    PROCEED = auto()
    PROCEED_WITHOUT_WALK = auto()
    """At a road, under anything but a walk signal."""
    SIGNAL_FORBIDS = auto()
    """It has changed to don't walk, or to a countdown."""
    LAPSED = auto()
    ENTERED = auto()
    LANDED = auto()


TABLE = {
    (Stage.WALKING, Event.EDGE_ANNOUNCED): Stage.WAITING,
    (Stage.WAITING, Event.EDGE_GONE): Stage.WALKING,
    (Stage.WAITING, Event.PROCEED): Stage.CLEARED,
    (Stage.WAITING, Event.PROCEED_WITHOUT_WALK): Stage.WARNED,
    (Stage.WARNED, Event.EDGE_GONE): Stage.WALKING,
    (Stage.WARNED, Event.PROCEED): Stage.CLEARED,
    (Stage.WARNED, Event.PROCEED_WITHOUT_WALK): Stage.CLEARED,
    (Stage.WARNED, Event.SIGNAL_FORBIDS): Stage.WAITING,
    (Stage.WARNED, Event.LAPSED): Stage.WAITING,
    (Stage.CLEARED, Event.SIGNAL_FORBIDS): Stage.WALKING,
    (Stage.CLEARED, Event.LAPSED): Stage.WALKING,
    (Stage.CLEARED, Event.ENTERED): Stage.CROSSING,
    (Stage.CROSSING, Event.EDGE_ANNOUNCED): Stage.WAITING,  # a second road, behind an island
    (Stage.CROSSING, Event.LANDED): Stage.WALKING,
}
"""An event that is not listed for a stage changes nothing. So no signal stops a crossing."""


class Passage:
    def __init__(self) -> None:
        self.stage, self.since = Stage.WALKING, -math.inf
        self.edge: Edge | None = None
        """What the robot waits at."""
        self._granted: Leave | None = None
        self._under_way: Leave | None = None
        self._was_forbidden, self._moved_at, self._stood_at = False, -math.inf, 0.0

    @property
    def leaves(self) -> list[Leave]:
        return [leave for leave in (self._under_way, self._granted) if leave]

    def crossing(self, travel: float, behind: float) -> Leave | None:
        """What the pair is on, until the handler too is off it."""
        leave = self._under_way
        return leave if leave and not leave.is_left(travel - behind) else None

    def proceed(self, signal: Signal, travel: float, distance: float, now: float) -> Stage:
        """Call it while waiting at an edge that is `distance` ahead."""
        assert self.edge
        if self.stage == Stage.WARNED and now - self.since < BOUNCE:
            return self.stage
        is_sure = self.edge != Edge.STREET or signal == Signal.WALK
        self._was_forbidden, self._moved_at = signal in FORBIDDING, now
        self._fire(Event.PROCEED if is_sure else Event.PROCEED_WITHOUT_WALK, now)
        if self.stage == Stage.CLEARED:
            self._granted, self._stood_at = Leave(self.edge, travel + distance), travel
        return self.stage

    def withdraw(self, now: float) -> None:
        self._fire(Event.LAPSED, now)

    def walked(self, travel: float, signal: Signal, now: float) -> None:
        """Call it before each frame is judged."""
        has_left = travel > self._stood_at + FIRST_STEP
        if self._granted and self._granted.is_entered(travel) and has_left:
            self._under_way = self._granted
            self._fire(Event.ENTERED, now)
        if self._under_way and self._under_way.is_spent(travel):
            self._under_way = None
            self._fire(Event.LANDED, now)
        if signal in FORBIDDING and not self._was_forbidden:
            self._fire(Event.SIGNAL_FORBIDS, now)
        if self.stage == Stage.WARNED:
            has_lapsed = now - self.since > SECOND_PRESS
        else:
            has_lapsed = now - self.since > UNUSED or now - self._moved_at > HELD_UP
        if has_lapsed:
            self._fire(Event.LAPSED, now)

    def decided(self, decision: Decision, announced: Edge | None, now: float) -> None:
        """`announced` is the edge that the robot stands at, once the handler has been told."""
        if decision.action != Action.STOP:
            self._moved_at = now
        if announced != self.edge:
            self._fire(Event.EDGE_GONE, now)
        self.edge = announced
        if announced:
            self._fire(Event.EDGE_ANNOUNCED, now)

    def _fire(self, event: Event, now: float) -> None:
        if (stage := TABLE.get((self.stage, event))) is not None:
            self.stage, self.since, self._granted = stage, now, None
