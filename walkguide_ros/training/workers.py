"""Shares slow work on many pictures between processes."""

import os
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context
from signal import SIG_DFL, SIGINT, signal
from typing import Any, TypeVar

import cv2

from walkguide_ros.errors import WalkguideError

Item = TypeVar("Item")
Result = TypeVar("Result")

_adopted: list[Callable[[Any], Any]] = []
"""A process's own work, so that what it needs travels to it once, and its models load once."""


def shared_out(
    work: Callable[[Item], Result], items: Sequence[Item], jobs: int, most_at_once: int = 1
) -> Generator[Result, None, None]:
    """As `map`. A process is handed up to `most_at_once` items together."""
    if jobs == 1:
        yield from map(work, items)
        return
    # NumPy reads this as it loads. Otherwise each process would start a thread for every core.
    before = os.environ.copy()
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _adopt, (work,))
    try:
        yield from pool.map(_do, items, chunksize=min(most_at_once, len(items) // jobs // 4 + 1))
    except BrokenProcessPool:
        raise WalkguideError("a process died: run again to go on, with fewer --jobs") from None
    finally:
        pool.shutdown(cancel_futures=True)
        os.environ.clear()
        os.environ.update(before)


def _adopt(work: Callable[[Any], Any]) -> None:
    signal(SIGINT, SIG_DFL)  # Ctrl-C ends it at once, and only its owner reports
    cv2.setNumThreads(0)
    _adopted.append(work)


def _do(item: Any) -> Any:
    return _adopted[0](item)
