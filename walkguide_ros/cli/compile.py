"""walkguide compile"""

import argparse
from pathlib import Path

LARGEST_SIDE = 2048


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "model", metavar="MODEL", help="A transformers segmenter: hub name or folder."
    )
    parser.add_argument(
        "--classes", type=Path, required=True, metavar="FILE", help="Its class names, and ours."
    )
    parser.add_argument("--out", type=Path, default=Path("scene.onnx"), metavar="FILE")
    parser.add_argument(
        "--size",
        nargs=2,
        type=side,
        default=(512, 288),
        metavar=("WIDTH", "HEIGHT"),
        help="What frames are shrunk to. Default: 512 288.",
    )
    parser.add_argument("--fp32", action="store_true", help="For a model that FP16 does not suit.")


def side(text: str) -> int:
    if int(text) % 4 or not 32 <= int(text) <= LARGEST_SIDE:
        raise argparse.ArgumentTypeError(f"{text} is not a multiple of 4 from 32 to {LARGEST_SIDE}")
    return int(text)


def main(args: argparse.Namespace) -> None:
    from walkguide_ros.training.scene_import import import_scene

    import_scene(args.model, args.classes, (args.size[0], args.size[1]), not args.fp32, args.out)
    print(args.out)
