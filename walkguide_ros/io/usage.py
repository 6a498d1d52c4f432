"""What running nodes use, as Linux counts it, and what they did with it."""

import os
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple


class Usage(NamedTuple):
    cpu_seconds: float
    """Of all its threads, since it started."""
    megabytes: float
    """Resident. Zero once it has ended."""

    @classmethod
    def of(cls, pid: int) -> "Usage":
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        user, system, pages = (int(fields[index]) for index in (11, 12, 21))
        ticks, page = os.sysconf("SC_CLK_TCK"), os.sysconf("SC_PAGE_SIZE")
        return cls((user + system) / ticks, pages * page / 1e6)


@dataclass
class Period:
    """One part of a long run. Times are seconds from the run's start."""

    start: float
    end: float
    first: dict[str, Usage]
    last: dict[str, Usage]
    sent: int = 0
    judged: int = 0
    faults: Counter[str] = field(default_factory=Counter)
    ages: list[float] = field(default_factory=list)
    """On arrival, of every decision that answers a frame. Leaving out the late would flatter."""

    @property
    def seconds(self) -> float:
        return self.end - self.start

    def cpu_seconds(self, node: str) -> float:
        return self.last[node].cpu_seconds - self.first[node].cpu_seconds
