"""The peer of a compiled model: transformers' `generate` on the same weights and prompt."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import LogitsProcessorList

from walkguide_ros.vlm.answers import unwatched
from walkguide_ros.vlm.compiled.folder import Kind
from walkguide_ros.vlm.savlm import in_torch
from walkguide_ros.vlm.walkgpt import torch_network

DTYPES = {"bf16": torch.bfloat16, "fp32": torch.float32}


class Peer:
    def __init__(self, kind: Kind, source: str, precision: str, threads: int) -> None:
        self._kind, dtype = kind, DTYPES[precision]
        self._network: Any
        if kind == "savlm":
            self._network = in_torch.TorchNetwork(source, threads, dtype=dtype)
            self._language = self._network.model
        else:
            self._network = torch_network.TorchNetwork(Path(source), threads, dtype=dtype)
            self._language = self._network.model.language.network
        _drop_adapter_layers(self._language)
        self.decoder = self._language.get_decoder()

    @torch.inference_mode()
    def answer(self, rgb: np.ndarray, text: str, tokens: Sequence[int]) -> None:
        """It is steered to `tokens`, so that it does the same work with no grammar to pay for."""
        network = self._network
        if self._kind == "savlm":
            ((_, inputs),) = network.prompted([rgb], [text], True, unwatched)
            self._generate(inputs, tokens)
            return
        ((_, inputs, pixels),) = network.prompted([rgb], [network.words.prompt(text)], unwatched)
        with network.model.precision(pixels.device):
            self._generate(inputs, tokens)
        if masks := list(tokens).count(network.words.seg):
            network.masks(pixels[0], np.ones((masks, network.model.language.width), np.float32))

    def _generate(self, inputs: dict[str, torch.Tensor], tokens: Sequence[int]) -> None:
        def steer(written: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
            scores[:, tokens[written.shape[1]]] = torch.inf
            return scores

        self._language.generate(
            inputs_embeds=inputs["inputs_embeds"],
            attention_mask=inputs["attention_mask"].long(),
            do_sample=False,
            max_new_tokens=len(tokens),
            logits_processor=LogitsProcessorList([steer]),
        )


def _drop_adapter_layers(model: torch.nn.Module) -> None:
    """LoRA is merged, and its wrappers would only slow the peer."""
    for parent in list(model.modules()):
        for name, child in parent.named_children():
            if hasattr(child, "base_layer"):
                setattr(parent, name, child.base_layer)
