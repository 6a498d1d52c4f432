"""`walkguide sim`: pictures rendered from seeded Gazebo worlds."""

import argparse
from pathlib import Path

from walkguide_ros.sim import clip, frames


def add_arguments(parser: argparse.ArgumentParser) -> None:
    jobs = parser.add_subparsers(dest="job", required=True)
    labelled = jobs.add_parser("frames", help="render a labelled data set, or add to one")
    labelled.add_argument("out", type=Path, metavar="OUT", help="the data set's folder")
    labelled.add_argument(
        "--worlds", type=int, default=200, metavar="N", help="how many (default: %(default)s)"
    )
    labelled.add_argument(
        "--first-seed", type=int, default=0, metavar="S", help="default: %(default)s"
    )
    walk = jobs.add_parser("clip", help="render a walk along a footway, up to an obstacle")
    walk.add_argument("out", type=Path, metavar="OUT.mp4", help="the video to write")
    walk.add_argument(
        "--seed", type=int, default=clip.DEMO_SEED, metavar="S", help="default: %(default)s"
    )


def main(args: argparse.Namespace) -> None:
    if args.job == "frames":
        count = frames.write_frames(args.out, args.worlds, args.first_seed)
        print(f"{args.out} holds {count} frames")
    else:
        clip.write_clip(args.out, args.seed)
        print(f"Wrote {args.out}")
