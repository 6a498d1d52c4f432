"""Whether the stamps on the guide's inputs agree with the guide's clock."""

from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from walkguide_ros.doctor.finding import Finding, Level
from walkguide_ros.guidance.gate import CLOCK_SKEW
from walkguide_ros.settings import DECISION_LIFETIME

ANOTHER_CLOCK = 1e6
"""Seconds. Such a gap is no drift: one side counts from 1970 and the other from its own start."""


class Arrival(NamedTuple):
    stamp: float
    heard: float
    """On the listener's own clock, which need not be right."""


def clock_findings(guide: list[Arrival], sources: dict[str, list[Arrival]]) -> Iterator[Finding]:
    """`guide` is messages that the guide stamped as it sent them."""
    offset = max(one.stamp - one.heard for one in guide)  # the one that was delayed least
    for name, arrivals in sorted(sources.items()):
        ages = [one.heard + offset - one.stamp for one in arrivals if one.stamp]
        if ages:
            yield _judged(name, median(ages))
        else:
            cure = "stamp each message with the time of its capture"
            yield Finding(Level.WARN, "Clock", f"{name} has no stamps, so delay is unseen", cure)


def _judged(name: str, age: float) -> Finding:
    if abs(age) > ANOTHER_CLOCK:
        cure = "give every node the same use_sim_time"
        return Finding(Level.FAIL, "Clock", f"{name} is not on the guide's clock", cure)
    level = Level.OK if age <= CLOCK_SKEW else Level.WARN
    if not -CLOCK_SKEW <= age <= DECISION_LIFETIME:
        level = Level.FAIL
    text = f"{name} is {1000 * abs(age):.0f} ms {'behind' if age >= 0 else 'ahead of'} the guide"
    cure = "synchronise the computers with chrony" + ", or shorten the link's delay" * (age > 0)
    return Finding(level, "Clock", text, cure)
