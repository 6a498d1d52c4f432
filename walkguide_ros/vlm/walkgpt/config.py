"""The model's shape. The defaults are the paper's, wherever it gives a figure."""

from typing import Literal

import cv2
import numpy as np
from pydantic import Field, PositiveFloat, PositiveInt, model_validator

from walkguide_ros.files import Checked


class EncoderConfig(Checked):
    kind: Literal["sam", "dinov2"]
    name: str
    width: PositiveInt = 448
    height: PositiveInt = 448
    """In pixels. Every picture is stretched to this size."""
    layers: list[PositiveInt] = Field(default=[])
    """DINOv2's blocks whose outputs are joined, counted from 1. None given means the last."""
    neck_blocks: int = Field(default=2, ge=0)
    """Of the trained neck that DINOv2 needs. SAM has its own."""


def stretched(rgb: np.ndarray, config: EncoderConfig) -> np.ndarray:
    how = cv2.INTER_AREA if rgb.shape[1] > 1.5 * config.width else cv2.INTER_LINEAR
    return cv2.resize(rgb, (config.width, config.height), interpolation=how)


class ProjectorConfig(Checked):
    kind: Literal["msqp", "mlp"] = "msqp"
    width: PositiveInt = 1024
    heads: PositiveInt = 8
    widen: PositiveInt = 4
    queries: tuple[PositiveInt, PositiveInt, PositiveInt, PositiveInt] = (12, 8, 8, 4)
    side: PositiveInt = 6
    """The image tokens are padded to a square of this side."""
    gain: PositiveFloat = 1

    @model_validator(mode="after")
    def _fits(self) -> "ProjectorConfig":
        if sum(self.queries) > self.side**2:
            raise ValueError("there are more queries than side x side")
        if self.width % self.heads:
            raise ValueError("width must be a multiple of heads")
        return self


class LanguageConfig(Checked):
    name: str
    rank: PositiveInt = 8
    adapted: list[str] = Field(default=["q_proj", "v_proj"], min_length=1)
    """The linear layers that get LoRA."""


class ModelConfig(Checked):
    encoder: EncoderConfig
    projector: ProjectorConfig = ProjectorConfig()
    language: LanguageConfig
    visual_width: int = Field(default=256, gt=0, multiple_of=16)
    """d_vis: of the pixel features, the prompts and the mask decoder."""
    bank: PositiveInt = 4
    """K_bank: the prompts that CTP makes of each `<SEG>`."""
    region: PositiveInt = 8
    """K: the image tokens in the alignment loss's positive region."""
