"""Times whole commands, each in a new process: runs, datasets and training."""

import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import redirect_stderr, suppress
from functools import partial
from io import StringIO
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.report import Table
from walkguide_ros.evaluation.speed.timing import FIGURES, MEMORY, alone, figures, peak_megabytes
from walkguide_ros.files import shipped
from walkguide_ros.io.pictures import write_png
from walkguide_ros.io.video import VideoWriter
from walkguide_ros.pipeline import Guide

FPS = 10
COLUMNS = ["Command", *FIGURES, MEMORY]


def runs_table(rgb: np.ndarray, options: Sequence[str], runs: int, folder: Path) -> Table:
    """A clip's rows are for each frame, from reading it to writing its overlay."""
    write_png(picture := folder / "frame.png", rgb)
    starts = [_command(["run", picture, "--json", *options], folder) for _ in range(few(runs))]
    firsts = [lines[0] for lines, _, _ in starts]
    rows = [["run: from starting to the first decision", *figures(firsts), starts[-1][2]]]
    for count in (frames := max(2, runs // 4), 10 * frames):
        with VideoWriter(clip := folder / f"clip{count}.mp4", FPS) as video:
            for index, frame in enumerate(_approach(rgb, count)):
                video.write(frame, index / FPS)
        lines, _, memory = _command(["run", clip, "--json", "--out", folder, *options], folder)
        name = f"run --out: each frame of a clip of {count}"
        rows.append([name, *figures(np.diff(lines).tolist()), memory])
    return Table("Through the command line", COLUMNS, rows)


def datasets_table(guide: Guide, rgb: np.ndarray, runs: int, folder: Path) -> Table:
    rows = []
    for count in (pictures := max(1, runs // 10), 10 * pictures):
        data = _labelled_set(guide, rgb, count, folder / f"set{count}")
        for tool, extra in (("sait", ["--no-balance"]), ("pave", [])):
            tries = [
                _command(["dataset", tool, data, "--out", out, *extra], folder)
                for out in (folder / f"{tool}{count}-{n}.json" for n in range(few(runs)))
            ]
            name = f"dataset {tool}: {count} labelled pictures"
            rows.append([name, *figures([seconds for _, seconds, _ in tries]), tries[-1][2]])
    return Table("Datasets", COLUMNS, rows)


def training_table(guide: Guide, rgb: np.ndarray, runs: int, folder: Path) -> Table:
    data = _labelled_set(guide, rgb, 4, folder / "lessons")
    seconds, memory = alone(partial(_steps, data, few(runs), folder / "run"))
    name = "train scene: a step of the shipped recipe"
    return Table("Training", COLUMNS, [[name, *figures(seconds), memory]])


def few(runs: int) -> int:
    """For what takes seconds."""
    return max(1, runs // 12)


def _steps(data: Path, count: int, out: Path) -> list[float]:
    from walkguide_ros.training.scene.train import training_steps

    steps = training_steps(shipped("config/scene_recipe.yaml"), data, out)
    with redirect_stderr(StringIO()):  # its bar counts the steps of a whole run
        return np.diff([time.perf_counter() for _ in islice(steps, count + 1)]).tolist()


def _command(arguments: Sequence[object], folder: Path) -> tuple[list[float], float, str]:
    """The seconds to each line of its output and to its end, and its peak memory."""
    command = [sys.executable, "-u", "-m", "walkguide_ros", *map(str, arguments)]
    start, memory, lines = time.perf_counter(), "", []
    with (
        (folder / "errors").open("w+", errors="replace") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors) as process,
    ):
        assert process.stdout is not None
        for _ in process.stdout:
            lines.append(time.perf_counter() - start)
            with suppress(IndexError):  # it has just ended
                memory = peak_megabytes(process.pid)
        if process.wait():
            errors.seek(0)
            raise WalkguideError(f"{arguments[0]} failed: {''.join(errors.readlines()[-1:])}")
    return lines, time.perf_counter() - start, memory


def _approach(rgb: np.ndarray, count: int) -> Iterator[np.ndarray]:
    """The picture, as if from ever nearer."""
    height, width = rgb.shape[:2]
    for zoom in np.linspace(1, 1.5, count).tolist():
        matrix = cv2.getRotationMatrix2D((width / 2, height / 2), 0, zoom)
        yield cv2.warpAffine(rgb, matrix, (width, height))


def _labelled_set(guide: Guide, rgb: np.ndarray, count: int, folder: Path) -> Path:
    labels = guide.decide(rgb).labels_at(rgb.shape)
    for index in range(count):
        write_png(folder / f"images/{index}.png", np.roll(rgb, index, 1))
        write_png(folder / f"masks/{index}.png", np.roll(labels, index, 1))
    return folder
