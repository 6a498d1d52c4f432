"""walkguide dataset"""

import argparse
from functools import cache
from pathlib import Path

from walkguide_ros.cli import pave, sait
from walkguide_ros.cli.data import add_data, open_data
from walkguide_ros.cli.options import add_settings, settings_of, whole
from walkguide_ros.pipeline import Guide


def add_arguments(parser: argparse.ArgumentParser) -> None:
    tools = parser.add_subparsers(dest="tool", required=True)
    label = tools.add_parser("label", help="add DETR's and SAM's labels where the recipe asks")
    add_data(label)
    label.set_defaults(job=_label)
    preview = tools.add_parser("preview", help="draw each set as the network is shown it")
    add_data(preview)
    preview.add_argument("--out", type=Path, default=Path("runs/preview"), metavar="DIR")
    preview.set_defaults(job=_preview)
    complete = tools.add_parser(
        "complete", help="give every pixel a class, and each picture a camera"
    )
    add_data(complete)
    complete.add_argument("out", type=Path, metavar="OUT")
    add_settings(complete, "model")
    complete.set_defaults(job=_complete)
    views = tools.add_parser("views", help="turn, zoom and mirror the pictures of complete sets")
    views.add_argument("data", type=Path, metavar="DATA")
    views.add_argument("out", type=Path, metavar="OUT")
    views.add_argument("--views", type=whole(1), default=6, metavar="N", help="Of each picture.")
    views.add_argument("--jobs", type=whole(1), default=1, metavar="N", help="Processes.")
    views.set_defaults(job=_views)
    sait.add_dataset(tools.add_parser("sait", help="write SA-VLM's training conversations"))
    pave.add_dataset(tools.add_parser("pave", help="write WalkGPT's questions and answers"))


def _label(args: argparse.Namespace) -> None:
    from walkguide_ros.training.model_labels import Labeller

    (sets, _), labeller = open_data(args), Labeller()
    count = sum(labeller.label_set(one) for one in sets if one.described.is_model_labelled)
    print(f"Labelled {count} pictures")


def _preview(args: argparse.Namespace) -> None:
    from walkguide_ros.training.preview import write_previews

    print(*write_previews(args.recipe, args.data, args.out), sep="\n")


def _complete(args: argparse.Namespace) -> None:
    from walkguide_ros.training.completion import complete_set

    sets, vocabulary = open_data(args)
    model = cache(lambda: Guide(settings_of(args)).model)
    print(f"Wrote {sum(complete_set(one, vocabulary, model, args.out) for one in sets)} pictures")


def _views(args: argparse.Namespace) -> None:
    from walkguide_ros.training.turned_views import write_views

    print(f"Wrote {write_views(args.data, args.out, args.views, args.jobs)} pictures")


def main(args: argparse.Namespace) -> None:
    args.job(args)
