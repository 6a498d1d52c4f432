"""The line that the pair is about to walk, in the ground frame."""

from dataclasses import dataclass

import cv2
import numpy as np

from walkguide_ros.errors import WalkguideError

REACH = 10.0
"""Metres of route that are judged, as in SA-VLM."""
HALF_WIDTH = 1.0
STEP = 0.05
JOIN = 1.0
"""A controller steers onto its plan about this far ahead."""
SMOOTHING = 5
"""Steps each way. It irons out a grid planner's staircase, and cuts a corner by under 0.1 m."""


@dataclass(frozen=True)
class Route:
    """A polyline that starts below the camera and is at most `REACH` long."""

    points: np.ndarray
    distances: np.ndarray
    """Along the route, to each point."""

    @classmethod
    def through(cls, points: np.ndarray) -> "Route":
        points = np.vstack([np.zeros(2), points])
        distances = _distances(points)
        length = min(distances[-1], REACH)
        even = np.linspace(0, length, max(2, round(length / STEP) + 1))
        return cls(_interpolate(even, distances, points), even)

    @classmethod
    def along(cls, plan: np.ndarray) -> "Route":
        """What is left of a planner's path. A single point is a goal to walk straight to."""
        if plan.ndim != 2 or plan.shape[1] != 2 or not len(plan) or not np.isfinite(plan).all():
            raise WalkguideError("a plan is one or more finite points of x and y")
        distances = _distances(plan)
        start = _nearest_station(plan, distances) + JOIN
        if start >= distances[-1]:
            return cls.through(plan[-1:])
        ahead = np.append(np.arange(start, min(distances[-1], start + REACH), STEP), distances[-1])
        points = _interpolate(np.minimum(ahead, start + REACH), distances, plan)
        return cls.through(_smooth(points))

    @classmethod
    def arc(cls, curvature: float, length: float) -> "Route":
        """It leaves straight ahead, and bends left for a positive curvature."""
        distances = np.arange(STEP, max(length, 2 * STEP) + STEP, STEP)
        halves = curvature * distances / 2
        chords = distances * np.sinc(halves / np.pi)
        return cls.through(np.column_stack([chords * np.cos(halves), chords * np.sin(halves)]))

    @property
    def length(self) -> float:
        return float(self.distances[-1])

    @property
    def curvature(self) -> float:
        """Of the arc that leaves straight ahead and meets the route at `JOIN`. Positive is left."""
        x, y = self.at(np.array([min(JOIN, self.length)]))[0]
        return float(2 * y / max(x * x + y * y, 1e-6))

    def at(self, distances: np.ndarray) -> np.ndarray:
        """Points along the route, which runs straight on past its end."""
        beyond = np.maximum(distances - self.length, 0)[:, None]
        ending = self.tangents(np.array([self.length]))
        return _interpolate(distances, self.distances, self.points) + beyond * ending

    def tangents(self, distances: np.ndarray) -> np.ndarray:
        held = np.minimum(distances, self.length)
        ahead, behind = (
            _interpolate(held + shift, self.distances, self.points) for shift in (0.2, -0.2)
        )
        heading = np.arctan2(*(ahead - behind).T[::-1])
        return np.column_stack([np.cos(heading), np.sin(heading)])

    def beside(self, distances: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        """The points at each distance along the route and each offset to its left."""
        left = self.tangents(distances)[:, ::-1] * (-1, 1)
        return self.at(distances)[:, None] + offsets[:, None] * left[:, None]

    def locate(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each point's distance along the route, and its offset to the left."""
        stations = np.linspace(0, self.length, 21)
        centres, tangents = self.at(stations), self.tangents(stations)
        nearest = ((centres**2).sum(1) - 2 * points @ centres.T).argmin(1)
        (dx, dy), (tx, ty) = (points - centres[nearest]).T, tangents[nearest].T
        return stations[nearest] + dx * tx + dy * ty, dy * tx - dx * ty

    def polygon(self) -> np.ndarray:
        """The outline of the 2 m path: out along the left edge, and back along the right."""
        edges = []
        for edge in self.beside(self.distances, np.array([HALF_WIDTH, -HALF_WIDTH])).swapaxes(0, 1):
            # Inside a bend tighter than the half width, the edge loops back over the path.
            clearance = np.linalg.norm(edge[:, None] - self.points[::4], axis=2).min(1)
            keep = clearance > 0.98 * HALF_WIDTH
            keep[[0, -1]] = True
            edges.append(cv2.approxPolyDP(edge[keep].astype(np.float32), 0.02, False)[:, 0])
        return np.vstack([edges[0], edges[1][::-1]]).astype(float)


def _distances(points: np.ndarray) -> np.ndarray:
    return np.append(0, np.hypot(*np.diff(points, axis=0).T).cumsum())


def _interpolate(wanted: np.ndarray, distances: np.ndarray, points: np.ndarray) -> np.ndarray:
    return np.column_stack([np.interp(wanted, distances, axis) for axis in points.T])


def _nearest_station(plan: np.ndarray, distances: np.ndarray) -> float:
    """How far along the plan the robot is. Where the plan passes twice, the earlier pass."""
    if len(plan) == 1:
        return 0.0
    legs = np.diff(plan, axis=0)
    shares = np.clip(-(plan[:-1] * legs).sum(1) / np.maximum((legs**2).sum(1), 1e-12), 0, 1)
    gaps = np.hypot(*(plan[:-1] + shares[:, None] * legs).T)
    stations = distances[:-1] + shares * np.diff(distances)
    first_pass = stations <= stations[np.argmax(gaps <= gaps.min() + 0.3)] + 2 * JOIN
    return float(stations[first_pass][gaps[first_pass].argmin()])


def _smooth(points: np.ndarray) -> np.ndarray:
    span = min(SMOOTHING, len(points) - 1)
    padded = np.pad(points, ((span, span), (0, 0)), "reflect", reflect_type="odd")  # ends stay put
    return np.lib.stride_tricks.sliding_window_view(padded, 2 * span + 1, axis=0).mean(2)
