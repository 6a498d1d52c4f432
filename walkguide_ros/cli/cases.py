"""The cases that `eval go-stop` and `eval sa-bench` share."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from walkguide_ros.cli.data import open_data
from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.cases import Case, Flaw, read_cases
from walkguide_ros.files import shipped
from walkguide_ros.training.recipe import Split


def add_cases(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--cases", type=Path, metavar="DIR", help="Every XML file here, in place of our own cases."
    )


def open_cases(args: argparse.Namespace) -> tuple[list[Case], list[Flaw]]:
    cases, flaws = read_cases(_files_in(args.cases, args.data) if args.cases else _own_files(args))
    if cases:
        return cases, flaws
    if malformed := [flaw.detail for flaw in flaws if flaw.trouble == "malformed"]:
        raise WalkguideError(f"none of {len(flaws)} cases can be used: {malformed[0]}")
    raise WalkguideError(f"found {len(flaws)} cases, and no picture for any of them")


def _own_files(args: argparse.Namespace) -> Iterator[tuple[Path, Path]]:
    """The frozen cases, and those that the simulator left in its held-out worlds."""
    split: Split = args.split or "development"
    yield from _files_in(shipped("config/go_stop") / split, args.data)
    for one in open_data(args)[0]:
        stems = {entry.picture.stem for entry in one.entries(split)}
        for path in sorted((one.folder / "cases").glob("*.xml")):
            if path.stem.rpartition("_")[0] in stems:
                yield path, one.folder.parent


def _files_in(folder: Path, data: Path) -> list[tuple[Path, Path]]:
    return [(path, data) for path in sorted(folder.rglob("[!.]*.[xX][mM][lL]"))]
