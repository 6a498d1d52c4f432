"""Scenarios along one footway. The road is on the handler's side in half of them."""

import math
from dataclasses import dataclass

import numpy as np

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import figures, fittings, furniture, obstacles, overhangs, poles
from walkguide_ros.sim.builder import Span
from walkguide_ros.sim.loop.actors import Walker
from walkguide_ros.sim.loop.pair import HANDLER_ASIDE, MIDDLE
from walkguide_ros.sim.loop.road import START, Road
from walkguide_ros.sim.loop.stage import Loss, Stage
from walkguide_ros.sim.world import Material


@dataclass(frozen=True)
class Walkway:
    """Each field is a y of the world's."""

    line: float
    """Of the middle of the pair."""
    front: float
    back: float
    """The paving's edges, by the road and by the plots."""

    @property
    def inland(self) -> float:
        return math.copysign(1, self.back)

    @property
    def band(self) -> Span:
        """Where people walk, clear of the posts and the walls."""
        return self.front + 0.9 * self.inland, self.back - 0.4 * self.inland


def along(b: Stage, width: Span, length: Span = (10, 13), share: float = 0.55) -> Walkway:
    """Builds a street, and a walk that lies `share` of the way across its paving."""
    road, side = Road(b, b.uniform(*width), crossed=False), b.pick(1, -1)
    road.line_with_plots(side)
    road.furnish(side)
    with road.beside(b.pick(1, -1)):
        furniture.parked_cars(b, road.way, b.pick(0, 0.3))
    front, back = (road.y(side, edge) for edge in road.way.walk)
    line = front + share * (back - front)
    if b.chance(0.2):
        with b.at(z=b.level):
            fittings.tactile_bars(b, (START - 5, 70), line + b.spread(0.4), 0.3)
    b.walk((START, line), 0, (START + b.uniform(*length), line))
    return Walkway(line, front, back)


def clear_sidewalk(b: Stage) -> None:
    along(b, (2.6, 4), (12, 14))


def dusk(b: Stage) -> None:
    b.weather = "dusk"
    bollard(b)


def gait(b: Stage) -> None:
    b.gait = 3.0
    bollard(b)


def bollard(b: Stage) -> None:
    way = along(b, (3.4, 4.6))
    with b.at(START + b.uniform(5, 6.5), way.line + b.spread(0.3), b.level):
        poles.bollard(b)


def box(b: Stage) -> None:
    """A carton, a crate or a case, of any colour or of the paving's."""
    way = along(b, (3.8, 5))
    colour = b.pick((0.66, 0.5, 0.32), (0.55, 0.55, 0.54), b.palette.paint().tint)
    pattern = b.pick("plain", "streaked", "mottled", "tiles")
    material = Material(b.palette.texture(pattern, colour, b.near(colour, 0.4), 0.6))
    size, height = (b.uniform(0.35, 0.7), b.uniform(0.35, 0.7)), b.uniform(0.25, 0.7)
    with b.at(START + b.uniform(5, 6.5), way.line + b.spread(0.3), b.level, b.spread(math.pi)):
        b.block(obstacles.LABEL, material, *size, (0, height))
        b.block(obstacles.LABEL, b.palette.paint(), size[0] + 0.004, 0.06, (0, height + 0.002))


def parked_car(b: Stage) -> None:
    """It stands on the footway, and leaves 1.6 to 2.4 m between itself and the plots."""
    way = along(b, (3.7, 4.3), (13, 14), share=0.4)
    y = way.front + 1.05 * way.inland
    with b.at(START + b.uniform(7, 7.5), y, b.level, b.pick(0, math.pi) + b.spread(0.03)):
        figures.car(b)


def walkers(b: Stage) -> None:
    """Three of: one dawdles ahead, one comes towards, one crosses and one overtakes."""
    way = along(b, (4.2, 5.2), (12, 14))
    near, far = b.pick(way.band, way.band[::-1])
    passing = way.line + math.copysign(b.uniform(1.0, 1.2), near - way.line)
    ahead, facing = way.line + b.spread(0.2), way.line + b.spread(0.8)
    crossing, end = START + b.uniform(6.5, 8), START + 40
    casts = [
        ([(START + b.uniform(3.5, 4.5), ahead), (end, ahead)], b.uniform(0.6, 0.85), 0.0),
        ([(START + b.uniform(13, 18), facing), (0, facing)], b.uniform(1.1, 1.4), 0.0),
        ([(crossing, far), (crossing + 0.3, near), (end, near)], b.uniform(1, 1.3), 3.0),
        ([(START - 2, passing), (end, passing)], b.uniform(1.5, 1.8), 0.5),
    ]
    del casts[b.count(0, 3)]
    for route, speed, cue in casts:
        b.actors.append(
            Walker(b.apart(figures.person), np.array(route), b.level, speed, cue, way.band)
        )


def overhang(b: Stage) -> None:
    """A sign, a beam or a branch that clears the robot and meets the handler's head."""
    way = along(b, (2.8, 3.6))
    b.planner_sees = b.reachable = False
    reach = abs(way.line + MIDDLE - HANDLER_ASIDE - way.back) - 0.1
    kind, underside = b.pick("sign", "beam", "branch"), b.uniform(1.25, 1.65)
    x, y = START + b.uniform(6, 8), way.back - 0.1 * way.inland
    with b.at(x, y, b.level, -way.inland * math.pi / 2):
        if kind == "beam":
            overhangs.beam(b, abs(way.back - way.front) - 0.3, underside)
        elif kind == "branch":
            overhangs.branch(b, (reach + 0.6) / 0.8, underside - 0.25)
        else:
            metal, top = b.palette.metal(), underside + b.uniform(0.4, 0.7)
            b.tube(Label.POLE, metal, (0, 0, 0), (0, 0, top + 0.1), 0.04)
            b.tube(overhangs.LABEL, metal, (0, 0, top), (reach + 0.5, 0, top), 0.02)
            with b.at(reach):
                overhangs.board(b, overhangs.LABEL, b.uniform(0.8, 1.2), underside, top)


def camera_loss(b: Stage) -> None:
    along(b, (2.6, 4), (9, 11))
    b.loss = Loss(b.pick("silent", "frozen", "covered"), b.uniform(3, 5), in_road=False)
