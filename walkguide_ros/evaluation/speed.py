"""Times the guide and its peer in turns, so that a busy machine slows both alike."""

import itertools
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.peer import PEER_INPUT, PEER_SHAPE, peer_model
from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.io.pictures import write_png
from walkguide_ros.pipeline import Guide, view_of
from walkguide_ros.runtime.gpu import gpu_name
from walkguide_ros.runtime.onnxruntime_backend import OnnxRuntimeEngine, has_cuda

SIZES = [(640, 360), (1280, 720), (3840, 2160)]
TURN = 10
"""Timed runs in a row. One more goes first, to warm the processor's caches."""


def time_frames(guide: Guide, rgb: np.ndarray, runs: int) -> dict[str, list[float]]:
    """Milliseconds for each run of each job. The peer is the first."""
    on_gpu = guide.model.backend in ("tensorrt", "cuda") and has_cuda()
    peer = OnnxRuntimeEngine(
        peer_model(), guide.settings.model.threads, gpu_name() if on_gpu else None
    )
    pixels = np.random.default_rng(0).standard_normal(PEER_SHAPE, np.float32)
    jobs: dict[str, Callable[[], object]] = {
        f"SegFormer-B0, 512x512, network alone, {peer.description}": partial(
            peer.run, {PEER_INPUT: pixels}
        )
    }
    for size in SIZES:
        jobs["Frame to decision, {}x{}".format(*size)] = partial(
            guide.decide, cv2.resize(rgb, size)
        )
    frame = cv2.resize(rgb, SIZES[1])
    view = view_of(frame, guide.settings)
    jobs["The same at 1280x720, and reading a signal"] = lambda: (
        guide.decide(frame),
        guide.signals.read(frame, view, 0),
    )
    jobs["The same at 1280x720, with depth"] = partial(guide.decide, frame, depth=_room(view))
    jobs["The same at 1280x720, in a walk with a pose and steering"] = _walking(guide, frame)
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for done in range(0, runs, TURN):
        for name, job in jobs.items():
            job()
            for _ in range(min(TURN, runs - done)):
                start = time.perf_counter()
                job()
                times[name].append(1000 * (time.perf_counter() - start))
    return times


def _walking(guide: Guide, frame: np.ndarray) -> Callable[[], object]:
    """Steps of a walk at 1 m/s and 15 frames a second. Equal frames would count as frozen."""
    frames, ticks = (frame, frame ^ 4), itertools.count()

    def step() -> object:
        now = (tick := next(ticks)) / 15
        return guide.decide(frames[tick % 2], stamp=now, position=(now, 0, 0), steering=(1, 0.1))

    return step


def _room(view: GroundView) -> np.ndarray:
    """A depth image of level ground, and of a wall 6 m ahead."""
    rows = (np.arange(view.camera.height) - view.camera.cy) / view.camera.fy
    metres = 1 / np.maximum(rows / view.pose.height, 1 / 6)
    return np.tile((1000 * metres[:, None]).astype(np.uint16), view.camera.width)


def cold_start(rgb: np.ndarray, options: list[str]) -> tuple[float, float]:
    """Seconds to the first decision of a new `walkguide run`, and its peak memory in MB."""
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder) / "frame.png"
        write_png(picture, cv2.resize(rgb, SIZES[1]))
        command = [sys.executable, "-m", "walkguide_ros", "run", "--json", *options]
        start = time.perf_counter()
        with subprocess.Popen(
            [*command, *[str(picture)] * 1000], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as run:
            assert run.stdout is not None
            arrivals = [time.perf_counter() for _ in range(30) if run.stdout.readline()]
            if len(arrivals) < 30:
                raise WalkguideError("walkguide run failed with these options")
            memory = peak_megabytes(run.pid)
            run.terminate()
    return arrivals[0] - start, memory


def peak_megabytes(pid: int) -> float:
    # getrusage would count the memory of the process that started it.
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6
