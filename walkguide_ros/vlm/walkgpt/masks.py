"""SAM's mask decoder, prompted by CTP, and the two losses on its masks."""

import math

import torch
from safetensors import safe_open
from torch import Tensor, nn
from torch.nn import functional
from transformers import SamMaskDecoderConfig
from transformers.models.sam.modeling_sam import SamMaskDecoder
from transformers.utils import cached_file

from walkguide_ros.runtime.pretrained import loading
from walkguide_ros.vlm.walkgpt.layers import centres

UPSCALE = 4
"""A mask's pixels along one side of an encoder's cell."""


class MaskDecoder(nn.Module):
    centres: Tensor

    def __init__(self, width: int, grid: tuple[int, int]) -> None:
        super().__init__()
        config = SamMaskDecoderConfig(
            hidden_size=width, mlp_dim=8 * width, iou_head_hidden_dim=width
        )
        config._attn_implementation = "sdpa"
        self.sam = SamMaskDecoder(config)
        self.no_mask = nn.Parameter(torch.zeros(1, width))
        self.frequencies = nn.Parameter(torch.randn(2, width // 2))
        self.register_buffer("centres", centres(*grid), persistent=False)

    def start_from(self, name: str) -> None:
        """Takes the decoder's weights alone from a transformers SAM, by hub name or folder."""
        elsewhere = {
            "no_mask": "prompt_encoder.no_mask_embed.weight",
            "frequencies": "shared_image_embedding.positional_embedding",
        }
        with loading(name), safe_open(str(cached_file(name, "model.safetensors")), "pt") as file:
            self.load_state_dict(
                {
                    key: file.get_tensor(elsewhere.get(key, key.replace("sam", "mask_decoder", 1)))
                    for key in self.state_dict()
                }
            )

    def forward(self, pixels: Tensor, prompts: Tensor) -> Tensor:
        """Logits of M masks, from each one's own rows x columns x d_vis features and prompts."""
        phases = 2 * math.pi * (self.centres[..., None] * self.frequencies.detach()).sum(-2)
        places = torch.cat([phases.sin(), phases.cos()], -1)
        masks, _ = self.sam(
            image_embeddings=pixels.permute(0, 3, 1, 2),
            image_positional_embeddings=places.permute(2, 0, 1)[None],
            sparse_prompt_embeddings=prompts[:, None],
            dense_prompt_embeddings=self.no_mask[..., None, None],
            multimask_output=False,
        )
        return masks[:, 0, 0].float()


def dice_loss(logits: Tensor, truth: Tensor, known: Tensor) -> Tensor:
    """All are M x H x W. Only the `known` pixels count."""
    found, truth = logits.sigmoid() * known, truth * known
    overlap, total = (found * truth).sum((1, 2)), (found + truth).sum((1, 2))
    return (1 - (2 * overlap + 1) / (total + 1)).mean()


def bce_loss(logits: Tensor, truth: Tensor, known: Tensor) -> Tensor:
    errors = functional.binary_cross_entropy_with_logits(logits, truth.float(), reduction="none")
    return mean_where(errors, known)


def mean_where(values: Tensor, counted: Tensor) -> Tensor:
    return (values * counted).sum() / counted.expand_as(values).sum().clamp(min=1)
