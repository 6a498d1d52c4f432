"""walkguide train"""

import argparse
from pathlib import Path

from walkguide_ros.files import shipped


def add_arguments(parser: argparse.ArgumentParser) -> None:
    scene = parser.add_subparsers(dest="model", required=True).add_parser("scene")
    add_data(scene)
    scene.add_argument("--out", type=Path, default=Path("runs/scene"), metavar="DIR")


def add_data(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, metavar="DATA", help="A folder with one folder a set.")
    parser.add_argument("--recipe", type=Path, default=shipped("config/scene_recipe.yaml"))


def main(args: argparse.Namespace) -> None:
    from walkguide_ros.training.scene import train_scene

    print(train_scene(args.recipe, args.data, args.out))
