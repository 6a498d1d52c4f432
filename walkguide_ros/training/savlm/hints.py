"""Side losses that teach a small model quickly. They are not in the paper, and are not shipped.

An answer says a few bits about a picture. These heads ask something of every picture token.
"""

import math
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from walkguide_ros.perception.labels import Label
from walkguide_ros.training.savlm.recipe import Hints

MASK_SIDE = 128
CELLS = 4
"""Classes are asked of CELLS x CELLS parts of a picture token."""
REACHES = (0.06, 0.25)
"""Fractions of the picture over which an offset from the goal is told finely."""


class HintHeads(nn.Module):
    def __init__(self, width: int, weights: Hints) -> None:
        super().__init__()
        self._weights = weights
        self.classes = nn.Linear(width, len(Label) * CELLS**2)
        self.goal = nn.Linear(width, 4 * len(REACHES))
        self.decision = nn.Linear(width, 1)
        for weight in self.parameters():  # an untrained head must not disturb a trained model
            nn.init.zeros_(weight)

    def forward(
        self, batch: dict[str, Tensor], features: Sequence[Tensor], middle: Tensor, last: Tensor
    ) -> dict[str, Tensor]:
        """`middle` and `last` are two layers' states, with the rows laid end to end."""
        losses = {}
        if self._weights.classes:
            losses["classes"] = self._classes(torch.stack(list(features)), batch["masks"])
        if self._weights.goal:
            states = middle.index_select(0, batch["slots"]).unflatten(0, (len(batch["goals"]), -1))
            offsets = goal_offsets(batch["goals"], math.isqrt(states.shape[1]))
            losses["goal"] = functional.mse_loss(self.goal(_normal(states)), offsets)
        if self._weights.decision:
            # Within the answer the decision can be read off the true descriptions before it.
            odds = self.decision(_normal(last.index_select(0, batch["prompt_ends"])))[:, 0]
            truth = batch["passable"]
            losses["decision"] = functional.binary_cross_entropy_with_logits(odds, truth.float())
        return losses

    def _classes(self, features: Tensor, masks: Tensor) -> Tensor:
        """A class counts by the root of its share of a cell, so that a pole is not outvoted."""
        side = math.isqrt(features.shape[1])
        logits = self.classes(_normal(features)).mT.unflatten(2, (side, side))
        logits = functional.pixel_shuffle(logits, CELLS)[:, 1:]
        known = torch.arange(1, len(Label), device=masks.device)[:, None, None]
        shares = functional.adaptive_avg_pool2d((masks[:, None] == known).float(), side * CELLS)
        votes = shares.sqrt()
        return -(votes * logits.log_softmax(1)).sum() / votes.sum().clamp(min=1)


def goal_offsets(goals: Tensor, side: int) -> Tensor:
    """B x tokens x 8: on which side of the goal each token lies, and how near, in x and in y.

    A level camera sees a straight path as the column under its goal, so x tells the three regions.
    """
    centres = (torch.arange(side, device=goals.device) + 0.5) / side
    ys, xs = torch.meshgrid(centres, centres, indexing="ij")
    offsets = torch.stack([xs.flatten(), ys.flatten()], 1) - goals[:, None]
    scaled = torch.cat([offsets / reach for reach in REACHES], 2)
    return torch.cat([scaled.tanh(), 2 * (-scaled.square() / 2).exp() - 1], 2)


def _normal(states: Tensor) -> Tensor:
    return functional.layer_norm(states.float(), states.shape[-1:])
