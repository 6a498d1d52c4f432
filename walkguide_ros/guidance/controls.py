"""The handler's buttons."""

from enum import Enum
from typing import NamedTuple

from walkguide_ros.guidance.decision import Priority


class Button(str, Enum):
    """Those that are pressed. Creep and the handle are held, and go to `Walk.hold`."""

    PROCEED = "proceed"
    HALT = "halt"
    FASTER = "faster"
    SLOWER = "slower"
    DESCRIBE = "describe"
    REPEAT = "repeat"


class Reply(NamedTuple):
    accepted: bool
    speech: str
    priority: Priority = Priority.STOP
