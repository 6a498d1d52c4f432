"""What every input yields."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from walkguide_ros.guidance.decision import Fault
    from walkguide_ros.io.robot import Situation


class Control(NamedTuple):
    time: float
    """Of its arrival, on the camera's clock."""
    what: Any
    """A `Button` that was pressed, a Joy message, a `Caution`, or None for a simulator's step."""


@dataclass(frozen=True)
class Frame:
    source: str
    rgb: np.ndarray
    stamp: float | None = None
    """Seconds. None for a picture that is judged alone."""
    situation: "Situation | Fault | None" = None
    """From a bag: its own calibration, pose and plan, or why it has none for this frame."""
    depth: "np.ndarray | Fault | None" = None
    """Aligned to `rgb`. From a bag with a depth topic, it may be why this frame has none."""
    controls: tuple[Control, ...] = ()
    """From a bag: what the handler did since the frame before."""


@dataclass(frozen=True)
class Recording:
    """One picture, or one walk."""

    name: str
    frames: Iterator[Frame]
    count: int | None = None
    fps: float | None = None
    """None for a picture."""
