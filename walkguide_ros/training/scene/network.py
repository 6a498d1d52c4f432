"""DINOv2 says what is there; a thin branch on the pixels says where its edges are."""

import copy
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import Dinov2Model

from walkguide_ros.perception.labels import Label
from walkguide_ros.training.recipe import Network

TAPS = 4
"""How many evenly spaced blocks feed the decoder."""
CONTEXT, DETAIL, FUSED = 96, 32, 64
MEAN, SPREAD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
"""ImageNet's, which every pretrained network here expects."""


def _convolve(
    inputs: int, outputs: int, kernel: int, stride: int = 1, groups: int = 1
) -> nn.Module:
    padding = (kernel - stride) // 2
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, padding, groups=groups, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(),
    )


class Decoder(nn.Module):
    def __init__(self, token_width: int) -> None:
        super().__init__()
        self.context = nn.Sequential(
            nn.BatchNorm2d(TAPS * token_width),  # a few of DINOv2's channels dwarf the rest
            _convolve(TAPS * token_width, 2 * CONTEXT, 1),
            _convolve(2 * CONTEXT, CONTEXT, 3),
        )
        # Even kernels keep each cell centred on its own 4 x 4 pixels.
        self.detail = nn.Sequential(
            _convolve(3, DETAIL // 2, 4, stride=2), _convolve(DETAIL // 2, DETAIL, 4, stride=2)
        )
        self.coarse = nn.Conv2d(CONTEXT, len(Label), 1)
        self.fuse = nn.Sequential(
            _convolve(CONTEXT + DETAIL, FUSED, 1),
            _convolve(FUSED, FUSED, 3),
            _convolve(FUSED, FUSED, 5, groups=FUSED),
            _convolve(FUSED, FUSED, 1),
            nn.Conv2d(FUSED, len(Label), 1),
        )

    def forward(self, tokens: Tensor, pixels: Tensor) -> Tensor:
        detail = self.detail(pixels)
        context = functional.interpolate(self.context(tokens), detail.shape[2:], mode="bilinear")
        return self.coarse(context) + self.fuse(torch.cat([context, detail], 1))


class SceneNetwork(nn.Module):
    """RGB from 0 to 1, N x 3 x H x W, to class logits at a quarter of that size."""

    mean: Tensor
    spread: Tensor
    first_token: Tensor
    positions: Tensor

    def __init__(self, shape: Network) -> None:
        super().__init__()
        # The fused kernel is the slower one on a CPU.
        attention = "sdpa" if torch.cuda.is_available() else "eager"
        backbone: Any = Dinov2Model.from_pretrained(
            shape.backbone, use_safetensors=True, attn_implementation=attention
        )
        embeddings, config = backbone.embeddings, backbone.config
        self.grid = (shape.height // config.patch_size, shape.width // config.patch_size)
        self.patches = embeddings.patch_embeddings.projection
        # The input size is fixed, so the position table is resampled once and not in the graph.
        tokens = torch.empty(1, 1 + self.grid[0] * self.grid[1], config.hidden_size)
        positions = embeddings.interpolate_pos_encoding(tokens, shape.height, shape.width).detach()
        self.register_buffer("first_token", embeddings.cls_token.detach() + positions[:, :1])
        self.register_buffer("positions", positions[:, 1:].clone())
        self.blocks = backbone.encoder.layer
        self.patches.requires_grad_(False)
        self.blocks[: max(0, len(self.blocks) - shape.tuned_blocks)].requires_grad_(False)
        self.norms = nn.ModuleList(copy.deepcopy(backbone.layernorm) for _ in range(TAPS))
        self.decoder = Decoder(config.hidden_size)
        self.register_buffer("mean", torch.tensor(MEAN).view(3, 1, 1))
        self.register_buffer("spread", torch.tensor(SPREAD).view(3, 1, 1))

    def forward(self, rgb: Tensor) -> Tensor:
        pixels = (rgb - self.mean) / self.spread
        tokens = self.patches(pixels).flatten(2).transpose(1, 2) + self.positions
        tokens = torch.cat([self.first_token.expand(len(tokens), -1, -1), tokens], 1)
        taps: list[Tensor] = []
        for depth, block in enumerate(self.blocks, 1):
            tokens = block(tokens)
            if depth % (len(self.blocks) // TAPS) == 0:
                taps.append(self.norms[len(taps)](tokens[:, 1:]))
        grid = torch.cat(taps, 2).transpose(1, 2).unflatten(2, self.grid)
        return self.decoder(grid, pixels)
