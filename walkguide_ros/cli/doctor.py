"""walkguide doctor"""

import argparse
import logging
import tempfile
from collections.abc import Iterator
from pathlib import Path

from walkguide_ros.cli.options import add_settings, given_settings, whole
from walkguide_ros.doctor import machine
from walkguide_ros.doctor.finding import Finding, Level
from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import shipped
from walkguide_ros.settings import Settings

# Whatever needs OpenCV or ROS is imported late: its absence is something to report.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "subject",
        nargs="?",
        choices=("machine", "mount", "robot"),
        default="machine",
        help="This machine (the default), a mount given by the options, or a running robot.",
    )
    parser.add_argument(
        "--seconds",
        type=whole(1, 3600),
        default=10,
        help="Of each timing, or of listening to the robot. Default: 10.",
    )
    parser.add_argument("--namespace", default="", help="The robot's.")
    parser.add_argument(
        "--size",
        nargs=2,
        type=whole(1),
        default=(1280, 720),
        metavar=("WIDTH", "HEIGHT"),
        help="Of the mount's picture. Default: 1280 720.",
    )
    add_robot_settings(parser, "camera", "model")


def add_robot_settings(parser: argparse.ArgumentParser, *groups: str) -> None:
    parser.add_argument(
        "--params-file", type=Path, metavar="FILE", help="The robot's settings, as for launch."
    )
    add_settings(parser, *groups)


def robot_settings(args: argparse.Namespace) -> dict[str, object]:
    """By dotted name. Options overrule the file."""
    groups = {}
    if args.params_file:
        from walkguide_ros.io.parameter_files import guide_settings

        groups = guide_settings(args.params_file).model_dump(exclude_unset=True)
    filed = {f"{group}.{key}": one for group in groups for key, one in groups[group].items()}
    return filed | given_settings(args)


def main(args: argparse.Namespace) -> None:
    failed = 0
    for finding in {"machine": _machine, "mount": _mount, "robot": _robot}[args.subject](args):
        print(finding, flush=True)
        failed += finding.level == Level.FAIL
    if failed:
        raise WalkguideError(f"{failed} of the checks failed")


def _mount(args: argparse.Namespace) -> Iterator[Finding]:
    from walkguide_ros.doctor.mount import mount_findings
    from walkguide_ros.geometry.camera import Camera
    from walkguide_ros.geometry.ground import GroundView, Pose

    settings = Settings.from_names(robot_settings(args))
    lens = Camera.from_hfov(args.size[0], args.size[1], settings.camera.hfov)
    pose = Pose.from_angles(settings.camera.height, settings.camera.pitch)
    return mount_findings(GroundView(lens, pose), settings.motion)


def _robot(args: argparse.Namespace) -> Iterator[Finding]:
    from walkguide_ros.nodes.survey import Survey

    motion = Settings.from_names(robot_settings(args)).motion
    with Survey(args.namespace) as survey:
        yield from survey.findings(args.seconds, motion)


def _machine(args: argparse.Namespace) -> Iterator[Finding]:
    can_run = True
    for finding in machine.libraries():
        can_run &= finding.level != Level.FAIL
        yield finding
    if not can_run:
        return
    from walkguide_ros.doctor.engines import guide_findings

    given = robot_settings(args)
    settings = Settings.from_names(given)
    yield from machine.parts(settings)
    for finding in guide_findings(settings, args.seconds):
        yield finding
        if (finding.level, finding.subject) == (Level.FAIL, "Engines"):
            return
    try:
        yield from _beside_the_narrator(settings, given, args.seconds)
    except WalkguideError as error:
        yield Finding(Level.FAIL, "Narrator", str(error))


def _beside_the_narrator(
    settings: Settings, given: dict[str, object], seconds: float
) -> Iterator[Finding]:
    from walkguide_ros.doctor.engines import pace
    from walkguide_ros.io.video import open_video
    from walkguide_ros.vlm.narration.models import Models

    models = Models(settings.narrator)
    yield from (Finding(Level.ABSENT, name, why) for name, why in models.absent.items())
    if not (models.can_describe or models.can_ground):
        return
    yield from (Finding(Level.OK, name, text) for name, text in models.prepare().items())
    del models  # the node loads its own, and a Jetson has no memory for two
    if machine.ros_fault():
        yield Finding(Level.ABSENT, "Narrator", "the guide is timed beside it only with ROS 2")
        return
    from walkguide_ros.nodes.narrator_bench import NarratorBench
    from walkguide_ros.nodes.soak import shots_of

    shots = shots_of(open_video(shipped("config/demo/sidewalk.mp4")).frames, settings)
    logging.getLogger(NarratorBench.__module__).setLevel(logging.ERROR)  # as findings here
    with (
        tempfile.TemporaryDirectory() as logs,
        NarratorBench(settings, given, Path(logs), shots, fps=15) as bench,
    ):
        for phase in bench.phases(seconds):
            if not phase.name.startswith("Loading"):
                what = f"capture to decision, beside {len(phase.answers)} answers"
                yield pace(phase.name, what, phase.period.ages)
