"""Two large models that label pictures for the small one: DETR finds things, and SAM cuts them."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
import torch
from accelerate import PartialState
from torch.nn import functional
from transformers import DetrConfig, DetrForObjectDetection, SamModel

from walkguide_ros.training.scene_network import MEAN, SPREAD

DETECTOR, CUTTER = "facebook/detr-resnet-50", "facebook/sam-vit-base"
DETECTOR_SIDE = 640
CUTTER_SIDE = 448
"""SAM was trained at 1024. This is a tenth of the work, and as fine as the scene model sees."""


@dataclass(frozen=True)
class Detection:
    name: str
    score: float
    box: np.ndarray
    """Left, top, right and bottom, as fractions."""


class Detector:
    def __init__(self) -> None:
        # The checkpoint's backbone is timm's. Under transformers' own names it needs no timm.
        config = DetrConfig.get_config_dict(DETECTOR)[0]
        config["backbone_config"] = {"model_type": "resnet", "out_features": ["stage4"]}
        model: Any = DetrForObjectDetection.from_pretrained(
            DETECTOR, config=DetrConfig(**config), key_mapping=_resnet_names(), use_safetensors=True
        )
        self._model = model.to(PartialState().device, memory_format=torch.channels_last)

    @torch.inference_mode()
    def find(self, rgb: np.ndarray, least_score: float) -> list[Detection]:
        scale = DETECTOR_SIDE / max(rgb.shape[:2])
        pixels = _normalised(cv2.resize(rgb, None, fx=scale, fy=scale), self._model.device)
        with torch.autocast(pixels.device.type, torch.bfloat16):
            found = self._model(pixels)
        scores, classes = found.logits[0].float().softmax(1)[:, :-1].max(1)
        centres, sizes = found.pred_boxes[0].float().cpu().split(2, 1)
        boxes = torch.cat([centres - sizes / 2, centres + sizes / 2], 1).clamp(0, 1).numpy()
        return [
            Detection(self._model.config.id2label[number], score, box)
            for number, score, box in zip(classes.tolist(), scores.tolist(), boxes, strict=True)
            if score >= least_score
        ]


class Cutter:
    def __init__(self) -> None:
        model: Any = SamModel.from_pretrained(CUTTER, use_safetensors=True)
        encoder, cells = model.vision_encoder, CUTTER_SIDE // model.config.vision_config.patch_size
        table = encoder.pos_embed.permute(0, 3, 1, 2)
        table = functional.interpolate(table, (cells, cells), mode="bicubic", antialias=True)
        encoder.pos_embed = torch.nn.Parameter(table.permute(0, 2, 3, 1))
        encoder.patch_embed.image_size = (CUTTER_SIDE, CUTTER_SIDE)
        model.config.prompt_encoder_config.image_embedding_size = cells
        model.prompt_encoder.image_embedding_size = (cells, cells)
        self._model = model.to(PartialState().device)

    @torch.inference_mode()
    def cut(self, rgb: np.ndarray, boxes: np.ndarray) -> np.ndarray:
        """One mask at the picture's size for each of N x 4 boxes, given as fractions."""
        device = self._model.device
        small = cv2.resize(rgb, (CUTTER_SIDE, CUTTER_SIDE), interpolation=cv2.INTER_AREA)
        prompts = torch.tensor(boxes[None] * self._model.prompt_encoder.input_image_size).float()
        with torch.autocast(device.type, torch.bfloat16):
            embeddings = self._model.get_image_embeddings(_normalised(small, device))
        logits = self._model(
            image_embeddings=embeddings.float(),
            input_boxes=prompts.to(device),
            multimask_output=False,
        ).pred_masks[0]
        masks = functional.interpolate(logits, rgb.shape[:2], mode="bilinear")[:, 0] > 0
        return masks.cpu().numpy()


def _normalised(rgb: np.ndarray, device: torch.device) -> torch.Tensor:
    pixels = (rgb / 255 - MEAN) / SPREAD
    return torch.tensor(pixels[None], dtype=torch.float32, device=device).permute(0, 3, 1, 2)


def _resnet_names() -> dict[str, str]:
    names = {}
    for part, old, shortcut in [("convolution", "conv", 0), ("normalization", "bn", 1)]:
        names[rf"model\.{old}1\."] = f"model.embedder.embedder.{part}."
        for stage in range(4):
            before, after = rf"layer{stage + 1}\.(\d+)\.", rf"encoder.stages.{stage}.layers.\1."
            names[rf"{before}downsample\.{shortcut}\."] = f"{after}shortcut.{part}."
            names |= {rf"{before}{old}{i + 1}\.": f"{after}layer.{i}.{part}." for i in range(3)}
    return names
