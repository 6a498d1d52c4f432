"""Pairs depth messages with colour frames by their stamps, in a node or from a bag."""

import threading
from collections import deque
from typing import Any

import numpy as np

from walkguide_ros.guidance.decision import Fault, Reason
from walkguide_ros.io.robot import faults_as
from walkguide_ros.io.ros_images import decode_depth
from walkguide_ros.io.stamps import frame_of

MOST_SKEW = 0.1
"""Seconds between a frame and a depth image that may stand for it."""
KEPT = 16
"""Nothing waits its turn here: older images are kept, undecoded, for frames that lag them."""


class DepthStream:
    def __init__(self) -> None:
        self._recent: deque[tuple[float, Any]] = deque(maxlen=KEPT)
        self._changed = threading.Condition()

    def add(self, stamp: float, message: Any) -> None:
        with self._changed:
            self._recent.append((stamp, message))
            self._changed.notify()

    def at(self, stamp: float, patience: float = 0.0, frame: str = "") -> np.ndarray | None:
        """The depth for a frame, or None if none has ever come.

        Raises `Fault` if it is stale or unreadable. It waits only where it would otherwise raise.
        Given the colour image's `frame`, depth must be in it too.
        """

        def nearest() -> tuple[float, Any]:
            return min(((abs(time - stamp), one) for time, one in self._recent), key=lambda x: x[0])

        with self._changed:
            if not self._recent:
                return None
            self._changed.wait_for(lambda: nearest()[0] <= MOST_SKEW, patience)
            skew, message = nearest()
        if skew > MOST_SKEW:
            raise Fault(Reason.NO_DEPTH, f"the nearest depth image is {skew:.2f} s from the frame")
        if frame and (own := frame_of(message.header)) not in ("", frame):
            raise Fault(
                Reason.NO_DEPTH,
                f"depth is in {own!r} and the colour image in {frame!r}: give the aligned depth "
                "topic, or set depth.any_frame if this is it",
            )
        with faults_as(Reason.NO_DEPTH):
            return decode_depth(message)
