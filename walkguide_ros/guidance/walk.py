"""One walk: from judged frames and the handler's buttons to what the robot does and says."""

import math
import threading
from dataclasses import replace

import numpy as np

from walkguide_ros.geometry.position import Position
from walkguide_ros.guidance.announcer import REMIND, Announcer
from walkguide_ros.guidance.assent import edge_of, objection
from walkguide_ros.guidance.caution import Caution, Cautions
from walkguide_ros.guidance.controls import Button, Controls, Reply
from walkguide_ros.guidance.course import Course
from walkguide_ros.guidance.decision import Action, Decision, Fault, Priority, Reason, Scene
from walkguide_ros.guidance.describe import describe_fault
from walkguide_ros.guidance.leave import Edge, Leave
from walkguide_ros.guidance.notices import Notice
from walkguide_ros.guidance.passage import Stage
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.perception.signals import Signal
from walkguide_ros.settings import Settings

STALE = 1.0
"""Seconds. An older decision is not the stop that a press answers, and time that goes back by more
has jumped."""


class Walk:
    """Any thread may call any method. Times are on the camera's clock."""

    def __init__(self, settings: Settings, phrases: Phrases) -> None:
        self.settings, self.phrases = settings, phrases
        self.speech_lost = False
        self.describes = 0
        """How often the handler has pressed describe."""
        self.course, self._cautions = Course(), Cautions()
        self._controls, self._announcer, self._lock = Controls(), Announcer(), threading.RLock()
        self._last, self._decided_at = Decision(Reason.STARTING), -math.inf
        self._latest, self._shift = -math.inf, 0.0

    @property
    def words(self) -> Phrases:
        return self.phrases.styled(self.settings.speech)

    def move(
        self,
        picture: np.ndarray | None,
        stamp: float,
        position: Position | None,
        steering: tuple[float, float] | None,
    ) -> None:
        """The first step for each frame. Raises `Fault` if the camera has frozen."""
        with self._lock:
            self.course.move(
                picture, stamp, position, steering, self._last.max_speed, self.settings
            )

    def judge(self, scene: Scene, kind_of: np.ndarray) -> Decision:
        with self._lock:
            now = self._now(self.course.lookout.odometer.stamp)
            creeps = self._controls.creeps
            return self.course.judge(scene, kind_of, self.settings, self.words, creeps, now)

    def stopped(self, fault: Fault) -> Decision:
        """The decision when there is no scene to judge. It has yet to be settled."""
        decision = Decision(fault.reason, detail=str(fault))
        return replace(decision, descriptions=describe_fault(decision, self.words))

    def settle(self, decision: Decision, now: float) -> Decision:
        """The last step for every decision: hysteresis, the handler's controls, and speech."""
        with self._lock:
            now, words, course = self._now(now), self.words, self.course
            whereabouts = course.whereabouts(self.settings, words)
            if decision.scene is None and self._controls.creeps and whereabouts:
                decision = course.escape(decision, self.settings, now)
            decision = course.steady.held(decision, now)
            if self.speech_lost and not whereabouts and decision.scene:
                detail = "the speech node has failed, or cannot be heard from"
                decision = replace(decision.halted(Reason.NO_SPEECH), detail=detail)
            elif decision.scene or decision.action != Action.STOP:
                decision = self._cautions.limit(decision, now, bool(course.passage.leaves))
                decision = self._controls.limit(decision)
            decision = _reworded(replace(decision, whereabouts=whereabouts), words)
            notices = course.notices
            if self._cautions.is_slowing:
                notices = [*notices, Notice(Reason.CAUTION.value, words.say("slowing"))]
            decision = self._announcer.voiced(decision, words, now, notices, course.is_driven)
            is_told = self._announcer.has_told(decision)
            edge = edge_of(decision, course.outlook) if is_told and course.outlook else None
            course.passage.decided(decision, edge, now)
            self._last, self._decided_at = decision, now
            return decision

    def greet(self) -> None:
        """For a new listener, who has heard nothing yet."""
        with self._lock:
            self._announcer.greet()

    def heard(self, alarm: str) -> None:
        """A line that another node said for a fault. It is what repeat says next."""
        with self._lock:
            self._announcer.last_line = alarm

    def caution(self, caution: Caution, now: float) -> None:
        """It takes effect, and is spoken, with the next decision."""
        with self._lock:
            if seconds := caution.seconds(now):
                self._cautions.hear(caution.action, self._now(now) + seconds)

    def press(self, button: Button, now: float) -> Reply:
        with self._lock:
            now, words = self._now(now), self.words
            if button == Button.REPEAT:
                last = self._announcer.last_line
                return Reply(bool(last), last or words.replies["nothing_said"])
            if button == Button.DESCRIBE:
                self.describes += 1
                told = dict.fromkeys(filter(None, self._last.descriptions))
                reply = Reply(True, " ".join(told) or words.say("unknown"), Priority.WARNING)
            elif button == Button.HALT:
                self._controls.is_halted = True
                self.course.passage.withdraw(now)
                halted = replace(Decision(Reason.HALTED), whereabouts=self._last.whereabouts)
                reply = Reply(True, words.line(halted))
                self._announcer.note(halted, now)
            elif button == Button.PROCEED:
                reply = self._proceed(words, now)
            else:
                accepted, key = self._controls.change_pace(button, self.settings.motion.max_speed)
                reply = Reply(accepted, words.replies[key], Priority.WARNING)
            self._announcer.replied(reply.speech, now)
            return reply

    def hold(self, creep: bool, handle: bool, now: float) -> Reply | None:
        with self._lock:
            if (key := self._controls.hold(creep, handle)) is None:
                return None
            self._announcer.replied(self.words.replies[key], self._now(now))
            return Reply(True, self.words.replies[key], Priority.WARNING)

    def _proceed(self, words: Phrases, now: float) -> Reply:
        last, course = self._last, self.course
        passage, outlook = course.passage, course.outlook
        if self._controls.is_halted:
            self._controls.is_halted = False
            return Reply(True, words.replies["halt_ended"])
        if now - self._decided_at > STALE:
            return Reply(False, words.say("refused", why=words.reasons["no_frames"]))
        if last.reason == Reason.CAUTION and self._cautions.end_halt(now):
            return Reply(True, words.replies["halt_ended"])
        if last.action != Action.STOP or passage.stage == Stage.CLEARED:
            return Reply(False, words.replies["nothing_to_answer"], Priority.WARNING)
        if not (passage.edge and outlook and last.cause):
            self._announcer.note(last, now)
            if outlook and edge_of(last, outlook):  # it has not been announced: this does that
                return Reply(False, words.line(last))
            return Reply(False, words.say("refused", why=words.why(last)))
        start = outlook.travel + last.cause.distance
        if why := objection(Leave(passage.edge, start), outlook, words):
            passage.withdraw(now)
            return Reply(False, words.say("refused", why=why))
        signal = words.signal(last)
        if passage.proceed(last.signal, outlook.travel, last.cause.distance, now) == Stage.WARNED:
            return Reply(False, f"{signal} {words.replies['press_again']}")
        course.steady.release()
        is_walk = passage.edge == Edge.STREET and last.signal == Signal.WALK
        return Reply(True, f"{words.replies[passage.edge.value]} {signal * is_walk}".strip())

    def _now(self, stamp: float) -> float:
        """A time that never goes back. Frames are stamped a little before presses among them."""
        if stamp + self._shift < self._latest - STALE:
            self._shift = self._latest + REMIND - stamp  # so that a stop is said afresh
        self._latest = max(self._latest, stamp + self._shift)
        return self._latest


def _reworded(decision: Decision, words: Phrases) -> Decision:
    """A clear path is no "go" while the robot is held, and a road is never called clear."""
    is_stop = decision.action == Action.STOP
    otherwise = words.say("slowing") if decision.reason == Reason.CAUTION else decision.whereabouts
    if advice := words.line(decision) if is_stop else otherwise:
        return replace(decision, descriptions=decision.descriptions._replace(recommendation=advice))
    return decision
