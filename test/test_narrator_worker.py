"""The thread that runs the models."""

import os
import threading

import pytest

from walkguide_ros.vlm.answers import Cancelled
from walkguide_ros.vlm.narration.worker import Worker


def test_the_worker_and_its_threads_are_idle_and_it_can_be_paused_and_cancelled():
    def policies(watch):
        found = [os.sched_getscheduler(0)]
        child = threading.Thread(target=lambda: found.append(os.sched_getscheduler(0)))
        child.start()
        child.join()
        return found

    worker, own = Worker(), os.sched_getscheduler(0)
    worker.pause(True)
    paused = worker.start(policies)
    with pytest.raises(Exception) as waited:
        paused.result(0.2)
    assert waited.typename == "TimeoutError"
    worker.cancel()
    assert isinstance(paused.exception(30), Cancelled)
    resumed = worker.start(policies)
    worker.pause(False)
    assert resumed.result(30) == [os.SCHED_IDLE] * 2 and os.sched_getscheduler(0) == own
