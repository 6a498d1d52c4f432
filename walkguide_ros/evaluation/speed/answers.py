"""Times whole answers and single tokens of the compiled models, beside their peers."""

import logging
import os
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.report import Table
from walkguide_ros.files import shipped
from walkguide_ros.io.video import open_video
from walkguide_ros.pipeline import Guide
from walkguide_ros.settings import NarratorSettings
from walkguide_ros.vlm.answers import Goal, Wishes
from walkguide_ros.vlm.compiled import store
from walkguide_ros.vlm.compiled.folder import Kind, is_compiled, language_file
from walkguide_ros.vlm.compiled.graphs import Graphs
from walkguide_ros.vlm.compiled.stepper import CompiledStepper, open_head
from walkguide_ros.vlm.drafts import Drafts
from walkguide_ros.vlm.narration.guess import guess
from walkguide_ros.vlm.narration.models import Models
from walkguide_ros.vlm.narration.scene import Snapshot
from walkguide_ros.vlm.questions import Questions
from walkguide_ros.vlm.savlm.format import query
from walkguide_ros.vlm.savlm.model import SaVlm
from walkguide_ros.vlm.walkgpt.grounder import WalkGpt

NAMES = {"savlm": "SA-VLM", "walkgpt": "WalkGPT"}
PEERS = ("bf16", "fp32")
FRAMES_APART = 30
DEPTH, TOKENS = 128, 64
"""Single tokens are timed so many in a row, after a prompt so long."""

log = logging.getLogger(__name__)


class Case(NamedTuple):
    rgb: np.ndarray
    goal: Goal
    guess: str


class Timing(NamedTuple):
    """Medians, in seconds."""

    wall: float
    cpu: float


def tables(settings: NarratorSettings, runs: int, peers: tuple[str, ...] = PEERS) -> list[Table]:
    """One for each model that there is. Its peers need it uncompiled."""
    models, backend = Models(settings.model_copy(update={"server": ""})), settings.backend
    if backend == "torch":
        raise WalkguideError("this times the compiled models, so narrator.backend cannot be torch")
    present: dict[Kind, str] = {"savlm": settings.model} if models.can_describe else {}
    present |= {"walkgpt": settings.grounder} if models.can_ground else {}
    cases, found = list(islice(_cases(), 1 + runs)) if present else [], []
    for kind, name in present.items():
        folder = store.compiled(kind, name, backend, settings.threads)
        source = store.source_of(kind, name)
        bench = _Bench(kind, source, cases, settings.threads, () if is_compiled(source) else peers)
        opener = SaVlm if kind == "savlm" else WalkGpt
        bench.time_ours(opener(str(folder), settings.threads, backend=backend))
        manifest = store.manifest_of(kind, folder)
        bench.time_tokens(Graphs(folder, manifest, backend, settings.threads))
        bench.time_peers(manifest.precision)
        found += bench.tables()
    return found


def _cases() -> Iterator[Case]:
    """Frames of the demo clip, each with another goal."""
    guide, random = Guide(), np.random.default_rng(0)
    while True:
        clip = open_video(shipped("config/demo/sidewalk.mp4"))
        for frame in islice(clip.frames, 0, None, FRAMES_APART):
            goal = random.uniform(0.2, 0.8), random.uniform(0.6, 0.8)
            decision = guide.decide(frame.rgb, goal)
            assert decision.scene
            seen = Snapshot(frame.rgb, decision.scene, decision)
            yield Case(frame.rgb, goal, guess(seen, guide.kind_of))


def _timed(jobs: Sequence[Callable[[], Any]]) -> Timing:
    """The first job only warms up."""
    times = []
    for job in jobs:
        start = time.perf_counter(), time.process_time()
        job()
        times.append((time.perf_counter() - start[0], time.process_time() - start[1]))
    return Timing(*np.median(times[1:], 0))


class _Bench:
    def __init__(
        self, kind: Kind, source: str, cases: list[Case], threads: int, peers: tuple[str, ...]
    ) -> None:
        self._kind, self._source, self._cases, self._peers = kind, source, cases, peers
        self._threads, self._question = threads, Questions.read().prompts.way
        self._answers: dict[str, Timing] = {}
        self._tokens: dict[str, float] = {}
        self._written: list[list[int]] = []
        self._subject = ""

    def time_ours(self, model: Any) -> None:
        def answer(case: Case, path: bool = True) -> None:
            if self._kind == "savlm":
                model.narrate([(case.rgb, case.goal)], wishes=Wishes(path, case.guess))
            else:
                model.ground([(case.rgb, self._question)])

        def drafted(case: Case) -> None:
            answer(case)
            self._written.append(list(model.drafts.newest))

        log.info("timing %s", model.description)
        self._subject, cases = model.network.runtime, self._cases
        self._answers["Compiled, with drafts"] = _timed([partial(drafted, one) for one in cases])
        model.drafts = None
        self._answers["Compiled, without drafts"] = _timed([partial(answer, one) for one in cases])
        if self._kind == "savlm":
            model.drafts, jobs = Drafts(), [partial(answer, one, False) for one in cases]
            self._answers["Compiled, with drafts and no path"] = _timed(jobs)

    def time_tokens(self, graphs: Graphs) -> None:
        stepper = CompiledStepper(graphs, language_file(), open_head(graphs))
        prompt = graphs.embed(list(range(DEPTH)))
        stepper.prefill(prompt)
        jobs = [partial(stepper.step, [[token]], 1) for token in range(TOKENS)]
        self._tokens["Compiled"] = _timed(jobs).wall

    def time_peers(self, precision: str) -> None:
        for name in self._peers:
            from walkguide_ros.evaluation.speed.generate_peer import Peer

            log.info("timing transformers in %s", name)
            peer = Peer(self._kind, self._source, name, self._threads)
            jobs: list[Callable[[], None]] = []
            for case, tokens in zip(self._cases, self._written, strict=True):
                text = query(case.goal) if self._kind == "savlm" else self._question
                jobs.append(partial(peer.answer, case.rgb, text, tokens if jobs else tokens[:2]))
            self._answers[f"transformers' generate, {name}"] = _timed(jobs)
        if self._peers and shutil.which("llama-bench"):
            from walkguide_ros.evaluation.speed.llama_peer import token_seconds

            threads = self._threads or len(os.sched_getaffinity(0))
            seconds = token_seconds(peer.decoder, precision, threads, DEPTH, TOKENS)
            self._tokens[f"llama.cpp, {precision}"] = seconds
        else:
            log.warning("llama.cpp is left out: it needs llama-bench, and the uncompiled model")

    def tables(self) -> list[Table]:
        peers = [self._answers[f"transformers' generate, {name}"].wall for name in self._peers]
        answers = [
            [job, f"{wall:.2f}", f"{cpu:.2f}", *(f"{peer / wall:.2f}x" for peer in peers)]
            for job, (wall, cpu) in self._answers.items()
        ]
        length, name = np.median([len(one) for one in self._written[1:]]), NAMES[self._kind]
        columns = ["Job", "Median, s", "CPU time, s", *(f"Against {one}" for one in self._peers)]
        tokens = [[job, f"{1000 * seconds:.1f}"] for job, seconds in self._tokens.items()]
        return [
            Table(f"{name}: answers of {length:.0f} tokens, {self._subject}", columns, answers),
            Table(f"{name}: one token of plain decoding", ["Job", "Median, ms"], tokens),
        ]
