"""Faults that no frame shows: of the clock, and of speech. `wall` is monotonic."""

import math

from walkguide_ros.guidance.decision import Fault, Reason
from walkguide_ros.guidance.gate import CLOCK_SKEW

CLOCK_HALT = 0.3
CLOCK_LEAP = 1.0
"""Seconds gained on the wall clock between two readings. A fast simulator gains less."""
CLOCK_SETTLE = 1.0
SPEECH_SILENCE = 1.5


class ClockWatch:
    def __init__(self) -> None:
        self._latest = 0.0
        self._advanced = self._jumped = -math.inf
        self._jump = 0.0

    def fault(self, now: float, wall: float) -> Fault | None:
        """Call this often. A clock that reads zero has not started."""
        step = now - self._latest
        has_jumped = step < -CLOCK_SKEW or step > wall - self._advanced + CLOCK_LEAP
        if has_jumped:
            self._jump, self._jumped = step, wall
        if has_jumped or step > 0:
            self._latest, self._advanced = now, wall
        if wall - self._jumped < CLOCK_SETTLE:
            return Fault(Reason.CLOCK, f"the clock jumped by {self._jump:+.1f} s")
        if wall - self._advanced > CLOCK_HALT:
            return Fault(
                Reason.CLOCK, "the clock stands still; publish /clock, or unset use_sim_time"
            )
        return None


class SpeechWatch:
    def __init__(self) -> None:
        self._heard: float | None = None
        self._error = ""

    def hear(self, error: str, wall: float) -> None:
        """`error` is empty when the speech node works, or is silent on purpose."""
        self._error, self._heard = error, wall

    def fault(self, is_required: bool, wall: float) -> Fault | None:
        if self._heard is None:
            why = "no speech node has started, and speech.required is set" if is_required else ""
        elif wall - self._heard > SPEECH_SILENCE:
            why = "the speech node has stopped reporting"
        else:
            why = self._error
        return Fault(Reason.NO_SPEECH, why) if why else None
