"""SA-VLM's weights as engines."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np

from walkguide_ros.perception.inference import infer, sample_picture
from walkguide_ros.runtime.engine import Engine, Tensors
from walkguide_ros.settings import Backend
from walkguide_ros.vlm.answers import Watch
from walkguide_ros.vlm.compiled.folder import (
    SavlmManifest,
    language_file,
    read_manifest,
    vision_file,
)
from walkguide_ros.vlm.compiled.graphs import Graphs
from walkguide_ros.vlm.compiled.stepper import CompiledStepper, open_head
from walkguide_ros.vlm.savlm.format import PICTURE


class CompiledNetwork:
    """The graphs without the adapter are opened for the first chat."""

    def __init__(self, folder: Path, backend: Backend, threads: int) -> None:
        self._manifest = manifest = read_manifest(folder, "savlm", SavlmManifest)
        self._graphs = Graphs(folder, manifest, backend, threads)
        self.tokens, self.form = self._graphs.tokens, manifest.form
        self.is_constrained = manifest.is_constrained
        self._head = open_head(self._graphs)
        self._opened: dict[bool, tuple[Sight, CompiledStepper]] = {}
        self.runtime = self._graphs.runtime(self.open(is_tuned=True)[1].engine)

    def open(self, is_tuned: bool) -> tuple["Sight", CompiledStepper]:
        is_base = self._manifest.has_base and not is_tuned
        if is_base not in self._opened:
            stepper = CompiledStepper(self._graphs, language_file(is_base), self._head)
            self._opened[is_base] = Sight(self._graphs, self._manifest, is_base), stepper
        return self._opened[is_base]

    def prompted(
        self, pictures: Sequence[np.ndarray], texts: Sequence[str], is_tuned: bool, watch: Watch
    ) -> Iterator[tuple[CompiledStepper, np.ndarray]]:
        (sight, stepper), embed = self.open(is_tuned), self._graphs.embed
        stepper.watch = watch
        frame = self._manifest.frames["narrate" if is_tuned else "chat" if pictures else "blind"]
        for number, text in enumerate(texts):
            ids = [*frame.before, *self.tokens.spell(frame.space + text), *frame.after]
            if not pictures:
                yield stepper, embed(ids)
                continue
            at, features = ids.index(PICTURE), sight.features(pictures[number], watch)
            yield stepper, np.concatenate([embed(ids[:at]), features, embed(ids[at + 1 :])])


class Sight:
    """The encoder and the connector. The last picture's features are kept."""

    def __init__(self, graphs: Graphs, manifest: SavlmManifest, is_base: bool) -> None:
        self._tiling, self._newline = manifest.tiling, graphs.table("newline")
        self._engines: list[Engine] = []
        self._picture, self._features = np.empty(0), np.empty(0)

        @cache
        def sample(number: int) -> Tensors:
            if number == 0:
                return {"input": self._tiling.cut(sample_picture())[0][None]}
            return {"input": infer(self._engines[number - 1], sample(number - 1))["output"]}

        for number in range(manifest.vision_graphs):
            own = partial(lambda number, _: sample(number), number)
            self._engines.append(graphs.open_encoder(vision_file(number, is_base), own))

    def features(self, rgb: np.ndarray, watch: Watch) -> np.ndarray:
        if not np.array_equal(rgb, self._picture):
            tiles = np.stack([self._encoded(one, watch) for one in self._tiling.cut(rgb)])
            self._features = self._tiling.join(tiles, rgb.shape, self._newline)
            self._picture = rgb.copy()
        return self._features

    def _encoded(self, tile: np.ndarray, watch: Watch) -> np.ndarray:
        states = tile[None]
        for engine in self._engines:
            watch()
            states = infer(engine, {"input": states})["output"]
            engine.rest()
        return states
