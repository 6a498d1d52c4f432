"""What a question gets in answer."""

import math
from dataclasses import dataclass

import numpy as np

from walkguide_ros.vlm.questions import Name
from walkguide_ros.vlm.topics import Topic


@dataclass(frozen=True)
class Finding:
    """One feature of an answer."""

    label: Name
    """The scene's name for it. The model's, if the scene does not bear it out."""
    accessible: bool
    distance: float | None
    """Measured, in metres. This is the one that is spoken."""
    bearing: float | None
    model_distance: float | None
    mask: np.ndarray
    """Booleans, at the picture's size."""
    confidence: float | None
    """The model's. None for a feature that comes from the scene alone, as its mask then does."""

    @property
    def order(self) -> float:
        return math.inf if self.distance is None else self.distance

    def as_json(self) -> dict[str, object]:
        numbers = ("distance", "bearing", "model_distance", "confidence")
        return {
            "label": self.label.text,
            "accessible": self.accessible,
            **{name: _rounded(getattr(self, name)) for name in numbers},
            "source": "scene" if self.confidence is None else "model",
        }


@dataclass(frozen=True)
class Reply:
    speech: str
    topic: Topic
    features: tuple[Finding, ...] = ()
    """Those that the scene bears out, nearest first."""
    unconfirmed: tuple[Finding, ...] = ()
    """The model's others. They are never spoken."""
    dropped: tuple[str, ...] = ()
    """For the diagnostics: what was left out, and why."""
    model: str = ""
    """The language model that was asked, if one was."""
    text: str = ""
    """As that model wrote it. Never speak this."""

    @property
    def is_checked(self) -> bool:
        """Whether the scene bears out all that is spoken."""
        return self.topic != Topic.GENERAL

    def as_json(self) -> dict[str, object]:
        return {
            "answer": self.speech,
            "features": [one.as_json() for one in self.features],
            "checked": self.is_checked,
            "topic": self.topic.value,
            "unconfirmed": [one.as_json() for one in self.unconfirmed],
            "dropped": list(self.dropped),
            "model": self.model,
            "model_text": self.text,
        }


def _rounded(number: float | None) -> float | None:
    return None if number is None or not math.isfinite(number) else round(float(number), 3)
