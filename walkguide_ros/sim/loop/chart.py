"""A walk seen from above, with x to the right and y up."""

import cv2
import numpy as np

from walkguide_ros.perception.labels import FOOTWAY, Label
from walkguide_ros.sim.loop.pair import HANDLER_RADIUS, ROBOT_RADIUS, Pair
from walkguide_ros.sim.loop.planner import Planner
from walkguide_ros.sim.loop.site import Grid, Site
from walkguide_ros.sim.loop.stage import Stage

CELL = 0.025
Colour = tuple[int, int, int]
GROUNDS: list[tuple[list[Label], Colour]] = [
    ([*FOOTWAY], (222, 220, 214)),
    ([Label.WARNING_PAVING], (232, 205, 110)),
    ([Label.CURB], (170, 168, 165)),
    ([Label.ROAD], (105, 107, 112)),
    ([Label.CROSSWALK], (140, 142, 150)),
    ([Label.TERRAIN], (160, 190, 140)),
]
ACTIONS = {"go": (30, 160, 70), "slow": (235, 150, 20), "stop": (215, 40, 40)}
NOTHING, FALL, SOLID, OVERHEAD = (70, 70, 74), (190, 130, 120), (20, 20, 24), (150, 80, 190)
PLAN, MARK, ACTOR, HANDLER = (60, 120, 230), (240, 60, 200), (120, 70, 30), (20, 150, 170)


class Chart:
    def __init__(self, stage: Stage, site: Site) -> None:
        self._stage, self._grid = stage, Grid(site.low, site.high, CELL)
        points = self._grid.centres().transpose(1, 0, 2)[::-1]
        labels = site.label(points)
        self._picture = np.full((*labels.shape, 3), NOTHING, np.uint8)
        for group, colour in GROUNDS:
            self._picture[np.isin(labels, group)] = colour
        self._picture[site.is_fall(points) & (labels > 0)] = FALL
        self._picture[site.clearance(points, tall=True) < CELL] = OVERHEAD
        self._picture[site.clearance(points, tall=False) < CELL] = SOLID
        cv2.drawMarker(self._picture, self._pixels(stage.goal).tolist(), PLAN, cv2.MARKER_STAR, 18)

    def tread(self, pair: Pair, action: str) -> None:
        """Adds to the tracks. The robot's has the colour of the guide's action."""
        self._disc(self._picture, pair.handler, 0.025, HANDLER)
        self._disc(self._picture, pair.at, 0.08 if action == "stop" else 0.05, ACTIONS[action])
        for actor in self._stage.actors:
            self._disc(self._picture, actor.at, 0.025, ACTOR)

    def draw(self, pair: Pair, planner: Planner) -> np.ndarray:
        picture = self._picture.copy()
        cv2.polylines(picture, [self._pixels(planner.plan)], False, PLAN, 2, cv2.LINE_AA)
        for mark in planner.marks:
            self._disc(picture, mark, 0.04, MARK)
        for actor in self._stage.actors:
            cv2.fillConvexPoly(picture, self._pixels(actor.outline), ACTOR, cv2.LINE_AA)
        for centre in pair.spine:
            self._disc(picture, centre, ROBOT_RADIUS, PLAN)
        self._disc(picture, pair.handler, HANDLER_RADIUS, HANDLER)
        return picture

    def inset(self, pair: Pair, planner: Planner, side: int) -> np.ndarray:
        """A square of 9 m, most of it before the robot, which faces up."""
        centre = self._pixels(pair.at + 2.5 * pair.forward).astype(float)
        matrix = cv2.getRotationMatrix2D(
            centre.tolist(), 90 - np.degrees(pair.yaw), 2 * side * CELL / 9
        )
        matrix[:, 2] += side - centre
        large = cv2.warpAffine(
            self.draw(pair, planner), matrix, (2 * side,) * 2, borderValue=NOTHING
        )
        return cv2.resize(large, (side, side), interpolation=cv2.INTER_AREA)

    def _pixels(self, points: np.ndarray) -> np.ndarray:
        cells = (points - self._grid.low) / CELL * (1, -1) + (0, self._grid.shape[1] - 1)
        return np.round(cells).astype(np.int32)

    def _disc(self, picture: np.ndarray, centre: np.ndarray, radius: float, colour: Colour) -> None:
        cv2.circle(picture, self._pixels(centre).tolist(), round(radius / CELL), colour, -1)
