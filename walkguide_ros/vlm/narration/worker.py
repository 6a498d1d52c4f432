"""The one thread that runs the models. It takes only the time that nothing else wants."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from walkguide_ros.vlm.answers import Cancelled, Watch


class Worker:
    """One piece of work at a time. Pausing and cancelling take effect at its next `Watch`."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(1, "narrator", initializer=_stand_back)
        self._changed = threading.Condition()
        self._is_paused = self._is_cancelled = False

    def start(self, work: Callable[[Watch], Any]) -> Future:
        """Call it only once the work before has ended."""
        self._is_cancelled = False
        return self._pool.submit(self._run, work)

    def pause(self, is_paused: bool) -> None:
        with self._changed:
            self._is_paused = is_paused
            self._changed.notify()

    def cancel(self) -> None:
        with self._changed:
            self._is_cancelled = True
            self._changed.notify()

    def _run(self, work: Callable[[Watch], Any]) -> Any:
        self._watch()
        return work(self._watch)

    def _watch(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._is_cancelled or not self._is_paused)
            if self._is_cancelled:
                raise Cancelled


def _stand_back() -> None:
    """For this thread, and the pools that the models start from it.

    Unlike a nice thread, an idle one gives up its core the moment another wakes. The threads of
    DDS are left alone: they share locks with the guide, and must not be starved holding one.
    """
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
