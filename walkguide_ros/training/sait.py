"""Writes SAIT's samples for many pictures, in several processes, and takes up where it left off."""

import logging
import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from signal import SIG_DFL, SIGINT, signal

import cv2
from tqdm import tqdm

from walkguide_ros.errors import WalkguideError
from walkguide_ros.training.sait_balance import balanced
from walkguide_ros.training.sait_journal import Journal, key_of
from walkguide_ros.training.sait_sources import Source, Unusable
from walkguide_ros.training.sait_writers import DESCRIBER, Recipe, Sample, Writer

MOST_AT_ONCE = 32
"""Pictures that a process is handed together, where each takes milliseconds."""

Done = dict[str, list[Sample] | str]
"""By journal key: a picture's samples, or why it has none."""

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
    due = [(key, source) for key, source in keyed.items() if journal.get(key) is None]
    if finished := len(keyed) - len(due):
        logger.info("%d pictures are done already, in %s", finished, journal_file)
    with tqdm(total=len(keyed), initial=finished, unit="picture", disable=None) as progress:
        for done in _work(due, writer, jobs):
            journal.add({key: one for key, one in done.items() if isinstance(one, list)})
            for key, one in done.items():
                if isinstance(one, str):
                    logger.warning("left out %s: %s", keyed[key].name, one)
            progress.update(len(done))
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


def _work(due: list[tuple[str, Source]], writer: Writer, jobs: int) -> Iterator[Done]:
    if jobs == 1:
        yield from (_write(writer, [one]) for one in due)
        return
    size = min(MOST_AT_ONCE, len(due) // jobs // 4 + 1) if writer.recipe.writer == DESCRIBER else 1
    # NumPy reads this as it loads. Otherwise each process would start a thread for every core.
    before = os.environ.copy()
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), signal, (SIGINT, SIG_DFL))
    try:
        batches = (due[start : start + size] for start in range(0, len(due), size))
        for future in as_completed([pool.submit(_job, writer.recipe, one) for one in batches]):
            yield future.result()
    except BrokenProcessPool:
        raise WalkguideError("a process died: run again to go on, with fewer --jobs") from None
    finally:
        pool.shutdown(cancel_futures=True)
        os.environ.clear()
        os.environ.update(before)


def _job(recipe: Recipe, batch: list[tuple[str, Source]]) -> Done:
    return _write(_own_writer(recipe), batch)


@cache
def _own_writer(recipe: Recipe) -> Writer:
    cv2.setNumThreads(0)
    return Writer(recipe)


def _write(writer: Writer, batch: list[tuple[str, Source]]) -> Done:
    done: Done = {}
    for key, source in batch:
        try:
            done[key] = writer.write(source)
        except Unusable as fault:
            done[key] = str(fault)
    return done
