"""Large models that label pictures for the small ones: one finds things, and SAM cuts them."""

from typing import Any

import cv2
import numpy as np
import torch
from accelerate import PartialState
from torch.nn import functional
from transformers import AutoImageProcessor, AutoModelForObjectDetection, DetrConfig, SamModel

from walkguide_ros.runtime.pretrained import fetched, loading, pretrained
from walkguide_ros.runtime.torch_device import autocast
from walkguide_ros.training.scene.network import MEAN, SPREAD
from walkguide_ros.vlm.queries import Detection

DETECTOR, CUTTER = "facebook/detr-resnet-50", "facebook/sam-vit-base"
DETECTOR_SIDE = 640
CUTTER_SIDE = 448
"""SAM was trained at 1024. This is a tenth of the work, and as fine as the scene model sees."""


class Detector:
    """Any transformers object detector, by its hub name or its folder."""

    def __init__(self, name: str = DETECTOR) -> None:
        with loading(name):
            model = pretrained(AutoModelForObjectDetection, name, **_without_timm(name))
            self._processor = fetched(AutoImageProcessor, name)
        size = {"shortest_edge": DETECTOR_SIDE, "longest_edge": DETECTOR_SIDE}
        self._options = {"size": size} if name == DETECTOR else {}
        self._model = model.to(PartialState().device)

    @torch.inference_mode()
    def find(self, rgb: np.ndarray, least_score: float) -> list[Detection]:
        device = self._model.device
        inputs = self._processor(
            images=rgb, return_tensors="pt", input_data_format="channels_last", **self._options
        )
        with autocast(device):
            outputs = self._model(**inputs.to(device))
        outputs.logits, outputs.pred_boxes = outputs.logits.float(), outputs.pred_boxes.float()
        (found,) = self._processor.post_process_object_detection(outputs, least_score, [(1, 1)])
        names, boxes = self._model.config.id2label, found["boxes"].clamp(0, 1).cpu().numpy()
        return [
            Detection(names[number], score, box)
            for number, score, box in zip(
                found["labels"].tolist(), found["scores"].tolist(), boxes, strict=True
            )
        ]


class Cutter:
    def __init__(self) -> None:
        model = pretrained(SamModel, CUTTER)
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
        with autocast(device):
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


def _without_timm(name: str) -> dict[str, Any]:
    """DETR's backbone is timm's. Under transformers' own names it needs no timm."""
    if name != DETECTOR:
        return {}
    config = DetrConfig.get_config_dict(name)[0]
    config["backbone_config"] = {"model_type": "resnet", "out_features": ["stage4"]}
    return {"config": DetrConfig(**config), "key_mapping": _resnet_names()}


def _resnet_names() -> dict[str, str]:
    names = {}
    for part, old, shortcut in [("convolution", "conv", 0), ("normalization", "bn", 1)]:
        names[rf"model\.{old}1\."] = f"model.embedder.embedder.{part}."
        for stage in range(4):
            before, after = rf"layer{stage + 1}\.(\d+)\.", rf"encoder.stages.{stage}.layers.\1."
            names[rf"{before}downsample\.{shortcut}\."] = f"{after}shortcut.{part}."
            names |= {rf"{before}{old}{i + 1}\.": f"{after}layer.{i}.{part}." for i in range(3)}
    return names
