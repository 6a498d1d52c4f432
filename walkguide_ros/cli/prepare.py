"""walkguide prepare"""

import argparse

from walkguide_ros.cli.doctor import add_robot_settings, robot_settings
from walkguide_ros.pipeline import Guide
from walkguide_ros.runtime.cache import cache_folder
from walkguide_ros.settings import Settings
from walkguide_ros.vlm.narration.models import Models


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_robot_settings(parser, "model")


def main(args: argparse.Namespace) -> None:
    settings = Settings.from_names(robot_settings(args))
    guide = Guide(settings)
    print(f"Scene model and signal reader: {guide.model.description}")
    if guide.monocular:
        print(f"Depth: {guide.monocular.description}")
    models = Models(settings.narrator)
    for name, text in (models.prepare() | models.absent).items():
        print(f"{name}: {text}")
    print(f"Ready. What was built is kept in {cache_folder()}")
