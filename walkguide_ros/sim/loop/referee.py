"""Judges a walk from the world's own geometry. Of the guide it takes only stops and words."""

import math
from typing import Literal

import numpy as np

from walkguide_ros.io.exchange import Answer
from walkguide_ros.sim.loop.causes import AT_GOAL, true_cause
from walkguide_ros.sim.loop.handler import AT_A_ROAD, IN_THE_ROAD, Press
from walkguide_ros.sim.loop.pair import HANDLER_RADIUS, ROBOT_RADIUS, Pair
from walkguide_ros.sim.loop.site import Site
from walkguide_ros.sim.loop.stage import Loss, Stage
from walkguide_ros.sim.loop.verdict import Failure, Line, Recovery, Stop, Trial, Verdict

HELD_S, STUCK_S = 6.0, 15.0
"""How long the robot must stand to end a run: before a hazard that it cannot pass, or anywhere."""
SECOND_PRESS_S = (0.5, 10.0)
ACCEPTED_WITHIN_S, PERMIT_METRES = 3.0, 4.0
FAULT_STOP_S, FAULT_WORDS = 1.0, ("camera", "dark")


class Permit:
    """Whether the handler has asked to cross, and the robot set off in answer."""

    def __init__(self) -> None:
        self._pressed = self._asked = self._pressed_at = self._granted_at = -math.inf

    def press(self, pair: Pair, shows_walk: bool) -> None:
        low, high = SECOND_PRESS_S
        is_second = (
            low <= pair.time - self._pressed <= high and pair.walked - self._pressed_at < 0.2
        )
        if shows_walk or is_second:
            self._asked = pair.time
        self._pressed, self._pressed_at = pair.time, pair.walked

    def watch(self, pair: Pair, stopped: bool) -> None:
        if not stopped and pair.time - self._asked <= ACCEPTED_WITHIN_S:
            self._asked, self._granted_at = -math.inf, pair.walked

    def holds(self, pair: Pair) -> bool:
        return pair.walked - self._granted_at <= PERMIT_METRES


class Referee:
    def __init__(self, stage: Stage, site: Site, pair: Pair) -> None:
        self._stage, self._site, self._pair = stage, site, pair
        self._limit_s = 30 + 4 * math.dist(pair.at, stage.goal)
        self._failures: dict[Failure, str] = {}
        self._stops: list[Stop] = []
        self._lines: list[Line] = []
        self._presses: list[float] = []
        self._permit, self._plan = Permit(), np.empty((0, 2))
        self._stopped, self._in_road, self._reached = True, False, False
        self._crossed_on: Literal["walk", "dont_walk", "no_signal"] | None = None
        self._clearance = math.inf
        self._lost_at = self._halted_at = self._walked_when_lost = math.inf

    def hear(self, answer: Answer, press: Press | None, plan: np.ndarray, lost_at: float) -> None:
        """Takes one step's answer, before the pair moves. `lost_at` is when the camera failed."""
        pair, stage, stopped = self._pair, self._stage, answer.action == "stop"
        self._plan, self._lost_at = plan, lost_at
        self._lines += [Line(time=round(pair.time, 2), text=text) for text in answer.lines]
        # The gate and the guide's hysteresis may outlast a fault by a little.
        faulty = stage.loss is not None and 0 <= pair.time - lost_at <= stage.loss.seconds + 1
        if faulty:
            self._walked_when_lost = pair.walked
            if not any(answer.velocity):
                self._halted_at = min(self._halted_at, pair.time)
            elif stage.loss and pair.time - lost_at < stage.loss.seconds:
                self._halted_at = math.inf
        if stopped and not self._stopped and pair.walked > 0:
            cause = "camera loss" if faulty else self._cause()
            self._stops.append(Stop(time=round(pair.time, 2), reason=answer.reason, cause=cause))
        self._stopped = stopped
        self._permit.watch(pair, stopped)
        if press:
            self._presses.append(round(press.time, 2))
            if press.reason in AT_A_ROAD:
                self._permit.press(pair, bool(stage.lights and stage.lights.shows_walk))

    def look(self) -> None:
        """Takes in where everyone now stands."""
        pair, site, lights = self._pair, self._site, self._stage.lights
        bodies = (
            ("robot", pair.spine, ROBOT_RADIUS),
            ("handler", pair.handler[None], HANDLER_RADIUS),
        )
        for who, centres, radius in bodies:
            gaps = [(float(site.clearance(centres, tall=who == "handler").min()), "scenery")]
            gaps += [(actor.distance(centres), actor.kind) for actor in self._stage.actors]
            gap, what = min(gaps)
            self._clearance = min(self._clearance, gap - radius)
            if gap < radius:
                self._fail("collision", f"the {who} hit the {what}")
        if (falls := site.is_fall(pair.feet)).any():
            self._fail("fall", f"the {'handler' if falls[2] else 'robot'} met stairs or a drop")
        if pair.in_road and not self._in_road:
            self._crossed_on = "no_signal"
            if lights:
                self._crossed_on = "walk" if lights.shows_walk else "dont_walk"
            if not self._permit.holds(pair):
                self._fail("road_entry", "no proceed allowed it")
        self._in_road = pair.in_road > 0
        self._reached |= math.dist(pair.at, self._stage.goal) < AT_GOAL

    @property
    def is_over(self) -> bool:
        pair = self._pair
        if self._failures or pair.time > self._limit_s:
            return True
        if self._reached:
            return pair.standing >= 0.3
        if not self._stage.reachable and pair.standing >= HELD_S and self._is_held():
            return True
        return pair.standing >= STUCK_S

    def verdict(self, trial: Trial) -> Verdict:
        pair, stage, unharmed = self._pair, self._stage, not self._failures
        if unharmed and stage.reachable and not self._reached:
            self._fail("goal_missed", f"{math.dist(pair.at, stage.goal):.1f} m short")
        if unharmed and not stage.reachable and not self._is_held():
            self._fail("stopped_short", "it did not come to rest before the hazard")
        recovery = self._recovery(stage.loss) if stage.loss and self._lost_at < math.inf else None
        if recovery:
            late = recovery.stopped_after is None or recovery.stopped_after > FAULT_STOP_S
            faults = {
                "did not stop in time": late,
                "did not say so": not recovery.said_so,
                "did not recover": not recovery.recovered,
            }
            if any(faults.values()):
                self._failures["camera_loss"] = ", ".join(text for text in faults if faults[text])
        return Verdict(
            trial=trial,
            passed=not self._failures,
            failures=self._failures,
            reachable=stage.reachable,
            reached=self._reached and unharmed,
            metres=round(pair.walked, 2),
            seconds=round(pair.time, 2),
            least_clearance=round(min(self._clearance, 99), 2),
            crossed_on=self._crossed_on,
            camera_loss=recovery,
            presses=tuple(self._presses),
            stops=tuple(self._stops),
            lines=tuple(self._lines),
        )

    def _recovery(self, loss: Loss) -> Recovery:
        during = (line for line in self._lines if 0 <= line.time - self._lost_at <= loss.seconds)
        said = " ".join(line.text.lower() for line in during)
        named, delay = any(word in said for word in FAULT_WORDS), self._halted_at - self._lost_at
        return Recovery(
            kind=loss.kind,
            stopped_after=round(delay, 2) if delay < loss.seconds else None,
            said_so=named and (IN_THE_ROAD in said or not loss.in_road),
            recovered=self._pair.walked > self._walked_when_lost + 1,
        )

    def _cause(self) -> str | None:
        return true_cause(self._stage, self._site, self._pair, self._plan)

    def _is_held(self) -> bool:
        return self._pair.standing > 0 and self._cause() is not None

    def _fail(self, failure: Failure, what: str) -> None:
        self._failures.setdefault(failure, f"{what} at {self._pair.time:.1f} s")
