"""walkguide eval distance"""

import argparse
import logging

from tqdm import tqdm

from walkguide_ros.cli.data import add_data, open_data
from walkguide_ros.cli.options import add_settings, settings_of
from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.distance_scores import depth_folder, distance_table, run_trials
from walkguide_ros.pipeline import Guide

log = logging.getLogger(__name__)


def add_eval(parser: argparse.ArgumentParser) -> None:
    add_data(parser)
    parser.add_argument("--split", choices=["development", "final"], default="development")
    add_settings(parser, "model", "camera")
    parser.set_defaults(job=_distance)


def _distance(args: argparse.Namespace) -> None:
    settings = settings_of(args)
    if settings.depth.mode != "auto":
        raise WalkguideError("this judges with depth and without, so depth.mode must be auto")
    every, vocabulary = open_data(args)
    sets = {
        one: entries
        for one in every
        if depth_folder(one).is_dir() and (entries := one.entries(args.split))
    }
    if not sets:
        raise WalkguideError(f"{args.data} has no set with depth/ and {args.split} pictures")
    guide, trials = Guide(settings), {}
    for one, entries in sets.items():
        found = run_trials(one, entries, guide, vocabulary)
        trials[one.name] = list(tqdm(found, one.name, len(entries), disable=None, leave=False))
        if left_out := len(entries) - len(trials[one.name]):
            log.info("%s: %d pictures show too little floor to give a pose", one.name, left_out)
    print(distance_table(trials).markdown())
