"""Gives hazards the distances that depth measured. It changes what is reported, never the speed."""

import math
from dataclasses import replace

import numpy as np

from walkguide_ros.geometry.route import HALF_WIDTH
from walkguide_ros.guidance.corridor import Closure, Survey
from walkguide_ros.guidance.decision import Hazard, Scene
from walkguide_ros.guidance.things import Thing
from walkguide_ros.perception.depth_marks import Relief, Shape, named
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import Kind

SAME_PLACE = 0.15
"""The share by which the labels may misplace a thing. What depth sees farther off is something
else, behind glass or a railing."""
SAME_BEARING = 0.04
APART = 0.4
"""Metres between neighbouring columns' nearest marks, past which they are two things."""
LEAST_COLUMNS = 3


class Ranger:
    def __init__(self, scene: Scene, relief: Relief, kind_of: np.ndarray) -> None:
        self._route, self._kind_of, self._blind = scene.route, kind_of, scene.blind
        self._slack = 0.0 if relief.is_estimate else SAME_PLACE
        marks = relief.marks
        ranges, columns = np.hypot(*marks.points.T), marks.pixels[:, 1]
        nearest = np.full(relief.is_level.shape[1], np.inf, ranges.dtype)
        np.minimum.at(nearest, columns, ranges)
        front = np.flatnonzero(ranges == nearest[columns])
        front = front[np.unique(columns[front], return_index=True)[1]]
        self._points, self._names, self._ranges = (
            marks.points[front],
            marks.names[front],
            ranges[front],
        )
        self._bearings = np.arctan2(*self._points.T[::-1])

    def survey(self, survey: Survey) -> Survey:
        block, narrowing = self._closure(survey.block), self._closure(survey.narrowing)
        return replace(survey, block=block, narrowing=narrowing)

    def things(self, labelled: list[Thing]) -> list[Thing]:
        """Those of the labels, measured, and what only depth finds on the path."""
        things = [replace(thing, hazard=self._hazard(thing.hazard)) for thing in labelled]
        along, offsets = self._route.locate(self._points)
        on_path = np.flatnonzero((np.abs(offsets) <= HALF_WIDTH) & (along <= self._route.length))
        gaps = np.hypot(*np.diff(self._points[on_path], axis=0).T)
        for run in np.split(on_path, np.flatnonzero(gaps > APART) + 1):
            if len(run) >= LEAST_COLUMNS:
                nearest = run[self._ranges[run].argmin()]
                close = run[self._ranges[run] < self._ranges[nearest] + APART]
                name = named(int(np.bincount(self._names[close]).argmax()))
                things.append(Thing(self._at(name, nearest), "path", False, False))
        return sorted(things, key=lambda thing: thing.hazard.distance)

    def _closure(self, closure: Closure | None) -> Closure | None:
        if closure is None or closure.hazard is None or closure.measured is not None:
            return closure
        hazard = self._hazard(closure.hazard)
        if hazard == closure.hazard:
            return closure
        along = float(self._route.locate(hazard.point[None])[0][0])
        return replace(closure, hazard=hazard, measured=max(along, 0.0))

    def _hazard(self, hazard: Hazard) -> Hazard:
        if self._kind_of[hazard.label] not in (Kind.SOLID, Kind.STAIRS):
            return hazard  # flat things lie where the ground plane says
        farthest = (hazard.distance or self._blind * bool(self._slack)) * (1 + self._slack)
        is_same = (self._names == hazard.label) | (
            self._ranges > hazard.distance * (1 - SAME_PLACE)
        )
        is_same &= (np.abs(self._bearings - hazard.bearing) < SAME_BEARING) & (
            self._ranges < farthest
        )
        is_same &= np.isin(self._kind_of[self._names], (Kind.SOLID, Kind.STAIRS))
        if not is_same.any():
            return hazard
        return self._at(hazard.label, int(np.where(is_same, self._ranges, math.inf).argmin()))

    def _at(self, name: Label | Shape, index: int) -> Hazard:
        return Hazard(name, float(self._ranges[index]), float(self._bearings[index]))
