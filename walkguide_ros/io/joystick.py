"""Joy messages as the handler's presses and holds. They may come from rclpy or from a bag."""

import math
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints, model_validator

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import Checked, load, shipped, unknown_name
from walkguide_ros.guidance.controls import Button, Reply
from walkguide_ros.guidance.decision import Reason
from walkguide_ros.guidance.walk import Walk

SILENCE = 0.35
"""Seconds without a message after which nothing counts as held. joy_node repeats at 20 Hz."""

Index = Annotated[int, Field(ge=0, le=255, strict=True)]
Question = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Layout(Checked):
    version: Literal[1]
    proceed: Index
    halt: Index
    creep: Index | None = None
    faster: Index | None = None
    slower: Index | None = None
    describe: Index | None = None
    repeat: Index | None = None
    handle: Index | None = None
    questions: dict[Question, Index] = Field(default_factory=dict)

    def indices(self) -> dict[str, int]:
        """A question is quoted, so that none is taken for a button's name."""
        named = self.model_dump(exclude={"version", "questions"}, exclude_none=True)
        return named | {repr(text): index for text, index in self.questions.items()}

    @model_validator(mode="after")
    def _one_job_each(self) -> "Layout":
        names: dict[int, str] = {}
        for name, index in self.indices().items():
            if names.setdefault(index, name) != name:
                raise ValueError(f"{names[index]} and {name} are both button {index}")
        return self


class Joystick:
    """`now` is on the camera's clock."""

    def __init__(self, layout: Layout) -> None:
        self.indices = layout.indices()
        self.stop: Reason | None = None
        """Set when the last call to `feed` or `watch` took a halt, or let go of the handle."""
        self.question = ""
        """Set when the last call to `feed` took a question's button."""
        self._questions = list(layout.questions)
        self._down = set(self.indices)
        """Everything at first, so that a button which is stuck down is never a press."""
        self._may_creep, self._has_handle = False, True
        self._heard, self._is_silent = -math.inf, False

    @classmethod
    def read(cls, path: str = "") -> "Joystick":
        return cls(load(Layout, Path(path) if path else shipped("config/joystick.yaml")))

    def feed(self, walk: Walk, message: Any, now: float) -> list[Reply]:
        buttons = message.buttons
        down = {name for name, at in self.indices.items() if at < len(buttons) and buttons[at]}
        pressed, self._down = down - self._down, down
        self._heard, self._is_silent = now, False
        self._may_creep |= "creep" not in down
        if "halt" in down:
            pressed.discard("proceed")
        self.question = next((text for text in self._questions if repr(text) in pressed), "")
        replies = self._hold(walk, down, now)
        if "halt" in pressed:
            self.stop = Reason.HALTED
        return replies + [walk.press(button, now) for button in Button if button.value in pressed]

    def watch(self, walk: Walk, now: float) -> list[Reply]:
        """Call this often: a joystick that has gone silent holds nothing."""
        self.stop = None
        if self._is_silent or abs(now - self._heard) <= SILENCE:
            return []
        self._is_silent = True
        return self._hold(walk, set(), now)

    def buttons(self, held: Collection[str]) -> list[int]:
        """The array that this joystick sends while those buttons are down."""
        buttons = [0] * (max(self.indices.values()) + 1)
        for name in held:
            if name not in self.indices:
                raise WalkguideError(f"joystick: {unknown_name(name, list(self.indices))}")
            buttons[self.indices[name]] = 1
        return buttons

    def _hold(self, walk: Walk, down: set[str], now: float) -> list[Reply]:
        handle = "handle" in down or "handle" not in self.indices
        self.stop = Reason.RELEASED if self._has_handle and not handle else None
        self._has_handle = handle
        reply = walk.hold(self._may_creep and "creep" in down, handle, now)
        return [reply] if reply else []
