"""walkguide train"""

import argparse
from pathlib import Path

from walkguide_ros.cli import quicken, savlm, signals, walkgpt
from walkguide_ros.cli.data import add_data


def add_arguments(parser: argparse.ArgumentParser) -> None:
    models = parser.add_subparsers(dest="model", required=True)
    scene = models.add_parser("scene", help="the segmenter")
    add_data(scene)
    scene.add_argument("--out", type=Path, default=Path("runs/scene"), metavar="DIR")
    scene.add_argument(
        "--start-from", type=Path, metavar="FILE", help="Another run's checkpoint.safetensors."
    )
    scene.set_defaults(job=_scene)
    quicken.add_train(
        models.add_parser("quicken", help="a quicker scene model, from a trained one")
    )
    signals.add_train(models.add_parser("signals", help="the pedestrian signal reader"))
    savlm.add_train(models.add_parser("savlm", help="SA-VLM, from any image-text model"))
    walkgpt.add_train(models.add_parser("walkgpt", help="WalkGPT, in its two stages"))


def _scene(args: argparse.Namespace) -> None:
    from walkguide_ros.training.scene.train import train_scene

    train_scene(args.recipe, args.data, args.out, args.start_from)


def main(args: argparse.Namespace) -> None:
    args.job(args)
