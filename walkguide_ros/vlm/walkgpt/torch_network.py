"""WalkGPT's weights in torch, which answers cases side by side."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from walkguide_ros.runtime import torch_device
from walkguide_ros.vlm.answers import Watch
from walkguide_ros.vlm.torch_stepper import TorchStepper
from walkguide_ros.vlm.walkgpt.config import stretched
from walkguide_ros.vlm.walkgpt.encoder import unit_range
from walkguide_ros.vlm.walkgpt.model import Model
from walkguide_ros.vlm.walkgpt.storage import read_card, restore
from walkguide_ros.vlm.walkgpt.words import IMAGE

MOST_CASES = 128
"""Answered side by side."""


class TorchNetwork:
    """By default it takes the best `device`, and a GPU's best `dtype`. A CPU is the reference."""

    def __init__(
        self,
        folder: Path,
        threads: int = 0,
        device: torch.device | None = None,
        dtype: torch.dtype | None = None,
    ) -> None:
        card = read_card(folder)
        if threads:
            torch.set_num_threads(threads)
        self._device = device = device or torch_device.best_device()
        dtype = dtype or (torch.float32 if device.type == "cpu" else torch_device.precision(device))
        self.model = Model(card.model, dtype)
        restore(folder, self.model.parts)
        self.model.to(device).eval().requires_grad_(False).language.merge()
        self.words, self.classes = self.model.words, card.classes
        self.least_confidence = card.least_confidence
        self.runtime = f"torch on {device}, {torch_device.NAMES[dtype]}"

    def prompted(
        self, pictures: Sequence[np.ndarray], prompts: Sequence[list[int]], watch: Watch
    ) -> Iterator[tuple[TorchStepper, dict[str, Tensor], Tensor]]:
        model = self.model
        stepper = TorchStepper(model.language.network, model.precision(self._device))
        for first in range(0, len(pictures), MOST_CASES):
            watch()
            some = slice(first, first + MOST_CASES)
            shown = np.stack([stretched(rgb, model.config.encoder) for rgb in pictures[some]])
            with torch.inference_mode(), model.precision(self._device):
                pixels, image_tokens = model.look(model.encoder(unit_range(self._tensor(shown))))
                inputs = self._inputs(prompts[some], image_tokens)
            yield stepper, inputs, pixels

    @torch.inference_mode()
    def masks(self, pixels: Tensor, states: np.ndarray) -> np.ndarray:
        with self.model.precision(self._device):
            prompts = self.model.ctp(self._tensor(states))
            logits = self.model.decoder(pixels.expand(len(prompts), -1, -1, -1), prompts)
        return logits.cpu().numpy()

    def _inputs(self, prompts: Sequence[list[int]], image_tokens: Tensor) -> dict[str, Tensor]:
        width = max(map(len, prompts))
        ids = np.array([[0] * (width - len(prompt)) + prompt for prompt in prompts])
        is_real = np.array([np.arange(width) >= width - len(prompt) for prompt in prompts])
        slots = self._tensor(np.flatnonzero(ids == IMAGE))
        embedded = self.model.language.embed(self._tensor(ids), slots, image_tokens)
        return {"inputs_embeds": embedded, "attention_mask": self._tensor(is_real).long()}

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(self._device)
