"""Where two runs of one walk decide differently."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import groupby, zip_longest
from typing import Any, NamedTuple

from walkguide_ros.guidance.decision import Action, Reason
from walkguide_ros.io.records import Record

ROUNDING = 0.0011
"""JSON Lines has three decimals, and a bag has 32-bit floats."""
LIMITS = ("action", "passable", "max_speed", "max_turn_rate")
"""The fields by which one decision allows more than another."""
WITHOUT_A_FRAME = (
    Reason.STARTING,
    Reason.NO_FRAMES,
    Reason.LATE,
    Reason.CLOCK,
    Reason.TWO_GUIDES,
    Reason.BAD_SETTINGS,
    Reason.MODEL_ERROR,
    Reason.HALTED,
    Reason.RELEASED,
)
"""A live guide also gives these stops between frames, stamped by its clock."""


class Kind(Enum):
    """In the order of the report."""

    MORE = "B allows more than A"
    LESS = "B allows less than A"
    DETAIL = "The same limits, with other details"
    ONLY_A = "Only in A"
    ONLY_B = "Only in B"


class Change(NamedTuple):
    field: str
    a: Any
    b: Any


class Verdict(NamedTuple):
    """On one frame."""

    stamp: float
    kind: Kind | None
    changes: tuple[Change, ...] = ()


@dataclass(frozen=True)
class Comparison:
    matched: int
    between_frames: int
    """Stops of a live guide that answer no frame and so are left out."""
    stretches: list[list[Verdict]]
    """Runs of frames that differ in the same way, by kind and then in the order of the walk."""


def compare(
    a: list[Record], b: list[Record], tolerance: float = ROUNDING, shared_only: bool = False
) -> Comparison:
    pairs = list(_pairs(a, b))
    between_frames = len(a) + len(b) - sum(one is not None for pair in pairs for one in pair)
    shared = [pair for pair in pairs if all(pair)]
    verdicts = [_verdict(*pair, tolerance) for pair in (shared if shared_only else pairs)]
    runs = [list(run) for _, run in groupby(verdicts, lambda one: one.kind)]
    stretches = [run for kind in Kind for run in runs if run[0].kind == kind]
    return Comparison(len(shared), between_frames, stretches)


def _pairs(a: list[Record], b: list[Record]) -> Iterator[tuple[Record | None, Record | None]]:
    """A stamp that comes again, in another input or a looped bag, is matched in its turn."""
    at: dict[float, tuple[list[Record], list[Record]]] = defaultdict(lambda: ([], []))
    for side, records in enumerate((a, b)):
        for record in records:
            at[record.stamp][side].append(record)
    found = {}
    for stamp, (in_a, in_b) in at.items():
        both = _of_frames(in_a, len(in_b)), _of_frames(in_b, len(in_a))
        for turn, pair in enumerate(zip_longest(*both)):
            found[turn, stamp] = pair
    return (found[key] for key in sorted(found))


def _of_frames(records: list[Record], answered: int) -> list[Record]:
    """Drops such stops beyond what the other side has. In lockstep, a frame shares their stamp."""
    kept, spare = [], len(records) - answered
    for record in records:
        is_live_stop = record.speech is None and record.action == "stop"
        if spare > 0 and is_live_stop and record.reason in WITHOUT_A_FRAME:
            spare -= 1
        else:
            kept.append(record)
    return kept


def _verdict(a: Record | None, b: Record | None, tolerance: float) -> Verdict:
    if a is None or b is None:
        (alone,) = filter(None, (a, b))
        return Verdict(alone.stamp, Kind.ONLY_A if a else Kind.ONLY_B)
    changes = tuple(
        Change(field, old, new)
        for (field, old), new in zip(a.model_dump().items(), b.model_dump().values(), strict=True)
        if old is not None and new is not None and not _same(old, new, tolerance)
    )
    rises = [_rank(new) > _rank(old) for field, old, new in changes if field in LIMITS]
    if rises:
        return Verdict(a.stamp, Kind.MORE if any(rises) else Kind.LESS, changes)
    return Verdict(a.stamp, Kind.DETAIL if changes else None, changes)


def _rank(limit: str | float) -> float:
    return Action[limit.upper()] if isinstance(limit, str) else limit


def _same(a: Any, b: Any, tolerance: float) -> bool:
    if a == b:
        return True
    if isinstance(a, float) and isinstance(b, float):
        return abs(a - b) <= tolerance
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(_same(a[key], b[key], tolerance) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(_same, a, b, [tolerance] * len(a)))
    return False
