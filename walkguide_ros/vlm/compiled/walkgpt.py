"""WalkGPT's weights as engines."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from walkguide_ros.perception.inference import infer, sample_picture
from walkguide_ros.runtime.engine import Needs, Tensors
from walkguide_ros.settings import Backend
from walkguide_ros.vlm.answers import Watch
from walkguide_ros.vlm.compiled.folder import (
    MASK,
    SIGHT,
    WalkgptManifest,
    language_file,
    read_manifest,
)
from walkguide_ros.vlm.compiled.graphs import Graphs, noise
from walkguide_ros.vlm.compiled.stepper import CompiledStepper, open_head
from walkguide_ros.vlm.walkgpt.config import stretched
from walkguide_ros.vlm.walkgpt.words import IMAGE, Words


class CompiledNetwork:
    """What the encoder made of the last picture is kept, since a question may ask twice."""

    def __init__(self, folder: Path, backend: Backend, threads: int) -> None:
        manifest = read_manifest(folder, "walkgpt", WalkgptManifest)
        self._graphs = graphs = Graphs(folder, manifest, backend, threads)
        self._encoder = manifest.encoder
        self.words = Words(graphs.tokens, manifest.start_token, manifest.image_tokens)
        self.classes, self.least_confidence = manifest.classes, manifest.least_confidence
        self._stepper = CompiledStepper(graphs, language_file(), open_head(graphs))
        self._sight = graphs.open_encoder(SIGHT, lambda _: self._shown(sample_picture()))
        self._mask = graphs.open(MASK, noise, Needs(is_exact=True))
        self.runtime = graphs.runtime(self._stepper.engine)
        self._picture = np.empty(0)
        self._seen: Tensors = {}

    def prompted(
        self, pictures: Sequence[np.ndarray], prompts: Sequence[list[int]], watch: Watch
    ) -> Iterator[tuple[CompiledStepper, np.ndarray, np.ndarray]]:
        self._stepper.watch = watch
        for rgb, prompt in zip(pictures, prompts, strict=True):
            watch()
            shown = self._shown(rgb)
            if not np.array_equal(shown["picture"], self._picture):
                self._seen, self._picture = infer(self._sight, shown), shown["picture"]
                self._sight.rest()
            embedded = self._graphs.embed([max(token, 0) for token in prompt])
            embedded[np.equal(prompt, IMAGE)] = self._seen["tokens"][0]
            yield self._stepper, embedded, self._seen["pixels"]

    def masks(self, pixels: np.ndarray, states: np.ndarray) -> np.ndarray:
        inputs = ({"pixels": pixels[None], "state": state[None]} for state in states)
        return np.concatenate([infer(self._mask, one)["logits"] for one in inputs])

    def _shown(self, rgb: np.ndarray) -> Tensors:
        return {"picture": stretched(rgb, self._encoder)[None]}
