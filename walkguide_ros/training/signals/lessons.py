"""Teaches each network from pools of patches, dwelling on those that it gets wrong."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import trange

from walkguide_ros.perception.signal_search import CONTEXT, CROP, STRIDE, USUAL_HEIGHT
from walkguide_ros.perception.signals import CLASSES
from walkguide_ros.runtime.torch_device import autocast
from walkguide_ros.training.signals.networks import normalised
from walkguide_ros.training.signals.patches import LAMP_HEIGHTS, SIDE, Patch

LEAST_WEIGHT = 0.06
"""A mastered patch is still drawn this often, beside the hardest."""


class Pool:
    def __init__(self, patches: Sequence[Patch], per_batch: int, most_weight: float = 1.0) -> None:
        self.most_weight = most_weight
        self.patches, self.per_batch = patches, per_batch if patches else 0
        self.weights = torch.full((len(patches),), 0.4)


Loss = Callable[[nn.Module, Tensor, Tensor, Tensor], Tensor]
"""From a network, and the patches' pixels, lamp heights and allowed classes: a loss for each."""


def teach(network: nn.Module, loss: Loss, pools: list[Pool], steps: int, rate: float) -> None:
    pools = [pool for pool in pools if pool.per_batch]
    network.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.05, fused=True)
    for step in trange(steps, desc=type(network).__name__, unit="step", mininterval=10):
        warm = min(1, (step + 1) / (0.05 * steps))
        optimiser.param_groups[0]["lr"] = rate * warm * (1 + math.cos(math.pi * step / steps)) / 2
        picks = [torch.multinomial(pool.weights, pool.per_batch, True) for pool in pools]
        batch = [pool.patches[i] for pool, some in zip(pools, picks, strict=True) for i in some]
        losses = loss(
            network,
            torch.from_numpy(np.stack([patch.rgb for patch in batch])),
            torch.tensor([patch.height for patch in batch], dtype=torch.float32),
            torch.tensor([[state in patch.states for state in CLASSES] for patch in batch]),
        )
        losses.mean().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
        optimiser.zero_grad()
        parts = losses.detach().split([pool.per_batch for pool in pools])
        for pool, some, part in zip(pools, picks, parts, strict=True):
            pool.weights[some] = (
                pool.weights[some] + part.clamp(LEAST_WEIGHT, pool.most_weight)
            ) / 2
    network.eval()


def _between(low: float, high: float, *shape: int) -> Tensor:
    return torch.empty(shape).uniform_(low, high)


def _viewed(rgb: Tensor, zoom: Tensor, shift: Tensor) -> Tensor:
    """Crops with each lamp enlarged by `zoom` and `shift` pixels off centre, in varied light."""
    count = len(rgb)
    roll, stretch = 0.05 * torch.randn(count), _between(0.88, 1.14, count)
    mirror = torch.randint(2, (count,)) * 2 - 1
    linear = torch.stack([stretch * mirror, -roll * mirror, roll, torch.ones(count)], 1)
    linear = linear.view(-1, 2, 2) * (CROP / SIDE / zoom).view(-1, 1, 1)
    matrix = torch.cat([linear, -linear @ shift[..., None] * 2 / CROP], 2)
    grid = functional.affine_grid(matrix, [count, 3, CROP, CROP], align_corners=False)
    pixels = rgb.permute(0, 3, 1, 2).float()
    pixels = functional.grid_sample(pixels, grid, padding_mode="border", align_corners=False)
    colour = _between(0.65, 1.25, count, 1, 1)
    mixing = colour * torch.eye(3) + (1 - colour) / 3
    mixing *= _between(0.7, 1.25, count, 1, 1) * _between(0.93, 1.07, count, 3, 1)
    pixels = torch.baddbmm(_between(-14, 18, count, 1, 1), mixing, pixels.flatten(2))
    pixels += torch.randn(3, CROP * CROP) * _between(0, 3, count, 1, 1)
    return normalised(pixels.clamp_(0, 255).mT.contiguous().view(count, CROP, CROP, 3))


def finder_loss(finder: nn.Module, rgb: Tensor, heights: Tensor, allowed: Tensor) -> Tensor:
    count = len(rgb)
    seen = (heights * _between(0.8, 1.2, count)).clamp(LAMP_HEIGHTS[0] - 0.5, LAMP_HEIGHTS[1])
    # A lamp too large for this pane is left to the next, which can tell its size.
    too_large = torch.rand(count) < 0.15 * (heights > 12)
    seen = torch.where(too_large, _between(24, 42, count), seen)
    shift = _between(-STRIDE, STRIDE, count, 2)
    with autocast(torch.device("cpu")):
        cells = finder(_viewed(rgb, seen / heights, shift)).float().flatten(2).mT
    along = torch.arange(CROP // STRIDE) + 0.5 - CROP / STRIDE / 2
    offsets = shift[:, None] / STRIDE - torch.cartesian_prod(along, along).flip(1)
    apart = offsets.abs().amax(2)
    is_lamp = (~allowed[:, 0] & ~too_large)[:, None]
    on, near = is_lamp & (apart < 0.65), is_lamp & (apart < 1.3)
    missed = (functional.softplus(-cells[..., 0]) * on).sum(1) / on.sum(1).clamp(min=1)
    imagined = (functional.softplus(cells[..., 0]) * ~near).topk(4).values.sum(1) / 2
    size = (seen / USUAL_HEIGHT).log()[:, None]
    astray = (cells[..., 1:3] - offsets).abs().sum(2) + 2 * (cells[..., 3] - size).abs()
    return missed + imagined + (astray * near).sum(1) / near.sum(1).clamp(min=1)


def reader_loss(reader: nn.Module, rgb: Tensor, heights: Tensor, allowed: Tensor) -> Tensor:
    count = len(rgb)
    # The finder's place and size are only about right.
    zoom = CROP / CONTEXT / heights * (0.15 * torch.randn(count)).exp()
    with autocast(torch.device("cpu")):
        logits = reader(_viewed(rgb, zoom, 2 * torch.randn(count, 2))).float()
    return -logits.log_softmax(1).masked_fill(~allowed, -1e4).logsumexp(1)
