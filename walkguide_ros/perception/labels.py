"""Scene classes. Ids 0 to 30 and their names are SANPO's; ours follow."""

from enum import IntEnum
from typing import Annotated

from pydantic import BeforeValidator

from walkguide_ros.files import unknown_name


class Label(IntEnum):
    """A class id, as stored in label images. `text` is its public name."""

    text: str

    def __new__(cls, value: int, text: str = "") -> "Label":
        member = int.__new__(cls, value)
        member._value_ = value
        member.text = text
        return member

    UNLABELED = 0, "unlabeled"
    ROAD = 1, "road"
    CURB = 2, "curb"
    SIDEWALK = 3, "sidewalk"
    GUARD_RAIL = 4, "guard rail/road barrier"
    CROSSWALK = 5, "crosswalk"
    PAVED_TRAIL = 6, "paved trail"
    BUILDING = 7, "building"
    WALL = 8, "wall/fence"
    HAND_RAIL = 9, "hand rail"
    DOOR = 10, "opening-door"
    GATE = 11, "opening-gate"
    PEDESTRIAN = 12, "pedestrian"
    RIDER = 13, "rider"
    ANIMAL = 14, "animal"
    STAIRS = 15, "stairs"
    WATER = 16, "water body"
    FLOOR = 17, "other walkable surface"
    INACCESSIBLE = 18, "inaccessible surface"
    RAILWAY = 19, "railway track"
    OBSTACLE = 20, "obstacle"
    VEHICLE = 21, "vehicle"
    TRAFFIC_SIGN = 22, "traffic sign"
    TRAFFIC_LIGHT = 23, "traffic light"
    POLE = 24, "pole"
    BUS_STOP = 25, "bus stop"
    BIKE_RACK = 26, "bike rack"
    SKY = 27, "sky"
    TREE = 28, "tree"
    VEGETATION = 29, "vegetation"
    TERRAIN = 30, "terrain"
    TACTILE = 31, "tactile paving"
    WARNING_PAVING = 32, "warning paving"
    STAIRS_DOWN = 33, "stairs down"
    ESCALATOR = 34, "escalator"
    TICKET_GATE = 35, "ticket gate"


LABEL_BY_NAME = {label.text: label for label in Label}

FOOTWAY = [Label.SIDEWALK, Label.PAVED_TRAIL, Label.FLOOR, Label.TACTILE, Label.WARNING_PAVING]
STEPS = [Label.STAIRS, Label.STAIRS_DOWN, Label.ESCALATOR]
PEOPLE = [Label.PEDESTRIAN, Label.RIDER]
CARRIAGEWAY = [Label.ROAD, Label.CROSSWALK]
GROUND = [*FOOTWAY, *CARRIAGEWAY, Label.CURB, Label.TERRAIN]
"""Flat surfaces, for training and scoring. Where the pair may walk is the policy's business."""
BROADER = {
    Label.TACTILE: Label.SIDEWALK,
    Label.WARNING_PAVING: Label.SIDEWALK,
    Label.STAIRS_DOWN: Label.STAIRS,
    Label.ESCALATOR: Label.STAIRS,
    Label.TICKET_GATE: Label.OBSTACLE,
}
"""What SANPO calls each of our own classes."""


def _by_name(name: object) -> Label:
    if not isinstance(name, str) or name not in LABEL_BY_NAME:
        raise ValueError(unknown_name(str(name), list(LABEL_BY_NAME)))
    return LABEL_BY_NAME[name]


NamedLabel = Annotated[Label, BeforeValidator(_by_name)]
"""A class as YAML files give it: by name."""
