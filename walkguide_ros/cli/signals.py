"""walkguide train signals, and walkguide eval signals"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from walkguide_ros.cli.data import SCENE_RECIPE, add_data
from walkguide_ros.cli.options import add_settings, settings_of
from walkguide_ros.errors import printable
from walkguide_ros.evaluation.report import Table
from walkguide_ros.evaluation.signal_scores import COLUMNS, Outcome, read_all, rows
from walkguide_ros.files import load, shipped
from walkguide_ros.perception.signals import SignalReader
from walkguide_ros.training.layouts import Entry
from walkguide_ros.training.recipe import Recipe
from walkguide_ros.training.signals.recipe import SignalRecipe, base_model, entries_of, fold_model


def add_train(parser: argparse.ArgumentParser) -> None:
    _add_recipes(parser)
    parser.add_argument("--out", type=Path, default=Path("runs/signals"), metavar="DIR")
    parser.add_argument("--folds", action="store_true", help="Also tune every other fold's model.")
    parser.set_defaults(job=_train)


def add_eval(parser: argparse.ArgumentParser) -> None:
    _add_recipes(parser)
    parser.add_argument(
        "--run", type=Path, metavar="DIR", help="Cross-validate the output of train --folds."
    )
    parser.add_argument(
        "--sets", nargs="+", metavar="NAME", help="Score these whole sets, and not the recipe's."
    )
    parser.add_argument(
        "--split",
        choices=("development", "final"),
        default="development",
        help="Which held-out street pictures to search for a false walk.",
    )
    add_settings(parser, "model")
    parser.set_defaults(job=_evaluate)


def _add_recipes(parser: argparse.ArgumentParser) -> None:
    add_data(parser, "config/signals/recipe.yaml", "A folder with one folder a set.")
    parser.add_argument(
        "--held-out",
        type=Path,
        default=shipped(SCENE_RECIPE),
        metavar="RECIPE",
        help="The scene recipe, for its held-out groups.",
    )


def _train(args: argparse.Namespace) -> None:
    from walkguide_ros.training.signals.train import Trainer, train_signals

    trainer = Trainer(load(SignalRecipe, args.recipe), load(Recipe, args.held_out), args.data)
    print(train_signals(trainer, args.out, args.folds))


def _evaluate(args: argparse.Namespace) -> None:
    scored = list(_outcomes(args))
    table = [row for title, outcomes in scored for row in rows(title, outcomes)]
    print(Table("Readings of whole frames", COLUMNS, table).markdown())
    for title, outcomes in scored:
        for one in outcomes:
            if one.is_fault:
                fault = f"{one.picture} shows {one.shows}, read {one.reading.state.value}"
                print(printable(f"{title}: {fault}"))


def _outcomes(args: argparse.Namespace) -> Iterator[tuple[str, list[Outcome]]]:
    recipe, settings = load(SignalRecipe, args.recipe), settings_of(args).model
    splits, local = load(Recipe, args.held_out), recipe.tuned_on
    reader = SignalReader(settings, fold_model(args.run, 0) if args.run else None)

    def score(by: SignalReader, name: str, entries: list[Entry]) -> list[Outcome]:
        return list(read_all(by, args.data, name, entries, recipe))

    if args.sets:
        yield from ((name, score(reader, name, entries_of(args.data, name))) for name in args.sets)
        return
    frames = entries_of(args.data, local)
    folds = [[entry for entry in frames if entry.group in fold] for fold in recipe.folds]
    outcomes = score(reader, local, folds[0])
    if args.run:
        for index, fold in enumerate(folds[1:], 1):
            outcomes += score(SignalReader(settings, fold_model(args.run, index)), local, fold)
        yield f"{local}, cross-validated", outcomes
        untuned = SignalReader(settings, base_model(args.run))
        yield f"{local}, before tuning", score(untuned, local, frames)
    else:
        yield f"{local}, first fold", outcomes
    for name in recipe.streets:
        entries = entries_of(args.data, name)
        held_out = [one for one in entries if splits.split_of(name, one.group) == args.split]
        yield f"{name}, {args.split}", score(reader, name, held_out)
