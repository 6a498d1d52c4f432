"""A frozen vision side's features, worked out once and kept on disk."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from torch import Tensor
from tqdm import tqdm

from walkguide_ros.io.pictures import read_picture
from walkguide_ros.training.checkpoint import save_tensors
from walkguide_ros.training.savlm.recipe import Recipe
from walkguide_ros.vlm.savlm.prompts import Frame, Prompter


class FeatureCache:
    """One file a picture. A changed picture, base or prompt gets a new one."""

    def __init__(self, folder: Path, recipe: Recipe) -> None:
        self._folder, self._recipe = folder, recipe

    @torch.no_grad()
    def fill(self, pictures: Sequence[Path], model: Any, prompter: Prompter) -> None:
        wanted = [picture for picture in pictures if not self._file(picture).exists()]
        count = self._recipe.pictures
        for start in tqdm(range(0, len(wanted), count), "vision features", disable=None):
            some = wanted[start : start + count]
            pixels, frames = prompter.look(
                list(map(read_picture, some)), self._recipe.form.goal_first
            )
            features = prompter.features(model, pixels)
            for picture, own, frame in zip(some, features, frames, strict=True):
                notes = {"frame": json.dumps(frame)}
                save_tensors(self._file(picture), {"features": own.cpu().clone()}, notes)

    def read(self, pictures: Sequence[Path]) -> tuple[list[Tensor], list[Frame]]:
        features, frames = [], []
        for picture in pictures:
            with safe_open(self._file(picture), "pt") as file:
                features.append(file.get_tensor("features"))
                frames.append(Frame(*json.loads(file.metadata()["frame"])))
        return features, frames

    def _file(self, picture: Path) -> Path:
        recipe, changed = self._recipe, picture.stat().st_mtime_ns
        key = repr((1, recipe.base, recipe.form.goal_first, str(picture.resolve()), changed))
        return self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.safetensors"
