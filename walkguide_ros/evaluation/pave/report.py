"""Turns saved answers into tables and a gallery. It needs no model."""

import base64
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.pave import scores
from walkguide_ros.evaluation.pave.answers import Outcome
from walkguide_ros.evaluation.pave.scores import Medians, Outcomes
from walkguide_ros.evaluation.report import PICTURE_HEIGHT, Gallery, Table
from walkguide_ros.evaluation.text_scores import meteor
from walkguide_ros.io.pictures import decode, read_picture
from walkguide_ros.training.pave.preview import tinted

Metrics = dict[str, Callable[[Outcomes], float | None]]

TITLES = {
    "accessibility": "Accessibility questions",
    "where": "Where-is questions",
    "referring": "Referring expressions",
}
DEPTH = {"Depth Acc.": scores.depth_accuracy, "AbsRel": scores.abs_rel}
WORST = 12
FROM_LIBRARIES: Metrics = {
    "CIDEr": scores.cider,
    "METEOR": lambda outcomes: meteor(*scores.captions(outcomes)),
    "AP50": scores.ap50,
}
REFERRING: Metrics = {
    "mIoU": scores.mean_iou,
    "cIoU": lambda outcomes: scores.cumulative_iou(_matches(outcomes)),
    **{
        f"P@{level}": partial(scores.recall, threshold=level) for level in (0.5, 0.6, 0.7, 0.8, 0.9)
    },
}
METRICS: dict[str, Metrics] = {
    "accessibility": {
        "mIoU": scores.mean_iou,
        "Recall": scores.recall,
        "CHAIR_i": scores.chair,
        "Cover": scores.cover,
    },
    "where": {
        "Right when present": partial(scores.presence_accuracy, is_present=True),
        "Right when absent": partial(scores.presence_accuracy, is_present=False),
        **REFERRING,
    },
    "referring": REFERRING,
}


def tables(outcomes: Outcomes, medians: dict[bool, Medians], quick: bool = False) -> list[Table]:
    """`quick` leaves out the metrics that need other libraries."""
    made = []
    for kind, title in TITLES.items():
        metrics = ({} if quick or kind == "referring" else FROM_LIBRARIES) | METRICS[kind]
        for is_simulated, source in ((False, "real"), (True, "simulated")):
            chosen = [o for o in outcomes if o.kind == kind and o.is_simulated == is_simulated]
            if seen := [outcome for outcome in chosen if not outcome.is_blind]:
                blind = [outcome for outcome in chosen if outcome.is_blind]
                lines = _lines(metrics, seen, blind, medians.get(is_simulated))
                columns = ["", "Model", "Shuffled pictures", "Class medians"]
                made.append(Table(f"{title}, {source} pictures", columns, lines))
                if kind == "accessibility":
                    made.append(_by_class(f"Each class, {source} pictures", seen))
    return made


def _lines(
    metrics: Metrics, seen: Outcomes, blind: Outcomes, medians: Medians | None
) -> list[list[str]]:
    lines = [["Answers", str(len(seen)), str(len(blind)), ""]]
    for name, metric in metrics.items():
        lines.append([name, _percent(metric(seen)), _percent(metric(blind) if blind else None), ""])
    pairs = [scores.distance_pairs(seen), scores.distance_pairs(blind)]
    pairs.append(scores.distance_pairs(seen, medians) if medians else [])
    if pairs[0]:
        lines.append(["Distances", *(str(len(some)) for some in pairs)])
        lines += [[name, *(_percent(of(some)) for some in pairs)] for name, of in DEPTH.items()]
    return lines


def _by_class(title: str, outcomes: Outcomes) -> Table:
    matched = _matches(outcomes)
    invented = [name for outcome in outcomes for name in scores.invented(outcome)]
    lines, means = [], []
    for name in sorted({*invented, *(truth.name for truth, _ in matched)}):
        own = [match for match in matched if match[0].name == name]
        found = scores.mean(named is not None for _, named in own)
        means.append(scores.mean(scores.iou(*match) for match in own))
        lines.append([name, str(len(own)), _percent(found), str(invented.count(name))])
        lines[-1].append(_percent(means[-1]))
    overall = scores.mean(value for value in means if value is not None)
    lines.append(["mean of classes", "", "", "", _percent(overall)])
    return Table(title, ["Class", "Present", "Named", "Invented", "IoU"], lines)


def _matches(outcomes: Outcomes) -> list[scores.Match]:
    return [match for outcome in outcomes for match in scores.matches(outcome)]


def _percent(value: float | None) -> str:
    return "-" if value is None else f"{100 * value:.1f}"


def galleries(outcomes: Outcomes) -> list[Gallery]:
    made = []
    for kind, title in TITLES.items():
        made.append(Gallery(f"{title}, the worst: picture, truth, model", WORST))
        seen = [outcome for outcome in outcomes if outcome.kind == kind and not outcome.is_blind]
        for outcome in sorted(seen, key=_badness, reverse=True)[:WORST]:
            made[-1].add(_badness(outcome), _caption(outcome), _drawn(outcome))
    return made


def _badness(outcome: Outcome) -> float:
    faults = [1 - value for value in scores.ious(outcome)] + [1.0] * len(scores.invented(outcome))
    return scores.mean(faults) or 0.0


def _caption(outcome: Outcome) -> str:
    truth, named = (", ".join(one.name for one in side) for side in (outcome.truths, outcome.named))
    return (
        f"{Path(outcome.picture).name}: {outcome.question} | {outcome.reference} {truth} | "
        f"{outcome.assessment} {named}"
    )


def _drawn(outcome: Outcome) -> np.ndarray:
    """On grey where the picture is not on this machine."""
    size = (PICTURE_HEIGHT * 16 // 9, PICTURE_HEIGHT)
    rgb: np.ndarray = np.full((*size[::-1], 3), 128, np.uint8)
    with suppress(WalkguideError):
        rgb = cv2.resize(read_picture(Path(outcome.picture)), size, interpolation=cv2.INTER_AREA)
    sketch = decode(np.frombuffer(base64.b64decode(outcome.sketch), np.uint8), "a saved mask")
    return np.hstack([rgb, tinted(np.hstack([rgb, rgb]), sketch)])
