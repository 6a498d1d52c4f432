"""The Multi-Scale Query Projector: from the pixel features Z to the image tokens V_proj."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from walkguide_ros.vlm.walkgpt.config import ProjectorConfig
from walkguide_ros.vlm.walkgpt.layers import mlp

LAYERS = 2
GATE_WIDTH = 128


def token_banks(features: Tensor) -> list[Tensor]:
    """From a B x rows x columns x D grid: native, pooled by 2, pooled by 4, and the mean."""
    grid = features.permute(0, 3, 1, 2)
    pooled = [functional.avg_pool2d(grid, size).permute(0, 2, 3, 1) for size in (2, 4)]
    return [one.flatten(1, 2) for one in (features, *pooled, features.mean((1, 2), keepdim=True))]


class Gate(nn.Module):
    """The segmentation-aware gate g, which scales each token by between 0 and 1."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.score = mlp(width, GATE_WIDTH, 1)

    def forward(self, bank: Tensor) -> Tensor:
        return bank * self.score(bank).sigmoid()


class CrossAttention(nn.Module):
    """The bank is not normalised here, because that would undo the gate."""

    def __init__(self, config: ProjectorConfig) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(config.width)
        self.attention = nn.MultiheadAttention(config.width, config.heads, batch_first=True)
        self.refine = mlp(config.width, config.widen * config.width, config.width)

    def forward(self, queries: Tensor, bank: Tensor) -> Tensor:
        queries = queries + self.attention(self.norm(queries), bank, bank, need_weights=False)[0]
        return queries + self.refine(queries)


class Scale(nn.Module):
    """One scale's learnt queries Q^s, which read its bank x^s and give O^s."""

    def __init__(self, queries: int, config: ProjectorConfig) -> None:
        super().__init__()
        self.queries = nn.Parameter(0.02 * torch.randn(queries, config.width))
        self.layers = nn.ModuleList(CrossAttention(config) for _ in range(LAYERS))

    def forward(self, bank: Tensor) -> Tensor:
        outputs = self.queries.expand(bank.shape[0], -1, -1)
        for layer in self.layers:
            outputs = layer(outputs, bank)
        return outputs


class Msqp(nn.Module):
    def __init__(self, channels: int, hidden: int, config: ProjectorConfig) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.Linear(channels, config.width), nn.LayerNorm(config.width))
        self.gate = Gate(config.width)
        self.scales = nn.ModuleList(Scale(count, config) for count in config.queries)
        self.pad = nn.Parameter(0.02 * torch.randn(config.width))
        self.to_language = nn.Linear(config.width, hidden)
        self._padding, self._gain = config.side**2 - sum(config.queries), config.gain

    def forward(self, pixels: Tensor) -> Tensor:
        banks = token_banks(self.project(pixels))
        outputs = [scale(self.gate(bank)) for scale, bank in zip(self.scales, banks, strict=True)]
        padding = self.pad.expand(pixels.shape[0], self._padding, -1)
        return self._gain * self.to_language(torch.cat([*outputs, padding], 1))


class MlpProjector(nn.Module):
    """The ablation: as many tokens, each an MLP of one averaged part of the picture."""

    def __init__(self, channels: int, hidden: int, config: ProjectorConfig) -> None:
        super().__init__()
        self.to_language = mlp(channels, config.widen * config.width, hidden)
        self._side, self._gain = config.side, config.gain

    def forward(self, pixels: Tensor) -> Tensor:
        pooled = functional.adaptive_avg_pool2d(pixels.permute(0, 3, 1, 2), self._side)
        return self._gain * self.to_language(pooled.flatten(2).transpose(1, 2))
