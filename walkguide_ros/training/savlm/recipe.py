"""What a run of `walkguide train savlm` does. The shipped recipes are in config/savlm."""

from typing import Literal

from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

from walkguide_ros.files import Checked
from walkguide_ros.training.fit import Plan
from walkguide_ros.vlm.savlm.files import Form

Rank = NonNegativeInt | Literal["full"]


class Tuning(Checked):
    """For each part a LoRA rank, `full` for all its weights, or 0 to leave it as it is."""

    language: Rank
    connector: Rank = 0
    vision: Rank = 0

    @model_validator(mode="after")
    def _one_kind(self) -> "Tuning":
        ranks = {rank for _, rank in self if rank}
        if not ranks:
            raise ValueError("nothing is tuned")
        if "full" in ranks and len(ranks) > 1:
            raise ValueError("give ranks or 'full', not both")
        return self

    @property
    def is_full(self) -> bool:
        return any(rank == "full" for _, rank in self)

    @property
    def is_vision_frozen(self) -> bool:
        return not (self.vision or self.connector)


class Emphasis(Checked):
    """Weights in the loss, beside 1 for a token of a description."""

    tags: NonNegativeFloat = 1
    path: NonNegativeFloat = 1
    decisive: PositiveFloat = 1
    """The first token of the path's description, of the recommendation and of the decision."""


class Hints(Checked):
    """Weights of losses on heads that are thrown away after training. See `hints`."""

    classes: NonNegativeFloat = 0
    goal: NonNegativeFloat = 0
    decision: NonNegativeFloat = 0


class Recipe(Checked):
    version: Literal[1]
    base: str = Field(min_length=1)
    tune: Tuning
    form: Form = Form()
    plan: Plan
    vision_rate: PositiveFloat = 1
    """The encoder's and the connector's rate, as a share of the plan's."""
    pictures: PositiveInt
    """In one process's batch."""
    goals: PositiveInt = 1
    """The most answers for each of them."""
    balance: bool = False
    """Go and stop weigh the same in the loss, however many there are of each."""
    whole_every: PositiveInt = 1
    """One batch in so many learns whole answers. The rest skip tags, and end at the decision."""
    emphasis: Emphasis = Emphasis()
    hints: Hints = Hints()
    relight: bool = False
    recompute: bool = False
    """Gradient checkpointing: less memory, and a third more time."""

    @model_validator(mode="after")
    def _consistent(self) -> "Recipe":
        if self.tune.is_vision_frozen and (self.relight or self.hints.classes):
            raise ValueError("relight and hints.classes need a tuned vision encoder or connector")
        if self.hints.goal and not self.form.goal_first:
            raise ValueError("hints.goal needs form.goal_first")
        return self
