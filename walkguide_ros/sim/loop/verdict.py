"""What is asked of one run, and what came of it. docs/closed-loop.md defines each field."""

from typing import Any, Literal

from pydantic import Field

from walkguide_ros.files import Checked

Failure = Literal["collision", "fall", "road_entry", "goal_missed", "stopped_short", "camera_loss"]


class Trial(Checked):
    scenario: str
    seed: int = 0
    depth: bool = False
    fps: float = Field(default=5.0, ge=3, le=30)
    """Slower than this, a decision lapses before the next frame."""
    settings: dict[str, Any] = Field(default_factory=dict)
    """The guide's, by their dotted names."""

    @property
    def sensor(self) -> str:
        return "RGB-D" if self.depth else "RGB"

    @property
    def name(self) -> str:
        return f"{self.scenario}-{self.seed}-{'rgbd' if self.depth else 'rgb'}"


class Stop(Checked):
    time: float
    reason: str
    """The guide's."""
    cause: str | None
    """The world's. None makes it a false stop."""


class Line(Checked):
    time: float
    text: str


class Recovery(Checked):
    """How the guide met the loss of its camera."""

    kind: str
    stopped_after: float | None
    said_so: bool
    recovered: bool


class Verdict(Checked):
    version: Literal[1] = 1
    trial: Trial
    passed: bool
    failures: dict[Failure, str]
    reachable: bool
    reached: bool
    metres: float
    seconds: float
    least_clearance: float
    crossed_on: Literal["walk", "dont_walk", "no_signal"] | None
    camera_loss: Recovery | None
    presses: tuple[float, ...]
    stops: tuple[Stop, ...]
    lines: tuple[Line, ...]

    @property
    def false_stops(self) -> int:
        return sum(stop.cause is None for stop in self.stops)

    def summary(self) -> str:
        outcome = "; ".join(f"{name}: {what}" for name, what in self.failures.items())
        return (
            f"{self.trial.name}: {f'FAILED ({outcome})' if outcome else 'passed'}, "
            f"{self.metres:.1f} m in {self.seconds:.0f} s, false stops {self.false_stops}, "
            f"presses {len(self.presses)}, lines {len(self.lines)}"
        )
