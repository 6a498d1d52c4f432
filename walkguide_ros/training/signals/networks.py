"""A tiny network finds lamps anywhere; the first stages of a ResNet read the best few."""

import copy
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from transformers import ResNetModel

from walkguide_ros.files import written_whole
from walkguide_ros.perception.signals import CLASSES, INPUTS, OUTPUTS
from walkguide_ros.training.scene_export import OPSET


def _convolve(inputs: int, outputs: int, stride: int) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()
    )


class Finder(nn.Sequential):
    """Normalised pixels to (logit, right, down, log height) for each cell of 8 x 8."""

    def __init__(self) -> None:
        widths, strides = (3, 16, 32, 48, 48, 48), (2, 2, 2, 1, 1)
        super().__init__(*map(_convolve, widths, widths[1:], strides), nn.Conv2d(widths[-1], 4, 1))


class Reader(nn.Module):
    """Normalised crops to a logit for each of `CLASSES`."""

    def __init__(self, backbone: str) -> None:
        super().__init__()
        resnet: Any = ResNetModel.from_pretrained(backbone, use_safetensors=True)
        first, second, third = resnet.encoder.stages[:3]
        self.features = nn.Sequential(resnet.embedder, first, second, third.layers[0])
        self.head = nn.Linear(resnet.config.hidden_sizes[2], len(CLASSES))

    def forward(self, crops: Tensor) -> Tensor:
        # Only the middle cells vote, so that a neighbouring lamp is context and not the subject.
        return self.head(self.features(crops)[:, :, 1:3, 1:3].mean((2, 3)))


class SignalNetworks(nn.Module):
    """Bytes in, probabilities out. One graph holds both, so that the model is one file."""

    def __init__(self, backbone: str) -> None:
        super().__init__()
        self.finder, self.reader = Finder(), Reader(backbone)

    def forward(self, sheet: Tensor, crops: Tensor) -> tuple[Tensor, Tensor]:
        cells = self.finder(normalised(sheet).half()).float().permute(0, 2, 3, 1)
        logits = self.reader(normalised(crops).half()).float()
        return torch.cat([cells[..., :1].sigmoid(), cells[..., 1:]], 3), logits.softmax(1)


def normalised(rgb: Tensor) -> Tensor:
    """N x H x W x 3 from 0 to 255, to N x 3 x H x W with about ImageNet's mean and spread."""
    return ((rgb.float() - 114) / 58).permute(0, 3, 1, 2)


def export(networks: SignalNetworks, path: Path) -> None:
    deployed = copy.deepcopy(networks).to(memory_format=torch.contiguous_format)  # type: ignore[call-overload]
    program = torch.onnx.export(
        deployed.half().eval(),
        tuple(torch.zeros(shape, dtype=torch.uint8) for shape in INPUTS.values()),
        input_names=list(INPUTS),
        output_names=list(OUTPUTS),
        opset_version=OPSET,
        dynamo=True,
        verbose=False,
    )
    assert program is not None
    for node in program.model.graph:
        node.metadata_props.clear()  # stack traces, with the trainer's own paths
    with written_whole(path) as scratch:
        program.save(scratch, external_data=False)
