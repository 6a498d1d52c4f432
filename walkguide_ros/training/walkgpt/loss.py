"""One training pass, and the total loss of equation 5."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from walkguide_ros.training.walkgpt.lessons import UNKNOWN
from walkguide_ros.training.walkgpt.probes import Probes
from walkguide_ros.training.walkgpt.recipe import Stage, Weights
from walkguide_ros.training.walkgpt.views import Views
from walkguide_ros.vlm.walkgpt.masks import bce_loss, dice_loss
from walkguide_ros.vlm.walkgpt.model import Model

Named = Mapping[str, Tensor]


def total(terms: Named, weights: Weights) -> Tensor:
    return torch.stack([getattr(weights, name) * term for name, term in terms.items()]).sum()


class Objective(nn.Module):
    def __init__(self, model: Model, probes: Probes, views: Views, stage: Stage) -> None:
        super().__init__()
        self.model, self.probes, self._views, self._stage = model, probes, views, stage

    def forward(self, batch: Named) -> dict[str, Tensor]:
        model, weights, terms, probed = self.model, self._stage.weights, {}, {}
        features, labels = self._views.fetch(batch)
        with model.precision(features.device):
            pixels, tokens = model.look(functional.dropout(features, self._stage.dropout))
            if weights.probes:
                facts = labels, batch["distances"], batch["has_classes"]
                probed = self.probes(pixels, tokens, *facts)
            if weights.language:
                terms["language"], segs = self._answer(batch, tokens)
            if weights.needs_masks and len(segs):
                prompts = model.ctp(segs)
                terms |= self._masks(batch, prompts, pixels, labels)
                if weights.alignment:  # Z is frozen in the paper, so a trained neck takes no part
                    frozen, owners = pixels.detach().flatten(1, 2), batch["owners"][: len(segs)]
                    terms["alignment"] = model.alignment(segs, prompts, frozen, owners)
                if weights.probes:
                    probed["naming"] = self.probes.naming(prompts, batch["marks"][: len(segs)])
        if probed:
            terms["probes"] = torch.stack(list(probed.values())).sum()
        return {"loss": total(terms, weights), **terms, **probed}

    def _answer(self, batch: Named, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """The loss on the answers' words, and the states T of the `<SEG>`s among them."""
        language, ids, taught = self.model.language, batch["ids"], batch["taught"]
        states = language(language.embed(ids, batch["slots"], tokens), batch["positions"])
        states = states.flatten(0, 1)
        loss = language.loss(states.index_select(0, taught - 1), ids.flatten()[taught])
        return loss, states.index_select(0, batch["segs"]).float()

    def _masks(self, batch: Named, prompts: Tensor, pixels: Tensor, labels: Tensor) -> Named:
        owners = batch["owners"]
        logits = self.model.decoder(pixels.index_select(0, owners), prompts[batch["prompts"]])
        own_labels = labels[owners]
        truth, known = own_labels == batch["marks"][:, None, None], own_labels != UNKNOWN
        return {"dice": dice_loss(logits, truth, known), "bce": bce_loss(logits, truth, known)}
