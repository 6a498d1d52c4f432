"""walkguide ask"""

import argparse
import json
import logging
import re
from pathlib import Path

import numpy as np

from walkguide_ros.cli.options import add_goal, add_settings, settings_of
from walkguide_ros.errors import WalkguideError, printable
from walkguide_ros.io.depth_files import depth_files, read_depth
from walkguide_ros.io.pictures import read_picture, write_png
from walkguide_ros.pipeline import Guide
from walkguide_ros.viz.answer import draw_answer
from walkguide_ros.vlm.asking import Asker
from walkguide_ros.vlm.narration.models import Models
from walkguide_ros.vlm.reply import Reply
from walkguide_ros.vlm.topics import LONGEST_QUESTION, check_question

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("image", type=Path, metavar="IMAGE", help="One picture.")
    parser.add_argument(
        "question", metavar="QUESTION", help=f"In English, at most {LONGEST_QUESTION} characters."
    )
    parser.add_argument("--json", action="store_true", help="Print one JSON object.")
    parser.add_argument("--out", type=Path, metavar="DIR", help="For the overlay and the masks.")
    parser.add_argument(
        "--depth", type=Path, metavar="SOURCE", help="Aligned depth: a file, or a folder with one."
    )
    add_goal(parser)
    add_settings(parser, "camera", "model", "narrator")


def main(args: argparse.Namespace) -> None:
    question, settings = check_question(args.question), settings_of(args)
    if args.image.is_dir():
        raise WalkguideError(f"{args.image} is a folder; ask about one picture")
    rgb = read_picture(args.image)
    depth = read_depth(depth_files(args.depth, [args.image])[args.image]) if args.depth else None
    if args.out:
        args.out.mkdir(parents=True, exist_ok=True)  # before the models take their time
    guide, models = Guide(settings), Models(settings.narrator)
    decision = guide.decide(rgb, args.goal, depth=depth)
    if decision.scene:
        log.info("depth: %s", guide.depth_source(decision.scene))
    else:
        log.warning("the guide cannot judge this picture: %s", decision.detail)
    asker = Asker(models.grounder, models.chat, guide.walk.words)
    reply = asker.ask(rgb, decision.scene, guide.kind_of, question, decision=decision)
    if reply.model:
        log.info("asked %s", reply.model)
    for line in reply.dropped:
        log.info("left out: %s", line)
    print(json.dumps(reply.as_json()) if args.json else printable(reply.speech), flush=True)
    if args.out:
        _write(args.out, args.image.stem, draw_answer(rgb, question, reply), reply)


def _write(folder: Path, stem: str, overlay: np.ndarray, reply: Reply) -> None:
    """The masks are numbered as the features are listed, and replace an earlier answer's."""
    pictures = {f"{stem}.answer.overlay.png": overlay}
    for number, one in enumerate(reply.features, 1):
        name = re.sub(r"\W", "-", one.label.text)
        pictures[f"{stem}.answer.mask-{number}-{name}.png"] = np.uint8(255) * one.mask
    for name, pixels in pictures.items():
        write_png(folder / name, pixels)
    for path in folder.iterdir():
        is_mask = re.fullmatch(rf"{re.escape(stem)}\.answer\.mask-\d+-[a-z-]+\.png", path.name)
        if is_mask and path.name not in pictures:
            path.unlink()
