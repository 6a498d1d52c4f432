"""walkguide bench"""

import argparse
from pathlib import Path

import numpy as np

from walkguide_ros.cli.options import add_settings, given_settings, settings_of
from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.speed import cold_start, time_frames
from walkguide_ros.files import shipped
from walkguide_ros.io.pictures import read_picture
from walkguide_ros.pipeline import Guide


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "`walkguide bench faults` and `walkguide bench soak` have their own --help."
    parser.add_argument(
        "picture",
        nargs="?",
        type=Path,
        default=shipped("models/sample.jpg"),
        help="It is resized to each frame size. Default: a simulated street.",
    )
    parser.add_argument("--runs", type=int, default=100)
    add_settings(parser, "model")


def main(args: argparse.Namespace) -> None:
    if args.runs < 1:
        raise WalkguideError("--runs must be at least 1")
    rgb, guide = read_picture(args.picture), Guide(settings_of(args))
    times = time_frames(guide, rgb, args.runs)
    peer = np.median(next(iter(times.values())))
    print(f"The guide runs on {guide.model.description}.\n")
    print("| Job | Median, ms | p99, ms | Speed against the peer |\n| --- | --- | --- | --- |")
    for name, runs in times.items():
        median, worst = np.percentile(runs, [50, 99])
        print(f"| {name} | {median:.1f} | {worst:.1f} | {peer / median:.2f}x |")
    options = [f"--set={name}={value}" for name, value in given_settings(args).items()]
    seconds, megabytes = cold_start(rgb, options)
    print(f"\nFirst decision {seconds:.2f} s after starting. Peak memory {megabytes:.0f} MB.")
