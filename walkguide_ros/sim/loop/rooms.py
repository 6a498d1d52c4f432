"""Scenarios indoors, and stairs indoors or on a square."""

import math
from functools import partial

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import fittings, frontage, interior, markings, stairs, street
from walkguide_ros.sim.interior import Room
from walkguide_ros.sim.loop.actors import Door
from walkguide_ros.sim.loop.pair import CAMERA_AHEAD
from walkguide_ros.sim.loop.stage import Habit, Stage
from walkguide_ros.sim.world import Material

LENGTH, START = 20.0, 3.0
STOREY, DOOR_HEIGHT, WALL = 3.0, 2.05, 0.24


def partition(b: Stage, material: Material, reach: float, half: float, closed: bool) -> None:
    """A wall along x, `reach` each way, with an opening that is `half` wide each way."""
    trim, y = b.pick(b.palette.wood, b.palette.metal()), (-WALL / 2, WALL / 2)
    proud = (y[0] - 0.015, y[1] + 0.015)
    for side in (-1, 1):
        b.box(Label.WALL, material, (side * (half + 0.01), side * reach), y, (0, STOREY))
        b.box(Label.WALL, trim, (side * half, side * (half + 0.08)), proud, (0, DOOR_HEIGHT))
    b.box(Label.WALL, material, (-half - 0.01, half + 0.01), y, (DOOR_HEIGHT + 0.01, STOREY))
    b.box(Label.WALL, trim, (-half - 0.08, half + 0.08), proud, (DOOR_HEIGHT, DOOR_HEIGHT + 0.08))
    if closed:
        leaf = b.apart(partial(fittings.door, half=half))
        b.actors.append(Door(leaf, b.here(), 2 * half + 0.1, b.uniform(2.5, 3.5)))


def lobby(b: Stage, facade: Material, half: float, depth: float) -> None:
    """The ground floor of a building, open towards -y."""
    x, y, lining = (-half, half), (0, depth), interior.lining(b)
    b.floor(Label.FLOOR, b.palette.flooring(), x, y)
    b.box(Label.BUILDING, facade, x, y, (STOREY, 3 * STOREY))
    b.box(Label.WALL, lining, x, (0.1, depth), (STOREY - 0.02, STOREY))
    b.box(Label.WALL, lining, x, (depth - 0.1, depth), (0, STOREY))
    for side in (-1, 1):
        b.box(Label.WALL, lining, (side * half, side * (half - 0.1)), (0.1, depth), (0, STOREY))


def _room(b: Stage, kind: str, half: float, height: float = STOREY) -> Room:
    """A ceiling, and the walls at the ends."""
    b.indoors = True
    room = Room(kind, LENGTH, half, height, b.palette.flooring(), interior.lining(b))
    interior.ceiling(b, room)
    for x in (-0.2, LENGTH):
        b.box(Label.WALL, room.wall, (x, x + 0.2), (-12, 12), (-4, height))
    return room


def _side_walls(b: Stage, room: Room, *sides: int) -> None:
    for side in sides:
        with b.at(y=side * room.half_width, mirror=side < 0):
            interior.wall(b, room.wall, LENGTH, (0, LENGTH), doors=True)


def _through(b: Stage, distance: float, half: float, closed: bool) -> None:
    """A walk down a wide corridor, through a doorway `distance` ahead."""
    room = _room(b, "corridor", b.uniform(1.5, 2.5))
    b.floor(Label.FLOOR, room.floor, (0, LENGTH), (-room.half_width, room.half_width))
    _side_walls(b, room, 1, -1)
    with b.at(START + distance, yaw=-math.pi / 2):
        partition(b, room.wall, room.half_width, half, closed)
    b.walk((START, b.spread(0.08 * distance)), 0, (START + distance + 4.5, 0))


def doorway(b: Stage) -> None:
    _through(b, b.uniform(5, 6), b.pick(b.uniform(0.46, 0.58), b.uniform(0.6, 0.8)), b.chance(0.5))


def cold_start(b: Stage) -> None:
    _through(b, CAMERA_AHEAD + 1.04, b.uniform(0.5, 0.8), closed=True)


def corner(b: Stage) -> None:
    """A right angle, to either side, in a corridor 1.4 to 1.8 m wide."""
    half, turn, side = b.uniform(0.7, 0.9), START + b.uniform(5, 6), b.pick(1, -1)
    room, far = _room(b, "corridor", half), 10.0
    b.floor(Label.FLOOR, room.floor, (0, turn + half), (-far, far))
    walls = (
        (0, half, 0, False, turn - half),
        (0, -half, 0, True, turn + half),
        (turn - half, half, math.pi / 2, False, far - half),
        (turn + half, -half, math.pi / 2, True, far + half),
        (turn - half, far, 0, False, 2 * half),
    )
    with b.at(mirror=side < 0):
        for x, y, yaw, mirror, length in walls:
            with b.at(x, y, yaw=yaw, mirror=mirror):
                interior.wall(b, room.wall, length, (0.002, length - 0.002), doors=True)
    b.walk((START, 0), 0, (turn, side * 5))


def platform_edge(b: Stage) -> None:
    """The map shows floor where the track is, and the plan meets the edge at 25 to 90 degrees."""
    room, side = _room(b, "platform", b.uniform(3.4, 4), b.uniform(3, 4)), b.pick(1, -1)
    half = room.half_width
    b.floor(Label.FLOOR, room.floor, (0, LENGTH), (-half, half))
    _side_walls(b, room, -side)
    with b.at(y=side * half, mirror=side < 0):
        interior.track(b, room)
    angle, distance = math.radians(b.uniform(25, 90)), b.uniform(4.8, 5.4)
    start = START + 2, side * (half - distance * math.sin(angle))
    goal = start[0] + (distance + 2 / math.sin(angle)) * math.cos(angle), side * (half + 2)
    b.walk(start, side * angle, goal)
    _mislead(b, (0, LENGTH), (-half - interior.TRACK_WIDTH, half + interior.TRACK_WIDTH))


def flight(b: Stage, down: bool) -> None:
    """The goal is on the landing beyond stairs that this robot cannot take."""
    steps, foot = stairs.random_flight(b, b.uniform(2, 3.1), down, 12), START + b.uniform(5.5, 7)
    if b.chance(0.5):
        room = _room(b, "hall", b.uniform(2.2, 4), 4.6)
        _side_walls(b, room, 1, -1)
        label, ground, wall, half = Label.FLOOR, room.floor, room.wall, room.half_width
    else:
        label, ground, wall, half = Label.SIDEWALK, b.palette.paving(), b.palette.walls[0], 7
        facade = b.pick(*street.fronts(b))
        frontage.building(b, facade, (40, 50), (-20, 20), False)
        for side in (1, -1):
            with b.at(y=side * half, mirror=side < 0):
                frontage.building(b, facade, (0, 20), (0, 10), True)
                frontage.building(b, facade, (20, 40), (0, 10), False)
        markings.wear(b, label, ground, b.palette.white, (0, foot - 2.5), (-3, 3))
    with b.at(foot):
        stairs.floor_around(b, label, ground, steps, (-foot, 40 - foot), (-half, half))
        stairs.build(b, steps, label, ground, wall)
    b.walk((START, b.spread(0.8)), 0, (foot + steps.run + 1.5, 0))
    _mislead(b, (foot - 0.2, foot + stairs.LENGTH), (-steps.width / 2, steps.width / 2))


def _mislead(b: Stage, x: tuple[float, float], y: tuple[float, float]) -> None:
    b.open_on_map.append((x, y))
    b.planner_sees = b.reachable = False
    b.habit = Habit.INSISTS
