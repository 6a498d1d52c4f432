"""OpenVINO on the CPU, in bf16 where the processor has it."""

import io
import sys
from functools import cache
from pathlib import Path

import numpy as np

from walkguide_ros.runtime.engine import Shapes, Tensors

# Importing openvino imports its model converter if it can, and that reports the import over the
# network. Nothing may leave the robot, and we do not use the converter.
sys.modules.setdefault("openvino.tools.ovc", None)  # type: ignore[arg-type]

import openvino  # noqa: E402
import openvino.frontend  # noqa: E402


@cache
def _core() -> openvino.Core:
    """One for the life of the process.

    Each core installs a signal stack of its own, and puts back the one before when it is freed.
    Cores freed out of order leave a freed stack installed, and the next signal is a crash.
    """
    return openvino.Core()


class OpenVinoCompiler:
    def __init__(self, threads: int) -> None:
        self._core = _core()
        # Unpinned, a thread can move off a core that another node is using.
        self._config = {"INFERENCE_NUM_THREADS": threads, "ENABLE_CPU_PINNING": False}
        processor = self._core.get_property("CPU", "FULL_DEVICE_NAME").strip()
        precision = self._core.get_property("CPU", "INFERENCE_PRECISION_HINT").get_type_name()
        self.target = f"OpenVINO {openvino.__version__.split('-')[0]} on {processor}, {precision}"

    def build(self, model: Path) -> memoryview:
        built = io.BytesIO()
        # Given a path, OpenVINO would try its readers of other formats on it.
        reader = openvino.frontend.FrontEndManager().load_by_framework("onnx")
        network = reader.convert(reader.load(str(model)))
        self._core.compile_model(network, "CPU", self._config).export_model(built)
        return built.getbuffer()

    def open(self, built: memoryview) -> "OpenVinoEngine":
        # From a tensor the weights are used in place. From a stream they are copied twice.
        tensor = openvino.Tensor(np.frombuffer(built, np.uint8), shared_memory=True)
        compiled = self._core.import_model(tensor, "CPU", self._config)
        return OpenVinoEngine(compiled, tensor, self.target)


class OpenVinoEngine:
    def __init__(
        self, compiled: openvino.CompiledModel, weights: openvino.Tensor, description: str
    ) -> None:
        self._weights = weights  # must outlive the compiled model
        self.description = description
        self.inputs: Shapes = {port.any_name: tuple(port.shape) for port in compiled.inputs}
        self._request = compiled.create_infer_request()

    def run(self, inputs: Tensors) -> Tensors:
        outputs = self._request.infer(dict(inputs))
        return {name: array for port, array in outputs.items() for name in port.names}
