"""Tiny untrained models, their compiled folders, and TensorRT's interface without a GPU."""

import ctypes
import json

import numpy as np
import onnxruntime
import savlm_rig
import torch
import walkgpt_rig

from walkguide_ros.training.savlm.tuning import Tuning, adapt
from walkguide_ros.vlm.savlm import files as savlm_files
from walkguide_ros.vlm.walkgpt.classes import Classes
from walkguide_ros.vlm.walkgpt.config import ModelConfig
from walkguide_ros.vlm.walkgpt.model import Model
from walkguide_ros.vlm.walkgpt.storage import Card, save


def shake(weights, spread):
    """So that no norm, bias or LoRA is left at a value that hides a mistake."""
    torch.manual_seed(1)
    for weight in weights:
        weight.data += spread * torch.randn_like(weight)


def write_savlm(folder, architecture):
    """An adapter for SmolVLM's architecture, and a whole model for LLaVA-OneVision's."""
    base = savlm_rig.write_base(folder / "base", architecture, vision_layers=4)
    model, _ = savlm_files.open_whole(str(base), torch.float32)
    shake(model.parameters(), 0.08)
    model.save_pretrained(base)
    out = base
    if architecture == "idefics3":
        adapted = adapt(model, Tuning(language=4, connector=4, vision=4))
        shake([one for one in adapted.parameters() if one.requires_grad], 0.1)
        adapted.save_pretrained(out := folder / "adapter", save_embedding_layers=False)
    form = {"goal_first": architecture == "idefics3", "most_words": 1, "most_points": 1}
    (out / "savlm.json").write_text(json.dumps({"version": 1, "form": form, "steps": 0}))
    return out


def write_walkgpt(folder, encoder):
    walkgpt_rig.write_bases(folder)
    values = walkgpt_rig.model_values(folder, encoder)
    values["encoder"] |= {"layers": [1], "neck_blocks": 1}
    values["projector"]["kind"] = "msqp" if encoder == "dinov2" else "mlp"
    values["projector"] |= {"side": 2, "queries": [1, 1, 1, 1]}
    model = Model(config := ModelConfig(**values))
    shake([weight for part in model.parts.values() for weight in part.values()], 0.05)
    # The structured tokens are then chosen often, which makes for short answers with many masks.
    shake([model.language.network.get_output_embeddings().new_rows], 0.3)
    card = Card(version=1, model=config, classes=Classes(**walkgpt_rig.CLASSES))
    save(folder / "model", card, model.parts)
    return folder / "model"


class HostCuda:
    """The CUDA runtime on host memory. A copy must stay inside an allocation that is alive."""

    def __init__(self):
        self.alive = {}

    def malloc(self, size):
        memory = np.full(size + 256, 255, np.uint8)  # NaN, as floats
        address = -(-memory.ctypes.data // 256) * 256
        self.alive[address] = size, memory
        return address

    def free(self, address):
        self.alive.pop(address, None)

    def memcpy(self, to, source, size, kind, stream):
        for address in {1: [to], 2: [source], 3: [to, source]}[kind.value]:
            assert any(at <= address <= at + room - size for at, (room, _) in self.alive.items())
        ctypes.memmove(to, source, size)

    def view(self, address, shape, dtype):
        size = int(np.prod(shape)) * np.dtype(dtype).itemsize
        assert size <= self.alive[address][0]
        return np.frombuffer((ctypes.c_char * size).from_address(address), dtype).reshape(shape)

    def create_stream(self):
        return 1

    def stream_synchronize(self, stream):
        pass

    destroy_stream = stream_synchronize


class HostEngine:
    """An engine and its context. ONNX Runtime does the arithmetic at the bound addresses."""

    def __init__(self, trt, cuda, model, needs):
        self._trt, self._cuda, self._needs = trt, cuda, needs
        self._session = onnxruntime.InferenceSession(model)
        self._inputs = [one.name for one in self._session.get_inputs()]
        ports = [*self._session.get_inputs(), *self._session.get_outputs()]
        self._ports, self.num_io_tensors = {one.name: one for one in ports}, len(ports)
        self._lengths, self._addresses = {}, {}

    def create_execution_context(self):
        return self

    def get_tensor_name(self, number):
        return list(self._ports)[number]

    def get_tensor_mode(self, name):
        modes = self._trt.TensorIOMode
        return modes.INPUT if name in self._inputs else modes.OUTPUT

    def get_tensor_dtype(self, name):
        return self._trt.uint8 if "uint8" in self._ports[name].type else self._trt.float32

    def get_tensor_shape(self, name):
        shape = self._ports[name].shape
        return [self._lengths.get(size, -1) if isinstance(size, str) else size for size in shape]

    def set_input_shape(self, name, shape):
        self._lengths |= zip(self._ports[name].shape, shape, strict=True)
        return (np.clip(shape, self._needs.least[name], self._needs.most[name]) == shape).all()

    def set_tensor_address(self, name, address):
        self._addresses[name] = address
        return address % 256 == 0

    def execute_async_v3(self, stream):
        views = {
            name: self._cuda.view(
                self._addresses[name],
                self.get_tensor_shape(name),
                self._trt.nptype(self.get_tensor_dtype(name)),
            )
            for name in self._ports
        }
        outputs = self._session.run(None, {name: views.pop(name) for name in self._inputs})
        for view, output in zip(views.values(), outputs, strict=True):
            view[:] = output
        return True
