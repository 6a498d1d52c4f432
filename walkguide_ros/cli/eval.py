"""walkguide eval"""

import argparse
import logging
from pathlib import Path
from typing import get_args

from walkguide_ros.cli import distance, pave, sa_bench, signals
from walkguide_ros.cli.cases import add_cases, open_cases
from walkguide_ros.cli.data import add_data, open_data
from walkguide_ros.cli.options import add_settings, settings_of
from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.go_stop import score_cases
from walkguide_ros.evaluation.report import Gallery, Table, write_report
from walkguide_ros.evaluation.scene import score_sets
from walkguide_ros.pipeline import Guide
from walkguide_ros.training.layouts import Mount
from walkguide_ros.training.recipe import Split

WORST_PICTURES, WORST_CASES = 6, 100

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    jobs = parser.add_subparsers(dest="what", required=True)
    scene = jobs.add_parser("scene", help="classes and the ground's edge, on labelled pictures")
    go_stop = jobs.add_parser("go-stop", help="the guide's answer to go/stop cases")
    add_cases(go_stop)
    for command, job in [(scene, _scene), (go_stop, _go_stop)]:
        add_data(command)
        command.add_argument(
            "--split",
            choices=get_args(Split),
            help="Default: development, or the whole of a set that holds nothing out.",
        )
        command.add_argument(
            "--report", type=Path, metavar="FILE.html", help="With the worst cases."
        )
        add_settings(command, "model", "camera")
        command.set_defaults(job=job)
    distance.add_eval(jobs.add_parser("distance", help="the nearest obstacle, against true depth"))
    signals.add_eval(jobs.add_parser("signals", help="the signal reader, on whole frames"))
    sa_bench.add_eval(jobs.add_parser("sa-bench", help="any source of the five descriptions"))
    pave.add_eval(jobs.add_parser("pave", help="WalkGPT's words, masks and distances"))


def main(args: argparse.Namespace) -> None:
    args.job(args)


def _scene(args: argparse.Namespace) -> None:
    sets, vocabulary = open_data(args)
    entries = {
        one: list(filter(one.is_labelled, one.entries(args.split or one.usual_split())))
        for one in sets
    }
    if not any(entries.values()):
        raise WalkguideError(f"{args.data} has no picture with labels in that split")
    guide, shown = Guide(settings_of(args)), WORST_PICTURES if args.report else 0
    mount = Mount.of(guide.settings)
    _show(args, *score_sets(entries, guide.model, vocabulary, mount, shown))


def _go_stop(args: argparse.Namespace) -> None:
    cases, flaws = open_cases(args)
    for flaw in flaws:
        if flaw.trouble == "malformed":
            logger.warning("%s", flaw.detail)
    for trouble, why in [
        ("malformed", "they are malformed"),
        ("no picture", "they have no picture"),
    ]:
        if count := sum(flaw.trouble == trouble for flaw in flaws):
            logger.warning("%d cases are left out: %s", count, why)
    _show(args, *score_cases(cases, Guide(settings_of(args)), WORST_CASES if args.report else 0))


def _show(args: argparse.Namespace, tables: list[Table], galleries: list[Gallery]) -> None:
    print(*(table.markdown() for table in tables), sep="\n")
    if args.report:
        write_report(args.report, f"walkguide eval {args.what}", [*tables, *galleries])
