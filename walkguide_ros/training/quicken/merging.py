"""Lets like tokens, such as those of sky or of plain road, go through a stage of blocks as one.

A stage is the blocks between two of the decoder's taps. After it, each token gets back what set it
apart from its group. A token that is like no other, as on a pole or a branch, is left alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import onnx
from onnx import GraphProto, TensorProto, numpy_helper

from walkguide_ros.training.quicken.graph import Patch, splice, users

APART = 0.025
"""What one patch of distance adds to two tokens' unlikeness, which is 1 for a random pair."""
NEVER = 1000.0


@dataclass(frozen=True)
class Stream:
    """A plain vision transformer's tokens: one for the whole picture, then one for each patch."""

    cuts: list[str]
    """The tensors before, between and after its stages."""
    grid: tuple[int, int]
    width: int
    element_type: int

    @property
    def tokens(self) -> int:
        return 1 + self.grid[0] * self.grid[1]


def stream_of(model: onnx.ModelProto) -> Stream | None:
    """None unless the model has the form that `walkguide train scene` gives."""
    graph = onnx.shape_inference.infer_shapes(model).graph
    types = {one.name: one.type.tensor_type for one in graph.value_info}

    def shape(name: str) -> list[int]:
        return [side.dim_value for side in types[name].shape.dim] if name in types else []

    patches, joined = (
        next((node.output[0] for node in graph.node if node.op_type == kind), "")
        for kind in ("Conv", "Concat")
    )
    match shape(patches):
        case [1, width, rows, columns] if shape(joined) == [1, 1 + rows * columns, width]:
            cuts, current = [joined], joined
            while residuals := users(graph, current, "Add"):
                if users(graph, current := residuals[0].output[0], "Slice"):
                    cuts.append(current)
            if cuts[1:]:
                return Stream(cuts, (rows, columns), width, types[joined].elem_type)
    return None


def merge_tokens(graph: GraphProto, stream: Stream, shares: Sequence[float]) -> None:
    """`shares` gives the part of its tokens that each stage keeps."""
    for start, end, share in zip(stream.cuts[:-1], stream.cuts[1:], shares, strict=True):
        if (kept := max(2, round(share * stream.tokens))) < stream.tokens:
            _merge_stage(graph, stream, start, end, kept)


def _merge_stage(graph: GraphProto, stream: Stream, start: str, end: str, kept: int) -> None:
    patch = Patch(graph, f"{end}.merged")
    node = patch.node
    tokens = node("Cast", start, to=TensorProto.FLOAT)
    groups = _groups(patch, stream, tokens, kept)
    members = node("Equal", groups, patch.constant(np.arange(kept)[:, None], np.int64))
    members = node("Cast", members, to=TensorProto.FLOAT)
    sizes = node("ReduceSum", members, patch.constant([1], np.int64))
    means = node("Div", node("MatMul", members, tokens), sizes)
    means = node("Cast", means, to=stream.element_type)
    # A group draws as much attention as its members would have.
    pull = node("Reshape", node("Log", sizes), patch.constant([1, 1, 1, kept], np.int64))
    pull = node("Cast", pull, to=stream.element_type)

    shapes = {one.name: one for one in graph.initializer}
    stage = _between(graph, start, end)
    for old in stage:
        old.input[:] = [means if name == start else name for name in old.input]
        if old.op_type == "Reshape":
            shape = numpy_helper.to_array(shapes[old.input[1]]).copy()
            shape[1] = kept
            old.input[1] = patch.constant(shape, np.int64)
        elif old.op_type == "Softmax":
            old.input[0] = node("Add", old.input[0], pull)
        patch.nodes.append(old)
    replaced = {old.output[0]: [] for old in stage}
    stage[-1].output[0] = after = f"{end}.groups"
    change = node("Gather", node("Sub", after, means), groups, axis=1)
    node("Add", start, change, result=end)
    splice(graph, replaced | {after: patch.nodes})


def _groups(patch: Patch, stream: Stream, tokens: str, kept: int) -> str:
    """Each token's group. A token founds one if nothing before it in a fixed order is like it."""
    node, constant = patch.node, patch.constant
    first, last = constant([0], np.int64), constant([1], np.int64)
    looks = node("Reshape", tokens, constant([-1, stream.width], np.int64))
    looks = node("LayerNormalization", looks, constant(np.ones(stream.width)), epsilon=1e-6)
    looks = node("Sub", looks, node("ReduceMean", looks, first))
    squares = node("ReduceSum", node("Mul", looks, looks), last)
    halves = node("Mul", squares, constant(0.5))
    gaps = node("Sub", halves, node("MatMul", looks, node("Transpose", looks)))
    gaps = node("Add", gaps, node("Transpose", halves))
    gaps = node("Div", gaps, node("ReduceMean", squares))

    places, order = _layout(*stream.grid)
    distances = APART * np.linalg.norm(places[:, None] - places, axis=2)
    distances[0, :] = distances[:, 0] = NEVER
    np.fill_diagonal(distances, -1)  # a founder is in its own group, so none is empty
    gaps = node("Add", gaps, node("Cast", constant(distances, np.float16), to=TensorProto.FLOAT))
    is_later = node("Cast", constant(order >= order[:, None], np.bool_), to=TensorProto.FLOAT)
    novelty = node("Add", gaps, node("Mul", is_later, constant(NEVER)))
    novelty = node("ReduceMin", novelty, last, keepdims=0)
    founders = node("TopK", novelty, constant([kept], np.int64)) + ".indices"
    patch.nodes[-1].output.append(founders)
    return node("ArgMin", node("Gather", gaps, founders, axis=0), axis=0, keepdims=0)


def _layout(rows: int, columns: int) -> tuple[np.ndarray, np.ndarray]:
    """Each token's place, and its turn. Early turns are spread evenly over the picture."""
    down, across = np.indices((rows, columns)).reshape(2, -1)
    turns = np.array([[0, 2], [3, 1]])[down % 2, across % 2] * down.size + np.arange(down.size)
    return np.vstack([[0, 0], np.column_stack([down, across])]), np.append(-1, turns)


def _between(graph: GraphProto, start: str, end: str) -> list[onnx.NodeProto]:
    """The nodes that make `end` from `start`, in order."""
    needed, nodes = {end}, []
    for node in reversed(graph.node):
        if node.output[0] in needed and node.output[0] != start:
            needed.update(node.input)
            nodes.append(node)
    return nodes[::-1]
