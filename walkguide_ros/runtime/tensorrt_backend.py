"""TensorRT through Polygraphy. TensorRT-RTX serves where the standard libraries are absent."""

import os
from importlib.util import find_spec
from pathlib import Path

from walkguide_ros.runtime.engine import Shapes, Tensors

# Polygraphy reads this once, when it is imported.
os.environ.setdefault("POLYGRAPHY_USE_TENSORRT_RTX", "0" if find_spec("tensorrt") else "1")

from polygraphy import config, mod
from polygraphy.backend import trt as polygraphy_trt
from polygraphy.backend.tensorrt_rtx import CreateConfigRTX
from polygraphy.logger import G_LOGGER

G_LOGGER.use_python_logging_system = True  # its own logger prints into our JSON lines
G_LOGGER.module_severity = G_LOGGER.WARNING


class TensorRtCompiler:
    def __init__(self, gpu: str | None) -> None:
        """With no GPU, TensorRT-RTX still builds, for the RTX cards in general."""
        trt = mod.trt_importer.lazy_import_trt()
        name, self._config = "TensorRT", polygraphy_trt.CreateConfig()
        if config.USE_TENSORRT_RTX:
            name, self._config = "TensorRT-RTX", CreateConfigRTX(use_gpu=gpu is not None)
        self.target = f"{name} {trt.__version__} on {gpu}, precision as in the graph"

    def build(self, model: Path) -> memoryview:
        # Strongly typed, the graph decides precision. TensorRT 11 has no other way.
        network = polygraphy_trt.NetworkFromOnnxPath(str(model), strongly_typed=True)
        return memoryview(bytes(polygraphy_trt.engine_bytes_from_network(network, self._config)))

    def open(self, built: memoryview) -> "TensorRtEngine":
        return TensorRtEngine(bytes(built), self.target)


class TensorRtEngine:
    def __init__(self, built: bytes, description: str) -> None:
        self.description = description
        self._runner = polygraphy_trt.TrtRunner(polygraphy_trt.EngineFromBytes(built))
        self._runner.activate()
        metadata = self._runner.get_input_metadata(use_numpy_dtypes=False)
        self.inputs: Shapes = {name: tuple(tensor.shape) for name, tensor in metadata.items()}

    def run(self, inputs: Tensors) -> Tensors:
        # The runner reuses its host buffers.
        return {name: array.copy() for name, array in self._runner.infer(dict(inputs)).items()}

    def __del__(self) -> None:
        if hasattr(self, "_runner") and self._runner.is_active:
            self._runner.deactivate()
