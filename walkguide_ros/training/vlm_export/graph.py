"""Writes an fp32 ONNX graph operator by operator, from a torch network's weights."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx_ir as ir
import torch
from onnx_ir.tape import Tape
from torch import Tensor, nn

from walkguide_ros.errors import WalkguideError

OPSET, IR_VERSION = 19, 9
"""The first to dequantise to FP16, and within reach of TensorRT 10.3."""
Shape = Sequence[int | str]


def unsupported(what: str) -> WalkguideError:
    return WalkguideError(f"cannot compile {what}: run it with narrator.backend=torch")


class Graph:
    def __init__(self) -> None:
        self._graph = ir.Graph([], [], nodes=[], opset_imports={"": OPSET}, name="walkguide")
        self._tape = Tape(self._graph)
        self.model = ir.Model(self._graph, ir_version=IR_VERSION)

    def input(self, name: str, shape: Shape, dtype: ir.DataType = ir.DataType.FLOAT) -> ir.Value:
        self._graph.inputs.append(value := ir.val(name, dtype, shape))
        return value

    def output(self, name: str, value: ir.Value, shape: Shape) -> None:
        value.name, value.dtype, value.shape = name, ir.DataType.FLOAT, ir.Shape(shape)
        self._graph.outputs.append(value)

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> ir.Value:
        """An input that is not yet in the graph becomes a constant: int64 if whole, or fp32."""
        return self._tape.op(kind, [self._value(one) for one in inputs], attributes)

    def split(self, value: ir.Value, sizes: list[int], axis: int) -> Sequence[ir.Value]:
        inputs = [value, self._value(sizes)]
        return self._tape.op_multi_out("Split", inputs, {"axis": axis}, num_outputs=len(sizes))

    def linear(self, states: ir.Value, *layers: Any, scale: float = 1) -> ir.Value:
        """The layers' outputs side by side, from one product. Any LoRA must be merged."""
        product = self.op("MatMul", states, scale * torch.cat([one.weight for one in layers]).T)
        if layers[0].bias is None:
            return product
        return self.op("Add", product, scale * torch.cat([one.bias for one in layers]))

    def layer_norm(self, states: ir.Value, norm: nn.LayerNorm) -> ir.Value:
        return self.op("LayerNormalization", states, norm.weight, norm.bias, epsilon=norm.eps)

    def _value(self, given: Any) -> ir.Value:
        if isinstance(given, ir.Value):
            return given
        array = np.asarray(given.detach() if isinstance(given, Tensor) else given)
        array = np.asarray(array, np.float32 if array.dtype.kind == "f" else np.int64)
        return self._tape.initializer(ir.tensor(array), f"w{len(self._graph.initializers)}")
