"""The whole model of figure 2.

picture -> encoder -> Z -> MSQP -> image tokens -> language model -> answer
                      |                                    | <SEG>
                      +--------> mask decoder <--- CTP <---+
"""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from walkguide_ros.errors import WalkguideError
from walkguide_ros.vlm.walkgpt.alignment import RegionAlignment
from walkguide_ros.vlm.walkgpt.config import ModelConfig
from walkguide_ros.vlm.walkgpt.ctp import Ctp
from walkguide_ros.vlm.walkgpt.encoder import Encoder, Neck
from walkguide_ros.vlm.walkgpt.language import Language, open_words
from walkguide_ros.vlm.walkgpt.masks import MaskDecoder
from walkguide_ros.vlm.walkgpt.msqp import MlpProjector, Msqp

Parts = dict[str, dict[str, nn.Parameter]]
"""Weights by part, then by name."""
PROJECTORS: dict[str, Callable[..., nn.Module]] = {"msqp": Msqp, "mlp": MlpProjector}


class Model(nn.Module):
    """`dtype` is that of the frozen bases. What is trained is always fp32."""

    def __init__(self, config: ModelConfig, dtype: torch.dtype = torch.float32) -> None:
        super().__init__()
        self.config, self.dtype, width = config, dtype, config.visual_width
        self.words, new = open_words(config.language.name, config.projector.side**2)
        self.encoder = Encoder(config.encoder, dtype)
        self.language = Language(config.language, new.start, len(new), dtype)
        channels, grid, hidden = self.encoder.channels, self.encoder.grid, self.language.width
        self.neck: nn.Module = nn.Identity()
        if config.encoder.kind != "sam":
            self.neck = Neck(channels, width, config.encoder.neck_blocks, grid)
        elif channels != width:
            raise WalkguideError(f"visual_width must be {channels} with {config.encoder.name}")
        self.projector = PROJECTORS[config.projector.kind](width, hidden, config.projector)
        self.ctp = Ctp(hidden, width, config.bank)
        self.decoder = MaskDecoder(width, grid)
        self.alignment = RegionAlignment(hidden, width, config.region)
        self.parts: Parts = {
            name: weights for name, part in self.named_children() if (weights := trainable(part))
        }
        """All that is not in the bases."""

    def precision(self, device: torch.device) -> torch.autocast:
        return torch.autocast(device.type, torch.bfloat16, enabled=self.dtype == torch.bfloat16)

    def look(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """Z and the image tokens, from the encoder's features."""
        pixels = self.neck(features.float())
        return pixels, self.projector(pixels)


def trainable(module: nn.Module) -> dict[str, nn.Parameter]:
    return {name: weight for name, weight in module.named_parameters() if weight.requires_grad}
