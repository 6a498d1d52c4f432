"""Makes go and stop equally common, so that neither the odds nor the goal give the answer away."""

import zlib
from collections import Counter, defaultdict

from walkguide_ros.training.sait.writers import Sample

COLUMNS, ROWS = 10, 12


def balanced(pictures: list[list[Sample]]) -> list[int]:
    """The samples to keep, counted through all the pictures. One answer alone is all kept.

    The surplus goes first from the parts of the picture where it most outnumbers the other
    answer, from the commonest reasons to stop, and from pictures that repeat themselves.
    """
    samples = [sample for own in pictures for sample in own]
    repeats = [repeat for own in pictures for repeat in _repeats(own)]
    counts = Counter(sample.passable for sample in samples)
    if len(counts) < 2:
        return list(range(len(samples)))
    scarce = min(counts, key=counts.__getitem__)
    subjects = Counter(sample.subject for sample in samples)
    kept = [index for index, sample in enumerate(samples) if sample.passable == scarce]
    rivals = Counter(_cell(samples[index]) for index in kept)
    cells: dict[tuple[int, int], list[tuple[float, int]]] = defaultdict(list)
    for index, sample in enumerate(samples):
        if sample.passable != scarce:
            lot = (
                zlib.crc32(sample.answer.encode())
                * subjects[sample.subject] ** 0.5
                * repeats[index]
            )
            cells[_cell(sample)].append((lot, index))
    ranked = sorted(
        ((rank + 1) / (rivals[cell] + 1), lot, index)
        for cell, members in cells.items()
        for rank, (lot, index) in enumerate(sorted(members))
    )
    return sorted(kept + [index for *_, index in ranked[: len(kept)]])


def _repeats(own: list[Sample]) -> list[float]:
    """1 for a sample that has the other answer beside it, and more for each that has none."""
    answers = [sample.passable for sample in own]
    return [
        max(answers[: index + 1].count(answer) - answers.count(not answer), 0) + 1
        for index, answer in enumerate(answers)
    ]


def _cell(sample: Sample) -> tuple[int, int]:
    x, y = sample.goal
    return int(abs(x - 0.5) * COLUMNS), int(y * ROWS)
