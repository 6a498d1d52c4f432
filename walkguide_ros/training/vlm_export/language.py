"""A Llama or Qwen2 language model as two graphs: its layers, and its output head.

They are written out and not traced. That gives one product for the queries, keys and values, a
cache that is only ever appended to, and no arithmetic on shapes.
"""

from typing import Any

import numpy as np
import onnx_ir as ir
from torch import Tensor

from walkguide_ros.runtime.engine import NEW, PAST
from walkguide_ros.training.vlm_export.graph import Graph, unsupported

FAMILIES = ("llama", "qwen2")
FIXED_ROPES = ("default", "linear", "llama3", "yarn")
"""Those whose frequencies do not change with the text's length."""
RESIDUAL = 1 / 16
"""The scale of the residual stream, which the norms undo. Unscaled, what SmolLM2 adds to it
reaches 40% of FP16's range."""


def check_language(config: Any) -> None:
    if config.model_type not in FAMILIES:
        raise unsupported(f"a {config.model_type} language model")
    if config.hidden_act != "silu":
        raise unsupported(f"a language model with {config.hidden_act}")
    if "sliding_attention" in (getattr(config, "layer_types", None) or ()):
        raise unsupported("sliding-window attention")
    if (rope := config.rope_parameters["rope_type"]) not in FIXED_ROPES:
        raise unsupported(f"{rope} rotary positions")


def language_graph(decoder: Any) -> ir.Model:
    """From embedded tokens to their last states. `mask` is added to the attention's scores."""
    graph, config, first = Graph(), decoder.config, decoder.layers[0].self_attn
    row = [2 * config.num_key_value_heads, first.head_dim]
    states = graph.op("Mul", graph.input("embedded", ["tokens", config.hidden_size]), RESIDUAL)
    positions = graph.input("positions", ["tokens", 1, 1])
    mask = graph.input("mask", ["tokens", "seen"])
    turn = _rotation(graph, positions, decoder.rotary_emb, first.scaling)
    for number, layer in enumerate(decoder.layers):
        past = graph.input(f"{PAST}{number}", ["past", *row])
        normed = _rms_norm(graph, states, layer.input_layernorm)
        attended, new = _attention(graph, normed, layer.self_attn, turn, past, mask)
        graph.output(f"{NEW}{number}", new, ["tokens", *row])
        states = graph.op("Add", states, attended)
        normed = _rms_norm(graph, states, layer.post_attention_layernorm)
        states = graph.op("Add", states, _gated(graph, normed, layer.mlp))
    graph.output("hidden", _rms_norm(graph, states, decoder.norm), ["tokens", config.hidden_size])
    return graph.model


def head_graph(weight: Tensor) -> ir.Model:
    """It is a fifth of a small model's weights, so it is run only on the states that need it."""
    graph = Graph()
    hidden = graph.input("hidden", ["tokens", weight.shape[1]])
    graph.output("logits", graph.op("MatMul", hidden, weight.T), ["tokens", len(weight)])
    return graph.model


def _rotation(graph: Graph, positions: ir.Value, rotary: Any, scaling: float) -> ir.Value:
    """Each token's rotary embedding as a matrix, which also scales its query and its key."""
    frequencies = np.tile(rotary.inv_freq.float().numpy(), 2)
    angles = graph.op("Mul", positions, frequencies)
    same, half = np.eye(len(frequencies)), len(frequencies) // 2
    across = np.eye(2 * half, k=half) - np.eye(2 * half, k=-half)
    length = rotary.attention_scaling * scaling**0.5
    return graph.op(
        "Add",
        graph.op("Mul", graph.op("Cos", angles), length * same),
        graph.op("Mul", graph.op("Sin", angles), length * across),
    )


def _attention(
    graph: Graph, states: ir.Value, layer: Any, turn: ir.Value, past: ir.Value, mask: ir.Value
) -> tuple[ir.Value, ir.Value]:
    """Its output, and the new rows of the cache: keys, then values."""
    heads, shared = layer.config.num_attention_heads, layer.config.num_key_value_heads
    size, op = layer.head_dim, graph.op
    projected = graph.linear(states, layer.q_proj, layer.k_proj, layer.v_proj)
    projected = op("Reshape", projected, [-1, heads + 2 * shared, size])
    unturned, values = graph.split(projected, [heads + shared, shared], 1)
    queries, keys = graph.split(op("MatMul", unturned, turn), [heads, shared], 1)
    new = op("Concat", keys, values, axis=1)
    seen = op("Reshape", op("Concat", past, new, axis=0), [-1, 2 * shared, 1, size])
    keys, values = graph.split(op("Transpose", seen, perm=[1, 2, 0, 3]), [shared, shared], 0)
    queries = op("Reshape", queries, [-1, shared, heads // shared, size])
    queries = op("Transpose", queries, perm=[1, 2, 0, 3])
    scores = op("MatMul", queries, op("Transpose", keys, perm=[0, 1, 3, 2]))
    mixed = op("MatMul", op("Softmax", op("Add", scores, mask), axis=-1), values)
    mixed = op("Reshape", op("Transpose", mixed, perm=[2, 0, 1, 3]), [-1, heads * size])
    return graph.linear(mixed, layer.o_proj, scale=RESIDUAL), new


def _gated(graph: Graph, states: ir.Value, mlp: Any) -> ir.Value:
    both = graph.linear(states, mlp.gate_proj, mlp.up_proj)
    gate, up = graph.split(both, [mlp.intermediate_size] * 2, 1)
    inner = graph.op("Mul", graph.op("Mul", gate, graph.op("Sigmoid", gate)), up)
    return graph.linear(inner, mlp.down_proj, scale=RESIDUAL)


def _rms_norm(graph: Graph, states: ir.Value, norm: Any) -> ir.Value:
    op = graph.op
    power = op("ReduceMean", op("Pow", states, 2.0), [-1])
    scale = op("Div", 1.0, op("Sqrt", op("Add", power, norm.variance_epsilon * RESIDUAL**2)))
    return op("Mul", op("Mul", states, scale), norm.weight)
