"""Seeded random choices, in short words."""

from typing import TypeVar

import numpy as np

from walkguide_ros.sim.world import Colour

T = TypeVar("T")


class Dice:
    def __init__(self, seed: int) -> None:
        self.rng = np.random.default_rng(seed)

    def uniform(self, low: float, high: float) -> float:
        return low + (high - low) * self.rng.random()

    def spread(self, most: float) -> float:
        return self.uniform(-most, most)

    def count(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return int(self.rng.integers(low, high + 1))

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def pick(self, *options: T) -> T:
        return options[self.count(0, len(options) - 1)]

    def near(self, colour: Colour, spread: float = 0.15) -> Colour:
        """The colour, lighter or darker by up to `spread`, and a little off its hue."""
        gain = 1 + self.spread(spread)
        red, green, blue = (min(value * gain * (1 + self.spread(0.025)), 1.0) for value in colour)
        return red, green, blue
