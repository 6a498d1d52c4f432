"""walkguide train walkgpt"""

import argparse
from pathlib import Path

import yaml

from walkguide_ros.cli.options import given_settings
from walkguide_ros.errors import WalkguideError


def add_train(parser: argparse.ArgumentParser) -> None:
    stages = ("FIRST", "SECOND")
    add = parser.add_argument
    add("data", type=Path, metavar="DATA", help="A folder from `dataset pave`, or PAVE's rows.")
    add("--recipe", default="small", help="small (the default), paper-7b, paper-13b or a file.")
    add("--out", type=Path, default=Path("runs/walkgpt"), metavar="DIR")
    add("--steps", nargs=2, type=int, metavar=stages, help="For each stage. 0 leaves it out.")
    add("--minutes", nargs=2, type=float, metavar=stages, help="The most for each stage.")
    add("--start-from", type=Path, metavar="MODEL", help="A trained model's folder.")
    add(
        "--referring",
        type=Path,
        action="append",
        default=[],
        metavar="DIR",
        help="Also train on this set in RefCOCO's format.",
    )
    add("--sessions", type=Path, metavar="DIR", help="SANPO's sessions, for PAVE's own rows.")
    add("--label-map", type=Path, metavar="FILE", help="PAVE's, if it is not beside the rows.")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="Changes the recipe.")
    parser.set_defaults(job=_train)


def _train(args: argparse.Namespace) -> None:
    from walkguide_ros.training.named_recipes import read_recipe
    from walkguide_ros.training.pave.rows import read_rows
    from walkguide_ros.training.referring import read_referring
    from walkguide_ros.training.walkgpt.recipe import STAGES, Recipe
    from walkguide_ros.training.walkgpt.train import train_walkgpt

    changes = {name: _value(str(text)) for name, text in given_settings(args).items()}
    lengths = [
        (stage, key, length)
        for key in ("steps", "minutes")
        for stage, length in zip(STAGES, getattr(args, key) or (), strict=False)
    ]
    changes |= {f"{stage}.{key}": length for stage, key, length in lengths}
    changes |= {stage: None for stage, _, length in lengths if length == 0}
    recipe = read_recipe(Recipe, "walkgpt", args.recipe, changes)
    pave = read_rows(args.data, args.sessions, args.label_map)
    referring = [row for folder in args.referring for row in read_referring(folder, "train")]
    train_walkgpt(recipe, pave, args.out, referring, args.start_from)


def _value(text: str) -> object:
    try:
        return yaml.safe_load(text)
    except yaml.YAMLError:
        raise WalkguideError(f"--set takes values as YAML writes them, not {text!r}") from None
