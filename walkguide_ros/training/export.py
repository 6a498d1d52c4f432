"""Traces a torch network into ONNX."""

import copy
import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from walkguide_ros.files import written_whole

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


def write_onnx(
    network: nn.Module, inputs: Mapping[str, tuple[int, ...]], outputs: Sequence[str], path: Path
) -> None:
    """`inputs` gives the name and shape of each array of bytes that the network takes."""
    examples = {name: torch.zeros(shape, dtype=torch.uint8) for name, shape in inputs.items()}
    program = traced(network, examples, outputs)
    with written_whole(path) as scratch:
        program.save(scratch, external_data=False)


def traced(
    network: nn.Module, inputs: Mapping[str, Tensor], outputs: Sequence[str], opset: int = OPSET
) -> torch.onnx.ONNXProgram:
    for chatty in ("onnxscript", "torch.onnx"):  # they warn of what no user can act on
        logging.getLogger(chatty).setLevel(logging.ERROR)
    program = torch.onnx.export(
        network.eval(),
        tuple(inputs.values()),
        input_names=list(inputs),
        output_names=list(outputs),
        opset_version=opset,
        dynamo=True,
        verbose=False,
    )
    assert program is not None
    for node in program.model.graph:
        node.metadata_props.clear()  # stack traces, with the trainer's own paths
    return program
