"""SmolVLM's and LLaVA-OneVision's SigLIP encoder with its connector, as a chain of graphs.

The picture is the longest piece of work. Between two graphs it can be paused or given up.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import onnx_ir as ir
import torch

from walkguide_ros.training.vlm_export.graph import Graph, unsupported
from walkguide_ros.vlm.savlm.tiles import Tiling

LAYERS_A_GRAPH = 3


def check_vision(config: Any) -> None:
    if config.model_type not in ("idefics3", "llava_onevision"):
        raise unsupported(f"the {config.model_type} architecture")
    if config.vision_config.hidden_act != "gelu_pytorch_tanh":
        raise unsupported(f"an encoder with {config.vision_config.hidden_act}")
    if config.model_type == "llava_onevision" and (
        config.vision_config.model_type,
        config.vision_feature_layer,
        config.vision_feature_select_strategy,
        config.projector_hidden_act,
    ) != ("siglip_vision_model", -1, "full", "gelu"):
        raise unsupported("a LLaVA-OneVision that does not project all of SigLIP's last layer")


def tiling_of(config: Any, pictures: Any) -> Tiling:
    """`pictures` is the model's image processor."""
    if config.model_type == "idefics3":
        return Tiling(side=pictures.max_image_size["longest_edge"])
    return Tiling(
        side=config.vision_config.image_size,
        grids=config.image_grid_pinpoints,
        resample=pictures.resample,
        most_tiles=config.vision_aspect_ratio.removeprefix("anyres_max_"),
    )


def features_a_tile(config: Any, side: int) -> int:
    return (side // config.vision_config.patch_size // getattr(config, "scale_factor", 1)) ** 2


def vision_graphs(model: Any, pictures: Any) -> Iterator[ir.Model]:
    """The first takes a tile's bytes, and the last gives its tokens for the language model."""
    config, encoder = model.config, model.get_encoder("image")
    side, layers = tiling_of(config, pictures).side, encoder.encoder.layers
    cells = side // config.vision_config.patch_size
    shape = [cells**2, config.vision_config.hidden_size]
    for first in range(0, len(layers), LAYERS_A_GRAPH):
        graph = Graph()
        if first:
            states = graph.input("input", shape)
        else:
            states = _patches(graph, encoder.embeddings, pictures, side, config.model_type)
        for layer in layers[first : first + LAYERS_A_GRAPH]:
            normed = graph.layer_norm(states, layer.layer_norm1)
            states = graph.op("Add", states, _attention(graph, normed, layer.self_attn))
            inner = graph.linear(graph.layer_norm(states, layer.layer_norm2), layer.mlp.fc1)
            states = graph.op("Add", states, graph.linear(_tanh_gelu(graph, inner), layer.mlp.fc2))
        if first + LAYERS_A_GRAPH >= len(layers):
            states = _connected(graph, states, model.model, cells)
            shape = [features_a_tile(config, side), config.text_config.hidden_size]
        graph.output("output", states, shape)
        yield graph.model


def _patches(graph: Graph, embeddings: Any, pictures: Any, side: int, family: str) -> ir.Value:
    op, patch = graph.op, embeddings.patch_size
    tile = op("Cast", graph.input("input", [1, side, side, 3], ir.DataType.UINT8), to=1)
    mean, spread = np.array([pictures.image_mean, pictures.image_std])[..., None, None]
    rgb = op("Div", op("Sub", op("Transpose", tile, perm=[0, 3, 1, 2]), 255 * mean), 255 * spread)
    grid = op("Conv", rgb, embeddings.patch_embedding.weight, strides=[patch, patch])
    # What a blank tile gives is the bias and the positions, however the family numbers them.
    every = [torch.ones(1, side // patch, side // patch, dtype=torch.bool)] * (family == "idefics3")
    (places,) = embeddings(torch.zeros(1, 3, side, side), *every)
    rows = op("Transpose", op("Reshape", grid, [places.shape[1], -1]), perm=[1, 0])
    return op("Add", rows, places)


def _attention(graph: Graph, states: ir.Value, layer: Any) -> ir.Value:
    op, heads, size = graph.op, layer.num_heads, layer.head_dim

    def by_head(linear: Any, order: list[int], scale: float = 1) -> ir.Value:
        projected = graph.linear(states, linear, scale=scale)
        return op("Transpose", op("Reshape", projected, [1, -1, heads, size]), perm=order)

    queries = by_head(layer.q_proj, [0, 2, 1, 3], size**-0.5)
    scores = op("MatMul", queries, by_head(layer.k_proj, [0, 2, 3, 1]))
    mixed = op("MatMul", op("Softmax", scores, axis=-1), by_head(layer.v_proj, [0, 2, 1, 3]))
    mixed = op("Reshape", op("Transpose", mixed, perm=[0, 2, 1, 3]), [-1, heads * size])
    return graph.linear(mixed, layer.out_proj)


def _connected(graph: Graph, states: ir.Value, model: Any, cells: int) -> ir.Value:
    op = graph.op
    if model.config.model_type == "llava_onevision":
        inner = graph.linear(states, model.multi_modal_projector.linear_1)
        inner = _gelu(graph, inner, op("Erf", op("Div", inner, math.sqrt(2))))
        return graph.linear(inner, model.multi_modal_projector.linear_2)
    block = model.config.scale_factor
    states = graph.layer_norm(states, model.vision_model.post_layernorm)
    blocks = op("Reshape", states, [cells // block, block, cells // block, -1])
    blocks = op("Reshape", op("Transpose", blocks, perm=[0, 2, 1, 3]), [(cells // block) ** 2, -1])
    return graph.linear(blocks, model.connector.modality_projection.proj)


def _tanh_gelu(graph: Graph, states: ir.Value) -> ir.Value:
    op = graph.op
    cubic = op("Add", states, op("Mul", op("Pow", states, 3.0), 0.044715))
    return _gelu(graph, states, op("Tanh", op("Mul", cubic, math.sqrt(2 / math.pi))))


def _gelu(graph: Graph, states: ir.Value, erf: ir.Value) -> ir.Value:
    return graph.op("Mul", states, graph.op("Mul", graph.op("Add", erf, 1.0), 0.5))
