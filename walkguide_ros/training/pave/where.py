"""Chooses what where-is questions ask for, so that the word alone tells little of the answer."""

from collections.abc import Sequence
from random import Random

import numpy as np

from walkguide_ros.training.pave.facts import Facts

LEAST = np.array([[0.1], [0.005]])
"""The least weights of a present and an absent class, so that each is asked for both ways."""
ROUNDS = 10


class Chooser:
    """A class is asked for in its absence about as often as in its presence, among like scenes."""

    def __init__(self, alike: Sequence[Facts], names: list[str]) -> None:
        sides = [[list(facts.present) for facts in alike], [facts.absent for facts in alike]]
        holds = np.array([[[name in one for name in names] for one in side] for side in sides])
        weights = np.ones((2, len(names)))
        for _ in range(ROUNDS):
            odds = holds * weights[:, None]
            expected = (odds / (odds.sum(2, keepdims=True) + 1e-9)).sum(1) + 1e-9
            weights = np.clip(weights * np.sqrt(expected[::-1] / expected), LEAST, 1)
        self._weights = [dict(zip(names, side, strict=True)) for side in weights.tolist()]

    def choose(self, facts: Facts, count: int, random: Random) -> list[str]:
        """Present and absent classes in turn, none twice."""
        pools = [
            {name: weights[name] for name in side if name in weights}
            for side, weights in zip((facts.present, facts.absent), self._weights, strict=True)
        ]
        first, chosen = random.randrange(2), []
        for turn in range(first, first + count):
            if pool := pools[turn % 2]:
                chosen += random.choices(list(pool), list(pool.values()))
                del pool[chosen[-1]]
        return chosen
