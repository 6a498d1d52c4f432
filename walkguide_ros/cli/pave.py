"""walkguide dataset pave, and walkguide eval pave"""

import argparse
from functools import partial
from pathlib import Path
from random import Random

from walkguide_ros.cli.options import add_settings, settings_of, whole
from walkguide_ros.errors import WalkguideError

LABEL_MAP = "PAVE's labelmap.json, for its classes and accessibility."


def add_dataset(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", type=Path, help="A set with masks, a folder of sets, or SANPO.")
    add("--out", type=Path, default=Path("runs/pave"), metavar="DIR")
    add("--vlm", metavar="NAME", help="Words from a hub model, a folder or a server's URL.")
    add("--served-model", default="", metavar="NAME", help="The model to ask a server for.")
    classes = parser.add_mutually_exclusive_group().add_argument
    classes("--classes", type=Path, metavar="FILE", help="In place of the shipped class list.")
    classes("--label-map", type=Path, metavar="FILE", help=LABEL_MAP)
    add("--questions", type=Path, metavar="FILE", help="In place of the shipped wording.")
    add(
        "--where",
        type=int,
        choices=range(9),
        default=2,
        metavar="N",
        help="Where-is rows a picture: 2.",
    )
    add("--seed", type=int, default=0)
    add("--jobs", type=whole(1), default=1, metavar="N", help="Processes. Default: 1.")
    add_settings(parser, "camera")
    parser.set_defaults(job=_dataset)


def _dataset(args: argparse.Namespace) -> None:
    from walkguide_ros.perception.policy import Policy
    from walkguide_ros.training.layouts import Mount
    from walkguide_ros.training.pave.notes import Noter
    from walkguide_ros.training.pave.preview import SHOWN, write_preview
    from walkguide_ros.training.pave.rows import ROWS, read_rows
    from walkguide_ros.training.pave.wording import Wording
    from walkguide_ros.training.pave.write import write_dataset
    from walkguide_ros.training.surveys import find_pictures
    from walkguide_ros.vlm.chats import is_url, open_chat
    from walkguide_ros.vlm.walkgpt.classes import Classes

    if args.served_model and not is_url(args.vlm or ""):
        raise WalkguideError("--served-model needs a server's URL as the --vlm")
    settings = settings_of(args)
    policy = settings.guidance.policy
    noter = Noter(
        Classes.from_label_map(args.label_map)
        if args.label_map
        else Classes.read(args.classes, policy),
        Wording.read(args.questions),
        Policy.read(policy).kinds(),
        Mount.of(settings),
        args.seed,
        None if args.vlm is None else partial(open_chat, args.vlm, args.served_model),
    )
    vlm = "" if args.vlm is None else args.served_model or args.vlm or "models/savlm"
    pictures = find_pictures(args.data.absolute())
    notes, rows, left_out = write_dataset(pictures, args.out, noter, args.where, args.jobs, vlm)
    print(f"{args.out / ROWS}: {rows} rows from {len(notes)} pictures; {left_out} left out")
    if vlm:
        refused, kept = sum(note.refused for note in notes), sum(note.templates for note in notes)
        print(f"{refused} of the VLM's texts failed a check; {kept} templates stand in for them")
    write_preview(args.out / "preview.html", read_rows(args.out, most=SHOWN), notes)


def add_eval(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("rows", type=Path, nargs="?", help="A dataset or a file of rows. Without it, only scores.")
    add("--out", type=Path, default=Path("runs/eval-pave"), metavar="DIR")
    add("--model", default="", metavar="DIR", help="Compiled or not. Default: models/walkgpt.")
    add("--train", type=Path, metavar="ROWS", help="Training rows, for the median distances.")
    add("--split", metavar="NAME", help="Read ROWS as a set in RefCOCO's format: val, testA...")
    add("--sessions", type=Path, metavar="DIR", help="SANPO's sessions, for the authors' rows.")
    add("--label-map", type=Path, metavar="FILE", help=LABEL_MAP)
    add("--limit", type=whole(1), metavar="N", help="A fixed random sample of the rows.")
    add("--batch", type=whole(1), default=8, metavar="N", help="Default: 8.")
    add("--no-blind", action="store_true", help="Leave out the run on shuffled pictures.")
    add("--quick", action="store_true", help="Leave out CIDEr, METEOR and AP50.")
    parser.set_defaults(job=_evaluate)


def _evaluate(args: argparse.Namespace) -> None:
    from walkguide_ros.evaluation.pave import run as pave
    from walkguide_ros.evaluation.pave.cases import pave_cases, referring_cases
    from walkguide_ros.training.pave.rows import read_rows
    from walkguide_ros.training.referring import read_referring

    if args.train:
        pave.save_medians(read_rows(args.train, None, args.label_map, needs_files=False), args.out)
    if args.rows:
        if args.split:
            refs = read_referring(args.rows, args.split)
            cases = referring_cases(Random(0).sample(refs, min(len(refs), args.limit or len(refs))))
        else:
            cases = pave_cases(read_rows(args.rows, args.sessions, args.label_map, args.limit))
        from walkguide_ros.vlm.walkgpt.grounder import WalkGpt

        stamp = pave.model_stamp(args.model)
        pave.run(cases, WalkGpt(args.model), stamp, args.out, args.batch, not args.no_blind)
    print(*(table.markdown() for table in pave.score(args.out, args.quick)), sep="\n")
    print(f"Report: {args.out / pave.REPORT}")
