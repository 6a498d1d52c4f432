"""WalkGPT's metrics, as fractions. Each is None where there is nothing to score."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import redirect_stdout
from statistics import fmean, median

from walkguide_ros.evaluation.pave.answers import Named, Outcome, Truth
from walkguide_ros.training.pave.rows import Row

Outcomes = Sequence[Outcome]
Match = tuple[Truth, Named | None]
Medians = dict[str, float]
Pairs = list[tuple[float, float]]
"""Given and true distances."""
ANY_CLASS = "*"


def mean(values: Iterable[float]) -> float | None:
    return fmean(listed) if (listed := list(values)) else None


def matches(outcome: Outcome) -> list[Match]:
    named = {one.name: one for one in outcome.named}
    return [(truth, named.get(truth.name)) for truth in outcome.truths]


def iou(truth: Truth, named: Named | None) -> float:
    """0 for a class that was missed."""
    return named.overlap / max(1, truth.area + named.area - named.overlap) if named else 0.0


def ious(outcome: Outcome) -> list[float]:
    return [iou(*match) for match in matches(outcome)]


def invented(outcome: Outcome) -> list[str]:
    true = {truth.name for truth in outcome.truths}
    return [one.name for one in outcome.named if one.name not in true]


def mean_iou(outcomes: Outcomes) -> float | None:
    return mean(fmean(ious(outcome)) for outcome in outcomes if outcome.truths)


def recall(outcomes: Outcomes, threshold: float = 0.5) -> float | None:
    """With one true mask an answer, this is what referring benchmarks call precision at an IoU."""
    return mean(value >= threshold for outcome in outcomes for value in ious(outcome))


def cumulative_iou(matched: Sequence[Match]) -> float | None:
    overlap = sum(named.overlap for _, named in matched if named)
    areas = sum(truth.area + (named.area if named else 0) for truth, named in matched)
    return overlap / (areas - overlap) if areas else None


def chair(outcomes: Outcomes) -> float | None:
    return mean(one.name in invented(outcome) for outcome in outcomes for one in outcome.named)


def cover(outcomes: Outcomes) -> float | None:
    return mean(
        fmean(named is not None for _, named in matches(outcome))
        for outcome in outcomes
        if outcome.truths
    )


def presence_accuracy(outcomes: Outcomes, is_present: bool) -> float | None:
    """Naming what is present, or naming nothing when the thing is absent."""
    chosen = [outcome for outcome in outcomes if bool(outcome.truths) == is_present]
    return cover(chosen) if is_present else mean(not outcome.named for outcome in chosen)


def class_medians(rows: Iterable[Row]) -> dict[bool, Medians]:
    """Of measured distances, for real and for simulated pictures. Estimates have no part."""
    distances: dict[tuple[bool, str], list[float]] = defaultdict(list)
    for row in rows:
        for name, metres in row.measured.items() if row.asked is None else ():
            distances[row.is_simulated, name].append(metres)
            distances[row.is_simulated, ANY_CLASS].append(metres)
    medians: dict[bool, Medians] = defaultdict(dict)
    for (is_simulated, name), values in distances.items():
        medians[is_simulated][name] = median(values)
    return dict(medians)


def distance_pairs(outcomes: Outcomes, medians: Medians | None = None) -> Pairs:
    """Of the classes that are rightly named and were measured. `medians` replace the model's."""
    return [
        (medians.get(truth.name, medians[ANY_CLASS]) if medians else named.distance, truth.distance)
        for outcome in outcomes
        for truth, named in matches(outcome)
        if truth.distance and named and named.distance is not None
    ]


def depth_accuracy(pairs: Pairs) -> float | None:
    return mean(0.5 * true <= given <= 2 * true for given, true in pairs)


def abs_rel(pairs: Pairs) -> float | None:
    return mean(abs(given - true) / true for given, true in pairs)


def ap50(outcomes: Outcomes) -> float | None:
    """COCO's, over all masks, where a mask can match only the truth of its own name.

    COCO needs nothing of a pair but its IoU, so each mask is a box with that IoU to a unit square.
    """
    from pycocotools.coco import COCO
    from pycocotools.cocoeval import COCOeval

    truths: list[dict[str, object]] = []
    found: list[dict[str, object]] = []
    for number, outcome in enumerate(outcomes):
        places = {truth.name: place for place, truth in enumerate(outcome.truths)}
        shared: dict[str, object] = {"image_id": number, "category_id": 1, "area": 1, "iscrowd": 0}
        truths += [shared | {"bbox": [2 * place, 0, 1, 1]} for place in places.values()]
        for one in outcome.named:
            place = places.get(one.name, -1)
            width = iou(outcome.truths[place], one) if place >= 0 else 0
            found.append(shared | {"bbox": [2 * place, 0, width, 1], "score": one.confidence})
    if not truths:
        return None
    with redirect_stdout(io.StringIO()):
        sets = [COCO(), COCO()]
        for coco, boxes in zip(sets, (truths, found), strict=True):
            coco.dataset = {
                "images": [{"id": number} for number in range(len(outcomes))],
                "categories": [{"id": 1}],
                "annotations": [box | {"id": number} for number, box in enumerate(boxes, 1)],
            }
            coco.createIndex()
        scorer = COCOeval(*sets, "bbox")
        scorer.params.iouThrs, scorer.params.areaRng = [0.5], [[0, 2]]
        scorer.evaluate()
        scorer.accumulate()
    return float(scorer.eval["precision"][..., -1].mean())


def captions(outcomes: Outcomes) -> tuple[list[str], list[str]]:
    """The model's and the references: the assessment, then the names, as lower-case words."""

    def caption(assessment: str, features: Iterable[Truth | Named]) -> str:
        text = " ".join([assessment, *(feature.name for feature in features)])
        return " ".join(re.findall(r"\w+", text.lower()))

    given = [caption(outcome.assessment, outcome.named) for outcome in outcomes]
    return given, [caption(outcome.reference, outcome.truths) for outcome in outcomes]


def cider(outcomes: Outcomes) -> float:
    from pycocoevalcap.cider.cider import Cider

    given, references = ({n: [text] for n, text in enumerate(side)} for side in captions(outcomes))
    return float(Cider().compute_score(references, given)[0])
