"""walkguide dataset sait"""

import argparse
import logging
from pathlib import Path

from walkguide_ros.cli.options import add_settings, given_settings, whole
from walkguide_ros.errors import WalkguideError
from walkguide_ros.settings import Settings

NEAREST, FARTHEST = 1.0, 10.0

logger = logging.getLogger(__name__)


def add_dataset(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", type=Path, help="A picture, a folder of pictures, a set or a folder of sets.")
    add("--out", type=Path, default=Path("runs/sait.json"), metavar="FILE.json")
    add(
        "--writer",
        default="describer",
        help="describer (the default), or a model: its hub name, its folder or its server's URL.",
    )
    add("--served-model", default="", metavar="NAME", help="The model to ask a server for.")
    add(
        "--detector",
        default="",
        metavar="NAME",
        help="The transformers detector that a model is helped by, or none. Default: DETR.",
    )
    add("--depth", type=Path, metavar="DIR", help="Aligned depth, in files named as the pictures.")
    add(
        "--goals",
        type=whole(1, 48),
        metavar="N",
        help="The most goals for a picture. Default: 6, or 1 with a model.",
    )
    add(
        "--reach",
        nargs=2,
        type=float,
        metavar=("NEAR", "FAR"),
        help="Metres to the goals. Default: 2.5 10, or 10 10 with a model.",
    )
    add(
        "--balance",
        action=argparse.BooleanOptionalAction,
        help="Make go and stop equally common. On, but off with a model.",
    )
    add("--seed", type=whole(0, 2**32 - 1), default=0)
    add("--jobs", type=whole(1, 256), default=1, metavar="N", help="Processes. Default: 1.")
    add("--bench", type=Path, metavar="DIR", help="Also write the samples as SA-Bench's cases.")
    add(
        "--preview",
        type=whole(0, 64),
        default=12,
        metavar="N",
        help="Samples to draw on a sheet beside the output. Default: 12.",
    )
    add_settings(parser, "camera", "model")
    parser.set_defaults(job=_write)


def _write(args: argparse.Namespace) -> None:
    from walkguide_ros.training.layouts import Mount
    from walkguide_ros.training.sait.files import write_cases, write_conversations
    from walkguide_ros.training.sait.preview import write_preview
    from walkguide_ros.training.sait.sources import find_sources
    from walkguide_ros.training.sait.write import write_samples
    from walkguide_ros.training.sait.writers import DESCRIBER, Recipe, Writer

    is_ours, out = args.writer == DESCRIBER, args.out
    near, far = args.reach or (2.5 if is_ours else FARTHEST, FARTHEST)
    if not NEAREST <= near <= far <= FARTHEST:
        raise WalkguideError(f"--reach is NEAR then FAR, from {NEAREST:g} to {FARTHEST:g} metres")
    if out.suffix != ".json" or out.is_dir():
        raise WalkguideError(f"--out names a .json file, not {out}")
    if is_ours and (args.detector or args.served_model):
        raise WalkguideError("--detector and --served-model need a model as the --writer")
    settings = Settings.from_names({"model.threads": int(args.jobs > 1)} | given_settings(args))
    recipe = Recipe(
        writer=args.writer,
        served_model=args.served_model,
        detector=args.detector,
        goals=args.goals or (6 if is_ours else 1),
        reach=(near, far),
        is_balanced=is_ours if args.balance is None else args.balance,
        seed=args.seed,
        settings=settings,
    )
    writer, sheet = Writer(recipe), out.with_suffix(".preview.png")
    sources = find_sources(args.data, Mount.of(settings), args.depth, sheet)
    logger.info(
        "pictures: %d, of which %d have masks (the scene model labels the rest) and %d have depth",
        len(sources),
        sum(bool(one.mask) for one in sources),
        sum(bool(one.depth) for one in sources),
    )
    written = write_samples(sources, writer, out.with_suffix(".journal"), args.jobs)
    rows = written.rows
    left_out = f"{written.unusable} unusable, {written.barren} with no plain answer"
    if not rows:
        raise WalkguideError(f"no samples; pictures left out: {left_out}")
    write_conversations(out, rows)
    go = sum(sample.passable for _, sample in rows)
    print(f"{out}: {len(rows)} samples, {go} go and {len(rows) - go} stop")
    print(f"Pictures left out: {left_out}. Samples left out for balance: {written.surplus}.")
    if args.bench:
        write_cases(args.bench, rows, args.data if args.data.is_dir() else args.data.parent)
    write_preview(sheet, rows, writer, args.preview)
