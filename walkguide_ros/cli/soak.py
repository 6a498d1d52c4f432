"""walkguide bench soak"""

import argparse
import signal
from itertools import chain
from pathlib import Path

from walkguide_ros.cli.options import add_settings, frame_rate, given_settings, settings_of
from walkguide_ros.cli.run import add_depth
from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.drift import tables
from walkguide_ros.files import shipped
from walkguide_ros.io.inputs import open_inputs
from walkguide_ros.io.usage import Period

SHORTEST, LONGEST = 0.05, 7 * 24 * 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "input",
        nargs="?",
        metavar="INPUT",
        default=str(shipped("config/demo/sidewalk.mp4")),
        help="A bag or a video, which is looped. Default: a simulated sidewalk.",
    )
    parser.add_argument("--minutes", type=float, default=30.0, help="Default: 30.")
    parser.add_argument("--fps", type=frame_rate, default=30.0, help="Default: 30.")
    parser.add_argument("--topic", help="A bag's image topic, where it has several.")
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("out/soak"),
        metavar="DIR",
        help="Where the nodes' logs go. Default: out/soak.",
    )
    add_depth(parser)
    add_settings(parser, "camera", "model")


def main(args: argparse.Namespace) -> None:
    if not SHORTEST <= args.minutes <= LONGEST:
        raise WalkguideError(f"--minutes must be from {SHORTEST} to {LONGEST}")
    settings = settings_of(args)
    recordings = open_inputs([args.input], settings, args.fps, args.topic, args.depth)
    from walkguide_ros.nodes.soak import Soak, shots_of  # only this needs ROS

    shots = shots_of(chain.from_iterable(one.frames for one in recordings), settings)
    periods: list[Period] = []
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)  # to end the nodes too
    try:
        with Soak(settings, given_settings(args), args.out, shots, args.fps) as soak:
            try:
                soak.run(60 * args.minutes, periods)
            finally:
                _report([period for period in periods if period.seconds], soak.subject, args)
    finally:
        signal.signal(signal.SIGTERM, before)
    if not any(period.judged for period in periods):
        raise WalkguideError(f"no frame was judged: see {args.out}/guide.log")


def _report(periods: list[Period], subject: str, args: argparse.Namespace) -> None:
    if periods:
        seconds = periods[-1].end
        own = sum(period.cpu_seconds("bench") for period in periods) / seconds
        print(f"{seconds / 60:.2f} of {args.minutes:g} minutes. {subject}", end=" ")
        print(f"The bench itself took {own:.0%} of a core.\n")
        print(*(table.markdown() for table in tables(periods)), sep="\n", flush=True)
