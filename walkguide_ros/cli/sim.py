"""`walkguide sim`: walks through the real nodes, and pictures, in seeded Gazebo worlds."""

import argparse
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path

from walkguide_ros.cli.options import add_settings, given_settings
from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.files import check
from walkguide_ros.settings import Settings
from walkguide_ros.sim import clip, frames, gazebo
from walkguide_ros.sim.loop.report import report
from walkguide_ros.sim.loop.scenarios import SCENARIOS, check_scenario
from walkguide_ros.sim.loop.verdict import Trial, Verdict

SENSORS = {"rgb": False, "rgbd": True}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    jobs = parser.add_subparsers(dest="job", required=True, metavar="SCENARIO or JOB")
    for name in SCENARIOS:
        one = jobs.add_parser(name, help="walk this scenario")
        one.add_argument("--seed", type=int, default=0, metavar="N", help="default: %(default)s")
        one.add_argument("--depth", action="store_true", help="give the robot an RGB-D camera")
        one.add_argument("--out", type=Path, metavar="DIR", help="default: a folder in out/sim")
        _add_walk_options(one)
    many = jobs.add_parser("campaign", help="walk many scenarios and seeds, and print the totals")
    many.add_argument("out", type=Path, metavar="OUT", help="gets a folder for each run")
    many.add_argument("--scenarios", nargs="+", metavar="NAME", help="default: all")
    many.add_argument("--sensors", nargs="+", choices=SENSORS, help="default: both")
    many.add_argument("--seeds", type=int, default=3, metavar="N", help="default: %(default)s")
    many.add_argument("--jobs", type=int, default=1, metavar="N", help="runs at a time")
    many.add_argument("--videos", action="store_true", help="keep a video of each run")
    many.add_argument("--bags", action="store_true", help="keep a bag of each run")
    _add_walk_options(many)
    labelled = jobs.add_parser("frames", help="render a labelled data set, or add to one")
    labelled.add_argument("out", type=Path, metavar="OUT", help="the data set's folder")
    labelled.add_argument(
        "--worlds", type=int, default=200, metavar="N", help="how many (default: %(default)s)"
    )
    for seeded in (many, labelled):
        seeded.add_argument(
            "--first-seed", type=int, default=0, metavar="S", help="default: %(default)s"
        )
    walk = jobs.add_parser("clip", help="render a walk along a footway, up to an obstacle")
    walk.add_argument("out", type=Path, metavar="OUT.mp4", help="the video to write")
    walk.add_argument(
        "--seed", type=int, default=clip.DEMO_SEED, metavar="S", help="default: %(default)s"
    )


def _add_walk_options(parser: argparse.ArgumentParser) -> None:
    fps = Trial.model_fields["fps"].default
    parser.add_argument("--fps", type=float, default=fps, help="3 to 30 (default: %(default)s)")
    add_settings(parser, "model")


def main(args: argparse.Namespace) -> None:
    if args.job == "frames":
        count = frames.write_frames(args.out, args.worlds, args.first_seed)
        print(f"{args.out} holds {count} frames")
    elif args.job == "clip":
        clip.write_clip(args.out, args.seed)
        print(f"Wrote {args.out}")
    elif not (_campaign if args.job == "campaign" else _walk)(args):
        raise SystemExit(1)


def _walk(args: argparse.Namespace) -> bool:
    trial = _trial(args, args.job, args.seed, args.depth)
    out = args.out or Path("out/sim", trial.name)
    verdict = _runner(video=True, bag=True)(trial, out=out)
    print(f"{verdict.summary()}\nWrote {out}")
    return verdict.passed


def _campaign(args: argparse.Namespace) -> bool:
    if min(args.seeds, args.jobs) < 1:
        raise WalkguideError("--seeds and --jobs must be 1 or more")
    seeds = range(args.first_seed, args.first_seed + args.seeds)
    names, sensors = dict.fromkeys(args.scenarios or SCENARIOS), args.sensors or SENSORS
    # Seed by seed, so that a campaign that is cut short still covers every scenario.
    trials = [
        _trial(args, name, seed, SENSORS[sensor])
        for seed, name, sensor in product(seeds, names, dict.fromkeys(sensors))
    ]
    run = _runner(args.videos, args.bags)
    from walkguide_ros.sim.loop.campaign import campaign

    verdicts = campaign(trials, run, args.out, args.jobs)
    print(report(verdicts))
    if missing := len(trials) - len(verdicts):
        raise WalkguideError(f"{missing} of {len(trials)} runs have no verdict: run it again")
    return all(verdict.passed for verdict in verdicts)


def _trial(args: argparse.Namespace, scenario: str, seed: int, depth: bool) -> Trial:
    check_scenario(scenario, seed)
    settings = given_settings(args)
    Settings.from_names(settings)
    values = {"scenario": scenario, "seed": seed, "depth": depth, "fps": args.fps}
    return check(Trial, values | {"settings": settings}, "")


def _runner(video: bool, bag: bool) -> Callable[..., Verdict]:
    """Only walks need ROS and SciPy."""
    gazebo.find_gazebo()
    try:
        from walkguide_ros.nodes.sim_link import NodeLink
        from walkguide_ros.sim.loop.run import run
    except ModuleNotFoundError as error:
        cure = "a walk needs ROS 2, the built messages and SciPy, which scripts/setup installs"
        raise WalkguideError(f"{one_line(error)}: {cure}") from None
    return partial(run, connect=NodeLink, video=video, bag=bag)
