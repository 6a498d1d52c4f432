"""walkguide train savlm"""

import argparse
from pathlib import Path

PLAN_OPTIONS = ("steps", "minutes", "rate", "workers")


def add_train(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, metavar="DATA.json", help="LLaVA conversations.")
    parser.add_argument(
        "--pictures", type=Path, metavar="DIR", help="Where its paths start. Default: its folder."
    )
    parser.add_argument(
        "--recipe", default="small", help="small (the default), paper, or a YAML file."
    )
    parser.add_argument("--out", type=Path, default=Path("runs/savlm"), metavar="DIR")
    parser.add_argument("--steps", type=int, help="In place of the recipe's.")
    parser.add_argument("--minutes", type=float, help="End sooner, with the rate fully decayed.")
    parser.add_argument("--rate", type=float, help="In place of the recipe's learning rate.")
    parser.add_argument("--workers", type=int, help="The most processes that prepare batches.")
    parser.add_argument("--start-from", metavar="ADAPTER", help="Another run's model folder.")
    parser.set_defaults(job=_train)


def _train(args: argparse.Namespace) -> None:
    from walkguide_ros.training.named_recipes import read_recipe
    from walkguide_ros.training.savlm.recipe import Recipe
    from walkguide_ros.training.savlm.train import train_savlm

    given = {f"plan.{name}": getattr(args, name) for name in PLAN_OPTIONS}
    changes = {name: value for name, value in given.items() if value is not None}
    recipe = read_recipe(Recipe, "savlm", args.recipe, changes)
    pictures = args.pictures or args.data.parent
    print(train_savlm(recipe, args.data, pictures, args.out, args.start_from))
