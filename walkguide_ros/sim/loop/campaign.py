"""Many runs, each in a folder of its own, so that a campaign can be stopped and resumed."""

import logging
import multiprocessing
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from pathlib import Path

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import load
from walkguide_ros.sim.loop.run import VERDICT
from walkguide_ros.sim.loop.verdict import Trial, Verdict

log = logging.getLogger(__name__)
Run = Callable[..., Verdict]
"""Takes a trial, and its folder as `out`."""


def campaign(trials: Sequence[Trial], run: Run, out: Path, jobs: int) -> list[Verdict]:
    """The verdicts of the trials that could be run. Those already in `out` are not run again."""
    verdicts = [verdict for trial in trials if (verdict := _earlier(trial, out))]
    done = {verdict.trial.name for verdict in verdicts}
    due = [trial for trial in trials if trial.name not in done]
    for number, result in enumerate(_results(due, run, out, jobs), len(done) + 1):
        if isinstance(result, Verdict):
            verdicts.append(result)
        text = result.summary() if isinstance(result, Verdict) else result
        log.info("%d of %d: %s", number, len(trials), text)
    return sorted(verdicts, key=lambda verdict: trials.index(verdict.trial))


def _results(due: list[Trial], run: Run, out: Path, jobs: int) -> Iterator[Verdict | str]:
    """Nothing is queued, so an interrupt has only the running walks to end."""
    running: set[Future[Verdict | str]] = set()
    # A forked child would inherit threads that it does not have.
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) as pool:
        while due or running:
            while due and len(running) < jobs:
                running.add(pool.submit(_attempt, run, out, due.pop(0)))
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in finished)


def _earlier(trial: Trial, out: Path) -> Verdict | None:
    path = out / trial.name / VERDICT
    if not path.is_file():
        return None
    verdict = load(Verdict, path)
    if verdict.trial != trial:
        raise WalkguideError(f"{path} was run with other options: give those, or another folder")
    return verdict


def _attempt(run: Run, out: Path, trial: Trial) -> Verdict | str:
    try:
        return run(trial, out=out / trial.name)
    except WalkguideError as error:
        return f"{trial.name} could not be run: {error}"
