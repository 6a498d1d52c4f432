"""Gives a frame what earlier frames saw, where it cannot see for itself. It needs a pose."""

from dataclasses import replace

import numpy as np

from walkguide_ros.geometry.position import Position
from walkguide_ros.guidance.decision import Scene
from walkguide_ros.guidance.memory_ground import GroundMemory
from walkguide_ros.guidance.memory_marks import MarkMemory, Nearby, storeys_of
from walkguide_ros.guidance.odometer import Odometer
from walkguide_ros.guidance.recall import Recall
from walkguide_ros.guidance.sill import Sill
from walkguide_ros.guidance.things import WALLS, Feet
from walkguide_ros.perception.depth_marks import Marks, Shape
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import Kind

LEAST_WEIGHT, MOST_WEIGHT = 0.02, 0.15
"""Seconds that one frame counts for."""
LEVELS = (Shape.STEP, Shape.DROP, Shape.SLOPE, Label.CURB)
FILLED = 0.75
SMEAR = (1.0, 1.08, 1.16)
"""Multiples of a labelled foot's range at which a measured wall is the same wall."""
BASE = np.array([-1.5, 0])
"""As far back as a kerb can lie while the robot is still on its ramp."""


class Memory:
    def __init__(self) -> None:
        self._ground, self._marks = GroundMemory(), MarkMemory()

    def see(
        self,
        scene: Scene,
        feet: Feet,
        hanging: Marks,
        kind_of: np.ndarray,
        walkers: np.ndarray,
        position: Position,
        odometer: Odometer,
    ) -> Scene:
        """`hanging` is what parallax found, and `walkers` is N x 2: where things are moving."""
        weight = min(max(odometer.elapsed, LEAST_WEIGHT), MOST_WEIGHT)
        when = position, odometer.stamp, odometer.travel, weight
        self._ground.see(scene, kind_of, *when)
        sill = Sill.of(scene.labels, scene.view, kind_of)
        stands = (kind_of[feet.labels] == Kind.SOLID) & ~feet.cut_off & ~feet.is_side
        seen = _without_smears(Marks.at(feet.points[stands], feet.labels[stands]), scene, kind_of)
        seen = seen.joined(hanging)
        measured = np.empty((0, 2))
        if relief := scene.relief:
            # Depth puts a change of level that lies in the blind strip at the strip's end.
            marks = relief.marks
            is_level = np.isin(marks.names, LEVELS)
            at_end = is_level & (np.hypot(*marks.points.T) < sill.reach(marks.points) + 0.15)
            is_past = self._lie_past_a_kerb(marks.points[at_end], kind_of, position)
            columns = marks.pixels[at_end, 1][is_past]
            is_kerb = is_level & np.isin(marks.pixels[:, 1], columns)
            is_kerb &= np.hypot(*marks.points.T) < sill.reach(marks.points) + 1
            seen = seen.joined(marks.where(~is_kerb & ~at_end))
            scene = replace(scene, relief=replace(relief, marks=marks.where(~is_kerb)))
            if not relief.is_estimate:
                measured = marks.points[~is_level & (marks.names != Shape.OVERHANG)]
        unseen, sure = self._marks.see(seen, scene, kind_of, sill, walkers, *when)
        placed = sill.placed(unseen.points[unseen.names < Shape.STEP], measured)
        hanging = hanging.where(sure.at(hanging.points) > 0)
        recall = Recall(
            self._ground.at,
            unseen.joined(Marks.at(hanging.points, hanging.names)),
            is_kept=lambda points: sure.at(points) > 0,
            is_placed=lambda points: placed[sill.column(points)],
            is_loose=lambda points: (sill.is_solid & ~placed)[sill.column(points)],
        )
        return replace(scene, recall=recall)

    def fills(self, sill: Sill, position: Position) -> bool:
        return bool(sill.placed(self._marks.tall(position), np.empty((0, 2))).mean() > FILLED)

    def _lie_past_a_kerb(
        self, points: np.ndarray, kind_of: np.ndarray, position: Position
    ) -> np.ndarray:
        if not len(points):
            return np.empty(0, bool)
        lines = np.linspace(BASE, 1.25 * points, 40)
        ground = self._ground.at(lines.reshape(-1, 2))
        kinds = np.where(ground.is_known, kind_of[ground.labels], Kind.UNSURE).reshape(40, -1)
        is_street = np.isin(kinds, (Kind.ROAD, Kind.CROSSWALK)).any(0)
        is_measured = self._marks.kerbs(position).at(lines.reshape(-1, 2)).reshape(40, -1).any(0)
        is_edge = is_street & (is_measured | (kinds == Kind.FOOTWAY).any(0))
        return (kinds == Kind.KERB).any(0) | is_edge


def _without_smears(feet: Marks, scene: Scene, kind_of: np.ndarray) -> Marks:
    """A door's label runs onto the floor before it. That blocks the way while it shows, but could
    never be cleared from the blind strip. Only a sensor can tell it from a low wall."""
    is_smear = storeys_of(feet, scene, kind_of) == 0
    if not scene.relief or scene.relief.is_estimate:
        return feet.where(~is_smear | (feet.names != Label.DOOR))
    marks = scene.relief.marks
    walls = Nearby.of(marks.points[np.isin(marks.names, WALLS)])
    is_smear |= np.any([walls.at(feet.points * stretch) > 0 for stretch in SMEAR], 0)
    return feet.where(~is_smear | ~np.isin(feet.names, WALLS))
