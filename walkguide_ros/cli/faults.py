"""walkguide bench faults"""

import argparse
from statistics import median

from walkguide_ros.cli.options import add_settings, given_settings, settings_of
from walkguide_ros.errors import WalkguideError

SPEECH_RUNS = 4
"""For each run of the faults."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--runs", type=int, default=5, help="Of each fault. Default: 5.")
    add_settings(parser, "model")


def main(args: argparse.Namespace) -> None:
    if args.runs < 1:
        raise WalkguideError("--runs must be at least 1")
    piper = settings_of(args).speech.piper
    from walkguide_ros.nodes import fault_bench, speech_bench  # only these need ROS

    print("| From | To | Median, ms | Worst, ms |\n| --- | --- | --- | --- |")
    for fault, seconds in fault_bench.measure(args.runs, given_settings(args)):
        _row(fault, "zero velocity", seconds)
    _row("a stop's line", "audible speech", speech_bench.measure(SPEECH_RUNS * args.runs, piper))


def _row(start: str, end: str, seconds: list[float]) -> None:
    middle, worst = 1000 * median(seconds), 1000 * max(seconds)
    print(f"| {start} | {end} | {middle:.0f} | {worst:.0f} |", flush=True)
