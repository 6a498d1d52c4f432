"""The narrator's mind: what to work on, and what to make of the result."""

import logging
import math
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any

from walkguide_ros.errors import WalkguideError
from walkguide_ros.guidance.decision import Action, Priority, Reason
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.perception.policy import Policy
from walkguide_ros.settings import NarratorSettings, Settings
from walkguide_ros.vlm.answers import Cancelled, Goal, Narration, Watch, Wishes
from walkguide_ros.vlm.asking import Asker, Reply, check_question
from walkguide_ros.vlm.narration.cues import Cue, Cues
from walkguide_ros.vlm.narration.floor import MOST_SENTENCES, Floor
from walkguide_ros.vlm.narration.guess import guess
from walkguide_ros.vlm.narration.jobs import OLDEST, Description, Job, Load, Outlet, Question
from walkguide_ros.vlm.narration.models import AbsentError, Models, cause_of
from walkguide_ros.vlm.narration.scene import Snapshot
from walkguide_ros.vlm.narration.worker import Worker
from walkguide_ros.vlm.questions import Questions

LATE, BREATHER = 0.25, 1.0
"""A decision that arrives this many seconds old pauses the models for that long."""
BLIND = 2.0
"""Seconds without a snapshot after which nothing is known of the scene."""
PROMPT = 0.5
"""Seconds within which a question gets its answer, or else a word that it was heard."""
RETRY = 10.0
"""Seconds from a failure until the next description that nobody asked for."""
NEWS_WORDS = 20
WITHOUT_RELOAD = {"period", "on_stop"}

log = logging.getLogger(__name__)


class Desk:
    """For one thread, which calls `step` about ten times a second. `now` never goes back."""

    def __init__(
        self,
        outlet: Outlet,
        worker: Worker,
        open_models: Callable[[NarratorSettings], Models] = Models,
    ) -> None:
        self._outlet, self._worker, self._open_models = outlet, worker, open_models
        self._settings = Settings()
        self._words, self._kind_of = Phrases.read(), Policy.read().kinds()
        self._cues, self._floor = Cues(), Floor()
        self._models: Models | None = None
        self._loads: list[Load] = []
        self._running: tuple[Job, Future] | None = None
        self._description: Description | None = None
        self._question: Question | None = None
        self._newest: Snapshot | None = None
        self._seen_at = self._late_at = self._failed_at = -math.inf
        self._is_paused, self._excused = False, ""
        self._failures: dict[type, str] = {}

    @property
    def state(self) -> str:
        if self._running is None:
            return "loading" if self._loads else "ready"
        doing = {Load: "loading", Description: "describing", Question: "answering"}
        job = self._running[0]
        return "paused" if self._is_paused and not isinstance(job, Load) else doing[type(job)]

    @property
    def fault(self) -> str:
        """The newest cause comes first, since a diagnostic is logged when its start changes."""
        unloaded = self._models.faults.values() if self._models else ()
        return "; ".join(dict.fromkeys(reversed([*unloaded, *self._failures.values()])))

    @property
    def absent(self) -> str:
        return "; ".join(self._models.absent.values()) if self._models else ""

    @property
    def in_use(self) -> dict[str, str]:
        return self._models.in_use if self._models else {}

    def configure(self, settings: Settings) -> None:
        """It does no work before this, nor after a call that has raised `WalkguideError`."""
        models, self._models, self._description = self._models, None, None
        self._words = Phrases.read(settings.guidance.phrases).styled(settings.speech)
        self._kind_of = Policy.read(settings.guidance.policy).kinds()
        Questions.read()  # or a bad file would show only at the first line to be checked
        old, new = (
            one.narrator.model_dump(exclude=WITHOUT_RELOAD) for one in (self._settings, settings)
        )
        if models is None or old != new:
            models, self._failures = self._open_models(settings.narrator), {}
            preloads = models.can_ground and settings.narrator.preload
            self._loads = [Load("narrator")] * models.can_describe + [Load("grounder")] * preloads
        self._settings, self._models = settings, models

    def see(self, snapshot: Snapshot, now: float) -> None:
        self._newest, self._seen_at = snapshot, now
        self._cues.see(snapshot, now)

    def hear_decision(self, reason: str, age: float, now: float) -> None:
        if age > LATE or reason == Reason.LATE.value:
            self._late_at = now

    def hear_line(self, text: str, priority: int, now: float) -> None:
        self._floor.hear(text, priority, self._settings.speech.rate, now)

    def ask(self, question: Question, now: float) -> None:
        """It takes the place of any question before it."""
        try:
            question.text = check_question(question.text)
        except WalkguideError as error:
            self._outlet.answered(question, str(error))
            self._say(self._words.narrator["unclear"], now)
            return
        if self._question:
            self.withdraw(self._question, "a newer question took its place")
        self._question, self._description = question, None

    def withdraw(self, question: Question, why: str) -> None:
        if question is self._question:
            self._question = None
            if question.reply is None:
                self._outlet.answered(question, why)

    def step(self, now: float) -> None:
        self._is_paused = now - self._late_at < BREATHER
        self._worker.pause(self._is_paused)
        newest = self._newest if now - self._seen_at < BLIND else None
        self._drop_stale(newest, now)
        if self._running and self._running[1].done():
            (job, future), self._running = self._running, None
            self._finish(job, future, now)
        if self._running and not self._is_wanted(self._running[0]):
            self._worker.cancel()
        if self._models and not self._running:
            self._start(self._models, newest, now)
        self._speak(newest, now)

    def _is_wanted(self, job: Job) -> bool:
        return isinstance(job, Load) or job in (self._question, self._description)

    def _drop_stale(self, newest: Snapshot | None, now: float) -> None:
        if (told := self._description) and (
            newest is None
            or told.is_stale(newest, now)
            or (self._cues.is_asked(now) and told.cue != Cue.DESCRIBE)
        ):
            self._description = None
        if (question := self._question) is None:
            return
        if self._models is None:
            self._refuse(question, "failed", now)
        elif newest is None and self.state != "loading" and now - question.since > BLIND:
            self._refuse(question, "no_view", now)
        elif newest and question.is_stale(newest):
            self._refuse(question, "moved_on", now)
        elif now - question.since > OLDEST:
            self._refuse(question, "too_slow", now)

    def _start(self, models: Models, newest: Snapshot | None, now: float) -> None:
        question = self._question
        if self._loads:
            load = self._loads.pop(0)
            self._run(load, lambda _: getattr(models, load.part)())
        elif newest is None:
            return
        elif question and question.snapshot is None:
            question.snapshot, question.since = newest, now
            asker, kind_of = Asker(models.grounder, models.chat, self._words), self._kind_of
            ask = partial(asker.ask, newest.rgb, newest.scene, kind_of, question.text)
            self._run(question, lambda watch: ask(watch, newest.decision))
        elif self._may_describe(models, now):
            cue, goal = self._cues.take(self._settings.narrator.period, now), newest.goal
            if cue and goal:
                self._description = job = Description(cue, newest, now)
                wishes = Wishes(self._outlet.wants_path(), hear=job.hear)
                self._run(job, partial(self._narrate, models, newest, goal, wishes))

    def _narrate(
        self, models: Models, seen: Snapshot, goal: Goal, wishes: Wishes, watch: Watch
    ) -> Narration:
        """On the worker's thread."""
        wishes = replace(wishes, guess=guess(seen, self._kind_of))
        return models.narrator().narrate([(seen.rgb, goal)], watch, wishes)[0]

    def _may_describe(self, models: Models, now: float) -> bool:
        """A load can take a minute, so one that has failed is tried again only when asked for."""
        if self._question or not models.can_describe:
            return False
        return self._cues.is_asked(now) or not (
            self._description or models.has_failed_to_load or now - self._failed_at < RETRY
        )

    def _run(self, job: Job, work: Callable[[Watch], Any]) -> None:
        self._running = job, self._worker.start(work)

    def _finish(self, job: Job, future: Future, now: float) -> None:
        if isinstance(error := future.exception(), Cancelled):
            return
        if error:
            self._fail(job, error, now)
            return
        self._failures.pop(type(job), None)
        if isinstance(job, Load):
            log.info("loaded %s", future.result().description)
        elif isinstance(job, Description) and job is self._description:
            self._described(job, future.result())
        elif isinstance(job, Question) and job is self._question:
            self._answered(job, future.result(), now)

    def _fail(self, job: Job, error: BaseException, now: float) -> None:
        cause, is_absent = cause_of(error), isinstance(error, AbsentError)
        is_noted = self._models and cause in self._models.faults.values()
        if not (is_absent or is_noted or isinstance(job, Load)):
            self._failures[type(job)] = cause
        if isinstance(job, Question) and job is self._question:
            self._refuse(job, "absent" if is_absent else "failed", now, cause)
        elif isinstance(job, Description) and job is self._description:
            self._description, self._failed_at = None, now
            # The guide has answered the press, so one word of a lasting failure is enough.
            if job.cue == Cue.DESCRIBE and cause != self._excused:
                self._excused = cause
                self._say(self._words.narrator["failed"], now)

    def _described(self, job: Description, narration: Narration) -> None:
        assert self._newest and self._models
        job.narration, job.claimed, self._excused = narration, narration.descriptions, ""
        self._outlet.described(job.snapshot, narration, self._models.source)
        # What the guide has seen for itself, it brakes for by measure.
        is_missed = job.snapshot.decision.passable and self._newest.decision.passable
        # Its own halt is a stop that it describes, and must not thereby renew.
        seen = job.snapshot.decision
        is_own = (seen.action, seen.reason) == (Action.STOP, Reason.CAUTION)
        if narration.passable is False and is_missed and not is_own:
            self._outlet.caution(self._settings.narrator.on_stop == "halt")

    def _answered(self, job: Question, reply: Reply, now: float) -> None:
        assert self._newest
        if replace(job, reply=reply).is_stale(self._newest):
            self._refuse(job, "moved_on", now)
        else:
            job.reply = reply
            self._outlet.answered(job, "")

    def _speak(self, newest: Snapshot | None, now: float) -> None:
        question, told, speech = self._question, self._description, self._settings.speech
        is_stopped = newest is not None and newest.decision.action == Action.STOP
        if question and question.reply:
            text = question.reply.speech
            if self._floor.is_free(len(text.split()), speech.rate, is_stopped, now):
                self._question = None
                self._say(text, now)
        elif question and not question.is_acknowledged and now - question.since >= PROMPT:
            question.is_acknowledged = True
            self._say(
                self._words.narrator["loading" if self.state == "loading" else "looking"], now
            )
        elif told and newest:
            is_spoken = told.cue.is_spoken(newest.decision, speech.verbosity)
            if is_spoken and not self._floor.is_free(NEWS_WORDS, speech.rate, is_stopped, now):
                return
            if is_spoken:
                self._tell(told, newest, now)
            if told.narration:
                self._description = None

    def _tell(self, told: Description, newest: Snapshot, now: float) -> None:
        """The path's sentence matters most and is written last, so room is kept for it."""
        claimed = told.claimed
        if claimed == told.weighed and not told.narration:
            return
        room = MOST_SENTENCES - told.sentences - (not (claimed.path or told.narration))
        news = self._floor.news(claimed, newest.scene, self._kind_of, self._words, now)[:room]
        told.weighed, told.sentences = claimed, told.sentences + len(news)
        self._say(" ".join(news), now)

    def _refuse(self, question: Question, key: str, now: float, cause: str = "") -> None:
        line = self._words.narrator[key]
        self.withdraw(question, f"{line} ({cause})" if cause else line)
        self._say(line, now)

    def _say(self, text: str, now: float) -> None:
        if text:
            self.hear_line(text, Priority.INFO, now)
            self._outlet.say(text)
