"""Linear read-outs that teach the neck, the projector and CTP directly. They are not in the paper.

Through a language model, the image tokens learn slowly what to hold. These say it outright: each
pixel's class, which classes are present, each one's side and distance, and the class that a mask's
prompt stands for. Answers never use them.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from walkguide_ros.training.walkgpt.lessons import UNKNOWN
from walkguide_ros.vlm.walkgpt.classes import Classes
from walkguide_ros.vlm.walkgpt.masks import UPSCALE, bce_loss, mean_where

PRESENCE_WEIGHT = 3


class Probes(nn.Module):
    def __init__(self, visual_width: int, hidden: int, classes: Classes) -> None:
        super().__init__()
        self._count, self._least_area = len(classes.names), classes.least_area
        self.pixels = nn.Linear(visual_width, (self._count + 1) * UPSCALE**2)
        self.tokens = nn.Sequential(nn.LayerNorm(hidden), nn.Linear(hidden, 3 * self._count))
        self.prompts = nn.Linear(visual_width, self._count)

    def forward(
        self, pixels: Tensor, tokens: Tensor, labels: Tensor, distances: Tensor, has_classes: Tensor
    ) -> dict[str, Tensor]:
        """`distances` is B x classes, in metres, and 0 where unknown."""
        logits = functional.pixel_shuffle(self.pixels(pixels).permute(0, 3, 1, 2), UPSCALE)
        truth = labels.long().clamp(max=self._count)
        errors = functional.cross_entropy(logits.float(), truth, reduction="none")
        marks = torch.arange(self._count, device=labels.device)
        columns = (labels[:, None] == marks[:, None, None]).sum(2)
        areas = columns.sum(2)
        is_present = areas > self._least_area * labels[0].numel()
        across = torch.linspace(-1, 1, labels.shape[2], device=labels.device)
        middles = (columns * across).sum(2) / areas.clamp(min=1)
        presence, side, log_metres = self.tokens(tokens.mean(1)).float().chunk(3, -1)
        misjudged = (log_metres - distances.clamp(min=0.1).log()).abs()
        return {
            "pixels": mean_where(errors, (labels != UNKNOWN) & has_classes[:, None, None]),
            "presence": PRESENCE_WEIGHT * bce_loss(presence, is_present, has_classes[:, None]),
            "side": mean_where((side - middles).abs(), is_present),
            "distance": mean_where(misjudged, distances > 0),
        }

    def naming(self, prompts: Tensor, marks: Tensor) -> Tensor:
        logits, truth = self.prompts(prompts.mean(1)).float(), marks.long()
        errors = functional.cross_entropy(
            logits, truth.clamp(max=self._count - 1), reduction="none"
        )
        return mean_where(errors, truth < self._count)
