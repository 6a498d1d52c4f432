"""Which line is spoken next."""

import math
from dataclasses import dataclass
from enum import IntEnum

MOST_WAITING = 8


class Priority(IntEnum):
    INFO = 0
    WARNING = 1
    STOP = 2


@dataclass(frozen=True)
class Line:
    text: str
    priority: int
    expiry: float


class Turns:
    """A stop cuts off anything. Other lines cut off only lesser ones, and else wait or expire."""

    def __init__(self) -> None:
        self._waiting: list[Line] = []
        self._speaking: Line | None = None
        self._until = -math.inf

    def add(self, line: Line, wall: float) -> None:
        if wall < self._until and self._speaking and self._speaking.text == line.text:
            return
        if line.priority >= Priority.STOP:  # what waited was written before the stop
            self._waiting.clear()
        self._waiting = [one for one in self._waiting if one.text != line.text] + [line]
        self._waiting.sort(key=lambda one: -one.priority)
        del self._waiting[MOST_WAITING:]

    def take(self, now: float, wall: float) -> Line | None:
        """The line to start at once, if any. Expiry is by `now`; sound plays by `wall`."""
        self._waiting = [one for one in self._waiting if one.expiry >= now]
        if not self._waiting:
            return None
        priority = self._waiting[0].priority
        busy = self._speaking and wall < self._until and self._speaking.priority >= priority
        return None if busy and priority < Priority.STOP else self._waiting.pop(0)

    def started(self, line: Line, until: float) -> None:
        self._speaking, self._until = line, until
