"""walkguide eval distance"""

import argparse
import logging

from tqdm import tqdm

from walkguide_ros.cli.options import add_settings, settings_of
from walkguide_ros.cli.train import add_data
from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.distance_scores import depth_folder, distance_table, run_trials
from walkguide_ros.files import load
from walkguide_ros.pipeline import Guide
from walkguide_ros.training.recipe import Recipe
from walkguide_ros.training.sets import open_sets
from walkguide_ros.training.vocabulary import Vocabulary

log = logging.getLogger(__name__)


def add_eval(parser: argparse.ArgumentParser) -> None:
    add_data(parser)
    parser.add_argument("--split", choices=["development", "final"], default="development")
    add_settings(parser, "model", "camera")
    parser.set_defaults(job=_distance)


def _distance(args: argparse.Namespace) -> None:
    recipe, settings = load(Recipe, args.recipe), settings_of(args)
    if settings.depth.mode != "auto":
        raise WalkguideError("this judges with depth and without, so depth.mode must be auto")
    vocabulary = Vocabulary(recipe.unions)
    sets = {
        one: entries
        for one in open_sets(args.data, recipe, args.recipe.parent / "outlines", vocabulary)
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
