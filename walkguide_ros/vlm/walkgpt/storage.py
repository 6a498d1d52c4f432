"""A trained model's folder: `walkgpt.yaml`, and a bf16 safetensors file for each part."""

from pathlib import Path
from typing import Literal

import torch
import yaml
from pydantic import Field
from safetensors import torch as safetensors

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import Checked, folder_written_whole, load
from walkguide_ros.runtime.pretrained import loading
from walkguide_ros.vlm.walkgpt.classes import Classes
from walkguide_ros.vlm.walkgpt.config import ModelConfig
from walkguide_ros.vlm.walkgpt.model import Parts

CARD = "walkgpt.yaml"


class Card(Checked):
    version: Literal[1]
    model: ModelConfig
    classes: Classes
    least_confidence: float = Field(default=0, ge=0, le=1)
    """A thing that is named is left out of the features if its mask is less sure than this."""


def read_card(folder: Path) -> Card:
    if not (folder / CARD).is_file():
        raise WalkguideError(f"{folder} is not a trained WalkGPT: it has no {CARD}")
    return load(Card, folder / CARD)


def save(folder: Path, card: Card, parts: Parts) -> None:
    for part, weights in parts.items():
        if not all(weight.isfinite().all() for weight in weights.values()):
            raise WalkguideError(f"training diverged in the {part}: lower the rate")
    with folder_written_whole(folder) as scratch:
        for part, weights in parts.items():
            small = {name: one.detach().to("cpu", torch.bfloat16) for name, one in weights.items()}
            # save_file would let only its owner read it.
            (scratch / f"{part}.safetensors").write_bytes(safetensors.save(small))
        (scratch / CARD).write_text(yaml.safe_dump(card.model_dump(mode="json"), sort_keys=False))


def restore(folder: Path, parts: Parts) -> None:
    for part, weights in parts.items():
        with loading(file := folder / f"{part}.safetensors"):
            saved = safetensors.load_file(file)
        if saved.keys() != weights.keys() or any(
            saved[name].shape != weight.shape for name, weight in weights.items()
        ):
            raise WalkguideError(f"{file} is from a model of another shape")
        for name, weight in weights.items():
            weight.detach().copy_(saved[name])
