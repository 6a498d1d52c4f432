"""walkguide dataset"""

import argparse
from pathlib import Path

from walkguide_ros.cli import pave, sait
from walkguide_ros.cli.data import add_data, open_data


def add_arguments(parser: argparse.ArgumentParser) -> None:
    tools = parser.add_subparsers(dest="tool", required=True)
    label = tools.add_parser("label", help="add DETR's and SAM's labels where the recipe asks")
    add_data(label)
    label.set_defaults(job=_label)
    preview = tools.add_parser("preview", help="draw each set as the network is shown it")
    add_data(preview)
    preview.add_argument("--out", type=Path, default=Path("runs/preview"), metavar="DIR")
    preview.set_defaults(job=_preview)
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


def main(args: argparse.Namespace) -> None:
    args.job(args)
