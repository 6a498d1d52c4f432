"""Small pieces that several of the model's parts use."""

import torch
from torch import Tensor, nn


def centres(rows: int, columns: int) -> Tensor:
    """Rows x columns x 2: each cell's x and y, from -1 to 1."""
    y, x = ((torch.arange(count) + 0.5) / count * 2 - 1 for count in (rows, columns))
    return torch.stack(torch.meshgrid(x, y, indexing="xy"), -1)


def mlp(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(
        nn.LayerNorm(inputs), nn.Linear(inputs, hidden), nn.GELU(), nn.Linear(hidden, outputs)
    )
