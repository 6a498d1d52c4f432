"""Builds an engine once for each model and target, and proves it before keeping it."""

import ctypes
import hashlib
import logging
import mmap
import os
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.files import sha256_of, written_whole
from walkguide_ros.runtime.engine import Compiler, Engine, Shapes, Tensors, weights_file

VERSION = 1
"""Of an engine's file: the back end's bytes, then a digest of them and of the key."""
TOLERANCE = 0.05
"""The largest norm of an output's error, as a share of the reference's norm."""
DIGEST_BYTES = hashlib.sha256().digest_size

log = logging.getLogger(__name__)


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "walkguide"


def cached_engine(model: Path, compiler: Compiler, sample: Callable[[Shapes], Tensors]) -> Engine:
    recipe = f"{VERSION} {compiler.target} {compiler.needs}".encode()
    key = sha256_of(filter(Path.exists, [model, weights_file(model)]), recipe)
    path = cache_folder() / f"{model.stem}-{key.hex()[:24]}.engine"
    if path.exists():
        try:
            _check_digest(path, key)
            return _opened(path, compiler)
        except Exception as error:  # each back end has exception classes of its own
            log.warning("cannot use %s: %s", path, one_line(error))

    log.info("building %s for %s; this is done once", model.name, compiler.target)
    with written_whole(path) as scratch:
        scratch.write_bytes(compiler.build(model))
        with scratch.open("ab") as file:
            file.write(sha256_of([scratch], key))
        give_back_memory()
        inputs, expected = _reference(model, compiler, sample)
        give_back_memory()
        engine = _opened(scratch, compiler)
        _compare(engine.run(inputs), expected, compiler.target)
    return engine


def _check_digest(path: Path, key: bytes) -> None:
    """A back end would load damaged weights, or another model's, without complaint."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - DIGEST_BYTES))
        if file.read() != sha256_of([path], key, DIGEST_BYTES):
            raise WalkguideError("it is damaged, or was built for something else")


def _opened(path: Path, compiler: Compiler) -> Engine:
    with path.open("rb") as file:
        size = path.stat().st_size - DIGEST_BYTES
        return compiler.open(mmap.mmap(file.fileno(), size, access=mmap.ACCESS_COPY))


def give_back_memory() -> None:
    """Or what one stage has freed adds to the next one's peak."""
    if sys.platform == "linux":
        ctypes.CDLL(None).malloc_trim(0)


def _reference(
    model: Path, compiler: Compiler, sample: Callable[[Shapes], Tensors]
) -> tuple[Tensors, Tensors]:
    from walkguide_ros.runtime.onnxruntime_backend import OnnxRuntimeEngine

    reference = OnnxRuntimeEngine(model)
    inputs = sample({**reference.inputs, **compiler.needs.usual})
    # Its own arrays would keep all of its memory alive.
    return inputs, {name: array.copy() for name, array in reference.run(inputs).items()}


def _compare(actual: Tensors, expected: Tensors, target: str) -> None:
    errors = []
    for name, reference in expected.items():
        reference = reference.astype(np.float64)  # the norm of an FP16 output would overflow
        errors.append(np.linalg.norm(actual[name] - reference) / np.linalg.norm(reference))
        if not errors[-1] <= TOLERANCE:  # so that NaN fails too
            raise WalkguideError(
                f"the engine for {target} differs from the CPU reference by {errors[-1]:.1%} "
                f"in {name}; choose another back end"
            )
    log.info("it is within %.2f%% of the CPU reference", 100 * max(errors))
