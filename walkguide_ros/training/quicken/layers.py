"""Finds a graph's linear layers, and measures what reaches them."""

import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
from onnx import NodeProto, numpy_helper

from walkguide_ros.runtime.engine import Tensors
from walkguide_ros.runtime.onnxruntime_backend import OnnxRuntimeEngine
from walkguide_ros.training.quicken.graph import users


@dataclass
class Layer:
    """A MatMul by constant weights, and the Add of its bias."""

    product: NodeProto
    result: str
    weights: np.ndarray
    """Inputs by outputs."""
    bias: np.ndarray
    element_type: int

    @property
    def source(self) -> str:
        return self.product.input[0]


class Spread:
    """The range, mean and covariance of a tensor's last axis."""

    def __init__(self, rows: np.ndarray) -> None:
        # Sums are taken about a first mean, or a large mean would swamp a small variance.
        self._origin = rows.mean(0)
        self._count, self._sum = 0, np.zeros(rows.shape[1])
        self._products = np.zeros((rows.shape[1], rows.shape[1]), np.float32)
        self.low, self.high = rows.min(0), rows.max(0)

    def add(self, rows: np.ndarray) -> None:
        self.low, self.high = np.minimum(self.low, rows.min(0)), np.maximum(self.high, rows.max(0))
        rows = rows - self._origin
        self._count += len(rows)
        self._sum += rows.sum(0)
        self._products += rows.T @ rows

    @property
    def mean(self) -> np.ndarray:
        return self._origin + self._sum / self._count

    @property
    def covariance(self) -> np.ndarray:
        offset = self._sum / self._count
        return self._products / self._count - np.outer(offset, offset)


def linear_layers(graph: onnx.GraphProto) -> list[Layer]:
    constants = {one.name: one for one in graph.initializer}
    layers = []
    for node in graph.node:
        weights = constants.get(node.input[1]) if node.op_type == "MatMul" else None
        if weights is None or len(weights.dims) != 2:
            continue
        match users(graph, node.output[0]):
            case [addition] if addition.op_type == "Add":
                biases = [constants[name] for name in addition.input if name in constants]
                if biases and biases[0].dims == weights.dims[1:]:
                    matrix, bias = (numpy_helper.to_array(one) for one in (weights, biases[0]))
                    layers.append(Layer(node, addition.output[0], matrix, bias, weights.data_type))
    return layers


def measure(
    model: onnx.ModelProto, names: set[str], samples: Iterable[Tensors], threads: int
) -> dict[str, Spread]:
    """Runs the model, and gathers the spread of each named tensor."""
    tapped = onnx.ModelProto()
    tapped.CopyFrom(model)
    tapped.graph.output.extend(onnx.ValueInfoProto(name=name) for name in sorted(names))
    with tempfile.TemporaryDirectory() as folder:
        onnx.save(tapped, path := Path(folder) / "tapped.onnx")
        engine = OnnxRuntimeEngine(path, threads)
    spreads: dict[str, Spread] = {}
    for sample in samples:
        outputs = engine.run(sample)
        for name in names:
            rows = outputs[name].astype(np.float32).reshape(-1, outputs[name].shape[-1])
            if name not in spreads:
                spreads[name] = Spread(rows)
            spreads[name].add(rows)
    return spreads
