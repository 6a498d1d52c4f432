"""Builds an engine once for each model and target, and proves it before keeping it."""

import ctypes
import hashlib
import logging
import os
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import written_whole
from walkguide_ros.runtime.engine import Compiler, Engine, Shapes, Tensors

TOLERANCE = 0.05
"""The largest norm of an output's error, as a share of the reference's norm."""
DIGEST_BYTES = hashlib.sha256().digest_size

log = logging.getLogger(__name__)


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "walkguide"


def cached_engine(model: Path, compiler: Compiler, sample: Callable[[Shapes], Tensors]) -> Engine:
    key = hashlib.sha256(model.read_bytes())
    key.update(compiler.target.encode())
    path = cache_folder() / f"{model.stem}-{key.hexdigest()[:24]}.engine"
    if path.exists():
        with path.open("rb") as file:
            digest, built = file.read(DIGEST_BYTES), np.fromfile(file, np.uint8).data
        # A back end would load damaged weights without complaint.
        if hashlib.sha256(built).digest() == digest:
            return compiler.open(built)
        log.warning("%s is damaged", path)

    log.info("building %s for %s; this is done once", model.name, compiler.target)
    built = compiler.build(model)
    if sys.platform == "linux":  # or what the build freed adds to the reference's peak
        ctypes.CDLL(None).malloc_trim(0)
    inputs, expected = _reference(model, sample)
    engine = compiler.open(built)
    for name, actual in engine.run(inputs).items():
        error = np.linalg.norm(actual - expected[name]) / np.linalg.norm(expected[name])
        if not error <= TOLERANCE:  # so that NaN fails too
            raise WalkguideError(
                f"the engine for {compiler.target} differs from the CPU reference by {error:.1%} "
                f"in {name}; choose another model.backend"
            )
        log.info("%s is within %.2f%% of the CPU reference", name, 100 * error)
    with written_whole(path) as scratch, scratch.open("wb") as file:
        file.writelines([hashlib.sha256(built).digest(), built])
    return engine


def _reference(model: Path, sample: Callable[[Shapes], Tensors]) -> tuple[Tensors, Tensors]:
    from walkguide_ros.runtime.onnxruntime_backend import OnnxRuntimeEngine

    reference = OnnxRuntimeEngine(model)
    inputs = sample(reference.inputs)
    # Its own arrays would keep all of its memory alive.
    return inputs, {name: array.copy() for name, array in reference.run(inputs).items()}
