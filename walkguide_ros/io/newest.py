"""A queue of one, where a new item replaces the old."""

from collections import deque
from queue import Queue
from typing import TypeVar

Item = TypeVar("Item")


class Newest(Queue[Item]):
    def _init(self, maxsize: int) -> None:
        self.queue = deque(maxlen=1)
