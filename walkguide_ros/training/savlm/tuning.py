"""Chooses the weights that change: a part's own, or low-rank updates of its linear layers."""

from functools import partial
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from peft.tuners.lora import Linear as LoraLinear
from torch import Tensor, nn
from torch.nn import functional

from walkguide_ros.training.savlm.recipe import Tuning

PLAIN_NORMS = ("LlamaRMSNorm", "Qwen2RMSNorm")


def parts(model: Any) -> dict[Tensor, str]:
    """The part that each weight is in. The connector is whatever lies between the other two."""
    found = dict.fromkeys(model.parameters(), "connector")
    found |= dict.fromkeys(model.get_encoder("image").parameters(), "vision")
    for module in (model.get_decoder(), model.get_output_embeddings()):
        found |= dict.fromkeys(module.parameters(), "language")
    return found


def unfreeze(model: Any, tuning: Tuning) -> None:
    for weight, part in parts(model).items():
        weight.requires_grad_(getattr(tuning, part) == "full")


def adapt(model: Any, tuning: Tuning) -> Any:
    """Changes `model` in place, and returns PEFT's view of it. The updates are kept in fp32."""
    part_of = parts(model)
    ranks = {
        name: rank
        for name, layer in model.named_modules()
        if type(layer) is nn.Linear
        and layer is not model.get_output_embeddings()
        and (rank := getattr(tuning, part_of[layer.weight]))
    }
    usual = max(ranks.values(), key=list(ranks.values()).count)
    others = {name: rank for name, rank in ranks.items() if rank != usual}
    config = LoraConfig(
        target_modules=list(ranks),
        r=usual,
        lora_alpha=usual,
        rank_pattern=others,
        alpha_pattern=others,
    )
    adapted = get_peft_model(model, config)
    for layer in model.modules():
        if isinstance(layer, LoraLinear):
            layer.forward = partial(_folded, layer)  # type: ignore[method-assign]
        elif type(layer).__name__ in PLAIN_NORMS:
            layer.forward = partial(_fused_norm, layer)
    return adapted


def _folded(layer: Any, states: Tensor) -> Tensor:
    """A batch has far more tokens than a layer has columns, so the update is added to the weight.

    PEFT adds it to the output, and a small model then spends its time moving activations.
    """
    base = layer.base_layer
    down, up = (side["default"].weight.to(states.dtype) for side in (layer.lora_A, layer.lora_B))
    weight = torch.addmm(base.weight, up, down, alpha=layer.scaling["default"])
    return functional.linear(states, weight, base.bias)


def _fused_norm(layer: Any, states: Tensor) -> Tensor:
    """One kernel, where transformers has six."""
    return functional.rms_norm(states, layer.weight.shape, layer.weight, layer.variance_epsilon)
