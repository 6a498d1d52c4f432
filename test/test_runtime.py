import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper
from scenes import clip_frames

from walkguide_ros import Guide, Settings, WalkguideError
from walkguide_ros.files import shipped
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import Kind, Policy
from walkguide_ros.perception.scene_model import choose_labels
from walkguide_ros.runtime.backends import load_engine
from walkguide_ros.runtime.cache import cache_folder, cached_engine
from walkguide_ros.runtime.gpu import gpu_name
from walkguide_ros.runtime.onnxruntime_backend import has_cuda

MODELS = sorted(shipped("models").rglob("*.onnx"))
MEMBERS = [np.flatnonzero(Policy.read().kinds() == kind) for kind in Kind]
needs_openvino = pytest.mark.skipif(not find_spec("openvino"), reason="needs OpenVINO")
needs_gpu = pytest.mark.skipif(not gpu_name(), reason="needs an NVIDIA GPU")


def tiny_model(path, operator="Neg"):
    x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, [3]) for name in "xy")
    graph = helper.make_graph([helper.make_node(operator, ["x"], ["y"])], "tiny", [x], [y])
    onnx.save(
        helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)], ir_version=8), path
    )
    return path


def sample(shapes):
    return {"x": np.array([1, 2, 3], np.float32)}


@pytest.fixture
def compiler(tmp_path, monkeypatch):
    from walkguide_ros.runtime.openvino_backend import OpenVinoCompiler

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return OpenVinoCompiler(1)


def test_the_shipped_model_is_one_small_file_in_fp16():
    path = shipped("models/scene.onnx")
    model = onnx.load(path, load_external_data=False)
    assert path.stat().st_size <= 50e6
    assert not any(tensor.external_data for tensor in model.graph.initializer)
    large = [tensor for tensor in model.graph.initializer if np.prod(tensor.dims) > 10_000]
    assert {tensor.data_type for tensor in large} == {TensorProto.FLOAT16}


@pytest.mark.parametrize("model", MODELS, ids=lambda path: path.name)
def test_tensorrt_builds_an_engine_from_each_shipped_model(model):
    from walkguide_ros.runtime.tensorrt_backend import TensorRtCompiler

    built = TensorRtCompiler(gpu_name()).build(model)
    assert len(built) > 0.9 * model.stat().st_size


@pytest.mark.parametrize(
    "backend",
    [
        pytest.param("openvino", marks=needs_openvino),
        pytest.param("tensorrt", marks=needs_gpu),
        pytest.param(
            "cuda",
            marks=[needs_gpu, pytest.mark.skipif(not has_cuda(), reason="needs onnxruntime-gpu")],
        ),
    ],
)
def test_each_back_end_labels_as_the_cpu_reference_does(backend):
    guides = [Guide(Settings.from_names({"model.backend": name})) for name in (backend, "cpu")]
    for rgb in clip_frames():
        ours, reference = (guide.decide(rgb) for guide in guides)
        assert (ours.scene.labels == reference.scene.labels).mean() > 0.99
        assert ours.action == reference.action


@pytest.mark.skipif(bool(gpu_name()), reason="needs a machine without a GPU")
@pytest.mark.parametrize("backend", ["tensorrt", "cuda"])
def test_a_gpu_back_end_never_falls_back_to_the_cpu(tmp_path, backend):
    with pytest.raises(WalkguideError, match="needs an NVIDIA GPU"):
        load_engine(tiny_model(tmp_path / "m.onnx"), backend, 0, sample)


@needs_openvino
def test_an_engine_is_built_once_for_each_model_and_target(tmp_path, compiler):
    def built():
        cached_engine(tmp_path / "m.onnx", compiler, sample)
        return {path.stat().st_ino for path in cache_folder().iterdir()}

    tiny_model(tmp_path / "m.onnx")
    assert built() == built()
    tiny_model(tmp_path / "m.onnx", "Abs")
    assert len(built()) == 2
    compiler.target += " and another device"
    assert len(built()) == 3


@needs_openvino
@pytest.mark.parametrize("harm", ["cut", "emptied", "changed", "another model's", "refused"])
def test_a_damaged_or_foreign_engine_is_rebuilt(tmp_path, compiler, harm):
    cached_engine(tiny_model(tmp_path / "other.onnx", "Abs"), compiler, sample)
    cached_engine(model := tiny_model(tmp_path / "m.onnx"), compiler, sample)
    path, other = sorted(cache_folder().iterdir())
    whole, really_open, opened = path.read_bytes(), compiler.open, []

    def open_(built):
        opened.append(built)
        if harm == "refused" and len(opened) == 1:
            raise RuntimeError("it was built for another driver")
        return really_open(built)

    spoilt = {"cut": whole[:-20], "emptied": b"", "changed": whole[:99] + b"?" + whole[100:]}
    path.write_bytes((spoilt | {"another model's": other.read_bytes()}).get(harm, whole))
    compiler.open, before = open_, path.stat().st_ino
    assert list(cached_engine(model, compiler, sample).run(sample({}))["y"]) == [-1, -2, -3]
    assert path.stat().st_ino != before


@needs_openvino
def test_an_engine_that_differs_from_the_reference_is_neither_used_nor_kept(tmp_path, compiler):
    wrong = compiler.build(tiny_model(tmp_path / "wrong.onnx", "Abs"))
    compiler.build = lambda _: wrong
    with pytest.raises(WalkguideError, match="differs from the CPU reference"):
        cached_engine(tiny_model(tmp_path / "m.onnx"), compiler, sample)
    assert not list(cache_folder().glob("*"))


DROP_THEN_SIGNAL = """
import signal
from walkguide_ros.runtime.openvino_backend import OpenVinoCompiler
first, second = OpenVinoCompiler(1), OpenVinoCompiler(1)
del first, second
signal.signal(signal.SIGINT, lambda *_: print("handled"))
signal.raise_signal(signal.SIGINT)
"""


@needs_openvino
def test_a_signal_is_still_handled_after_models_are_dropped():
    assert subprocess.check_output([sys.executable, "-c", DROP_THEN_SIGNAL]) == b"handled\n"


@needs_openvino
def test_openvinos_telemetry_is_never_loaded():
    code = "import sys, walkguide_ros as w; w.Guide(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "openvino" in loaded and "openvino_telemetry" not in loaded


@pytest.mark.parametrize(
    ("label", "belief", "cells", "kept"),
    [
        (Label.CURB, 0.6, 4, False),
        (Label.CURB, 0.9, 4, True),
        (Label.CURB, 0.6, 30, True),
        (Label.OBSTACLE, 0.6, 4, True),
        (Label.STAIRS, 0.6, 4, True),
    ],
)
def test_only_a_small_faint_speck_of_street_is_taken_for_footway(label, belief, cells, kept):
    probabilities = np.zeros((63, 112, len(Label)), np.float32)
    probabilities[50:54, 40 : 40 + cells, label] = belief
    probabilities[..., Label.SIDEWALK] = 1 - probabilities[..., label]
    assert (choose_labels(probabilities, MEMBERS, (448, 252)) != Label.SIDEWALK).any() == kept


def test_another_kind_of_model_is_refused(tmp_path):
    settings = Settings.from_names({"model.path": str(tiny_model(tmp_path / "m.onnx"))})
    with pytest.raises(WalkguideError, match="is not a scene model"):
        Guide(settings)


@pytest.mark.parametrize(
    ("beliefs", "label"),
    [
        (
            {Label.SIDEWALK: 0.4, Label.POLE: 0.25, Label.OBSTACLE: 0.2, Label.TREE: 0.15},
            Label.POLE,
        ),
        ({Label.SIDEWALK: 0.35, Label.FLOOR: 0.25, Label.ROAD: 0.4}, Label.SIDEWALK),
        ({Label.SIDEWALK: 0.4, Label.STAIRS: 0.3, Label.OBSTACLE: 0.3}, Label.UNLABELED),
    ],
)
def test_ground_needs_a_majority_of_belief(beliefs, label):
    probabilities = np.zeros((4, 4, len(Label)), np.float32)
    probabilities[..., list(beliefs)] = list(beliefs.values())
    assert (choose_labels(probabilities, MEMBERS, (16, 16)) == label).all()
