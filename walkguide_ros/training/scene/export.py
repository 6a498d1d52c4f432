"""Gives a trained network the form that the guide loads."""

from pathlib import Path

import torch
from torch import Tensor, nn

from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.scene_model import INPUT, OUTPUT
from walkguide_ros.training.export import halved, write_onnx


class Deployed(nn.Module):
    """Bytes in, probabilities out, so that callers need no knowledge of the network."""

    odds: Tensor

    def __init__(self, network: nn.Module, caution: dict[Label, float]) -> None:
        super().__init__()
        self.register_buffer(
            "odds", torch.tensor([caution.get(label, 1.0) for label in Label]).log()
        )
        self.network = halved(network)

    def forward(self, image: Tensor) -> Tensor:
        logits = self.network((image.float() / 255).half().permute(0, 3, 1, 2))
        return (logits.float().permute(0, 2, 3, 1) + self.odds).softmax(3)


def export(deployed: nn.Module, size: tuple[int, int], path: Path) -> None:
    write_onnx(deployed, {INPUT: (1, size[1], size[0], 3)}, [OUTPUT], path)
