"""Times the Python API: whole frames beside the peers, and each stage of a frame."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from walkguide_ros.evaluation.report import Table
from walkguide_ros.evaluation.speed.segformer_peer import network_job, segformer
from walkguide_ros.evaluation.speed.timing import (
    FIGURES,
    MEMORY,
    Job,
    alone,
    figures,
    in_turns,
    timed,
)
from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.geometry.route import Route
from walkguide_ros.io.pictures import decode_picture, encode_jpeg
from walkguide_ros.pipeline import Guide, view_of
from walkguide_ros.runtime.onnxruntime_backend import has_cuda
from walkguide_ros.settings import Backend, Settings
from walkguide_ros.viz.overlay import Overlay

Size = tuple[int, int]
POSES = (10, 10_000)


def frames_table(
    guide: Guide, rgb: np.ndarray, sizes: Sequence[Size], peers: Sequence[Path], runs: int
) -> Table:
    """The first size stands for all in the rows that add a feature."""
    ours = guide.model.backend
    plain: Backend = "cuda" if ours in ("tensorrt", "cuda") and has_cuda() else "cpu"
    backends: dict[str, Backend] = {"ONNX Runtime": plain, "our back end": ours}
    networks = {"SegFormer-B0, 512x512": segformer()} | {path.name: path for path in peers}
    makers = {
        f"{name}, network alone, on {where}": partial(
            network_job, path, backend, guide.settings.model.threads
        )
        for name, path in networks.items()
        for where, backend in backends.items()
    }
    jobs = {name: make() for name, make in makers.items()}
    for size in sizes:
        name, frame = f"Frame to decision, {size_text(size)}", cv2.resize(rgb, size)
        makers[name] = partial(_deciding, guide.settings, frame)
        jobs[name] = timed(partial(guide.decide, frame))
    features = _features(guide, cv2.resize(rgb, sizes[0]))
    jobs |= {f"{size_text(sizes[0])}, {name}": timed(work) for name, work in features.items()}

    memory = {name: alone(partial(_once, make))[1] for name, make in makers.items()}
    times = in_turns(jobs, runs)
    bars = [np.median(one) for one in times.values()][: len(backends)]
    rows = [
        [
            name,
            *figures(one),
            *(f"{bar / np.median(one):.2f}x" for bar in bars),
            memory.get(name, ""),
        ]
        for name, one in times.items()
    ]
    against = [f"Against SegFormer on {where}" for where in backends]
    return Table("Through Python", ["Job", *FIGURES, *against, MEMORY], rows)


def stages_table(guide: Guide, rgb: np.ndarray, sizes: Sequence[Size], runs: int) -> Table:
    jobs: dict[str, Callable[[], object]] = {}
    for size in sizes:
        stages = _sized_stages(guide, cv2.resize(rgb, size))
        jobs |= {f"{name}, {size_text(size)}": work for name, work in stages.items()}
    jobs["Network and labels"] = partial(guide.model.labels, guide.model.shrink(rgb))
    if scene := guide.decide(rgb).scene:
        jobs["Geometry and descriptions"] = partial(guide.judge, scene)
    jobs |= {f"A plan of {n:,} poses": partial(Route.along, bend(n)) for n in POSES}
    times = in_turns({name: timed(work) for name, work in jobs.items()}, runs)
    return Table("Stages", ["Stage", *FIGURES], [[name, *figures(times[name])] for name in jobs])


def walking(
    guide: Guide, frame: np.ndarray, speed: float, plan: np.ndarray | None = None
) -> Callable[[], object]:
    """Steps of a new walk at 10 frames a second. Equal frames would count as frozen."""
    frames, ticks = (frame, frame ^ 4), itertools.count()
    guide.reset()

    def step() -> object:
        now = (tick := next(ticks)) / 10
        place = (speed * now, 0, 0)
        return guide.decide(frames[tick % 2], plan=plan, stamp=now, position=place, steering=(1, 0))

    return step


def bend(poses: int) -> np.ndarray:
    """A plan that curves gently left, with at least a pose a metre."""
    ahead = np.linspace(0, min(poses, 100), poses)
    return np.column_stack([ahead, 0.002 * ahead**2])


def size_text(size: Size) -> str:
    return "{}x{}".format(*size)


def _features(guide: Guide, frame: np.ndarray) -> Mapping[str, Callable[[], object]]:
    view, decide = view_of(frame, guide.settings), partial(guide.decide, frame)
    return {
        "reading a signal": lambda: (decide(), guide.signals.read(frame, view, 0)),
        "with depth": partial(decide, depth=_room(view)),
        "in a walk with a pose and steering": walking(guide, frame, 1),
        **{f"with a plan of {n:,} poses": partial(decide, plan=bend(n)) for n in POSES},
    }


def _sized_stages(guide: Guide, frame: np.ndarray) -> Mapping[str, Callable[[], object]]:
    jpeg, decision = np.frombuffer(encode_jpeg(frame), np.uint8), guide.decide(frame)
    return {
        "Decoding JPEG": partial(decode_picture, jpeg, "the frame"),
        "Resizing": partial(guide.model.shrink, frame),
        "Reading a signal": partial(guide.signals.read, frame, view_of(frame, guide.settings), 0),
        "Overlay": partial(Overlay().draw, frame, decision, 0),
    }


def _deciding(settings: Settings, frame: np.ndarray) -> Job:
    return timed(partial(Guide(settings).decide, frame))


def _once(make: Callable[[], Job]) -> float:
    return make()()


def _room(view: GroundView) -> np.ndarray:
    """A depth image of level ground, and of a wall 6 m ahead."""
    rows = (np.arange(view.camera.height) - view.camera.cy) / view.camera.fy
    metres = 1 / np.maximum(rows / view.pose.height, 1 / 6)
    return np.tile((1000 * metres[:, None]).astype(np.uint16), view.camera.width)
