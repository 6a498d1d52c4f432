"""Asks a trained WalkGPT."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Protocol

import cv2
import numpy as np
from llguidance import LLMatcher

from walkguide_ros.files import shipped
from walkguide_ros.settings import Backend
from walkguide_ros.vlm.answers import Feature, Grounded, Watch, unwatched
from walkguide_ros.vlm.compiled.folder import is_compiled
from walkguide_ros.vlm.compiled.walkgpt import CompiledNetwork
from walkguide_ros.vlm.decoding import Decoded, Rules, Stepper, decode
from walkguide_ros.vlm.drafts import Drafts
from walkguide_ros.vlm.walkgpt.classes import Classes
from walkguide_ros.vlm.walkgpt.format import LONGEST_ASSESSMENT, Mention, grammar, parse
from walkguide_ros.vlm.walkgpt.words import Words

TOKENS_A_CLASS = 64
"""More than a name, its tags and its distance can take."""


class Network(Protocol):
    """The weights, in torch or compiled."""

    words: Words
    classes: Classes
    least_confidence: float
    runtime: str

    def prompted(
        self, pictures: Sequence[np.ndarray], prompts: Sequence[list[int]], watch: Watch
    ) -> Iterator[tuple[Stepper, Any, Any]]:
        """A stepper, its prompts and each picture's Z, for as many cases at a time as it takes."""

    def masks(self, pixels: Any, states: np.ndarray) -> np.ndarray:
        """The logits of a mask for each `<SEG>` state, from one picture's Z."""


class WalkGpt:
    """A `Grounder`.

    `model` is a compiled folder, which runs on `backend`, or a trained one, which runs in torch;
    "" is `models/walkgpt`.
    """

    def __init__(self, model: str = "", threads: int = 0, backend: Backend = "auto") -> None:
        folder = Path(model) if model else shipped("models/walkgpt")
        self.network: Network
        self.drafts: Drafts | None = None
        if is_compiled(folder):
            self.network, self.drafts = CompiledNetwork(folder, backend, threads), Drafts()
        else:
            from walkguide_ros.vlm.walkgpt.torch_network import TorchNetwork

            self.network = TorchNetwork(folder, threads)
        words, classes = self.network.words, self.network.classes
        self.classes = tuple(map(classes.label, classes.names))
        longest = LONGEST_ASSESSMENT + TOKENS_A_CLASS * len(self.classes)
        self._rules = Rules(LLMatcher(words.vocabulary, grammar(classes)), words.end, longest)
        self.description = f"WalkGPT {model or 'models/walkgpt'} ({self.network.runtime})"

    def ground(
        self, cases: Sequence[tuple[np.ndarray, str]], watch: Watch = unwatched
    ) -> list[Grounded]:
        pictures, rules = [rgb for rgb, _ in cases], self._rules
        prompts = [self.network.words.prompt(question) for _, question in cases]
        grounded: list[Grounded] = []
        for stepper, inputs, pixels in self.network.prompted(pictures, prompts, watch):
            if self.drafts:
                rules = rules._replace(draft=self.drafts.drafter())
            for answer, own in zip(decode(stepper, inputs, rules, watch), pixels, strict=True):
                watch()
                grounded.append(self._grounded(answer, own, pictures[len(grounded)].shape))
                if self.drafts:
                    self.drafts.remember(answer.tokens)
        return grounded

    def _grounded(self, answer: Decoded, pixels: Any, shape: tuple[int, ...]) -> Grounded:
        network = self.network
        text = network.words.text(answer.tokens)
        assessment, mentions = parse(text)
        if not mentions:
            return Grounded(assessment, (), text)
        states = np.stack(answer.hidden)[np.equal(answer.tokens, network.words.seg)]
        masks = network.masks(pixels, states)
        features = [self._feature(*pair, shape) for pair in zip(mentions, masks, strict=True)]
        sure = (one for one in features if one.confidence >= network.least_confidence)
        return Grounded(assessment, tuple(sure), text)

    def _feature(self, mention: Mention, logits: np.ndarray, shape: tuple[int, ...]) -> Feature:
        """Its confidence is the mean probability inside its mask, or the peak of an empty one."""
        inside = logits[logits >= min(logits.max(), 0)]
        return Feature(
            self.network.classes.label(mention.name),
            mention.accessible,
            mention.distance,
            cv2.resize(logits, (shape[1], shape[0])) > 0,
            float(np.mean(1 + np.tanh(inside / 2)) / 2),
        )
