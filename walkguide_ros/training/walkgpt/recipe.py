"""WalkGPT's recipe: the model, and what each of the two stages trains, on what, and how."""

from typing import Literal

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from walkguide_ros.files import Checked
from walkguide_ros.training.fit import Plan
from walkguide_ros.vlm.walkgpt.config import ModelConfig

Part = Literal["neck", "projector", "language", "ctp", "decoder", "alignment", "probes"]
STAGES = ("pretrain", "finetune")


class Weights(Checked):
    """Of the terms of equation 5. The defaults are section 6.1's. A term at 0 is not computed."""

    language: NonNegativeFloat = 0.1
    dice: NonNegativeFloat = 0.05
    bce: NonNegativeFloat = 0.35
    alignment: NonNegativeFloat = 0.3
    probes: NonNegativeFloat = 0
    """Not in the paper: see walkgpt_probes.py."""

    @property
    def needs_masks(self) -> bool:
        return any((self.dice, self.bce, self.alignment))

    @model_validator(mode="after")
    def _teaches_something(self) -> "Weights":
        if not self.language and (self.needs_masks or not self.probes):
            raise ValueError("language may be 0 only where the probes are trained alone")
        return self


class Stage(Plan):
    batch: PositiveInt
    """Rows for one process, in one pass."""
    trains: dict[Part, PositiveFloat] = Field(min_length=1)
    """The parts that learn, each at this multiple of `rate`."""
    weights: Weights = Weights()
    referring: float = Field(default=0.25, ge=0, le=1)
    """The share of rows that are referring expressions, where any are given."""
    masks: PositiveInt | None = None
    """The most `<SEG>`s of a batch that are decoded. Rare classes are drawn more often."""
    strangers: float = Field(default=0, ge=0, le=1)
    """The share of those that are also put to another picture, which may lack the thing."""
    dropout: float = Field(default=0, ge=0, lt=1)
    """Of the encoder's features."""


class Recipe(Checked):
    version: Literal[1]
    seed: int = Field(default=0, ge=0)
    """Of the weights that start at random."""
    model: ModelConfig
    decoder: str | None
    """The SAM whose mask decoder is the start, by hub name or folder. None starts at random."""
    precision: Literal["bf16", "fp32"] = "bf16"
    recompute: bool = False
    """Saves memory, by working out the language model's states again on the way back."""
    cache: Literal["features", "pictures", "nothing"] = "nothing"
    """What is kept on the training device."""
    relight: bool = False
    pretrain: Stage | None
    finetune: Stage | None

    @model_validator(mode="after")
    def _can_be_followed(self) -> "Recipe":
        if self.relight and self.cache == "features":
            raise ValueError("cached features cannot be relit: set relight=false")
        return self
