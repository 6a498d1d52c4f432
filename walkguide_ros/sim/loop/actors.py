"""What moves in a world, apart from the pair: walkers, cars, doors and signals."""

import math
from dataclasses import replace

import cv2
import numpy as np

from walkguide_ros.sim.loop.pair import Pair, turned
from walkguide_ros.sim.world import Surface, View

BURIED = -50.0


class Actor:
    """Stands at `place` until a subclass moves it. Its outline is its convex hull from above."""

    kind = "thing"

    def __init__(self, surfaces: tuple[Surface, ...], place: View) -> None:
        self.surfaces = surfaces
        self.at, self.z, self.yaw = np.array([place.x, place.y]), place.z, place.yaw
        self.velocity = np.zeros(2)
        flat = np.concatenate([surface.corners[..., :2].reshape(-1, 2) for surface in surfaces])
        self._hull = cv2.convexHull(flat.astype(np.float32))[:, 0]

    @property
    def place(self) -> View:
        return View(float(self.at[0]), float(self.at[1]), self.z, yaw=self.yaw)

    @property
    def outline(self) -> np.ndarray:
        return turned(self._hull, self.yaw) + self.at

    def distance(self, points: np.ndarray) -> float:
        """From the nearest of the points to the outline, and negative inside it."""
        outline = self.outline.astype(np.float32)
        return -max(cv2.pointPolygonTest(outline, point, True) for point in points.tolist())

    def step(self, pair: Pair, seconds: float) -> None:
        self.velocity = self._choose(pair, seconds)
        self.at = self.at + self.velocity * seconds

    def _choose(self, pair: Pair, seconds: float) -> np.ndarray:
        return np.zeros(2)


class Walker(Actor):
    """Sets off when the pair has walked `cue` metres, and keeps between the `band` of y."""

    kind = "walker"
    ROOM = 0.7
    """Between centres, as people leave in passing."""
    SWERVES = np.radians([0, 20, -20, 45, -45, 75, -75])

    def __init__(
        self,
        surfaces: tuple[Surface, ...],
        route: np.ndarray,
        z: float,
        speed: float,
        cue: float,
        band: tuple[float, float],
    ) -> None:
        dx, dy = route[1] - route[0]
        super().__init__(surfaces, View(route[0, 0], route[0, 1], z, yaw=math.atan2(dy, dx)))
        self._route, self._speed, self._cue, self._band = list(route[1:]), speed, cue, sorted(band)

    def _choose(self, pair: Pair, seconds: float) -> np.ndarray:
        if self._route and math.dist(self.at, self._route[0]) < 0.3:
            self._route.pop(0)
        if not self._route or pair.walked < self._cue:
            return np.zeros(2)
        wanted = self._route[0] - self.at
        for swerve in self.SWERVES:
            velocity = turned(wanted, swerve) * self._speed / np.linalg.norm(wanted)
            if self._is_free(velocity, pair):
                turn = math.remainder(math.atan2(velocity[1], velocity[0]) - self.yaw, math.tau)
                self.yaw += float(np.clip(turn, -3 * seconds, 3 * seconds))
                return velocity
        return np.zeros(2)

    def _is_free(self, velocity: np.ndarray, pair: Pair) -> bool:
        low, high = self._band
        y = self.at[1] + 0.3 * velocity[1]
        if (y < low and velocity[1] < 0) or (y > high and velocity[1] > 0):
            return False
        # People mind what is before them. Whoever comes up from behind must mind them.
        offsets = pair.feet - self.at
        offsets = offsets[offsets @ velocity > 0]
        times = np.linspace(0.1, 1.2, 6)[:, None, None]
        closing = (velocity - speed * pair.forward for speed in (0, pair.speed))
        return all(
            (np.linalg.norm(offsets - times * rate, axis=2) > self.ROOM).all() for rate in closing
        )


class Car(Actor):
    """Drives off when the pair has stood near it for `patience` seconds, and gives way to them."""

    kind = "car"
    SPEED, ACCELERATION = 7.0, 2.5

    def __init__(
        self, surfaces: tuple[Surface, ...], place: View, patience: float, reach: float
    ) -> None:
        super().__init__(surfaces, place)
        self._patience, self._reach, self._driving = patience, reach, False

    def _choose(self, pair: Pair, seconds: float) -> np.ndarray:
        waited = pair.walked > 0.5 and pair.standing >= self._patience
        self._driving |= waited and self.distance(pair.at[None]) < self._reach
        ahead, aside = turned(pair.feet - self.at, -self.yaw).T
        if not self._driving or ((ahead > 2) & (ahead < 9) & (np.abs(aside) < 1.6)).any():
            return np.zeros(2)
        speed = min(math.hypot(*self.velocity) + self.ACCELERATION * seconds, self.SPEED)
        return turned(np.array([speed, 0]), self.yaw)


class Door(Actor):
    """Slides into its wall when the robot has stood before it for `patience` seconds."""

    kind = "door"
    REACH, SPEED = 3.5, 0.9

    def __init__(
        self, surfaces: tuple[Surface, ...], place: View, travel: float, patience: float
    ) -> None:
        super().__init__(surfaces, place)
        self._left, self._patience, self._opening = travel, patience, False

    def _choose(self, pair: Pair, seconds: float) -> np.ndarray:
        near = math.dist(pair.at, self.at) < self.REACH
        self._opening |= near and pair.standing >= self._patience
        slide = min(self._left, self.SPEED * seconds) * self._opening
        self._left -= slide
        return turned(np.array([slide / seconds, 0]), self.yaw)


class Lights:
    """A pedestrian signal. Of its two lit figures, the one that is off lies underground.

    It shows walk once the pair has waited `wait` seconds at `kerb`, or from the start if that is 0.
    It changes back when they are `lasts` metres into the road.
    """

    def __init__(
        self,
        figures: tuple[tuple[Surface, ...], tuple[Surface, ...]],
        place: View,
        kerb: np.ndarray,
        wait: float,
        lasts: float,
    ) -> None:
        self.figures = dict(zip(("lamp_stop", "lamp_walk"), figures, strict=True))
        self.shows_walk = wait == 0
        self._place, self._kerb, self._wait, self._lasts = place, kerb, wait, lasts

    @property
    def places(self) -> dict[str, View]:
        off, on = replace(self._place, z=BURIED), self._place
        return dict(zip(self.figures, (off, on) if self.shows_walk else (on, off), strict=True))

    def step(self, pair: Pair) -> None:
        if pair.in_road > self._lasts:
            self.shows_walk = False
        elif pair.standing >= self._wait and math.dist(pair.at, self._kerb) < 3:
            self.shows_walk = True
