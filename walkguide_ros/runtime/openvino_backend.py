"""OpenVINO on the CPU, in bf16 where the processor has it."""

import io
import mmap
import sys
from functools import cache
from pathlib import Path

import numpy as np

from walkguide_ros.runtime.cache import give_back_memory
from walkguide_ros.runtime.engine import NO_NEEDS, Needs, Shapes, Tensors, cache_layers

# Importing openvino imports its model converter if it can, and that reports the import over the
# network. Nothing may leave the robot, and we do not use the converter.
sys.modules.setdefault("openvino.tools.ovc", None)  # type: ignore[arg-type]

import openvino  # noqa: E402
import openvino.frontend  # noqa: E402

from walkguide_ros.runtime.openvino_int8 import convolve_products  # noqa: E402


@cache
def _core() -> openvino.Core:
    """One for the life of the process.

    Each core installs a signal stack of its own, and puts back the one before when it is freed.
    Cores freed out of order leave a freed stack installed, and the next signal is a crash.
    """
    return openvino.Core()


class OpenVinoCompiler:
    def __init__(self, threads: int, needs: Needs = NO_NEEDS) -> None:
        self._core, self.needs = _core(), needs
        # Unpinned, a thread can move off a core that another node is using.
        self._config: dict = {"INFERENCE_NUM_THREADS": threads, "ENABLE_CPU_PINNING": False}
        processor = self._core.get_property("CPU", "FULL_DEVICE_NAME").strip()
        precision = self._core.get_property("CPU", "INFERENCE_PRECISION_HINT").get_type_name()
        if needs.is_exact:
            precision = "f32"
            self._config |= {
                "INFERENCE_PRECISION_HINT": precision,
                "DYNAMIC_QUANTIZATION_GROUP_SIZE": 0,
            }
        self.target = f"OpenVINO {openvino.__version__.split('-')[0]} on {processor}, {precision}"

    def build(self, model: Path) -> memoryview:
        built = io.BytesIO()
        # Given a path, OpenVINO would try its readers of other formats on it.
        reader = openvino.frontend.FrontEndManager().load_by_framework("onnx")
        network = reader.convert(reader.load(str(model)))
        convolve_products(network)
        self._core.compile_model(network, "CPU", self._config).export_model(built)
        return built.getbuffer()

    def open(self, built: mmap.mmap) -> "OpenVinoEngine":
        # From a tensor the weights are used in place. From a stream they are copied twice.
        tensor = openvino.Tensor(np.frombuffer(built, np.uint8), shared_memory=True)
        compiled = self._core.import_model(tensor, "CPU", self._config)
        engine = OpenVinoEngine(compiled, tensor, self.target)
        # Once it has repacked the weights, for short inputs and long, it seldom reads the file.
        for shapes in filter(None, (self.needs.least, self.needs.usual)):
            engine.run({name: np.zeros(shape, np.float32) for name, shape in shapes.items()})
        built.madvise(mmap.MADV_DONTNEED)
        give_back_memory()
        return engine


class OpenVinoEngine:
    def __init__(
        self, compiled: openvino.CompiledModel, weights: openvino.Tensor, description: str
    ) -> None:
        self._compiled, self._weights = compiled, weights  # the weights must outlive it
        self.description = description
        self.inputs: Shapes = {
            port.any_name: tuple(
                size.get_length() if size.is_static else -1 for size in port.get_partial_shape()
            )
            for port in compiled.inputs
        }
        self._request = compiled.create_infer_request()

    def run(self, inputs: Tensors) -> Tensors:
        outputs = self._request.infer(dict(inputs), share_inputs=True)
        return {name: array for port, array in outputs.items() for name in port.names}

    def key_values(self, rows: int) -> "HostKeyValues":
        return HostKeyValues(self, rows)

    def rest(self) -> None:
        self._compiled.release_memory()
        give_back_memory()


class HostKeyValues:
    def __init__(self, engine: OpenVinoEngine, rows: int) -> None:
        self._engine, self._layers = engine, cache_layers(engine.inputs)
        self._buffers = {
            name: np.zeros((rows, *engine.inputs[name][1:]), np.float32) for name in self._layers
        }

    def run(self, inputs: Tensors, rows: int, place: slice) -> Tensors:
        past = {name: buffer[:rows] for name, buffer in self._buffers.items()}
        outputs = dict(self._engine.run({**inputs, **past}))
        for name, new in self._layers.items():
            self._buffers[name][place] = outputs.pop(new)
        return outputs
