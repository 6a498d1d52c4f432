"""ONNX Runtime, on CUDA or the CPU. On the CPU it is the reference for compiled engines."""

from pathlib import Path

import onnxruntime

from walkguide_ros.errors import WalkguideError
from walkguide_ros.runtime.engine import Shapes, Tensors

CUDA, CPU = "CUDAExecutionProvider", "CPUExecutionProvider"


def has_cuda() -> bool:
    """Whether this is the GPU build. That says nothing of whether a GPU is there."""
    return CUDA in onnxruntime.get_available_providers()


class OnnxRuntimeEngine:
    def __init__(self, model: Path, threads: int = 0, gpu: str | None = None) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        # Threads that spin between frames would starve the gate and the speech node.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        onnxruntime.disable_telemetry_events()
        if gpu and has_cuda():
            onnxruntime.preload_dlls()  # finds CUDA and cuDNN when pip installed them
        provider = CUDA if gpu else CPU
        self._session = onnxruntime.InferenceSession(model, options, [provider], enable_fallback=0)
        if provider not in self._session.get_providers():
            raise WalkguideError(
                "ONNX Runtime cannot use CUDA: install onnxruntime-gpu in place of onnxruntime, "
                "with the CUDA and cuDNN that it needs"
            )
        device = f"{gpu}, precision as in the graph" if gpu else "the CPU, f32"
        self.description = f"ONNX Runtime {onnxruntime.__version__} on {device}"
        self.inputs: Shapes = {one.name: tuple(one.shape) for one in self._session.get_inputs()}
        self._outputs = [one.name for one in self._session.get_outputs()]

    def run(self, inputs: Tensors) -> Tensors:
        return dict(zip(self._outputs, self._session.run(None, dict(inputs)), strict=True))
