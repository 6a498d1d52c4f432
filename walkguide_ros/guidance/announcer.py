"""When to speak: at once for a new stop, and never the same thing over and over."""

import math
from collections.abc import Sequence
from dataclasses import replace

from walkguide_ros.guidance.decision import Action, Decision, Priority, Reason
from walkguide_ros.guidance.notices import Notice, topic_of
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.perception.signals import Signal

REMIND = 15.0
"""Silence means that all is well, so a lasting stop is said again."""
QUIET = {Action.STOP: 3.0, Action.SLOW: 8.0}
"""Seconds before the same state is worth a second line."""
BREATH = 2.5
"""About one line's length. Only a new stop or a gap may come sooner."""
LONG_STOP = 4.0
STEADY_NOTICE, FORGET_NOTICE = 0.6, 8.0
GAP_PASSED = 1.5
NEAR = 3.6
"""Metres. A robot that is slow with its hazard farther off is slow for some other reason."""

State = tuple[Action, str, Signal]


def state_of(decision: Decision) -> State:
    # A far signal wavers between unseen and unread, and the handler can do nothing with either.
    signal = Signal.NONE if decision.spoken_signal == Signal.UNKNOWN else decision.spoken_signal
    return decision.action, topic_of(decision.reason), signal


class Announcer:
    def __init__(self) -> None:
        self.told: State | None = None
        self.last_line = ""
        self.owes_greeting = False
        self._said_at: dict[State, float] = {}
        self._spoke_at = self._replied_at = self._narrow_at = -math.inf
        self._moved_at = math.inf
        self._in_single_file = self._may_be_abreast = False
        self._slow_at = -math.inf
        self._notices: dict[str, tuple[float, float]] = {}
        """By topic: since when it has held, or infinity once it is said, and when it last did."""

    def replied(self, line: str, now: float) -> None:
        self.last_line = line
        self._spoke_at = self._replied_at = now

    def note(self, decision: Decision, now: float) -> None:
        """Takes this state as told."""
        self.told, self._said_at[state_of(decision)] = state_of(decision), now
        self._notices[topic_of(decision.reason)] = math.inf, now

    def has_told(self, decision: Decision) -> bool:
        return self.told is not None and self.told[:2] == state_of(decision)[:2]

    def greet(self) -> None:
        self.told, self.owes_greeting = None, True
        self._said_at.clear()

    def voiced(
        self,
        decision: Decision,
        phrases: Phrases,
        now: float,
        notices: Sequence[Notice] = (),
        is_driven: bool = True,
    ) -> Decision:
        """The decision with its line, if one is due. `now` never goes back."""
        lines, priority = [], Priority.INFO
        self.owes_greeting |= decision.reason == Reason.STARTING
        if self._is_state_due(decision, now):
            self.note(decision, now)
            lines.append(phrases.line(decision))
            if decision.reason != Reason.STARTING:
                priority = Priority.STOP if decision.action == Action.STOP else Priority.WARNING
        if decision.action != Action.STOP and is_driven:
            if now - self._moved_at >= LONG_STOP and now - self._replied_at >= BREATH:
                lines.insert(0, phrases.say("starting_off"))
                priority = Priority.WARNING
            self._moved_at = now
        self._moved_at = min(self._moved_at, now)
        if self.owes_greeting and decision.scene:
            self.owes_greeting = False
            greeting = phrases.say("ready" if decision.scene.relief else "ready_without_depth")
            lines.insert(len(lines) * (priority == Priority.STOP), greeting)
        if (
            self._in_single_file
            and decision.action == Action.GO
            and now - self._narrow_at > GAP_PASSED
        ):
            notices = [Notice("gap passed", phrases.say("gap_passed")), *notices]
        may_add = not lines and decision.action != Action.STOP and now - self._spoke_at >= BREATH
        if notice := self._due(notices, now, may_add):
            lines.append(notice.text)
            self._in_single_file &= notice.topic != "gap passed"
        if not lines:
            return decision
        self.last_line, self._spoke_at = " ".join(lines), now
        return replace(decision, speech=self.last_line, priority=priority)

    def _is_state_due(self, decision: Decision, now: float) -> bool:
        state, told = state_of(decision), self.told
        since = now - self._said_at.get(state, -math.inf)
        if decision.action == Action.STOP:
            if state == told:
                return decision.reason != Reason.ARRIVED and since >= REMIND
            was_moving = told is None or told[0] != Action.STOP or told[1] == Reason.STARTING.value
            # The handler must never be left believing in a walk signal that has gone, nor miss one.
            has_changed = told is not None and (told[2] == Signal.WALK) != (state[2] == Signal.WALK)
            is_urgent = was_moving or now - self._spoke_at >= BREATH
            return (
                has_changed
                or (since >= QUIET[Action.STOP] and is_urgent)
                or (was_moving and self._replied_at > now - since)
            )
        if told and told[0] == Action.STOP:
            self.told = None
        if decision.reason == Reason.NARROW and decision.cause and decision.cause.distance < NEAR:
            self._narrow_at = now
        # A handler who feels full pace may take the gap for passed, and step out again.
        if decision.action != Action.GO:
            self._slow_at = now
        self._may_be_abreast |= now - self._slow_at > GAP_PASSED
        if decision.action == Action.GO or decision.cause is None:
            return False
        if decision.cause.distance > NEAR:
            return False
        if decision.reason == Reason.NARROW:
            is_new = self._may_be_abreast or not self._in_single_file
            self._in_single_file, self._may_be_abreast = True, False
            self._notices.pop("gap passed", None)
            return is_new
        began, lately = self._notices.get(state[1], (now, -math.inf))
        if began == math.inf and now - lately < QUIET[Action.SLOW]:
            self._notices[state[1]] = began, now
            return False
        return now - self._spoke_at >= BREATH

    def _due(self, notices: Sequence[Notice], now: float, may_speak: bool) -> Notice | None:
        self._notices = {
            topic: (began, lately)
            for topic, (began, lately) in self._notices.items()
            if now - lately < (FORGET_NOTICE if began == math.inf else STEADY_NOTICE)
        }
        due = None
        for notice in notices:
            began, _ = self._notices.get(notice.topic, (now, now))
            if may_speak and due is None and now - began >= STEADY_NOTICE:
                due, began = notice, math.inf
            self._notices[notice.topic] = began, now
        return due
