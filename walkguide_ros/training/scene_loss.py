"""Learning from labels that only narrow the class down."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from walkguide_ros.perception.labels import Label
from walkguide_ros.training.recipe import Recipe
from walkguide_ros.training.vocabulary import PADDING, Vocabulary

TEACHER_CONFIDENCE = 0.9
RAMP = (0.15, 0.4)
"""Between these shares of the run, the teacher and the doubt about painted-over classes come in.
An untrained network given that doubt calls everything an obstacle, which most labels allow."""


class PartialLoss(nn.Module):
    """Cross-entropy with each pixel's label, and with the teacher's choice within that label."""

    likelihoods: Tensor
    weights: Tensor

    def __init__(self, vocabulary: Vocabulary, recipe: Recipe) -> None:
        super().__init__()
        likelihoods = torch.from_numpy(vocabulary.likelihoods)
        emphasis = torch.tensor([recipe.emphasis.get(label, 1.0) for label in Label])
        meant = (likelihoods == 1).float()
        self.register_buffer("likelihoods", likelihoods)
        self.register_buffer("weights", meant @ emphasis / meant.sum(1))
        self._self_training = recipe.schedule.self_training

    def forward(
        self, logits: Tensor, teacher: Tensor | None, codes: Tensor, progress: float
    ) -> Tensor:
        ramp = min(max((progress - RAMP[0]) / (RAMP[1] - RAMP[0]), 0), 1)
        codes = codes[:, ::2, ::2].long()  # stride 2 is fine enough to place stride 4 edges

        def log_probabilities(of: Tensor) -> Tensor:
            enlarged = functional.interpolate(of.float(), codes.shape[1:], mode="bilinear")
            return enlarged.permute(0, 2, 3, 1).log_softmax(3)

        table = torch.where(self.likelihoods > 0, (3 - 2 * ramp) * self.likelihoods.log(), -1e4)
        prior, student = table[codes], log_probabilities(logits)
        labelled = -(student + prior).logsumexp(3) * self.weights[codes]
        if teacher is None:
            return labelled.mean()

        confidence, choice = (log_probabilities(teacher) + prior).softmax(3).max(3)
        is_open = (self.likelihoods > 0).sum(1) > 1
        taught = is_open[codes] & (codes != PADDING) & (confidence > TEACHER_CONFIDENCE)
        agreement = -student.gather(3, choice[..., None])[..., 0] * taught
        return (labelled + ramp * self._self_training * agreement).mean()
