"""walkguide bench answers"""

import argparse

from walkguide_ros.cli.options import add_settings, settings_of, whole
from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.speed.answers import PEERS, tables
from walkguide_ros.vlm.narration.models import Models


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--runs", type=whole(1, 1000), default=5, help="Of each job. Default: 5.")
    parser.add_argument(
        "--peers",
        nargs="*",
        choices=PEERS,
        default=list(PEERS),
        help="The precisions of transformers to time. Default: both.",
    )
    add_settings(parser, "narrator")


def main(args: argparse.Namespace) -> None:
    settings = settings_of(args).narrator
    if not (found := tables(settings, args.runs, tuple(dict.fromkeys(args.peers)))):
        raise WalkguideError("; ".join(Models(settings).absent.values()) or "no model is named")
    print(*(table.markdown() for table in found), sep="\n")
