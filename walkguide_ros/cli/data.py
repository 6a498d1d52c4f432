"""The data folder and recipe that the training and scoring commands share."""

import argparse
from pathlib import Path

from walkguide_ros.files import load, shipped
from walkguide_ros.training.recipe import Recipe
from walkguide_ros.training.sets import LabelledSet, open_sets
from walkguide_ros.training.vocabulary import Vocabulary

SCENE_RECIPE = "config/scene_recipe.yaml"


def add_data(
    parser: argparse.ArgumentParser,
    recipe: str = SCENE_RECIPE,
    meaning: str = "A set, or a folder of sets.",
) -> None:
    parser.add_argument("data", type=Path, metavar="DATA", help=meaning)
    parser.add_argument("--recipe", type=Path, default=shipped(recipe))


def open_data(args: argparse.Namespace) -> tuple[list[LabelledSet], Vocabulary]:
    recipe = load(Recipe, args.recipe)
    vocabulary = Vocabulary(recipe.unions)
    return open_sets(args.data, recipe, args.recipe.parent / "outlines", vocabulary), vocabulary
