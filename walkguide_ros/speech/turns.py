"""Which line is spoken next."""

import math
from dataclasses import dataclass

from walkguide_ros.guidance.decision import Priority

MOST_WAITING = 8
ECHO = 0.5
"""Seconds into a stop within which a copy of it is a duplicate, and not the handler's `repeat`."""
REPEAT_GAP = 3.0
"""Seconds after the end of a lesser line within which a copy of it is dropped."""


@dataclass(frozen=True)
class Line:
    text: str
    priority: int
    expiry: float


class Turns:
    """A stop cuts off anything. Other lines cut off only lesser ones, and else wait or expire.

    Expiry is by `now`, the camera's clock. Sound plays by `wall`.
    """

    def __init__(self) -> None:
        self._waiting: list[Line] = []
        self._last = Line("", Priority.INFO, 0)
        self._began = self._ended = -math.inf

    def add(self, line: Line, now: float, wall: float) -> None:
        if line.expiry < now or self._is_repeated(line, wall):
            return
        if line.priority >= Priority.STOP:  # what waited was written before the stop
            self._waiting.clear()
        self._waiting = [one for one in self._waiting if one.text != line.text] + [line]
        self._waiting.sort(key=lambda one: -one.priority)
        del self._waiting[MOST_WAITING:]

    def take(self, now: float, wall: float) -> Line | None:
        """The line to start at once, if any. It counts as being spoken until `ended`."""
        self._waiting = [one for one in self._waiting if one.expiry >= now]
        if not self._waiting or (self._speaking and not self._cuts_in(self._waiting[0])):
            return None
        self._last, self._began, self._ended = self._waiting.pop(0), wall, math.inf
        return self._last

    def ended(self, wall: float) -> None:
        self._ended = min(self._ended, wall)

    @property
    def _speaking(self) -> bool:
        return self._ended == math.inf

    def _cuts_in(self, line: Line) -> bool:
        another_stop = line.priority >= Priority.STOP and line.text != self._last.text
        return another_stop or line.priority > self._last.priority

    def _is_repeated(self, line: Line, wall: float) -> bool:
        if line.text != self._last.text or line.priority > self._last.priority:
            return False
        if line.priority >= Priority.STOP:
            return self._speaking and wall - self._began < ECHO
        return self._speaking or 0 <= wall - self._ended < REPEAT_GAP
