"""Rounds a linear layer to int8, in the symmetric Q/DQ form that every back end reads."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from onnx import GraphProto, NodeProto, TensorProto

from walkguide_ros.training.quicken.graph import Patch, splice
from walkguide_ros.training.quicken.layers import Layer, Spread

INPUT_LEVELS = 127
WEIGHT_LEVELS = 63
"""Without VNNI, x86 adds pairs of products in 16 bits. Two of 255 x 63 just fit."""
BALANCES = (0.4, 0.55, 0.7, 0.85, 1.0)
"""How far the input channels' ranges are evened out, at the weights' expense."""
WEIGHT_NOISE = 0.3
"""Roughly the share of a weight's rounding error that later weights cannot make up for."""
DAMPING = 0.01
BATCH = 64


@dataclass(frozen=True)
class Rounded:
    """The layer is `round(x * gain + offset) @ (weights * steps) + bias`."""

    gain: np.ndarray
    offset: np.ndarray
    weights: np.ndarray
    steps: np.ndarray
    bias: np.ndarray


def rounded(layer: Layer, spread: Spread) -> Rounded:
    """A few of a transformer's channels dwarf the rest, so each gets a scale and a centre."""
    covariance, centre = spread.covariance, (spread.high + spread.low) / 2
    reach = (spread.high - spread.low) / 2
    reach = np.maximum(reach, 1e-3 * reach.max() + 1e-6)
    exact = layer.weights.astype(float)
    candidates = [_input_steps(reach, exact, balance) for balance in BALANCES]
    inputs = min(candidates, key=lambda one: _noise(one, exact, covariance.diagonal()))
    scaled = exact * inputs[:, None]
    steps = _weight_steps(scaled)
    weights = _round_in_turn(scaled / steps, covariance / np.outer(inputs, inputs))
    # This bias leaves the mean output as it was.
    bias = layer.bias + spread.mean @ exact
    bias -= (spread.mean - centre) / inputs @ weights * steps
    return Rounded(1 / inputs, -centre / inputs, weights.astype(np.int8), steps, bias)


def _input_steps(reach: np.ndarray, weights: np.ndarray, balance: float) -> np.ndarray:
    steps = reach**balance / (np.linalg.norm(weights, axis=1) + 1e-9) ** (1 - balance)
    return steps * (reach / steps).max() / INPUT_LEVELS


def _weight_steps(weights: np.ndarray) -> np.ndarray:
    return np.maximum(np.abs(weights).max(0), 1e-12) / WEIGHT_LEVELS


def _noise(inputs: np.ndarray, weights: np.ndarray, variance: np.ndarray) -> float:
    scaled = weights * inputs[:, None]
    of_weights = np.square(_weight_steps(scaled)).sum() * (variance / inputs**2).sum()
    return float(np.square(scaled).sum() + WEIGHT_NOISE * of_weights)


def _round_in_turn(weights: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """GPTQ (Frantar et al.): each row's rounding error is passed on to the rows still to come."""
    order = np.argsort(-covariance.diagonal())
    ridge = DAMPING * covariance.diagonal().mean() + 1e-6
    damped = covariance[np.ix_(order, order)] + ridge * np.eye(len(order))
    shares = np.linalg.cholesky(np.linalg.inv(damped))
    shares /= shares.diagonal().copy()
    weights, errors = weights[order], np.zeros_like(weights)
    for first in range(0, len(weights), BATCH):
        batch = slice(first, first + BATCH)
        weights[batch] -= shares[batch, :first] @ errors[:first]
        for row in range(len(weights))[batch]:
            wanted = weights[row] - shares[row, first:row] @ errors[first:row]
            weights[row] = wanted.round().clip(-WEIGHT_LEVELS, WEIGHT_LEVELS)
            errors[row] = wanted - weights[row]
    return weights[np.argsort(order)]


def quantise(graph: GraphProto, layers: list[Layer], spreads: Mapping[str, Spread]) -> None:
    replacements: dict[str, list[NodeProto]] = {}
    for layer in layers:
        patch = Patch(graph, layer.result)
        _write(patch, layer, rounded(layer, spreads[layer.source]))
        replacements |= {layer.product.output[0]: [], layer.result: patch.nodes}
    splice(graph, replacements)


def _write(patch: Patch, layer: Layer, values: Rounded) -> None:
    node, constant = patch.node, patch.constant
    unit = constant(1), constant(0, np.int8)
    source = node("Cast", layer.source, to=TensorProto.FLOAT)  # all that Q takes before opset 19
    source = node("Add", node("Mul", source, constant(values.gain)), constant(values.offset))
    source = node("DequantizeLinear", node("QuantizeLinear", source, *unit), *unit)
    steps = constant(values.steps), constant(np.zeros_like(values.steps), np.int8)
    weights = node("DequantizeLinear", constant(values.weights, np.int8), *steps, axis=1)
    # ONNX Runtime would fuse an Add into a Gemm, which it then runs in fp32.
    result = node("Sub", node("MatMul", source, weights), constant(-values.bias))
    node("Cast", result, result=layer.result, to=layer.element_type)
