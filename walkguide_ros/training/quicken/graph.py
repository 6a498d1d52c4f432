"""Writes new nodes, and splices them into an ONNX graph."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from onnx import GraphProto, NodeProto, helper, numpy_helper


class Patch:
    """Nodes in the order that they run. Their constants go straight into the graph."""

    def __init__(self, graph: GraphProto, prefix: str) -> None:
        self.nodes: list[NodeProto] = []
        self._graph, self._prefix = graph, prefix

    def constant(self, value: object, dtype: type = np.float32) -> str:
        name = f"{self._prefix}.constant{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(np.asarray(value, dtype), name))
        return name

    def node(self, kind: str, *inputs: str, result: str = "", **attributes: Any) -> str:
        result = result or f"{self._prefix}.{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [result], **attributes))
        return result


def users(graph: GraphProto, name: str, kind: str = "") -> list[NodeProto]:
    return [node for node in graph.node if name in node.input and kind in ("", node.op_type)]


def splice(graph: GraphProto, replacements: Mapping[str, Sequence[NodeProto]]) -> None:
    """Replaces the node that gave each named tensor. Unused constants and stale shapes go."""
    nodes = [new for old in graph.node for new in replacements.get(old.output[0], [old])]
    used = {name for node in nodes for name in node.input}
    constants = [one for one in graph.initializer if one.name in used]
    graph.CopyFrom(helper.make_graph(nodes, graph.name, graph.input, graph.output, constants))
