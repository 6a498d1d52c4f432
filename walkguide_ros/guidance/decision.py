"""What the guide concludes from one frame. Metres and radians, x forward and y left."""

import math
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.geometry.route import Route
from walkguide_ros.guidance.recall import Recall
from walkguide_ros.perception.depth_marks import Relief, Shape
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.signals import Signal


class Action(IntEnum):
    STOP = 0
    SLOW = 1
    GO = 2


class Priority(IntEnum):
    """Of a spoken line. A stop cuts off any other."""

    INFO = 0
    WARNING = 1
    STOP = 2


class Reason(str, Enum):
    """Why the path is impassable or the robot is held. docs/safety.md explains each."""

    CLEAR = "clear"
    # Something on the path.
    OBSTACLE = "obstacle"
    DOOR = "door"
    FOLLOWING = "following"
    APPROACHING = "approaching"
    NARROW = "narrow"
    KERB = "kerb"
    ROAD = "road"
    CROSSING = "crossing"
    STAIRS = "stairs"
    WARNING_PAVING = "warning_paving"
    DROP = "drop"
    STEP = "step"
    SLOPE = "slope"
    OVERHANG = "overhang"
    ROUGH = "rough"
    UNSURE = "unsure"
    UNSEEN = "unseen"
    NO_TURN = "no_turn"
    CAUTION = "caution"
    # Nowhere to go.
    ARRIVED = "arrived"
    NO_ROUTE = "no_route"
    # The handler's controls.
    HALTED = "halted"
    RELEASED = "released"
    CREEP = "creep"
    # Faults.
    STARTING = "starting"
    DARK = "dark"
    BLINDED = "blinded"
    LATE = "late"
    NO_FRAMES = "no_frames"
    FROZEN = "frozen"
    CLOCK = "clock"
    TWO_GUIDES = "two_guides"
    NO_SPEECH = "no_speech"
    NO_DEPTH = "no_depth"
    NO_CALIBRATION = "no_calibration"
    NO_POSE = "no_pose"
    BAD_INPUT = "bad_input"
    BAD_SETTINGS = "bad_settings"
    MODEL_ERROR = "model_error"


STREET = (Reason.KERB, Reason.ROAD, Reason.CROSSING)
FAULTS = frozenset(list(Reason)[list(Reason).index(Reason.STARTING) :])


class Hazard(NamedTuple):
    label: Label | Shape
    distance: float
    bearing: float

    @classmethod
    def at(cls, label: Label | Shape, point: np.ndarray) -> "Hazard":
        return cls(label, math.hypot(*point), math.atan2(point[1], point[0]))

    @property
    def point(self) -> np.ndarray:
        return self.distance * np.array([np.cos(self.bearing), np.sin(self.bearing)])


class Descriptions(NamedTuple):
    """SA-VLM's five sentences."""

    destination: str = ""
    left: str = ""
    right: str = ""
    path: str = ""
    recommendation: str = ""


@dataclass(frozen=True)
class Scene:
    """The evidence behind a decision."""

    labels: np.ndarray
    """Class ids, at the size that the network read the frame."""
    view: GroundView
    route: Route
    relief: Relief | None = None
    """What depth found. With it, `view` has the pose that depth mended."""
    signal: Signal = Signal.NONE
    """As read in this frame alone."""
    recall: Recall | None = None
    """In a walk with a pose."""

    @cached_property
    def blind(self) -> float:
        """The reach of the strip below the picture."""
        edge = np.column_stack([np.linspace(0, 1, 5), np.ones(5)])
        return float(np.nan_to_num(np.hypot(*self.view.to_ground(edge).T)).max())

    def labels_under(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The class that covers each of N x 2 ground points, and whether it is in the picture."""
        x, y = self.view.to_picture(points).T
        visible = (x >= 0) & (x < 1) & (y >= 0) & (y < 1)
        height, width = self.labels.shape
        labels = np.zeros(len(x), np.uint8)
        labels[visible] = self.labels[
            (y[visible] * height).astype(int), (x[visible] * width).astype(int)
        ]
        return labels, visible


@dataclass(frozen=True)
class Decision:
    """Every default means stop."""

    reason: Reason
    action: Action = Action.STOP
    passable: bool = False
    max_speed: float = 0.0
    max_turn_rate: float = 0.0
    curvature: float = 0.0
    clear_distance: float = 0.0
    signal: Signal = Signal.NONE
    is_walk_new: bool = False
    """Whether the signal was seen to change to walk a moment ago."""
    hazards: tuple[Hazard, ...] = ()
    """What lies within the 2 m path, nearest first."""
    cause: Hazard | None = None
    """The hazard that `reason` speaks of."""
    path_polygon: np.ndarray = field(default_factory=lambda: np.empty((0, 2)))
    descriptions: Descriptions = field(default_factory=Descriptions)
    speech: str = ""
    """The line to say now. Empty when there is nothing new to say."""
    priority: Priority = Priority.INFO
    whereabouts: str = ""
    """While the pair is crossing a road: a sentence that says so, and where the nearer kerb is."""
    detail: str = ""
    """For the engineer: the cause of a fault, and its cure."""
    scene: Scene | None = None

    @property
    def spoken_signal(self) -> Signal:
        """The signal matters to the handler only while the robot waits to cross."""
        return self.signal if self.reason in STREET and self.action == Action.STOP else Signal.NONE

    def halted(self, reason: Reason, cause: Hazard | None = None) -> "Decision":
        return replace(
            self, action=Action.STOP, reason=reason, cause=cause, max_speed=0.0, max_turn_rate=0.0
        )

    def labels_at(self, shape: tuple[int, ...]) -> np.ndarray:
        """Class ids at a frame's size. All unlabelled when there was no scene."""
        if self.scene is None:
            return np.zeros(shape[:2], np.uint8)
        return cv2.resize(self.scene.labels, shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT)

    def as_json(self) -> dict[str, object]:
        return {
            "action": self.action.name.lower(),
            "passable": self.passable,
            "reason": self.reason.value,
            "max_speed": round(self.max_speed, 3),
            "clear_distance": round(self.clear_distance, 3),
            "signal": self.signal.value,
            "hazards": [
                {"label": label.text, "distance": round(distance, 3), "bearing": round(bearing, 3)}
                for label, distance, bearing in self.hazards
            ],
            "path_polygon": (self.path_polygon.round(3) + 0.0).tolist(),  # + 0.0 drops minus zero
            "speech": self.speech,
            "descriptions": self.descriptions._asdict(),
        }


class Fault(Exception):
    """Something that stops the robot without being on its path."""

    def __init__(self, reason: Reason, detail: str) -> None:
        super().__init__(detail)
        self.reason = reason
