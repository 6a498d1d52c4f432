"""Follows people and vehicles from frame to frame, and says where they are heading."""

import math
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from walkguide_ros.geometry.position import Position
from walkguide_ros.guidance.things import Thing
from walkguide_ros.perception.labels import Label


class Gait(NamedTuple):
    fastest: float
    """Metres a second."""
    slowest: float
    """Under this it stands."""
    parallax: float
    """The share of the robot's own speed that a standing one may seem to have. The visible end
    of a parked car slides along as the robot passes."""


GAITS = {
    Label.PEDESTRIAN: Gait(2.5, 0.3, 0.2),
    Label.ANIMAL: Gait(4.0, 0.4, 0.3),
    Label.RIDER: Gait(8.0, 0.5, 0.5),
    Label.VEHICLE: Gait(15.0, 0.7, 1.5),
}
MOVERS = list(GAITS)
WINDOW, LEAST_SPAN = 1.0, 0.35
"""Seconds of sightings that a velocity is fitted to."""
COAST = 1.0
"""Seconds for which a lost one is taken to carry on."""


class Mover(NamedTuple):
    """In the ground frame."""

    label: Label
    point: np.ndarray
    velocity: np.ndarray
    radius: float


@dataclass
class Track:
    label: Label
    radius: float
    sightings: deque[tuple[float, float, float]] = field(default_factory=deque)
    velocity: np.ndarray = field(default_factory=lambda: np.zeros(2))
    is_moving: bool = False

    def at(self, stamp: float) -> np.ndarray:
        time, *point = self.sightings[-1]
        return point + self.velocity * (stamp - time)

    def add(self, stamp: float, point: np.ndarray, own_speed: float) -> None:
        self.sightings.append((stamp, point[0], point[1]))
        while stamp - self.sightings[0][0] > WINDOW:
            self.sightings.popleft()
        samples = np.array(self.sightings)
        if len(samples) < 3 or np.ptp(samples[:, 0]) < LEAST_SPAN:
            return
        times, points = np.hsplit(samples - samples.mean(0), [1])
        spread = float((times**2).sum())
        self.velocity = (times * points).sum(0) / spread
        error = math.sqrt(((points - times * self.velocity) ** 2).sum() / (len(times) - 2) / spread)
        gait = GAITS[self.label]
        least = gait.slowest + gait.parallax * own_speed + 2 * error
        self.is_moving = np.hypot(*self.velocity) > least * (0.6 if self.is_moving else 1)


class Tracker:
    def __init__(self) -> None:
        self._tracks: list[Track] = []

    def see(
        self, things: list[Thing], position: Position, stamp: float, own_speed: float
    ) -> list[Mover]:
        """Those that are moving."""
        self._tracks = [one for one in self._tracks if 0 <= stamp - one.sightings[-1][0] <= COAST]
        sighted = [
            (Label(thing.hazard.label), *thing.footprint)
            for thing in things
            if thing.footprint and thing.hazard.label in GAITS
        ]
        points = position.to_fixed(np.array([one[1:3] for one in sighted]).reshape(-1, 2))
        pairs = sorted(
            (math.dist(track.at(stamp), points[index]), index, number)
            for index, (label, *_) in enumerate(sighted)
            for number, track in enumerate(self._tracks)
            if (track.label == Label.VEHICLE) == (label == Label.VEHICLE)
        )
        matches: dict[int, int] = {}
        for apart, index, number in pairs:
            is_free = index not in matches and number not in matches.values()
            if is_free and apart < _leeway(
                self._tracks[number], stamp, math.hypot(*sighted[index][1:3])
            ):
                matches[index] = number
        for index, (label, _, _, radius) in enumerate(sighted):
            if index not in matches:
                self._tracks.append(Track(label, radius))
            track = self._tracks[matches.get(index, -1)]
            track.label, track.radius = label, radius
            track.add(stamp, points[index], own_speed)
        return [
            Mover(
                one.label,
                position.to_ground(one.at(stamp)),
                position.axes @ one.velocity,
                one.radius,
            )
            for one in self._tracks
            if one.is_moving
        ]


def _leeway(track: Track, stamp: float, distance: float) -> float:
    """How far from where it was expected a track may be found. Far feet are placed poorly."""
    gap, has_velocity = stamp - track.sightings[-1][0], track.velocity.any()
    return (
        0.3
        + 0.08 * distance
        + GAITS[track.label].fastest * min(gap, 0.3) * (0.4 if has_velocity else 1)
    )
