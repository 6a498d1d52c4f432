"""Asks a trained WalkGPT."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from llguidance import LLMatcher
from torch import Tensor
from torch.nn import functional

from walkguide_ros.files import shipped
from walkguide_ros.runtime.torch_device import best_device
from walkguide_ros.vlm.answers import Feature, Grounded, Watch, unwatched
from walkguide_ros.vlm.decoding import Decoded, decode
from walkguide_ros.vlm.torch_stepper import TorchStepper
from walkguide_ros.vlm.walkgpt.encoder import stretched, unit_range
from walkguide_ros.vlm.walkgpt.model import Model
from walkguide_ros.vlm.walkgpt.storage import read_card, restore
from walkguide_ros.vlm.walkgpt.words import IMAGE
from walkguide_ros.vlm.walkgpt_format import LONGEST_ASSESSMENT, Mention, grammar, parse

MOST_CASES = 128
"""Answered side by side."""
TOKENS_A_CLASS = 64
"""More than a name, its tags and its distance can take."""


class WalkGpt:
    """A `Grounder`. `model` is a trained model's folder, or "" for `models/walkgpt`."""

    def __init__(self, model: str = "", threads: int = 0) -> None:
        folder = Path(model) if model else shipped("models/walkgpt")
        self._card = card = read_card(folder)
        if threads:
            torch.set_num_threads(threads)
        self._device = best_device()
        is_gpu = self._device.type == "cuda"
        self._model = Model(card.model, torch.bfloat16 if is_gpu else torch.float32)
        restore(folder, self._model.parts)
        self._model.to(self._device).eval().requires_grad_(False).language.merge()
        self._grammar = LLMatcher(self._model.words.vocabulary, grammar(card.classes))
        self.classes = tuple(map(card.classes.label, card.classes.names))
        self.description = (
            f"WalkGPT {model or 'models/walkgpt'} on {card.model.encoder.name} and "
            f"{card.model.language.name}, torch on {self._device}, {'bf16' if is_gpu else 'fp32'}"
        )

    def ground(
        self, cases: Sequence[tuple[np.ndarray, str]], watch: Watch = unwatched
    ) -> list[Grounded]:
        answers = []
        with torch.inference_mode(), self._model.precision(self._device):
            for first in range(0, len(cases), MOST_CASES):
                answers += self._side_by_side(cases[first : first + MOST_CASES], watch)
        return answers

    def _side_by_side(
        self, cases: Sequence[tuple[np.ndarray, str]], watch: Watch
    ) -> list[Grounded]:
        model = self._model
        prompts = [model.words.prompt(question) for _, question in cases]
        watch()
        pictures = np.stack([stretched(rgb, model.config.encoder) for rgb, _ in cases])
        pixels, image_tokens = model.look(model.encoder(unit_range(self._tensor(pictures))))
        answers = decode(
            TorchStepper(model.language.network),
            self._inputs(prompts, image_tokens),
            self._grammar,
            model.words.end,
            LONGEST_ASSESSMENT + TOKENS_A_CLASS * len(self.classes),
            watch,
        )
        grounded = []
        for (rgb, _), own_pixels, answer in zip(cases, pixels, answers, strict=True):
            watch()
            grounded.append(self._grounded(answer, own_pixels, rgb.shape[:2]))
        return grounded

    def _inputs(self, prompts: list[list[int]], image_tokens: Tensor) -> dict[str, Tensor]:
        width = max(map(len, prompts))
        ids = np.array([[0] * (width - len(prompt)) + prompt for prompt in prompts])
        is_real = np.array([np.arange(width) >= width - len(prompt) for prompt in prompts])
        slots = self._tensor(np.flatnonzero(ids == IMAGE))
        embedded = self._model.language.embed(self._tensor(ids), slots, image_tokens)
        return {"inputs_embeds": embedded, "attention_mask": self._tensor(is_real).long()}

    def _grounded(self, answer: Decoded, pixels: Tensor, size: tuple[int, ...]) -> Grounded:
        model = self._model
        text = model.words.text(answer.tokens)
        assessment, mentions = parse(text)
        if not mentions:
            return Grounded(assessment, (), text)
        states = np.stack(answer.hidden)[np.equal(answer.tokens, model.words.seg)]
        prompts = model.ctp(self._tensor(states))
        masks = model.decoder(pixels.expand(len(prompts), -1, -1, -1), prompts)
        features = [self._feature(*pair, size) for pair in zip(mentions, masks, strict=True)]
        sure = (one for one in features if one.confidence >= self._card.least_confidence)
        return Grounded(assessment, tuple(sure), text)

    def _feature(self, mention: Mention, logits: Tensor, size: tuple[int, ...]) -> Feature:
        """Its confidence is the mean probability inside its mask, or the peak of an empty one."""
        enlarged = functional.interpolate(logits[None, None], size, mode="bilinear")[0, 0]
        confidence = logits[logits >= logits.max().clamp(max=0)].sigmoid().mean()
        return Feature(
            self._card.classes.label(mention.name),
            mention.accessible,
            mention.distance,
            (enlarged > 0).cpu().numpy(),
            float(confidence),
        )

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(self._device)
