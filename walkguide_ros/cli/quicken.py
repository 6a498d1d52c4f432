"""walkguide train quicken"""

import argparse
from pathlib import Path

from walkguide_ros.cli.options import whole
from walkguide_ros.errors import WalkguideError
from walkguide_ros.io.inputs import open_inputs
from walkguide_ros.settings import Settings


def add_train(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="MODEL", help="A scene model's ONNX file.")
    parser.add_argument(
        "pictures",
        nargs="+",
        metavar="PICTURES",
        help="Pictures or folders of them, from as many kinds of place as you have. No labels.",
    )
    parser.add_argument("--out", type=Path, default=Path("scene-quick.onnx"), metavar="FILE")
    parser.add_argument("--threads", type=whole(0), default=0, help="Default: every core.")
    parser.set_defaults(job=_quicken)


def _quicken(args: argparse.Namespace) -> None:
    from walkguide_ros.training.quicken.scene import quicken

    if args.out.resolve() == args.source.resolve():
        raise WalkguideError("--out must not be the model itself, which cannot be made again")
    recordings = open_inputs(args.pictures, Settings())
    pictures = (frame.rgb for one in recordings for frame in one.frames)
    quicken(args.source, pictures, args.threads, args.out)
    print(args.out)
