"""Writes a trained network as the self-contained FP16 ONNX file that the guide loads."""

import copy
from pathlib import Path

import torch
from torch import Tensor, nn

from walkguide_ros.files import written_whole
from walkguide_ros.perception.scene_model import INPUT, OUTPUT

OPSET = 18
"""The oldest that the exporter writes, and within reach of TensorRT 10.3."""


class WideNorm(nn.Module):
    """LayerNorm in FP32: DINOv2 has activations whose squares overflow FP16."""

    def __init__(self, norm: nn.LayerNorm) -> None:
        super().__init__()
        self.norm = norm.float()

    def forward(self, tokens: Tensor) -> Tensor:
        return self.norm(tokens.float()).half()


def halved(network: nn.Module) -> nn.Module:
    """A copy in FP16."""
    network = copy.deepcopy(network).cpu().half()
    for parent in list(network.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.LayerNorm):
                setattr(parent, name, WideNorm(child))
    return network


class Deployed(nn.Module):
    """Bytes in, probabilities out, so that callers need no knowledge of the network."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = halved(network)

    def forward(self, image: Tensor) -> Tensor:
        logits = self.network((image.float() / 255).half().permute(0, 3, 1, 2))
        return logits.float().permute(0, 2, 3, 1).softmax(3)


def export(deployed: nn.Module, size: tuple[int, int], path: Path) -> None:
    image = torch.zeros(1, *size[::-1], 3, dtype=torch.uint8)
    program = torch.onnx.export(
        deployed.eval(),
        (image,),
        input_names=[INPUT],
        output_names=[OUTPUT],
        opset_version=OPSET,
        dynamo=True,
        verbose=False,
    )
    assert program is not None
    for node in program.model.graph:
        node.metadata_props.clear()  # stack traces, with the trainer's own paths
    with written_whole(path) as scratch:
        program.save(scratch, external_data=False)
