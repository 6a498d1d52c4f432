"""Steps any transformers language model, with or without pictures, in torch."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numpy as np
import torch
from torch import Tensor

from walkguide_ros.vlm.decoding import Step


class TorchStepper:
    """Rows are padded on the left. Padding is masked out, and takes no position."""

    def __init__(self, model: Any, precision: AbstractContextManager | None = None) -> None:
        self._model, self._precision = model, precision or nullcontext()
        self._cache: Any = None
        self._mask = torch.empty(0, 0)

    def prefill(self, prompts: Mapping[str, Tensor]) -> np.ndarray:
        """`prompts` are the model's own inputs, with an `attention_mask`."""
        self._cache, self._mask = None, prompts["attention_mask"][:, :0]
        return self._feed(**prompts, logits_to_keep=1).logits[:, -1].float().cpu().numpy()

    def step(self, tokens: Sequence[Sequence[int]], scored: int) -> Step:
        width = max(map(len, tokens))
        rows = [[-1] * (width - len(run)) + list(run) for run in tokens]
        ids = torch.tensor(rows, device=self._mask.device)
        output = self._feed(
            ids >= 0, input_ids=ids.clamp(min=0), output_hidden_states=True, logits_to_keep=scored
        )
        logits, hidden = output.logits, output.hidden_states[-1]
        return Step(logits.float().cpu().numpy(), hidden.float().cpu().numpy())

    @torch.inference_mode()
    def rewind(self, counts: Sequence[int]) -> None:
        """They become padding."""
        for row, count in zip(self._mask, counts, strict=True):
            row[len(row) - count :] = 0

    @torch.inference_mode()
    def _feed(self, attention_mask: Tensor, **inputs: Any) -> Any:
        self._mask = torch.cat([self._mask, attention_mask.to(self._mask)], 1)
        positions = (self._mask.cumsum(1) - 1).clamp(min=0)[:, -attention_mask.shape[1] :]
        with self._precision:
            output = self._model(
                **inputs,
                attention_mask=self._mask,
                position_ids=positions,
                cache=self._cache,
                use_cache=True,
            )
        self._cache = output.cache
        return output
