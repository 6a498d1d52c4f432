"""walkguide eval"""

import argparse
from typing import get_args

from tqdm import tqdm

from walkguide_ros.cli.options import add_settings, settings_of
from walkguide_ros.cli.train import add_data
from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.scene_scores import CONFUSIONS, Tally
from walkguide_ros.files import load
from walkguide_ros.pipeline import Guide
from walkguide_ros.training.recipe import Recipe, Split
from walkguide_ros.training.sets import read_set
from walkguide_ros.training.vocabulary import Vocabulary


def add_arguments(parser: argparse.ArgumentParser) -> None:
    scene = parser.add_subparsers(dest="what", required=True).add_parser("scene")
    add_data(scene)
    scene.add_argument("--split", choices=get_args(Split), default="development")
    add_settings(scene, "model")


def main(args: argparse.Namespace) -> None:
    recipe = load(Recipe, args.recipe)
    names = [name for name in recipe.sets if (args.data / name / "index.csv").is_file()]
    if not names:
        raise WalkguideError(f"{args.data} has none of the recipe's sets")
    model, vocabulary = Guide(settings_of(args)).model, Vocabulary(recipe.unions)
    columns = ["set", "pictures", "ground IoU", *CONFUSIONS]
    print(_row(columns), _row(["---"] * len(columns)), sep="\n")
    for name in tqdm(names, unit="set", disable=None, leave=False):
        samples = read_set(
            args.data, name, args.split, recipe, args.recipe.parent / "outlines", vocabulary
        )
        tally = Tally.of((sample for sample in samples if sample.codes.any()), model)
        scores = tally.scores(vocabulary).values()
        if any(score is not None for score in scores):
            cells = ["" if score is None else f"{score:.1%}" for score in scores]
            tqdm.write(_row([name, str(tally.pictures), *cells]))


def _row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"
