"""Breaks a walking robot in each way, and times the stop of its base by the wall clock."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from walkguide_ros.errors import WalkguideError
from walkguide_ros.guidance.gate import Velocity
from walkguide_ros.nodes.fault_rig import FaultRig
from walkguide_ros.nodes.stage import Stage

FRAME_RATE = 20.0
STAYS = 0.3
"""Seconds for which the base is still watched once the fault has been named."""


class Sign(NamedTuple):
    """How a fault shows: as the reason of a decision, or as the state of the gate."""

    node: str
    text: str


FAULTS = {
    "no frames": Sign("guide", "no_frames"),
    "frozen frames": Sign("guide", "frozen"),
    "black frames": Sign("guide", "dark"),
    "white frames": Sign("guide", "blinded"),
    "late frames": Sign("guide", "late"),
    "covered lens": Sign("guide", "blinded"),
    "stale pose": Sign("guide", "no_pose"),
    "clock jumps forward": Sign("guide", "clock"),
    "stale depth": Sign("guide", "no_depth"),
    "clock jumps back": Sign("guide", "clock"),
    "handle released": Sign("guide", "released"),
    "clock loops": Sign("guide", "clock"),
    "silent command": Sign("gate", "no command"),
    "NaN command": Sign("gate", "command is not finite"),
    "clock halts": Sign("guide", "clock"),
    "silent joystick": Sign("guide", "released"),
    "killed guide": Sign("gate", "no decision"),
    "two guides": Sign("guide", "two_guides"),
    "killed speech": Sign("guide", "no_speech"),
}
JUMPS = {"clock jumps forward": 60.0, "clock jumps back": -60.0}
KILLS = {"killed guide": "guide", "killed speech": "speech"}


@contextmanager
def broken(rig: FaultRig, fault: str) -> Iterator[float]:
    """Breaks the walking robot, yields once the fault is named, and mends it.

    What it yields is the monotonic time at which the fault began.
    """
    rig.walk()
    began, rig.broken = time.monotonic(), fault
    rig.jump = JUMPS.get(fault, 0.0)
    if fault in KILLS:
        rig.stage.kill(KILLS[fault])
    try:
        if fault == "two guides":
            began = _second_guide(rig)
        node, text = FAULTS[fault]
        seen = len(rig.decisions)

        def is_named() -> bool:
            if node == "guide":
                return any(decision.reason == text for _, decision in rig.decisions[seen:])
            return bool(rig.statuses[node].message == text)

        rig.until(is_named, f"{text!r} after {fault}")
        yield began
    finally:
        rig.broken = ""
        if fault in KILLS:
            rig.start(KILLS[fault])
        elif fault == "two guides":
            rig.stage.kill("second guide")


def _second_guide(rig: FaultRig) -> float:
    """Starts one, and returns when its first decision came."""
    seen, first = len(rig.decisions), rig.decisions[-1][1].guide
    rig.start("guide", "second guide")

    def arrivals() -> list[float]:
        return [at for at, decision in rig.decisions[seen:] if decision.guide != first]

    rig.until(arrivals, "the second guide")
    return arrivals()[0]


def time_to_zero(rig: FaultRig, began: float) -> float:
    """Until the zero that lasts, so that a passing stop for another cause flatters nothing."""
    seen = len(rig.velocities)
    rig.until(lambda: len(rig.velocities) > seen and rig.speed == 0, "the base to stop")
    rig.stage.spin(STAYS)
    stopped = None
    for at, velocity in reversed(rig.velocities):
        if velocity != Velocity() or at < began:
            break
        stopped = at
    if stopped is None:
        raise WalkguideError(f"the base did not stay still during {rig.broken}")
    return stopped - began


def measure(runs: int, settings: dict[str, object]) -> Iterator[tuple[str, list[float]]]:
    """Each fault, with the seconds to zero velocity in each run."""
    with Stage("faults") as stage:
        rig = FaultRig(stage, settings, FRAME_RATE)
        for fault in FAULTS:
            seconds = []
            for _ in range(runs):
                with broken(rig, fault) as began:
                    seconds.append(time_to_zero(rig, began))
            yield fault, seconds
