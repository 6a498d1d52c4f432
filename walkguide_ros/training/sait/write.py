"""Writes SAIT's samples for many pictures, in several processes, and takes up where it left off."""

import logging
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tqdm import tqdm

from walkguide_ros.training.sait.balance import balanced
from walkguide_ros.training.sait.journal import Journal, key_of
from walkguide_ros.training.sait.sources import Source, Unusable
from walkguide_ros.training.sait.writers import DESCRIBER, Sample, Writer
from walkguide_ros.training.workers import shared_out

MOST_AT_ONCE = 32
"""Pictures that a process is handed together, where each takes milliseconds."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Written:
    rows: list[tuple[Source, Sample]]
    unusable: int
    barren: int
    """Pictures that were read, and gave no sample."""
    surplus: int
    """Samples left out to balance go and stop."""


def write_samples(sources: list[Source], writer: Writer, journal_file: Path, jobs: int) -> Written:
    journal, keyed = Journal(journal_file, writer.recipe), {key_of(one): one for one in sources}
    due = {key: source for key, source in keyed.items() if journal.get(key) is None}
    if finished := len(keyed) - len(due):
        logger.info("%d pictures are done already, in %s", finished, journal_file)
    at_once = MOST_AT_ONCE if writer.recipe.writer == DESCRIBER else 1
    made = shared_out(partial(_samples_or_fault, writer), list(due.values()), jobs, at_once)
    progress = tqdm(made, total=len(keyed), initial=finished, unit="picture", disable=None)
    for samples, (key, source) in zip(progress, due.items(), strict=True):
        if isinstance(samples, str):
            logger.warning("left out %s: %s", source.name, samples)
        else:
            journal.add(key, samples)
    results = [journal.get(key) for key in keyed]
    rows = [
        (source, sample)
        for source, samples in zip(keyed.values(), results, strict=True)
        for sample in samples or ()
    ]
    kept = rows
    if writer.recipe.is_balanced:
        kept = [rows[index] for index in balanced([samples or [] for samples in results])]
    return Written(kept, results.count(None), results.count([]), len(rows) - len(kept))


def _samples_or_fault(writer: Writer, source: Source) -> list[Sample] | str:
    try:
        return writer.write(source)
    except Unusable as fault:
        return str(fault)
