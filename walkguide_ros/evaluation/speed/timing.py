"""Times jobs in turns, so that a busy machine slows all alike, and weighs them each alone."""

import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

import numpy as np

Job = Callable[[], float]
"""Does something once, and returns the seconds that it took."""
Result = TypeVar("Result")
FIGURES = ["Median, ms", "p99, ms"]
MEMORY = "Peak memory, MB"


def timed(work: Callable[[], object]) -> Job:
    def job() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return job


def in_turns(jobs: Mapping[str, Job], runs: int, turn: int = 10) -> dict[str, list[float]]:
    """`turn` runs in a row. One more goes first, to warm the processor's caches."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for done in range(0, runs, turn):
        for name, job in jobs.items():
            job()
            times[name] += [job() for _ in range(min(turn, runs - done))]
    return times


def figures(seconds: Sequence[float]) -> list[str]:
    return [f"{1000 * one:.1f}" for one in np.percentile(seconds, [50, 99])]


def peak_megabytes(pid: int | str = "self") -> str:
    # getrusage would count the memory of the process that started it.
    status = Path(f"/proc/{pid}/status").read_text()
    return f"{int(status.split('VmHWM:')[1].split()[0]) * 1024 / 1e6:.0f}"


def alone(work: Callable[[], Result]) -> tuple[Result, str]:
    """Its result in a new process, and that process's peak memory. `work` must pickle."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(work).result(), process.submit(peak_megabytes).result()
