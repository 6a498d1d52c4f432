"""What one check found."""

from enum import Enum
from typing import NamedTuple

from walkguide_ros.errors import printable


class Level(Enum):
    OK = "ok"
    ABSENT = "--"
    """An optional part is not there, or was not checked."""
    WARN = "warn"
    FAIL = "FAIL"


class Finding(NamedTuple):
    level: Level
    subject: str
    text: str
    cure: str = ""
    """Shown only when something is amiss."""

    def __str__(self) -> str:
        lines = [f"{self.level.value:<5}{self.subject:<14} {self.text}"]
        if self.cure and self.level != Level.OK:
            lines.append(f"{'->':>19} {self.cure}")
        return "\n".join(map(printable, lines))
