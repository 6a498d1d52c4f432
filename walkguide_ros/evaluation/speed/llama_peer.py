"""Times llama.cpp on the weights of a transformers language model."""

import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import gguf
import numpy as np

from walkguide_ros.errors import WalkguideError

KINDS = {
    "fp32": gguf.GGMLQuantizationType.F32,
    "fp16": gguf.GGMLQuantizationType.F16,
    "int8": gguf.GGMLQuantizationType.Q8_0,
}


def token_seconds(decoder: Any, precision: str, threads: int, depth: int, tokens: int) -> float:
    """The median time for one of `tokens`, which follow `depth` others."""
    with TemporaryDirectory() as folder:
        write_gguf(decoder, precision, path := Path(folder) / "model.gguf")
        options = {
            "-m": path,
            "-t": threads,
            "-d": depth,
            "-n": tokens,
            "-p": 0,
            "-r": 3,
            "-o": "json",
        }
        command = ["llama-bench", *(str(word) for pair in options.items() for word in pair)]
        done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise WalkguideError(f"llama-bench failed: {done.stderr[-300:]}")
    return float(np.median(json.loads(done.stdout)[0]["samples_ns"])) / 1e9 / tokens


def write_gguf(decoder: Any, precision: str, path: Path) -> None:
    """Fit for timing alone: the embeddings serve as the head, and rotary channels are unsorted."""
    config = decoder.config
    writer = gguf.GGUFWriter(path, config.model_type)
    writer.add_tokenizer_model("none")
    writer.add_vocab_size(config.vocab_size)
    writer.add_context_length(config.max_position_embeddings)
    writer.add_embedding_length(config.hidden_size)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_block_count(config.num_hidden_layers)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config.num_hidden_layers)
    for name, weight in decoder.state_dict().items():
        if name.endswith("new_rows"):  # WalkGPT's few added tokens
            continue
        values, name = weight.float().cpu().numpy(), f"model.{name.replace('.base.', '.')}"
        kind = KINDS[precision if values.ndim == 2 else "fp32"]
        known = names.get_name(name, (".weight", ".bias"))
        assert known
        writer.add_tensor(known, gguf.quantize(values, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
