"""ONNX Runtime, on CUDA or the CPU. On the CPU it is the reference for compiled engines."""

from pathlib import Path

import numpy as np
import onnxruntime

from walkguide_ros.errors import WalkguideError
from walkguide_ros.runtime.engine import Shapes, Tensors, cache_layers

CUDA, CPU = "CUDAExecutionProvider", "CPUExecutionProvider"


def has_cuda() -> bool:
    """Whether this is the GPU build. That says nothing of whether a GPU is there."""
    return CUDA in onnxruntime.get_available_providers()


class OnnxRuntimeEngine:
    def __init__(
        self, model: Path, threads: int = 0, gpu: str | None = None, is_exact: bool = False
    ) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        # Threads that spin between frames would starve the gate and the speech node.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        onnxruntime.disable_telemetry_events()
        if gpu and has_cuda():
            onnxruntime.preload_dlls()  # finds CUDA and cuDNN when pip installed them
        provider, choices = (CUDA, {"use_tf32": str(int(not is_exact))}) if gpu else (CPU, {})
        self._session = onnxruntime.InferenceSession(
            model, options, [(provider, choices)], enable_fallback=0
        )
        if provider not in self._session.get_providers():
            raise WalkguideError(
                "ONNX Runtime cannot use CUDA: install onnxruntime-gpu in place of onnxruntime, "
                "with the CUDA and cuDNN that it needs"
            )
        device = f"{gpu}, precision as in the graph" if gpu else "the CPU, f32"
        self.description = f"ONNX Runtime {onnxruntime.__version__} on {device}"
        self.inputs: Shapes = {
            one.name: tuple(size if isinstance(size, int) else -1 for size in one.shape)
            for one in self._session.get_inputs()
        }
        self._device = "cuda" if gpu else "cpu"
        self._outputs = [one.name for one in self._session.get_outputs()]

    def run(self, inputs: Tensors) -> Tensors:
        return dict(zip(self._outputs, self._session.run(None, dict(inputs)), strict=True))

    def key_values(self, rows: int) -> "BoundKeyValues":
        return BoundKeyValues(self._session, self.inputs, self._device, rows)

    def rest(self) -> None:
        """It keeps its memory."""


class BoundKeyValues:
    """The graph reads and writes the cache where it lies, on either device."""

    def __init__(
        self, session: onnxruntime.InferenceSession, inputs: Shapes, device: str, rows: int
    ) -> None:
        self._session, self._device, self._layers = session, device, cache_layers(inputs)
        self._row = inputs[next(iter(self._layers))][1:]
        self._buffers = [
            onnxruntime.OrtValue.ortvalue_from_numpy(np.zeros((rows, *self._row), "f"), device)
            for _ in self._layers
        ]
        self._row_bytes = np.zeros(self._row, np.float32).nbytes
        names = [one.name for one in session.get_outputs()]
        self._outputs = [name for name in names if name not in self._layers.values()]

    def run(self, inputs: Tensors, rows: int, place: slice) -> Tensors:
        binding, where = self._session.io_binding(), (self._device, 0, np.float32)
        arrays = {name: np.ascontiguousarray(array) for name, array in inputs.items()}
        for name, array in arrays.items():
            binding.bind_cpu_input(name, array)
        for name in self._outputs:
            binding.bind_output(name)
        for (past, new), buffer in zip(self._layers.items(), self._buffers, strict=True):
            binding.bind_input(past, *where, (rows, *self._row), buffer.data_ptr())
            end = buffer.data_ptr() + place.start * self._row_bytes
            binding.bind_output(new, *where, (place.stop - place.start, *self._row), end)
        binding.synchronize_inputs()
        self._session.run_with_iobinding(binding)
        binding.synchronize_outputs()
        values = zip(self._outputs, binding.get_outputs(), strict=False)
        return {name: value.numpy().copy() for name, value in values}
