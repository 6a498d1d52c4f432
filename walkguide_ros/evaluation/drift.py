"""The figures of a long run, part by part, and how far they moved."""

import math
from collections import Counter

import numpy as np

from walkguide_ros.evaluation.report import Table
from walkguide_ros.io.usage import Period


def tables(periods: list[Period]) -> list[Table]:
    figures = [_figures(period) for period in periods]
    names = list(figures[0])
    rows = [
        [
            f"{period.end / 60:.2f}",
            f"{period.sent / period.seconds:.1f}",
            str(period.judged),
            str(period.faults.total()),
            *map(_number, row.values()),
        ]
        for period, row in zip(periods, figures, strict=True)
    ]
    columns = ["To minute", "Frames sent a second", "Judged", "Fault stops", *names]
    found = [Table("Each tenth of the run", columns, rows)]
    if len(periods) > 1:
        drift = [_drift(name, figures[0][name], figures[-1][name]) for name in names]
        found.append(Table("Drift", ["Figure", "First", "Last", "Change", "Change, %"], drift))
    if faults := sum((period.faults for period in periods), Counter[str]()):
        counts = [[reason, str(count)] for reason, count in faults.most_common()]
        found.append(Table("Fault stops", ["Reason", "Decisions"], counts))
    return found


def _figures(period: Period) -> dict[str, float]:
    median, worst = np.percentile(period.ages or [math.nan], [50, 99]) * 1000
    answered = len(period.ages) or math.nan
    return {
        "Median age, ms": median,
        "p99 age, ms": worst,
        "Guide CPU a decision, ms": 1000 * period.cpu_seconds("guide") / answered,
        **{f"{name.capitalize()}, MB": use.megabytes for name, use in period.last.items()},
    }


def _drift(name: str, first: float, last: float) -> list[str]:
    share = 100 * (last - first) / (first or math.nan)
    return [name, _number(first), _number(last), _number(last - first, "+"), _number(share, "+")]


def _number(value: float, sign: str = "") -> str:
    return "none" if math.isnan(value) else f"{value:{sign}.1f}"
