"""Steps a compiled language model, for one answer at a time."""

from collections.abc import Sequence

import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.runtime.engine import PAST, Engine, Needs, Shapes, Tensors
from walkguide_ros.vlm.answers import Watch, unwatched
from walkguide_ros.vlm.compiled.folder import HEAD, Manifest
from walkguide_ros.vlm.compiled.graphs import Graphs, noise
from walkguide_ros.vlm.decoding import Step
from walkguide_ros.vlm.drafts import LONGEST_DRAFT

USUAL_TOKENS, MOST_TOKENS = 8, 256
"""In one run of the graph."""
USUAL_PAST = 256
BLOCK = 32
"""The graph is shown whole blocks of the cache, so that its shapes seldom change."""
UNSEEN = -1e9


def language_needs(manifest: Manifest, width: int) -> Needs:
    def shapes(tokens: int, past: int) -> Shapes:
        return {
            "embedded": (tokens, width),
            "positions": (tokens, 1, 1),
            "mask": (tokens, past + tokens),
            **{f"{PAST}{n}": (past, *manifest.cache_row) for n in range(manifest.layers)},
        }

    most = shapes(MOST_TOKENS, _whole_blocks(manifest.capacity))
    return Needs(shapes(1, BLOCK), shapes(USUAL_TOKENS, USUAL_PAST), most, is_exact=True)


def head_needs(width: int) -> Needs:
    least, usual, most = ({"hidden": (n, width)} for n in (1, USUAL_TOKENS, 1 + LONGEST_DRAFT))
    return Needs(least, usual, most, is_exact=True)


def open_head(graphs: Graphs) -> Engine:
    return graphs.open(HEAD, noise, head_needs(graphs.width))


class CompiledStepper:
    """A prompt is N x width embeddings. As much of the last one is reused as is the same."""

    def __init__(self, graphs: Graphs, file: str, head: Engine) -> None:
        self._graphs, self._head, self._capacity = graphs, head, graphs.manifest.capacity
        self.engine = graphs.open(file, self._sample, language_needs(graphs.manifest, graphs.width))
        self.watch: Watch = unwatched
        """Called within a long prompt."""
        self._prompt: np.ndarray
        self._clear()

    def prefill(self, prompts: np.ndarray) -> np.ndarray:
        # The last token is always fed, for its state.
        length = min(len(prompts) - 1, len(self._prompt))
        is_same = (prompts[:length] == self._prompt[:length]).all(1)
        self._length = int(np.append(is_same, False).argmin())
        self._prompt = prompts[: self._length]
        hidden = self._feed(prompts[self._length :])
        self._prompt = prompts
        return self._head.run({"hidden": hidden[-1:]})["logits"]

    def step(self, tokens: Sequence[Sequence[int]], scored: int) -> Step:
        (run,) = tokens
        hidden = self._feed(self._graphs.embed(list(run)))
        return Step(self._head.run({"hidden": hidden[-scored:]})["logits"][None], hidden[None])

    def rewind(self, counts: Sequence[int]) -> None:
        self._length -= counts[0]

    def _clear(self) -> None:
        self._cache = self.engine.key_values(_whole_blocks(self._capacity))
        self._prompt, self._length = self._graphs.embed([]), 0

    def _feed(self, embedded: np.ndarray) -> np.ndarray:
        if self._length + len(embedded) > self._capacity:
            raise WalkguideError(f"a prompt and its answer may have {self._capacity} tokens in all")
        states = []
        for first in range(0, len(embedded), MOST_TOKENS):
            if first:
                self.watch()
            part, rows = embedded[first : first + MOST_TOKENS], _whole_blocks(self._length)
            place = slice(self._length, self._length + len(part))
            states.append(self._cache.run(_inputs(part, self._length, rows), rows, place)["hidden"])
            self._length = place.stop
            if not np.isfinite(states[-1]).all():
                self._clear()  # no mask hides a NaN
                raise WalkguideError("the language model's output is not a number")
        return np.concatenate(states)

    def _sample(self, shapes: Shapes) -> Tensors:
        tokens = self._graphs.tokens.spell("On the left: a pole, and a kerb five metres ahead.")
        embedded = self._graphs.embed(tokens[:USUAL_TOKENS])
        return {**noise(shapes), **_inputs(embedded, USUAL_PAST // 2, USUAL_PAST)}


def _inputs(embedded: np.ndarray, length: int, rows: int) -> Tensors:
    """For tokens that follow `length` others, when `rows` of the cache are shown."""
    positions = length + np.arange(len(embedded))
    mask = np.zeros((len(embedded), rows + len(embedded)), np.float32)
    mask[:, length:rows] = UNSEEN
    mask[:, rows:][positions > positions[:, None]] = UNSEEN
    places = positions.astype(np.float32).reshape(-1, 1, 1)
    return {"embedded": embedded, "positions": places, "mask": mask}


def _whole_blocks(rows: int) -> int:
    return max(1, -(-rows // BLOCK)) * BLOCK
