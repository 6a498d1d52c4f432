"""TensorRT, built through Polygraphy. TensorRT-RTX serves where the standard libraries are absent.

Polygraphy's own runner is meant for debugging, and cannot leave a cache on the device.
"""

import math
import os
import weakref
from collections.abc import Collection
from importlib.util import find_spec
from mmap import mmap
from pathlib import Path
from typing import Any

import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.runtime.engine import NO_NEEDS, Needs, Shapes, Tensors, cache_layers

# Polygraphy reads this once, when it is imported.
os.environ.setdefault("POLYGRAPHY_USE_TENSORRT_RTX", "0" if find_spec("tensorrt") else "1")

from polygraphy import config, cuda, mod
from polygraphy.backend import trt as polygraphy_trt
from polygraphy.backend.tensorrt_rtx import CreateConfigRTX
from polygraphy.cuda.cuda import MemcpyKind
from polygraphy.logger import G_LOGGER

G_LOGGER.use_python_logging_system = True  # its own logger prints into our JSON lines
G_LOGGER.module_severity = G_LOGGER.WARNING

trt = mod.trt_importer.lazy_import_trt()


class TensorRtCompiler:
    def __init__(self, gpu: str | None, needs: Needs = NO_NEEDS) -> None:
        """With no GPU, TensorRT-RTX still builds, for the RTX cards in general."""
        self.needs, profile = needs, polygraphy_trt.Profile()
        for name, usual in needs.usual.items():
            profile.add(name, needs.least[name], usual, needs.most[name])
        if config.USE_TENSORRT_RTX:
            name = "TensorRT-RTX"
            self._config = CreateConfigRTX(use_gpu=gpu is not None, profiles=[profile])
        else:
            name = "TensorRT"
            self._config = polygraphy_trt.CreateConfig(tf32=True, profiles=[profile])
        self.target = f"{name} {trt.__version__} on {gpu}, precision as in the graph"

    def build(self, model: Path) -> memoryview:
        # Strongly typed, the graph decides precision. TensorRT 11 has no other way.
        network = polygraphy_trt.NetworkFromOnnxPath(str(model), strongly_typed=True)
        return memoryview(polygraphy_trt.engine_bytes_from_network(network, self._configure))

    def _configure(self, builder: Any, network: Any) -> Any:
        settings = self._config(builder, network)
        if self.needs.is_exact:  # Polygraphy has no such option for TensorRT-RTX
            settings.clear_flag(trt.BuilderFlag.TF32)
        return settings

    def open(self, built: mmap) -> "TensorRtEngine":
        # Polygraphy's loader would let an engine run code of its own on the host.
        logger = polygraphy_trt.get_trt_logger()
        trt.init_libnvinfer_plugins(logger, "")
        engine = trt.Runtime(logger).deserialize_cuda_engine(built)  # it keeps its runtime alive
        _must(engine is not None, "load the engine")
        return TensorRtEngine(engine, self.target)


class TensorRtEngine:
    """Every tensor has an allocation of its own, since TensorRT wants them aligned to 256 bytes."""

    def __init__(self, engine: Any, description: str) -> None:
        self.description = description
        self._context = engine.create_execution_context()
        _must(self._context is not None, "make a context: the GPU may be out of memory")
        names = [engine.get_tensor_name(number) for number in range(engine.num_io_tensors)]
        self.inputs: Shapes = {
            name: tuple(engine.get_tensor_shape(name))
            for name in names
            if engine.get_tensor_mode(name) == trt.TensorIOMode.INPUT
        }
        self._outputs = [name for name in names if name not in self.inputs]
        self._types = {name: np.dtype(trt.nptype(engine.get_tensor_dtype(name))) for name in names}
        self._shapes = dict(self.inputs)
        self.stream, self.buffers = cuda.Stream(), {name: cuda.DeviceArray.raw() for name in names}
        weakref.finalize(self, _free, [*self.buffers.values(), self.stream]).atexit = False

    def run(self, inputs: Tensors) -> Tensors:
        return self.execute(inputs)

    def key_values(self, rows: int) -> "DeviceKeyValues":
        return DeviceKeyValues(self, rows)

    def rest(self) -> None:
        """It keeps its memory."""

    def bind(self, name: str, shape: tuple[int, ...], address: int) -> None:
        if shape != self._shapes[name]:  # a new shape makes the next run slower
            _must(self._context.set_input_shape(name, shape), f"take {name} as {shape}")
            self._shapes[name] = shape
        _must(self._context.set_tensor_address(name, address), f"bind {name}")

    def execute(self, inputs: Tensors, left: Collection[str] = ()) -> Tensors:
        """Any other input is bound already. The outputs in `left` stay in `buffers`."""
        arrays = {name: np.asarray(one, self._types[name], "C") for name, one in inputs.items()}
        for name, array in arrays.items():
            buffer = self.buffers[name].resize((array.nbytes,))
            self.bind(name, array.shape, buffer.ptr)
            self.copy(buffer.ptr, array.ctypes.data, array.nbytes, MemcpyKind.HostToDevice)
        outputs = {}
        for name in self._outputs:
            shape, kind = tuple(self._context.get_tensor_shape(name)), self._types[name]
            buffer = self.buffers[name].resize((math.prod(shape) * kind.itemsize,))
            _must(self._context.set_tensor_address(name, buffer.ptr), f"bind {name}")
            if name not in left:
                outputs[name] = np.empty(shape, kind)
        _must(self._context.execute_async_v3(self.stream.ptr), "run the engine")
        for name, array in outputs.items():
            source = self.buffers[name].ptr
            self.copy(array.ctypes.data, source, array.nbytes, MemcpyKind.DeviceToHost)
        self.stream.synchronize()
        return outputs

    def copy(self, to: int, source: int, size: int, kind: Any) -> None:
        """In order with the runs."""
        cuda.wrapper().memcpy(to, source, size, kind, self.stream.ptr)


class DeviceKeyValues:
    def __init__(self, engine: TensorRtEngine, rows: int) -> None:
        self._engine, self._layers = engine, cache_layers(engine.inputs)
        self._row = engine.inputs[next(iter(self._layers))][1:]
        zeros = np.zeros((rows, *self._row), np.float32)
        self._row_bytes = zeros[0].nbytes
        self._buffers = {name: cuda.DeviceArray.raw((zeros.nbytes,)) for name in self._layers}
        weakref.finalize(self, _free, list(self._buffers.values())).atexit = False
        for buffer in self._buffers.values():
            engine.copy(buffer.ptr, zeros.ctypes.data, zeros.nbytes, MemcpyKind.HostToDevice)
        engine.stream.synchronize()

    def run(self, inputs: Tensors, rows: int, place: slice) -> Tensors:
        engine, size = self._engine, (place.stop - place.start) * self._row_bytes
        for name, buffer in self._buffers.items():
            engine.bind(name, (rows, *self._row), buffer.ptr)
        outputs = engine.execute(inputs, self._layers.values())
        for name, new in self._layers.items():
            end = self._buffers[name].ptr + place.start * self._row_bytes
            engine.copy(end, engine.buffers[new].ptr, size, MemcpyKind.DeviceToDevice)
        engine.stream.synchronize()  # the next run may free those buffers, to enlarge them
        return outputs


def _must(is_done: bool, what: str) -> None:
    """TensorRT reports a failure by its result, and logs the cause."""
    if not is_done:
        raise WalkguideError(f"TensorRT cannot {what}")


def _free(resources: list[Any]) -> None:
    for resource in resources:
        resource.free()
