"""The one frozen pixel encoder, which serves both the words and the masks."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import Dinov2Backbone, SamModel
from transformers.utils.constants import IMAGENET_DEFAULT_MEAN, IMAGENET_DEFAULT_STD

from walkguide_ros.errors import WalkguideError
from walkguide_ros.runtime.pretrained import frozen
from walkguide_ros.vlm.walkgpt.config import EncoderConfig
from walkguide_ros.vlm.walkgpt.layers import centres, mlp


def unit_range(pictures: Tensor) -> Tensor:
    """From B x H x W x 3 bytes to B x 3 x H x W, from 0 to 1."""
    return pictures.permute(0, 3, 1, 2).contiguous() / 255


class Encoder(nn.Module):
    """From B x 3 x H x W, 0 to 1, to B x rows x columns x `channels`."""

    mean: Tensor
    spread: Tensor

    def __init__(self, config: EncoderConfig, dtype: torch.dtype) -> None:
        super().__init__()
        self._is_sam, self._dtype = config.kind == "sam", dtype
        if self._is_sam:
            self.network = frozen(SamModel, config.name, dtype).vision_encoder
            self.channels = self.network.config.output_channels
        else:
            layers = config.layers or [-1]
            self.network = frozen(Dinov2Backbone, config.name, dtype, out_indices=layers)
            self.channels = self.network.config.hidden_size * len(layers)
        patch = self.network.config.patch_size
        if config.height % (4 * patch) or config.width % (4 * patch):
            raise WalkguideError(f"the encoder's width and height must be multiples of {4 * patch}")
        self.grid = config.height // patch, config.width // patch
        if self._is_sam:  # it was trained at one size, and refuses any other
            self.network.patch_embed.image_size = config.height, config.width
            places = self.network.pos_embed.float().permute(0, 3, 1, 2)
            places = functional.interpolate(places, self.grid, mode="bicubic")
            self.network.pos_embed.data = places.permute(0, 2, 3, 1).to(dtype).contiguous()
        for name, values in ("mean", IMAGENET_DEFAULT_MEAN), ("spread", IMAGENET_DEFAULT_STD):
            self.register_buffer(name, torch.tensor(values).view(3, 1, 1), persistent=False)

    def forward(self, rgb: Tensor) -> Tensor:
        output = self.network(((rgb - self.mean) / self.spread).to(self._dtype))
        maps = [output.last_hidden_state] if self._is_sam else output.feature_maps
        return torch.cat([one.permute(0, 2, 3, 1).to(self._dtype) for one in maps], -1)


class Neck(nn.Module):
    """Brings DINOv2's features to the mask decoder's width, and tells each where it lies."""

    centres: Tensor

    def __init__(self, channels: int, width: int, blocks: int, grid: tuple[int, int]) -> None:
        super().__init__()
        self.narrow = nn.Sequential(nn.LayerNorm(channels), nn.Linear(channels, width))
        self.place = nn.Linear(2, width)
        self.mixers = nn.ModuleList(
            nn.Conv2d(width, width, 3, padding=1, groups=width) for _ in range(blocks)
        )
        self.blocks = nn.ModuleList(mlp(width, 4 * width, width) for _ in range(blocks))
        self.norm = nn.LayerNorm(width)
        self.register_buffer("centres", centres(*grid), persistent=False)

    def forward(self, features: Tensor) -> Tensor:
        cells = self.narrow(features) + self.place(self.centres)
        for mix, block in zip(self.mixers, self.blocks, strict=True):
            cells = cells + block(cells + mix(cells.permute(0, 3, 1, 2)).permute(0, 2, 3, 1))
        return self.norm(cells)
