"""walkguide compare"""

import argparse
import math
import sys
from itertools import groupby
from pathlib import Path

from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.comparison import ROUNDING, Change, Kind, Verdict, compare
from walkguide_ros.io.records import Record, read_records


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = "the JSON Lines of `run --json`, or a bag with walkguide/decision."
    parser.add_argument("a", type=Path, metavar="A", help=f"The run to compare with: {source}")
    parser.add_argument("b", type=Path, metavar="B", help=f"The new run: {source}")
    parser.add_argument(
        "--tolerance",
        type=float,
        default=0.0,
        help="Numbers this close are the same, in metres, m/s or radians. Default: as rounded.",
    )
    parser.add_argument(
        "--shared",
        action="store_true",
        help="Leave out frames that only one side has, such as those that a live guide skipped.",
    )
    parser.add_argument("--topic", help="A bag's decision topic, where it has several.")


def main(args: argparse.Namespace) -> None:
    if not 0 <= args.tolerance < math.inf:
        raise WalkguideError(f"--tolerance must be 0 or more, not {args.tolerance}")
    a, b = (read_records(path, args.topic) for path in (args.a, args.b))
    found = compare(a, b, max(args.tolerance, ROUNDING), args.shared)
    if not found.matched:
        raise WalkguideError(f"no frame is on both sides: A is {_span(a)}, and B is {_span(b)}")

    lines = []
    for kind, group in groupby(found.stretches, lambda run: run[0].kind):
        assert kind is not None
        stretches = list(group)
        lines += [f"{kind.value}: {_frames(sum(map(len, stretches)))}"]
        lines += [f"  {_stretch(run)}" for run in stretches]
    for name, own, other, kind in (("A", a, b, Kind.ONLY_B), ("B", b, a, Kind.ONLY_A)):
        lacks = any(
            run[0].kind == kind and run[-1].stamp > own[-1].stamp for run in found.stretches
        )
        if lacks and len(own) < len(other):
            lines.append(f"{name} ends first, at {own[-1].stamp:.3f} s. Was it cut short?")
    if found.between_frames:
        lines.append(f"Left out: {found.between_frames} recorded stops that answer no frame.")
    outcome = "differ" if found.stretches else "agree"
    lines.append(f"They {outcome}. {_frames(found.matched)} matched by stamp.")
    try:
        print(*lines, sep="\n", flush=True)
    finally:  # a reader that leaves early, such as head, must not turn a difference into success
        if found.stretches:
            sys.exit(1)


def _span(records: list[Record]) -> str:
    return f"from {records[0].stamp:.3f} to {records[-1].stamp:.3f} s"


def _frames(count: int) -> str:
    return f"{count} frame{'s' * (count != 1)}"


def _stretch(run: list[Verdict]) -> str:
    """The values are those of its first frame."""
    first, last = run[0], run[-1]
    when = f"{first.stamp:.3f} s"
    if len(run) > 1:
        when = f"{first.stamp:.3f} to {last.stamp:.3f} s, {_frames(len(run))}"
    changes = "; ".join(map(_change, first.changes))
    seen = {change.field for change in first.changes}
    later = dict.fromkeys(one.field for at in run for one in at.changes if one.field not in seen)
    if later:
        changes += f"; later also {', '.join(later)}"
    return f"{when}: {changes}" if changes else when


def _change(change: Change) -> str:
    if isinstance(change.a, list | dict):
        return change.field
    a, b = (round(one, 3) if isinstance(one, float) else one for one in (change.a, change.b))
    return f"{change.field} {a!r} -> {b!r}"
