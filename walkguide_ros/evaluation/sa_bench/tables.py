"""SA-Bench's scores. Each source has its own rows for real and for simulated pictures."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import combinations
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from walkguide_ros.evaluation.cases import Flaw, Trouble
from walkguide_ros.evaluation.report import Table, share
from walkguide_ros.evaluation.sa_bench.records import Answer, Point
from walkguide_ros.evaluation.sa_bench.sides import Placing, said, things
from walkguide_ros.evaluation.text_scores import Scorer
from walkguide_ros.guidance.decision import Descriptions

PATH_POINTS = 16
NAMED_FLAWS = 3
TROUBLES: dict[Trouble, str] = {
    "malformed": "left out: malformed",
    "no picture": "left out: no picture",
    "unreadable": "left out: the picture cannot be read",
    "mended": "scored, with a bare & read as text",
    "no mask": "scored without its mask, which cannot be read",
    "not shuffled": "no blind baseline: there is no other picture",
}


class Run(NamedTuple):
    plain: list[Answer]
    mirrored: list[Answer]


Rows = Callable[[Run], Iterable[list[str]]]


def tables(answers: list[Answer], scorers: Mapping[str, Scorer]) -> Iterator[Table]:
    """The slowest comes last. A table that would have no rows is left out."""
    runs: dict[tuple[str, str], Run] = defaultdict(lambda: Run([], []))
    for one in answers:
        source = f"{one.source}, picture-blind" if one.question.decoy else one.source
        runs["simulated" if one.truth.is_simulated else "real", source][
            one.question.is_mirrored
        ].append(one)
    matrix = [
        f"{true}: said {given}" for true in ("stop", "go") for given in ("stop", "go", "nothing")
    ]
    parts: list[tuple[str, list[str], Rows]] = [
        ("Go/stop", ["parses", "balanced accuracy", "goal moved: both right", *matrix], _decisions),
        (
            "Sides",
            [
                "against",
                "cases",
                "named, and on that side",
                "one-sided: named",
                "one-sided: placed right",
            ],
            _sides,
        ),
        (
            "Mirrored",
            ["decision stays", "right both times", "one-sided: named again", "one-sided: swapped"],
            _mirrored,
        ),
        (
            "Length, time and path",
            ["words", "most words", "seconds", "batch", "gives a path", "path error"],
            _costs,
        ),
        (
            "Against the references",
            ["score", *Descriptions._fields, "mean", "texts", "empty references", "unmarked"],
            lambda run: _texts(run.plain, scorers),
        ),
    ]
    for title, columns, rows_of in parts:
        rows = [
            [*key, *row] for key, run in sorted(runs.items()) if run.plain for row in rows_of(run)
        ]
        if rows:
            yield Table(title, ["pictures", "source", *columns], rows)


def flaw_table(flaws: list[Flaw], answers: list[Answer], most: int | None = NAMED_FLAWS) -> Table:
    names: dict[str, list[str]] = defaultdict(list)
    for flaw in flaws:
        names[TROUBLES[flaw.trouble]].append(flaw.detail or Path(flaw.file).name)
    for one in answers:
        if one.failure:
            names["wrong: the source failed"].append(f"{Path(one.truth.case).name}: {one.failure}")
    rows = [
        [what, str(len(found)), "; ".join(found[:most]) + "; ..." * (found[:most] != found)]
        for what, found in names.items()
    ]
    return Table("Flaws", ["what", "count", "which"], rows)


def path_error(given: list[Point], true: list[Point]) -> float:
    """The mean gap between points at the same share of each path's length."""

    def even(path: list[Point]) -> np.ndarray:
        points = np.clip(path, 0, 1)
        along = np.r_[0, np.hypot(*np.diff(points, axis=0).T).cumsum()]
        wanted = np.linspace(0, along[-1], PATH_POINTS)
        return np.array([np.interp(wanted, along, axis) for axis in points.T])

    return float(np.hypot(*(even(given) - even(true))).mean())


def _decisions(run: Run) -> Iterator[list[str]]:
    both = [[one for one in run.plain if one.truth.passable == true] for true in (False, True)]
    recalls = [fmean(one.is_right for one in cases) for cases in both if cases]
    pictures = defaultdict(list)
    for one in run.plain:
        pictures[one.truth.digest].append(one)
    moved = [
        first.is_right and second.is_right
        for cases in pictures.values()
        for first, second in combinations(cases, 2)
        if first.truth.passable != second.truth.passable
    ]
    yield [
        share([one.parses for one in run.plain]),
        f"{fmean(recalls):.1%}" if all(both) else "",
        share(moved),
        *(
            str(sum(one.decision is given for one in cases))
            for cases in both
            for given in (False, True, None)
        ),
    ]


def _sides(run: Run) -> Iterator[list[str]]:
    pairs = defaultdict(list)
    for one in run.plain:
        truth = one.truth
        if truth.sides:
            pairs["masks"].append((one, (things(truth.sides[0]), things(truth.sides[1]))))
        if truth.references.left and truth.references.right:
            pairs["references"].append((one, said(truth.references)))
    for against, cases in sorted(pairs.items()):
        placing = Placing()
        for one, true in cases:
            placing.add(said(one.descriptions), true)
        yield [
            against,
            str(len(cases)),
            *map(share, (placing.there, placing.found, placing.placed)),
        ]


def _mirrored(run: Run) -> Iterator[list[str]]:
    plain = {one.truth.case: one for one in run.plain}
    pairs = [(plain[one.truth.case], one) for one in run.mirrored if one.truth.case in plain]
    placing = Placing()
    for before, after in pairs:
        left, right = said(before.descriptions)
        placing.add(said(after.descriptions), (right, left))
    if pairs:
        yield [
            share([one.parses and one.decision == other.decision for one, other in pairs]),
            share([one.is_right and other.is_right for one, other in pairs]),
            share(placing.found),
            share(placing.placed),
        ]


def _costs(run: Run) -> Iterator[list[str]]:
    words = [len(text.split()) for one in run.plain for text in one.descriptions if text]
    errors = [
        path_error(one.path, one.truth.path) for one in run.plain if one.path and one.truth.path
    ]
    yield [
        _mean(words, 2),
        str(max(words, default="")),
        f"{median(one.seconds for one in run.plain):.2f}",
        str(max(one.batch for one in run.plain)),
        share([bool(one.path) for one in run.plain]),
        _mean(errors, 3),
    ]


def _texts(answers: list[Answer], scorers: Mapping[str, Scorer]) -> Iterator[list[str]]:
    fields = range(len(Descriptions._fields))
    asked = [(n, one) for one in answers for n in fields if one.truth.references[n]]
    for name, scorer in scorers.items() if asked else ():
        scores = scorer(
            [one.descriptions[n] for n, one in asked], [one.truth.references[n] for n, one in asked]
        )
        marked = [(n, x) for (n, _), x in zip(asked, scores, strict=True) if not math.isnan(x)]
        yield [
            name,
            *(_mean([x for n, x in marked if n == field], 3) for field in fields),
            _mean([x for _, x in marked], 3),
            *map(
                str, (len(asked), len(answers) * len(fields) - len(asked), len(asked) - len(marked))
            ),
        ]


def _mean(values: list[float] | list[int], digits: int) -> str:
    return f"{fmean(values):.{digits}f}" if values else ""
