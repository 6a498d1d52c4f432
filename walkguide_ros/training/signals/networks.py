"""A tiny network finds lamps anywhere; the first stages of a ResNet read the best few."""

from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from transformers import ResNetModel

from walkguide_ros.files import folder_written_whole
from walkguide_ros.perception.signals import CLASSES, FINDER, READER
from walkguide_ros.runtime.pretrained import pretrained
from walkguide_ros.training.export import halved, write_onnx

READERS = 2
"""They are taught apart and seldom fall for the same lookalike, so their logits are averaged."""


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
        resnet = pretrained(ResNetModel, backbone)
        first, second, third = resnet.encoder.stages[:3]
        self.features = nn.Sequential(resnet.embedder, first, second, third.layers[0])
        self.head = nn.Linear(resnet.config.hidden_sizes[2], len(CLASSES))

    def forward(self, crops: Tensor) -> Tensor:
        # Only the middle cells vote, so that a neighbouring lamp is context and not the subject.
        return self.head(self.features(crops)[:, :, 1:3, 1:3].mean((2, 3)))


class SignalNetworks(nn.Module):
    def __init__(self, backbone: str) -> None:
        super().__init__()
        self.finder = Finder()
        self.readers = nn.ModuleList(Reader(backbone) for _ in range(READERS))


class DeployedFinder(nn.Sequential):
    def forward(self, input: Tensor) -> Tensor:
        cells = self[0](normalised(input).half()).float().permute(0, 2, 3, 1)
        return torch.cat([cells[..., :1].sigmoid(), cells[..., 1:]], 3)


class DeployedReader(nn.Sequential):
    def forward(self, input: Tensor) -> Tensor:
        logits = [reader(normalised(input).half()).float() for reader in self]
        return torch.stack(logits).mean(0).softmax(1)


def normalised(rgb: Tensor) -> Tensor:
    """N x H x W x 3 from 0 to 255, to N x 3 x H x W with about ImageNet's mean and spread."""
    return ((rgb.float() - 114) / 58).permute(0, 3, 1, 2)


def export(networks: SignalNetworks, folder: Path) -> None:
    """Each network takes bytes and gives probabilities."""
    half: Any = halved(networks)
    half.to(memory_format=torch.contiguous_format)
    with folder_written_whole(folder) as scratch:  # a finder goes only with its own reader
        for deployed, part in [
            (DeployedFinder(half.finder), FINDER),
            (DeployedReader(*half.readers), READER),
        ]:
            write_onnx(deployed, {part.input: part.shape}, [part.output], scratch / part.file)
