"""Command-line options, made from the settings' one declaration."""

import argparse
import math
from collections.abc import Callable
from pathlib import Path

from walkguide_ros.errors import WalkguideError
from walkguide_ros.settings import Settings

SHORT_NAMES = {
    "camera.hfov": "--hfov",
    "camera.height": "--camera-height",
    "camera.pitch": "--pitch",
    "model.path": "--model",
    "model.backend": "--backend",
    "model.threads": "--threads",
}


def add_settings(parser: argparse.ArgumentParser, *groups: str) -> None:
    for name, field in Settings.declared():
        if name in SHORT_NAMES and name.split(".")[0] in groups:
            default = f" Default: {field.default}." if field.default != "" else ""
            parser.add_argument(
                SHORT_NAMES[name],
                dest=name,
                metavar=name.split(".")[1].upper(),
                help=f"{field.description}{default}",
            )
    parser.add_argument(
        "--set", action="append", default=[], metavar="NAME=VALUE", help="Any other setting."
    )


def given_settings(args: argparse.Namespace) -> dict[str, object]:
    values: dict[str, object] = {}
    for pair in args.set:
        name, equals, value = pair.partition("=")
        if not equals:
            raise WalkguideError(f"--set takes NAME=VALUE, not {pair!r}")
        values[name] = value
    short = {name: getattr(args, name, None) for name in SHORT_NAMES}
    return values | {name: value for name, value in short.items() if value is not None}


def settings_of(args: argparse.Namespace) -> Settings:
    return Settings.from_names(given_settings(args))


def add_goal(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--goal",
        nargs=2,
        type=fraction,
        metavar=("X", "Y"),
        help="Fractions of the picture's width and height. Default: 10 m straight ahead.",
    )


def add_playback(parser: argparse.ArgumentParser) -> None:
    """What `walkguide run` and the demo share."""
    add_goal(parser)
    parser.add_argument("--fps", type=frame_rate, help="Play pictures as one walk at this rate.")
    parser.add_argument("--topic", help="A bag's image topic, where it has several.")
    parser.add_argument("--out", type=Path, metavar="DIR", help="Where to write the overlays.")
    parser.add_argument("--speak", action="store_true", help="Say the lines aloud.")
    add_settings(parser, "camera", "model")


def fraction(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError(f"{text} is outside the picture: give 0 to 1")
    return float(text)


def whole(least: int, most: float = math.inf) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            bounds = f"between {least} and {most}" if most < math.inf else f"{least} or more"
            raise argparse.ArgumentTypeError(f"{text} is not {bounds}")
        return int(text)

    return number


def frame_rate(text: str) -> float:
    if not 0.01 <= float(text) <= 1000:
        raise argparse.ArgumentTypeError(f"{text} is not between 0.01 and 1000")
    return float(text)
