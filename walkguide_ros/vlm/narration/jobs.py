"""The three kinds of work that the narrator does."""

from dataclasses import dataclass, field
from typing import Protocol

from walkguide_ros.guidance.decision import Descriptions
from walkguide_ros.vlm.answers import Narration
from walkguide_ros.vlm.asking import Reply
from walkguide_ros.vlm.narration.cues import Cue
from walkguide_ros.vlm.narration.scene import Snapshot

OLDEST = 30.0
"""Seconds after which a picture is not spoken of, even by a robot that has stood still."""
MOVED_ON = 4.0
"""Metres."""


@dataclass(eq=False)
class Load:
    part: str
    """The method of `Models` to call."""


@dataclass(eq=False)
class Description:
    cue: Cue
    snapshot: Snapshot
    since: float
    narration: Narration | None = None
    claimed: Descriptions = field(default_factory=Descriptions)
    """The model's descriptions that have ended. Its thread replaces this as it writes."""
    weighed: Descriptions = field(default_factory=Descriptions)
    """What `claimed` was when it was last checked against the scene."""
    sentences: int = 0
    """Spoken so far."""

    def hear(self, claimed: Descriptions) -> None:
        self.claimed = claimed

    def is_stale(self, newest: Snapshot, now: float) -> bool:
        """It tells of the next 10 m, and its words are checked against the newest scene."""
        return now - self.since > OLDEST or self.snapshot.is_left_behind(newest, MOVED_ON)


@dataclass(eq=False)
class Question:
    text: str
    since: float
    """When it was asked, and then when its picture was chosen."""
    snapshot: Snapshot | None = None
    reply: Reply | None = None
    is_acknowledged: bool = False

    def is_stale(self, newest: Snapshot) -> bool:
        """A checked answer has the distances of its own picture, and gives them to the metre."""
        metres = 1.0 if self.reply and self.reply.is_checked else MOVED_ON
        return self.snapshot is not None and self.snapshot.is_left_behind(newest, metres)


Job = Load | Description | Question


class Outlet(Protocol):
    """Where the results go."""

    def say(self, text: str) -> None: ...

    def caution(self, halts: bool) -> None: ...

    def wants_path(self) -> bool:
        """Whether anyone would see the model's path."""

    def described(self, snapshot: Snapshot, narration: Narration, source: str) -> None: ...

    def answered(self, question: Question, refusal: str) -> None:
        """Once for each question. It has its `reply`, unless `refusal` says why not."""
