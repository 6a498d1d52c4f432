"""walkguide bench narrator"""

import argparse
import signal
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from walkguide_ros.cli.options import add_settings, frame_rate, given_settings, settings_of
from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.report import Table
from walkguide_ros.files import shipped
from walkguide_ros.io.video import open_video
from walkguide_ros.settings import DECISION_LIFETIME

if TYPE_CHECKING:
    from walkguide_ros.nodes.narrator_bench import Phase

SHORTEST, LONGEST = 1, 3600
LOWEST_FPS = 8
"""The rig sends one pose with each frame, and sparser ones would stop the guide."""
GUIDE = ["Seconds", "Decisions", "Median, ms", "p99, ms", "Worst, ms", "Over 0.4 s", "Fault stops"]
NARRATOR = ["Answers", "Refused", "Median, s", "Worst, s", "Cores", "Peak memory, MB"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seconds", type=float, default=60.0, help="Of each phase. Default: 60.")
    parser.add_argument("--fps", type=frame_rate, default=30.0, help="The camera's. Default: 30.")
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("out/narrator"),
        metavar="DIR",
        help="Where the nodes' logs go. Default: out/narrator.",
    )
    add_settings(parser, "model")


def main(args: argparse.Namespace) -> None:
    if not SHORTEST <= args.seconds <= LONGEST:
        raise WalkguideError(f"--seconds must be from {SHORTEST} to {LONGEST}")
    if args.fps < LOWEST_FPS:
        raise WalkguideError(f"--fps must be at least {LOWEST_FPS}")
    settings = settings_of(args)
    clip = open_video(shipped("config/demo/sidewalk.mp4"))
    from walkguide_ros.nodes.narrator_bench import NarratorBench  # only these need ROS
    from walkguide_ros.nodes.soak import shots_of

    shots = shots_of(clip.frames, settings)
    phases: list[Phase] = []
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)  # to end the nodes too
    try:
        with NarratorBench(settings, given_settings(args), args.out, shots, args.fps) as bench:
            try:
                phases.extend(bench.phases(args.seconds))
            finally:
                if phases:
                    models = [f"{name}: {one}." for name, one in bench.narrator.values.items()]
                    print(bench.subject, *(one for one in models if not one.startswith("state")))
                    print("", *(one.markdown() for one in tables(phases)), sep="\n", flush=True)
    finally:
        signal.signal(signal.SIGTERM, before)


def tables(phases: list["Phase"]) -> list[Table]:
    guide, narrator = [], []
    for name, period, answers, refused, cores, megabytes in phases:
        ages, faults = np.array(period.ages), period.faults.items()
        counts = [f"{period.seconds:.0f}", str(len(ages))]
        late = str((ages > DECISION_LIFETIME).sum())
        stops = ", ".join(f"{count} {reason}" for reason, count in faults) or "0"
        guide.append([name, *counts, *_spread(1000 * ages, [50, 99, 100], 0), late, stops])
        if megabytes:
            times = _spread(np.array(answers), [50, 100], 1)
            used = [f"{cores:.2f}", f"{megabytes:.0f}"]
            narrator.append([name, str(len(answers)), str(refused), *times, *used])
    return [
        Table("The age of the guide's decisions", ["Phase", *GUIDE], guide),
        Table("The narrator", ["Phase", *NARRATOR], narrator),
    ]


def _spread(values: np.ndarray, percentiles: list[int], digits: int) -> list[str]:
    return [
        f"{np.percentile(values, one):.{digits}f}" if len(values) else "" for one in percentiles
    ]
