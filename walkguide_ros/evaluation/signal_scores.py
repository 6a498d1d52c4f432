"""Scores the signal reader on whole frames, with the crossing taken to be straight ahead."""

import statistics
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from walkguide_ros.io.pictures import read_picture
from walkguide_ros.perception.signals import Reading, Signal, SignalReader
from walkguide_ros.training.layouts import Entry, Mount
from walkguide_ros.training.signals.recipe import Head, SignalRecipe, heads_of

COLUMNS = ["set", "shows", "pictures", *(state.value for state in Signal), "wrong lamp", "ms"]


@dataclass(frozen=True)
class Outcome:
    picture: str
    heads: list[Head]
    reading: Reading
    seconds: float

    @property
    def shows(self) -> str:
        return " and ".join(sorted({head.state.value for head in self.heads})) or Signal.NONE.value

    @property
    def is_on_wrong_lamp(self) -> bool:
        """It says walk, and not from a head that is labelled so. It may be right by luck."""
        if self.reading.state != Signal.WALK:
            return False
        centre = np.reshape(self.reading.box or (), (2, 2)).mean(0)
        return not any(
            head.state == Signal.WALK
            and (head.box[0] <= centre).all() & (centre <= head.box[1]).all()
            for head in self.heads
        )

    @property
    def is_fault(self) -> bool:
        is_missed = self.shows == Signal.WALK and self.reading.state != Signal.WALK
        return is_missed or self.is_on_wrong_lamp


def read_all(
    reader: SignalReader, data: Path, name: str, entries: Iterable[Entry], recipe: SignalRecipe
) -> Iterator[Outcome]:
    for entry in entries:
        rgb = read_picture(entry.picture)
        view = (entry.mount or Mount()).view(rgb)
        start = time.perf_counter()
        reading = reader.read(rgb, view, 0.0)
        seconds = time.perf_counter() - start
        yield Outcome(entry.name, heads_of(data, name, entry, recipe), reading, seconds)


def rows(title: str, outcomes: list[Outcome]) -> Iterator[list[str]]:
    """One row of `COLUMNS` for each thing that the pictures show."""
    for shows in sorted({one.shows for one in outcomes}, reverse=True):
        some = [one for one in outcomes if one.shows == shows]
        read = Counter(one.reading.state for one in some)
        wrong = sum(one.is_on_wrong_lamp for one in some)
        ms = round(1000 * statistics.median(one.seconds for one in some))
        yield [title, shows, *map(str, [len(some), *(read[state] for state in Signal), wrong, ms])]
