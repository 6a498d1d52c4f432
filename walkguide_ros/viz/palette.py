"""The overlay's colours, in RGB."""

import numpy as np

from walkguide_ros.guidance.decision import Action
from walkguide_ros.perception.depth_marks import Shape
from walkguide_ros.perception.labels import Label

Colour = tuple[int, int, int]

# Green, amber and red are kept for the decision, so no ground class has them.
ACTION_COLOURS: dict[Action, Colour] = {
    Action.GO: (40, 215, 100),
    Action.SLOW: (255, 180, 20),
    Action.STOP: (240, 50, 50),
}
CLASS_COLOURS: dict[Label | Shape, Colour] = {
    Label.UNLABELED: (20, 20, 20),
    Label.ROAD: (110, 60, 170),
    Label.CURB: (255, 255, 255),
    Label.SIDEWALK: (70, 160, 255),
    Label.GUARD_RAIL: (180, 140, 160),
    Label.CROSSWALK: (225, 150, 255),
    Label.PAVED_TRAIL: (110, 190, 230),
    Label.BUILDING: (125, 110, 100),
    Label.WALL: (175, 150, 120),
    Label.HAND_RAIL: (255, 200, 170),
    Label.DOOR: (0, 210, 200),
    Label.GATE: (0, 150, 150),
    Label.PEDESTRIAN: (255, 40, 140),
    Label.RIDER: (190, 0, 90),
    Label.ANIMAL: (255, 130, 150),
    Label.STAIRS: (255, 0, 255),
    Label.WATER: (0, 80, 140),
    Label.FLOOR: (100, 200, 255),
    Label.INACCESSIBLE: (110, 20, 20),
    Label.RAILWAY: (90, 50, 20),
    Label.OBSTACLE: (220, 90, 40),
    Label.VEHICLE: (30, 50, 220),
    Label.TRAFFIC_SIGN: (200, 220, 120),
    Label.TRAFFIC_LIGHT: (170, 255, 0),
    Label.POLE: (255, 130, 0),
    Label.BUS_STOP: (120, 120, 255),
    Label.BIKE_RACK: (200, 120, 90),
    Label.SKY: (190, 220, 240),
    Label.TREE: (20, 100, 50),
    Label.VEGETATION: (80, 140, 40),
    Label.TERRAIN: (160, 170, 80),
    Label.TACTILE: (255, 245, 60),
    Label.WARNING_PAVING: (200, 170, 0),
    Label.STAIRS_DOWN: (150, 0, 150),
    Label.ESCALATOR: (255, 120, 220),
    Label.TICKET_GATE: (190, 60, 70),
    Shape.STEP: (255, 255, 160),
    Shape.DROP: (140, 0, 40),
    Shape.SLOPE: (160, 255, 230),
    Shape.OVERHANG: (120, 0, 255),
}
CLASS_TABLE = np.resize(np.array([CLASS_COLOURS[label] for label in Label], np.uint8), (256, 1, 3))
