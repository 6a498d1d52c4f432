"""The Calibrated Text Projector: from each `<SEG>` state t to its bank of prompts E."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from walkguide_ros.vlm.walkgpt.layers import mlp

WIDEN = 2


class Ctp(nn.Module):
    """From M x H to M x K_bank x d_vis: E = MLP(t W_vis) + B, at a learnt length."""

    def __init__(self, hidden: int, width: int, bank: int) -> None:
        super().__init__()
        self.reduce = nn.Sequential(nn.LayerNorm(hidden), nn.Linear(hidden, width))
        self.expand = mlp(width, WIDEN * width, bank * width)
        self.biases = nn.Parameter(0.02 * torch.randn(bank, width))
        # SAM's own prompts are sines and cosines, which are this long.
        self.log_scale = nn.Parameter(torch.tensor(math.log(width / 2) / 2))

    def forward(self, states: Tensor) -> Tensor:
        bank = self.expand(self.reduce(states)).unflatten(-1, self.biases.shape) + self.biases
        return functional.normalize(bank, dim=-1) * self.log_scale.exp()
