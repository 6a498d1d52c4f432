"""Narrows a graph's weight matrices, and saves it.

Only the products with those matrices leave fp32. Norms, attention and the residual stream stay,
because that is where these models overflow FP16.
"""

from pathlib import Path

import numpy as np
import onnx_ir as ir
from onnx_ir.passes.common import NameFixPass, RemoveUnusedNodesPass
from onnx_ir.tape import Tape

from walkguide_ros.runtime.engine import weights_file
from walkguide_ros.vlm.compiled.folder import Precision

LARGEST_INT8 = 127


def save_graph(model: ir.Model, precision: Precision, path: Path) -> None:
    for node in list(model.graph):
        if node.op_type == "MatMul":
            _rewrite(model.graph, node, precision)
    RemoveUnusedNodesPass()(model)
    NameFixPass()(model)
    # One file can hold only 2 GB. Small constants stay in it, for shape inference to read.
    ir.save(model, path, external_data=weights_file(path).name, size_threshold_bytes=1024)


def _rewrite(graph: ir.Graph, node: ir.Node, precision: Precision) -> None:
    states, weight = node.inputs
    if weight is None or weight.const_value is None or len(weight.const_value.shape) != 2:
        return
    # Stored by output channel, it is as the back ends want it, and they make one copy fewer.
    tape, rows = Tape(), weight.const_value.numpy().T

    def constant(array: np.ndarray) -> ir.Value:
        tensor = ir.tensor(np.ascontiguousarray(array))
        graph.register_initializer(value := tape.initializer(tensor, f"m{len(graph.initializers)}"))
        return value

    if precision == "int8":  # symmetric and by output channel, which is what TensorRT takes
        steps = np.abs(rows).max(1) / LARGEST_INT8
        steps = steps.clip(np.finfo(np.float16).tiny).astype(np.float16)
        whole = (rows / steps[:, None]).round().clip(-LARGEST_INT8, LARGEST_INT8).astype(np.int8)
        stored = tape.op("DequantizeLinear", [constant(whole), constant(steps)], {"axis": 0})
    else:
        stored = constant(rows if precision == "fp32" else rows.astype(np.float16))
    matrix = tape.op("Transpose", [stored], {"perm": [1, 0]})
    if precision == "fp32":
        product = tape.op("MatMul", [states, matrix])
    else:
        halved = tape.op("Cast", [states], {"to": ir.DataType.FLOAT16})
        product = tape.op("Cast", [tape.op("MatMul", [halved, matrix])], {"to": ir.DataType.FLOAT})
    ir.convenience.replace_nodes_and_values(
        graph, node, [node], tape.nodes, node.outputs, [product]
    )
