"""Turns a transformers segmentation model and a class map into a scene model."""

from pathlib import Path
from typing import Any, Literal

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import (
    MODEL_FOR_SEMANTIC_SEGMENTATION_MAPPING,
    AutoConfig,
    AutoImageProcessor,
    AutoModelForSemanticSegmentation,
    AutoModelForUniversalSegmentation,
)

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.files import Checked, load, shipped, unknown_name, written_whole
from walkguide_ros.io.pictures import read_picture
from walkguide_ros.perception.labels import GROUND, Label, NamedLabel
from walkguide_ros.perception.scene_model import INPUT, OUTPUT
from walkguide_ros.runtime.cache import TOLERANCE
from walkguide_ros.runtime.onnxruntime_backend import OnnxRuntimeEngine
from walkguide_ros.training.export import halved
from walkguide_ros.training.scene.export import export


class ClassMap(Checked):
    version: Literal[1]
    classes: dict[str, NamedLabel]
    """From the model's names to ours. A class that is left out is an obstacle."""


class Adapted(nn.Module):
    """Bytes in, the model's own preprocessing, and our classes' probabilities out."""

    mean: Tensor
    spread: Tensor
    ours: Tensor

    def __init__(self, network: nn.Module, processor: Any, labels: list[Label]) -> None:
        super().__init__()
        self.network = network
        self.is_bgr = getattr(processor, "do_flip_channel_order", False)
        scale = processor.rescale_factor if processor.do_rescale else 1
        is_normalised = getattr(processor, "do_normalize", False)
        mean, spread = (processor.image_mean, processor.image_std) if is_normalised else (0, 1)
        self.register_buffer("mean", torch.tensor(mean) / scale)
        self.register_buffer("spread", torch.tensor(spread) / scale)
        self.register_buffer("ours", functional.one_hot(torch.tensor(labels), len(Label)).float())

    def forward(self, image: Tensor) -> Tensor:
        pixels = ((image.float() - self.mean) / self.spread).permute(0, 3, 1, 2)
        pixels = pixels.flip(1) if self.is_bgr else pixels
        said = self.network(pixel_values=pixels.to(next(self.network.parameters()).dtype))
        if "class_queries_logits" in said:  # a mask for each query, whose last class is "nothing"
            classes = said.class_queries_logits.float().softmax(2)[..., :-1]
            masks = _quartered(said.masks_queries_logits, image).sigmoid() @ classes[0]
            # Where no query claims a pixel, the shares stay low and the guide is unsure.
            return masks / masks.sum(3, keepdim=True).clamp(min=1) @ self.ours
        return _quartered(said.logits, image).softmax(3) @ self.ours


def import_scene(name: str, class_map: Path, size: tuple[int, int], half: bool, out: Path) -> None:
    """Writes `out` only if it agrees with the model itself on a real picture."""
    classes = load(ClassMap, class_map).classes
    network, processor = _load(name)
    names = [network.config.id2label[i].strip() for i in range(network.config.num_labels)]
    if unknown := [one for one in classes if one not in names]:
        raise WalkguideError(f"{class_map}: {unknown_name(unknown[0], names)}")
    if not set(classes.values()) & set(GROUND):
        raise WalkguideError(f"{class_map}: no class is ground, so the robot could never walk")
    adapted = Adapted(
        network, processor, [classes.get(one, Label.OBSTACLE) for one in names]
    ).eval()
    sample = cv2.resize(read_picture(shipped("models/sample.jpg")), size)[None]
    cure = "try --fp32 or another --size" if half else "try another --size"
    with written_whole(out) as scratch:
        try:
            with torch.no_grad():
                expected = adapted(torch.from_numpy(sample)).numpy()
            adapted.network = halved(network) if half else network
            export(adapted, size, scratch)
            actual = OnnxRuntimeEngine(scratch).run({INPUT: sample})[OUTPUT]
        except Exception as error:  # torch, the exporter and the runtime each have their own
            raise WalkguideError(f"cannot export {name}; {cure}: {one_line(error)}") from error
        miss = np.linalg.norm(actual - expected) / np.linalg.norm(expected)
        if not miss <= TOLERANCE:
            raise WalkguideError(f"the export differs from {name} by {miss:.1%}; {cure}")


def _load(name: str) -> tuple[Any, Any]:
    try:
        config = AutoConfig.from_pretrained(name, trust_remote_code=False)
        is_dense = type(config) in MODEL_FOR_SEMANTIC_SEGMENTATION_MAPPING
        family = AutoModelForSemanticSegmentation if is_dense else AutoModelForUniversalSegmentation
        network, report = family.from_pretrained(
            name, use_safetensors=True, dtype=torch.float32, output_loading_info=True
        )
        if report["missing_keys"]:
            raise ValueError("its weights lack a trained segmentation head")
        return network, AutoImageProcessor.from_pretrained(name, trust_remote_code=False)
    except (ImportError, OSError, ValueError) as error:
        raise WalkguideError(f"cannot load {name} as a segmenter: {one_line(error)}") from None


def _quartered(logits: Tensor, image: Tensor) -> Tensor:
    size = [side // 4 for side in image.shape[1:3]]
    return functional.interpolate(logits.float(), size, mode="bilinear").permute(0, 2, 3, 1)
