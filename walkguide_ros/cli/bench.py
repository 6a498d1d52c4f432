"""walkguide bench"""

import argparse
import logging
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

import cv2

from walkguide_ros.cli.options import add_settings, given_settings, settings_of, whole
from walkguide_ros.evaluation.report import Table
from walkguide_ros.evaluation.speed import commands as speed_commands
from walkguide_ros.evaluation.speed import frames as speed_frames
from walkguide_ros.extras import cure_for
from walkguide_ros.files import shipped
from walkguide_ros.io.pictures import read_picture
from walkguide_ros.pipeline import SMALLEST_SIDE, Guide

PARTS = ("frames", "stages", "ros", "run", "datasets", "training", "answers")
SIZES = ((1280, 720), (640, 360), (3840, 2160))
LARGEST_SIDE = 8192

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "`walkguide bench answers`, `faults`, `narrator` and `soak` have their own --help."
    )
    add = parser.add_argument
    add(
        "picture",
        nargs="?",
        type=Path,
        default=shipped("models/sample.jpg"),
        help="It is resized to each frame size. Default: a simulated street.",
    )
    add("--only", nargs="+", choices=PARTS, help="Default: every part that this machine can run.")
    add("--runs", type=whole(1, 10_000), default=40, help="Of each quick job. Default: 40.")
    add(
        "--sizes",
        nargs="+",
        type=size,
        default=SIZES,
        metavar="WxH",
        help="Features are timed at the first. Default: 1280x720 640x360 3840x2160.",
    )
    add(
        "--peer",
        action="append",
        default=[],
        type=Path,
        metavar="FILE.onnx",
        help="Another network to time, with float inputs of a fixed size.",
    )
    add_settings(parser, "model")


def size(text: str) -> speed_frames.Size:
    if not (sides := re.fullmatch(r"([0-9]+)x([0-9]+)", text)):
        raise argparse.ArgumentTypeError(f"{text} is not a size such as 1280x720")
    side = whole(SMALLEST_SIDE, LARGEST_SIDE)
    return side(sides[1]), side(sides[2])


def main(args: argparse.Namespace) -> None:
    rgb, guide = read_picture(args.picture), Guide(settings_of(args))
    given, sizes, runs = given_settings(args), args.sizes, args.runs
    frame = cv2.resize(rgb, sizes[0])
    options = [f"--set={name}={value}" for name, value in given.items()]

    def ros(_: Path) -> list[Table]:
        from walkguide_ros.cli.bench_ros import ros_table

        return [ros_table(guide, given, rgb, sizes, runs)]

    def answers(_: Path) -> list[Table]:
        from walkguide_ros.evaluation.speed.answers import tables

        # Its bf16 peer takes minutes on some processors, and is left to `bench answers`.
        return tables(guide.settings.narrator, speed_commands.few(runs), peers=("fp32",))

    parts: dict[str, Callable[[Path], list[Table]]] = {
        "frames": lambda _: [speed_frames.frames_table(guide, rgb, sizes, args.peer, runs)],
        "stages": lambda _: [speed_frames.stages_table(guide, rgb, sizes, runs)],
        "ros": ros,
        "run": lambda folder: [speed_commands.runs_table(frame, options, runs, folder)],
        "datasets": lambda folder: [speed_commands.datasets_table(guide, frame, runs, folder)],
        "training": lambda folder: [speed_commands.training_table(guide, frame, runs, folder)],
        "answers": answers,
    }
    print(f"The guide runs on {guide.model.description}.\n", flush=True)
    for name in args.only or PARTS:
        try:
            with tempfile.TemporaryDirectory() as folder:
                tables = parts[name](Path(folder))
        except ModuleNotFoundError as error:
            if args.only or not (cure := cure_for(error.name or "")):
                raise
            log.warning("%s is not timed: %s", name, cure)
            continue
        if not tables:
            log.warning("%s is not timed: there is no model for it", name)
        print(*(table.markdown() for table in tables), sep="\n", flush=True)
