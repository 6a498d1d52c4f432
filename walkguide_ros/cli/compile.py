"""walkguide compile"""

import argparse
import gc
import os
from pathlib import Path
from typing import get_args

from walkguide_ros.cli.options import whole
from walkguide_ros.errors import WalkguideError
from walkguide_ros.settings import Backend
from walkguide_ros.vlm.compiled.folder import Precision, is_compiled
from walkguide_ros.vlm.compiled.store import build_engines, source_of, stored_folder

LARGEST_SIDE = 2048
LANGUAGE_MODELS = {
    "savlm": "An adapter or a whole model: hub name or folder.",
    "walkgpt": "A trained model's folder.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kinds = parser.add_subparsers(dest="kind", required=True)
    for kind, what in LANGUAGE_MODELS.items():
        command = kinds.add_parser(kind, help=f"export models/{kind} or another, for the narrator")
        command.add_argument(
            "model", nargs="?", default="", metavar="MODEL", help=f"{what} Default: models/{kind}."
        )
        command.add_argument(
            "--out", type=Path, metavar="DIR", help="Default: where the narrator looks for MODEL's."
        )
        command.add_argument(
            "--precision",
            choices=get_args(Precision),
            default="fp16",
            help="Of the weight matrices. Default: fp16.",
        )
        command.add_argument(
            "--backend",
            choices=get_args(Backend),
            default="auto",
            help="Whose engines are then built and checked. Default: auto.",
        )
        command.add_argument(
            "--threads", type=whole(0, 256), default=0, help="Default: 0, for all."
        )
    _add_scene(kinds.add_parser("scene", help="turn a segmentation model into a scene model"))


def _add_scene(parser: argparse.ArgumentParser) -> None:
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
    print(_scene(args) if args.kind == "scene" else _language_model(args))


def _scene(args: argparse.Namespace) -> Path:
    from walkguide_ros.training.scene.importer import import_scene

    import_scene(args.model, args.classes, (args.size[0], args.size[1]), not args.fp32, args.out)
    return args.out


def _language_model(args: argparse.Namespace) -> Path:
    if is_compiled(source := source_of(args.kind, args.model)):
        raise WalkguideError(f"{source} is compiled already")
    if not args.model and not Path(source).is_dir():
        raise WalkguideError(f"there is no models/{args.kind}: name a model")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    from walkguide_ros.training.vlm_export.export import export

    export(args.kind, source, out := args.out or stored_folder(args.kind, source), args.precision)
    gc.collect()  # torch's copy of the weights
    build_engines(args.kind, out, args.backend, args.threads)
    return out
