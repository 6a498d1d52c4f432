"""Does for a recording what the guide node does live, with the frames' stamps as its clock."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from walkguide_ros.guidance.caution import Caution
from walkguide_ros.guidance.controls import Button
from walkguide_ros.guidance.decision import Decision, Fault, Reason
from walkguide_ros.io.frame import Control, Frame
from walkguide_ros.io.joystick import Joystick
from walkguide_ros.io.robot import SAME_INSTANT, Situation
from walkguide_ros.pipeline import Guide
from walkguide_ros.settings import DECISION_LIFETIME

WATCH_PERIOD = 0.05
LONGEST_WATCH = 30.0
"""Seconds of a gap that are stepped through. A stamp may leap by years."""


class Replay:
    """One walk."""

    def __init__(self, guide: Guide, goal: tuple[float, float] | None = None) -> None:
        guide.reset()
        self.gap: Decision | None = None
        """The stop for want of frames that came before the latest frame, if one did."""
        self._guide, self._goal = guide, goal
        self._joystick = Joystick.read(guide.settings.handler.joystick)
        self._previous: float | None = None

    def decide(self, frame: Frame) -> Decision:
        """The decision's speech begins with whatever was said since the frame before."""
        if frame.situation is None or frame.stamp is None:
            depth = _depth(frame)
            return self._guide.decide(frame.rgb, self._goal, stamp=frame.stamp, depth=depth)
        said = list(self._catch_up(frame.controls, frame.stamp))
        if isinstance(frame.situation, Fault):
            decision = self._guide.fail(frame.situation, frame.stamp)
        else:
            decision = self._guide.walk.settle(self._look(frame, frame.situation), frame.stamp)
        return replace(decision, speech=" ".join(filter(None, [*said, decision.speech])))

    def _look(self, frame: Frame, found: Situation) -> Decision:
        return self._guide.look(
            frame.rgb,
            self._goal,
            None if self._goal else found.plan,
            found.camera,
            found.placement.pose,
            frame.stamp,
            partial(_depth, frame),
            position=found.position,
            steering=found.steering,
        )

    def _catch_up(self, controls: tuple[Control, ...], stamp: float) -> Iterator[str]:
        walk, previous = self._guide.walk, stamp if self._previous is None else self._previous
        self.gap, self._previous = None, stamp
        if any(one.what is None for one in controls):  # the watchdog looked once a step
            events = [one for one in controls if one.what or one.time < stamp - SAME_INSTANT]
        else:
            events = [*controls, *(Control(now, None) for now in _ticks(previous, stamp))]
        for now, what in sorted(events, key=_order):
            if isinstance(what, Button):
                yield walk.press(what, now).speech
            elif isinstance(what, Caution):
                walk.caution(what, now)
            elif what is not None:
                yield from (reply.speech for reply in self._joystick.feed(walk, what, now))
            else:
                yield from (reply.speech for reply in self._joystick.watch(walk, now))
                if now - previous > DECISION_LIFETIME - SAME_INSTANT:
                    fault = Fault(Reason.NO_FRAMES, f"no frame for {stamp - previous:.2f} s")
                    self.gap = self._guide.fail(fault, now)
                    yield self.gap.speech
        latest = max([stamp, *(control.time for control in controls)])
        yield from (reply.speech for reply in self._joystick.watch(walk, latest))


def _order(control: Control) -> float:
    """At one instant, the handler comes before the watchdog."""
    return control.time + SAME_INSTANT * (control.what is None)


def _ticks(after: float, before: float) -> list[float]:
    """When the node's watchdog would have looked."""
    count = math.ceil((before - after - SAME_INSTANT) / WATCH_PERIOD)
    first = max(1, count - round(LONGEST_WATCH / WATCH_PERIOD))
    return [after + WATCH_PERIOD * index for index in range(first, count)]


def _depth(frame: Frame) -> np.ndarray | None:
    if isinstance(frame.depth, Fault):
        raise frame.depth
    return frame.depth
