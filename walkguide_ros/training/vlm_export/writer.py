"""Fills a compiled folder with what both models have."""

import logging
from pathlib import Path
from typing import Any

import numpy as np
import onnx_ir as ir
from safetensors.numpy import save
from torch import Tensor

from walkguide_ros.training.vlm_export.language import head_graph
from walkguide_ros.training.vlm_export.precision import save_graph
from walkguide_ros.vlm.compiled import folder as names
from walkguide_ros.vlm.compiled.folder import Manifest, Precision
from walkguide_ros.vlm.tokens import Tokens

log = logging.getLogger(__name__)


class Writer:
    def __init__(self, folder: Path, precision: Precision, stamp: str) -> None:
        self._folder, self._precision, self._stamp = folder, precision, stamp

    def graph(self, name: str, model: ir.Model) -> None:
        log.info("writing %s", name)
        save_graph(model, self._precision, self._folder / name)

    def vocabulary(self, tokens: Tokens, embeddings: Tensor, head: Tensor, **more: Tensor) -> None:
        (self._folder / names.TOKENIZER).write_text(tokens.json, "utf-8")
        kind = np.float32 if self._precision == "fp32" else np.float16
        tables = {"tokens": embeddings, **more}
        arrays = {name: table.detach().numpy().astype(kind) for name, table in tables.items()}
        (self._folder / names.TABLES).write_bytes(save(arrays))
        self.graph(names.HEAD, head_graph(head))

    def finish(
        self, model: type[Manifest], decoder: Any, picture_tokens: int, **values: Any
    ) -> None:
        manifest = model(
            stamp=self._stamp,
            precision=self._precision,
            capacity=picture_tokens + names.TEXT_ROOM,
            layers=len(decoder.layers),
            cache_row=(
                2 * decoder.config.num_key_value_heads,
                decoder.layers[0].self_attn.head_dim,
            ),
            files={path.name: path.stat().st_size for path in sorted(self._folder.iterdir())},
            **values,
        )
        (self._folder / names.MANIFEST).write_text(manifest.model_dump_json(indent=1), "utf-8")
