"""A real llama.cpp server on loopback, with a tiny vision-language model made on the spot.

The model's next token depends on the last alone. After "." it recites `PIECES`, and after "!" it
never stops.
"""

import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from itertools import pairwise

import gguf
import httpx2
import numpy as np
import pytest

PIECES = [
    "<dest_desc>A café door.</dest_desc><left_desc>A wall & a bin.</left_desc>",
    "<right_desc>Two cars.</right_desc><path_desc>A pole.</path_desc>",
    "<recommend>Stop for the pole</recommend><decision>stop</decision>",
]
WIDTH = 32


def _write(writer, tensors):
    for name, values in tensors.items():
        writer.add_tensor(name, np.asarray(values, np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def write_language_model(path):
    tokens = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256))]
    tokens += [piece.replace(" ", "\u2581") for piece in PIECES]
    kinds = gguf.TokenType
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(65536)
    writer.add_embedding_length(WIDTH)
    writer.add_feed_forward_length(WIDTH)
    writer.add_block_count(1)
    writer.add_head_count(1)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_tokenizer_model("llama")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [kinds.UNKNOWN, *[kinds.CONTROL] * 2, *[kinds.BYTE] * 256, *[kinds.NORMAL] * len(PIECES)]
    )
    writer.add_chat_template("{% for message in messages %}{{ message.content }}{% endfor %}")
    stop, bang = 3 + ord("."), 3 + ord("!")
    embedding, output = np.zeros((2, len(tokens), WIDTH))
    chain = pairwise([stop, *range(259, len(tokens)), 2])
    for axis, (token, following) in enumerate([*chain, (bang, bang)]):
        embedding[token, axis] = output[following, axis] = 1
    layers = ("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down")
    norms = ("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm")
    _write(
        writer,
        {"token_embd.weight": embedding, "output.weight": output}
        | {f"blk.0.{name}.weight": np.zeros((WIDTH, WIDTH)) for name in layers}
        | {f"{name}.weight": np.ones(WIDTH) for name in norms},
    )


def write_projector(path):
    writer = gguf.GGUFWriter(path, "clip")
    writer.add_clip_has_vision_encoder(True)
    writer.add_clip_projector_type("gemma3")
    writer.add_vision_image_size(32)
    writer.add_vision_patch_size(4)
    writer.add_vision_embedding_length(WIDTH)
    writer.add_vision_feed_forward_length(2 * WIDTH)
    writer.add_vision_projection_dim(WIDTH)
    writer.add_vision_block_count(1)
    writer.add_vision_head_count(1)
    writer.add_vision_attention_layernorm_eps(1e-5)
    writer.add_vision_image_mean([0.5] * 3)
    writer.add_vision_image_std([0.5] * 3)
    shapes = {
        "v.patch_embd": (WIDTH, 3, 4, 4),
        "v.position_embd": (64, WIDTH),
        **{f"v.blk.0.attn_{name}": (WIDTH, WIDTH) for name in ("q", "k", "v", "out")},
        **dict.fromkeys(("v.blk.0.ln1", "v.blk.0.ln2", "mm.soft_emb_norm"), WIDTH),
        "v.blk.0.ffn_up": (2 * WIDTH, WIDTH),
        "v.blk.0.ffn_down": (WIDTH, 2 * WIDTH),
        "mm.input_projection": (WIDTH, WIDTH),
    }
    random = np.random.default_rng(0)
    _write(writer, {f"{name}.weight": random.normal(0, 0.1, n) for name, n in shapes.items()})


@contextmanager
def llama_server(folder, *options):
    """Yields its process and its URL."""
    if not shutil.which("llama-server"):
        pytest.skip("llama-server is not on PATH: .ci/run installs it from conda-forge")
    write_language_model(folder / "model.gguf")
    write_projector(folder / "projector.gguf")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = ["llama-server", "-m", "model.gguf", "--host", "127.0.0.1", "--port", str(port)]
    command += ["--offline", "--threads", "1", "--parallel", "1", "--ctx-size", "65536", *options]
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
    try:
        url, deadline = f"http://127.0.0.1:{port}", time.monotonic() + 60
        while True:
            assert process.poll() is None, (folder / "log").read_text()
            assert time.monotonic() < deadline
            with suppress(httpx2.TransportError):
                if httpx2.get(f"{url}/health", verify=False, trust_env=False).is_success:
                    break
            time.sleep(0.05)
        yield process, url
    finally:
        process.kill()
        process.wait()
