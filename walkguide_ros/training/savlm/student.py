"""An image-text model with its losses. Each picture is encoded once, for all of its goals."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from walkguide_ros.training.lighting import relight
from walkguide_ros.training.savlm.hints import HintHeads
from walkguide_ros.training.savlm.recipe import Recipe
from walkguide_ros.vlm.savlm.prompts import Prompter, embed


class Student(nn.Module):
    def __init__(self, model: Any, prompter: Prompter, recipe: Recipe, autocast: bool) -> None:
        super().__init__()
        self.model, self._prompter, self._recipe, self._autocast = model, prompter, recipe, autocast
        self.hints = HintHeads(model.get_output_embeddings().in_features, recipe.hints)

    def forward(self, batch: dict[str, Any]) -> dict[str, Tensor]:
        ids, targets = batch["ids"], batch["targets"]
        with torch.autocast(ids.device.type, torch.bfloat16, enabled=self._autocast):
            features = batch.get("features") or self._features(batch["pixels"])
            output = self.model.get_decoder()(
                inputs_embeds=embed(
                    self.model, ids, batch["slots"], [features[owner] for owner in batch["owners"]]
                ),
                use_cache=False,
                output_hidden_states=True,
            )
            last = output.last_hidden_state.flatten(0, 1)
            logits = self.model.get_output_embeddings()(last.index_select(0, targets - 1))
            surprise = functional.cross_entropy(logits, ids.flatten()[targets], reduction="none")
        answer = (surprise.float() * batch["weights"]).sum()
        middle = output.hidden_states[len(output.hidden_states) // 2].flatten(0, 1)
        hints = self.hints(batch, features, middle, last)
        extra = sum(getattr(self._recipe.hints, name) * loss for name, loss in hints.items())
        return {"loss": answer + extra, "answer": answer, **hints}

    def _features(self, pixels: Any) -> list[Tensor]:
        if self._recipe.relight:
            return self._prompter.features(self.model, pixels, relight_keeping_hue)
        return self._prompter.features(self.model, pixels)


def relight_keeping_hue(rgb: Tensor) -> Tensor:
    """Takes only brightness from `relight`, which would turn a red signal green."""
    gain = (relight(rgb).mean(1, keepdim=True) + 0.02) / (rgb.mean(1, keepdim=True) + 0.02)
    lit = rgb * gain
    return lit / lit.amax(1, keepdim=True).clamp(min=1)
