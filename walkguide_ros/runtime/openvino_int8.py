"""Gives OpenVINO each int8 matrix product as a 1x1 convolution.

With only AVX2 its int8 MatMul is no quicker than fp32, while its convolution takes half the time.
The transposes cost nothing, since the convolution keeps its channels last.

Only the back end may import this, because it must be the first to import OpenVINO.
"""

import numpy as np
import openvino
from openvino import opset13 as ops

BIAS_SIGNS = {"Add": 1, "Subtract": -1}


def convolve_products(network: openvino.Model) -> None:
    """Rewrites each product of quantised tokens of a fixed shape and symmetric int8 weights."""
    for node in network.get_ordered_ops():
        if node.get_type_name() != "MatMul" or node.get_output_partial_shape(0).is_dynamic:
            continue
        tokens, weights = node.input_values()
        if not _is_quantised(tokens) or (kernel := _kernel(weights)) is None:
            continue
        rows = ops.reshape(tokens, [1, 1, -1, weights.shape[0]], False)
        planes = ops.convolution(
            ops.transpose(rows, [0, 3, 1, 2]), kernel, [1, 1], [0, 0], [0, 0], [1, 1]
        )
        result = node.output(0)
        # A bias joins the convolution only if it comes before the transpose.
        match [user.get_node() for user in result.get_target_inputs()]:
            case [user] if sign := BIAS_SIGNS.get(user.get_type_name()):
                if (bias := _vector(user.input_value(1), weights.shape[1])) is not None:
                    planes = ops.add(planes, sign * bias[None, :, None, None])
                    result = user.output(0)
        rows = ops.reshape(ops.transpose(planes, [0, 2, 3, 1]), list(result.shape), False)
        result.replace(rows.output(0))


def _is_quantised(value: openvino.Output) -> bool:
    node = value.get_node()
    while node.get_type_name() in ("Multiply", "Subtract", "Convert"):
        node = node.input_value(0).get_node()
    return node.get_type_name() == "FakeQuantize"


def _kernel(weights: openvino.Output) -> openvino.Node | None:
    """From what DequantizeLinear becomes: (integers - zeros) * steps, by output."""
    product = weights.get_node()
    if product.get_type_name() != "Multiply" or len(weights.shape) != 2:
        return None
    integers, outputs = product.input_value(0).get_node(), weights.shape[1]
    if integers.get_type_name() == "Subtract":
        zeros = _vector(integers.input_value(1), outputs)
        if zeros is None or zeros.any():
            return None
        integers = integers.input_value(0).get_node()
    steps = _vector(product.input_value(1), outputs)
    if steps is None or integers.get_type_name() != "Convert":
        return None
    stored = integers.input_value(0).get_node()
    if stored.get_type_name() != "Constant" or stored.get_element_type() != openvino.Type.i8:
        return None
    kernel = ops.constant(np.ascontiguousarray(stored.data.T[:, :, None, None]))
    return ops.multiply(ops.convert(kernel, steps.dtype), steps[:, None, None, None])


def _vector(value: openvino.Output, length: int) -> np.ndarray | None:
    """The constant that it is, if that lies along the last axis."""
    if value.get_partial_shape().is_dynamic or list(value.shape) not in ([length], [1, length]):
        return None
    node = value.get_node()
    while node.get_type_name() in ("Reshape", "Convert"):
        node = node.input_value(0).get_node()
    return node.data.flatten() if node.get_type_name() == "Constant" else None
