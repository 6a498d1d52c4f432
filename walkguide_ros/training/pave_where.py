"""Chooses what where-is questions ask for, so that the word alone tells little of the answer."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from walkguide_ros.training.pave_facts import Facts

LEAST_PRESENT, LEAST_ABSENT = 0.1, 0.005
"""The least weights, so that every class is asked for both ways."""


class Chooser:
    """A class is asked for in its absence about as often as in its presence, among like scenes."""

    def __init__(self, alike: Sequence[Facts]) -> None:
        self._present = Counter(name for facts in alike for name in facts.present)
        self._absent = Counter(name for facts in alike for name in facts.absent)

    def choose(self, facts: Facts, count: int, random: Random) -> list[str]:
        """Present and absent classes in turn, none twice."""
        pools = [
            _weights(list(facts.present), self._present, self._absent, LEAST_PRESENT),
            _weights(facts.absent, self._absent, self._present, LEAST_ABSENT),
        ]
        first, chosen = random.randrange(2), []
        for turn in range(first, first + count):
            if pool := pools[turn % 2]:
                chosen += random.choices(list(pool), list(pool.values()))
                del pool[chosen[-1]]
        return chosen


def _weights(
    names: list[str], same: Counter[str], opposite: Counter[str], least: float
) -> dict[str, float]:
    return {name: min(1, max(least, opposite[name] / same[name])) for name in names}
