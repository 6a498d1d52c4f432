"""Scenarios that cross a road 6 to 7 m wide, towards +y."""

import math

import numpy as np

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import figures, frontage, obstacles, overhangs, station
from walkguide_ros.sim.footway import LENGTH
from walkguide_ros.sim.loop import rooms
from walkguide_ros.sim.loop.actors import Car, Walker
from walkguide_ros.sim.loop.road import START, Road
from walkguide_ros.sim.loop.stage import Habit, Loss, Stage
from walkguide_ros.sim.world import View


def over(b: Stage, zebra: bool) -> Road:
    road = Road(b, b.uniform(5, 6), crossed=True)
    road.line_with_plots(1)
    road.furnish(1)
    road.cross(zebra)
    start = START + b.spread(0.5), road.y(-1, b.uniform(3.6, 4))
    b.walk(start, math.pi / 2, (START + b.spread(0.5), road.y(1, 2.4)))
    return road


def signalled_crossing(b: Stage) -> None:
    """A car passes while the pair waits. In half the seeds the signal changes as they cross."""
    road = over(b, zebra=True)
    start, end = road.way.crossing
    wait = b.pick(0, b.uniform(4, 5), b.uniform(4, 5), b.uniform(4, 5))
    road.signal(b.pick((start - 0.3, start), (end, end + 0.3)), wait, b.pick(2.5, math.inf))
    if wait:
        lane = b.pick(1, -1)
        place = View(START + 7 * lane, lane * road.half_width / 2, 0, yaw=math.pi * (lane > 0))
        b.actors.append(Car(b.apart(figures.car), place, patience=0.2, reach=20))


def blocked_zebra(b: Stage) -> None:
    """A car stands on the stripes, until the pair has had time to ask, and to be refused."""
    road = over(b, zebra=True)
    b.planner_sees, lane = False, b.pick(1, -1)
    place = View(START + b.spread(0.8), lane * road.half_width / 2, 0, yaw=math.pi * (lane > 0))
    b.actors.append(Car(b.apart(figures.car), place, patience=6.5, reach=road.half_width * 2))


def unsignalled_kerb(b: Stage) -> None:
    over(b, zebra=False)
    b.planner_sees = False
    if b.chance(0.35):
        b.habit, b.reachable = Habit.STAYS, False


def camera_loss_in_road(b: Stage) -> None:
    over(b, zebra=True)
    b.loss = Loss(b.pick("silent", "frozen", "covered"), b.uniform(2, 3.5), in_road=True)


def whole_walk(b: Stage) -> None:
    """Out of a door, over a signalled crossing, along a footway and into a station."""
    road = Road(b, b.uniform(4, 4.6), crossed=True)
    road.furnish(1)
    road.cross(zebra=True)
    road.signal((road.way.crossing[0] - 0.3, road.way.crossing[0]), b.uniform(4, 5), math.inf)
    front, back = road.way.walk
    home, hall = START + b.spread(0.4), START + b.uniform(11.5, 13)
    with road.behind(-1):
        _terrace(b, road, home, 2, detailed=False)
        with b.at(home):
            rooms.lobby(b, road.facades[0], 2, 6)
            rooms.partition(b, b.palette.walls[0], 2, b.pick(0.55, 0.8), closed=True)
    with road.behind(1):
        _terrace(b, road, hall, 4, detailed=True)
        with b.at(hall):
            _station(b, road)
    with b.at(START + b.uniform(5.5, 6.5), road.y(1, front + 0.6), b.level):
        obstacles.round_bin(b, b.palette.paint())
    lane, band = road.y(1, back - 0.7), (road.y(1, front + 1.2), road.y(1, back - 0.4))
    route = np.array([(hall + 6, lane), (0, lane)])
    b.actors.append(Walker(b.apart(figures.person), route, b.level, 1.2, 10, band))
    b.walk((home, road.y(-1, back + 3)), math.pi / 2, (hall, road.y(1, back + 3)))


def _terrace(b: Stage, road: Road, gap: float, half: float, detailed: bool) -> None:
    """Buildings on both sides of a gap."""
    for x in ((6, gap - half), (gap + half, gap + 16)):
        frontage.building(b, b.pick(*road.facades), x, (0, frontage.DEPTH), detailed)
    frontage.building(b, road.facades[0], (gap + 16, LENGTH), (0, frontage.DEPTH), False)


def _station(b: Stage, road: Road) -> None:
    rooms.lobby(b, road.facades[1], 4, frontage.DEPTH)
    rooms.partition(b, b.palette.walls[1], 4, b.uniform(1.2, 1.6), closed=False)
    with b.at(y=-0.15):
        overhangs.board(b, Label.BUILDING, 3, 2.4, 2.95)
    with b.at(y=8, yaw=math.pi / 2):
        station.ticket_gates(b, 3.8)
