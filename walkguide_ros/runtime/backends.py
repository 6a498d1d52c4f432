"""Chooses a back end and loads a model on it. A choice that fails is an error, not a fallback."""

import logging
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.runtime.cache import cached_engine
from walkguide_ros.runtime.engine import NO_NEEDS, Engine, Needs, Shapes, Tensors
from walkguide_ros.runtime.gpu import gpu_name
from walkguide_ros.settings import Backend

log = logging.getLogger(__name__)


def load_engine(
    model: Path,
    backend: Backend,
    threads: int,
    sample: Callable[[Shapes], Tensors],
    needs: Needs = NO_NEEDS,
) -> Engine:
    """`sample` gives realistic inputs of the given shapes, to check a new engine on."""
    if not model.is_file():
        raise WalkguideError(f"there is no model file {model}")
    backend = choose(backend)
    gpu = gpu_name() if backend in ("tensorrt", "cuda") else None
    if backend in ("tensorrt", "cuda") and gpu is None:
        raise WalkguideError(f"the {backend} back end needs an NVIDIA GPU, and none is visible")
    try:
        engine = _open(model, backend, threads, gpu, sample, needs)
    except WalkguideError:
        raise
    except Exception as error:  # each back end has exception classes of its own
        raise WalkguideError(f"{backend} cannot load {model}: {one_line(error)}") from error
    log.info("%s runs on %s", model.name, engine.description)
    return engine


def choose(backend: Backend) -> Backend:
    """Settles `auto`."""
    if backend != "auto":
        return backend
    if gpu := gpu_name():
        from walkguide_ros.runtime.onnxruntime_backend import has_cuda

        if find_spec("polygraphy") and (find_spec("tensorrt") or find_spec("tensorrt_rtx")):
            return "tensorrt"
        if has_cuda():
            return "cuda"
        log.warning("%s is unused: install TensorRT and Polygraphy, or onnxruntime-gpu", gpu)
    return "openvino" if find_spec("openvino") else "cpu"


def _open(
    model: Path,
    backend: Backend,
    threads: int,
    gpu: str | None,
    sample: Callable[[Shapes], Tensors],
    needs: Needs,
) -> Engine:
    if backend == "tensorrt":
        from walkguide_ros.runtime.tensorrt_backend import TensorRtCompiler

        return cached_engine(model, TensorRtCompiler(gpu, needs), sample)
    if backend == "openvino":
        from walkguide_ros.runtime.openvino_backend import OpenVinoCompiler

        return cached_engine(model, OpenVinoCompiler(threads, needs), sample)
    from walkguide_ros.runtime.onnxruntime_backend import OnnxRuntimeEngine

    return OnnxRuntimeEngine(model, threads, gpu, needs.is_exact)
