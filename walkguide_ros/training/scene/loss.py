"""Learning from labels that only narrow the class down."""

import torch
from torch import Tensor, nn

from walkguide_ros.perception.labels import Label
from walkguide_ros.training.recipe import Recipe
from walkguide_ros.training.vocabulary import Vocabulary

STRIDE = 4
RAMP = (0.15, 0.4)
"""Between these shares of the run, the doubt about painted-over classes comes in.
An untrained network given that doubt calls everything an obstacle, which most labels allow."""


class PartialLoss(nn.Module):
    """Minus the log likelihood of each pixel's label, summed over the classes that it allows."""

    likelihoods: Tensor
    weights: Tensor

    def __init__(self, vocabulary: Vocabulary, recipe: Recipe) -> None:
        super().__init__()
        likelihoods = torch.from_numpy(vocabulary.likelihoods)
        emphasis = torch.tensor([recipe.emphasis.get(label, 1.0) for label in Label])
        meant = (likelihoods == 1).float()
        self.register_buffer("likelihoods", likelihoods)
        self.register_buffer("weights", meant @ emphasis / meant.sum(1))

    def forward(self, logits: Tensor, codes: Tensor, progress: float) -> Tensor:
        ramp = min(max((progress - RAMP[0]) / (RAMP[1] - RAMP[0]), 0), 1)
        table = torch.where(self.likelihoods > 0, (3 - 2 * ramp) * self.likelihoods.log(), -1e4)
        # A cell answers for any one of its pixels, so at an edge it learns each side's share.
        row, column = torch.randint(STRIDE, (2,)).tolist()
        codes = codes[:, row::STRIDE, column::STRIDE].long()
        beliefs = logits.float().permute(0, 2, 3, 1).log_softmax(3)
        return (-(beliefs + table[codes]).logsumexp(3) * self.weights[codes]).mean()
