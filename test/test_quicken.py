import cv2
import numpy as np
import onnx
import pytest
import torch
from light_model import footway_model
from onnx import numpy_helper
from transformers import Dinov2Config, Dinov2Model

from walkguide_ros.cli.main import main
from walkguide_ros.io.pictures import write_png
from walkguide_ros.perception.inference import sample_picture
from walkguide_ros.perception.scene_model import INPUT, OUTPUT
from walkguide_ros.runtime.onnxruntime_backend import OnnxRuntimeEngine
from walkguide_ros.training.quicken.int8 import rounded
from walkguide_ros.training.quicken.layers import Layer, Spread
from walkguide_ros.training.recipe import Network
from walkguide_ros.training.scene.export import Deployed, export
from walkguide_ros.training.scene.network import SceneNetwork

SIZE = (112, 56)
FRAME = cv2.resize(sample_picture(), SIZE)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A tiny scene model of the real form, and pictures to calibrate it on."""
    folder = tmp_path_factory.mktemp("quicken")
    torch.manual_seed(0)
    config = Dinov2Config(
        hidden_size=32, num_hidden_layers=4, num_attention_heads=2, initializer_range=0.1
    )
    Dinov2Model(config).save_pretrained(folder / "backbone")
    shape = Network(backbone=str(folder / "backbone"), tuned_blocks=0, width=112, height=56)
    network = SceneNetwork(shape).eval()
    network.decoder.coarse.weight.data *= 50
    export(Deployed(network, {}), SIZE, folder / "scene.onnx")
    for index in range(8):
        write_png(folder / f"pictures/{index}.png", np.roll(FRAME, 9 * index + 3, 1))
    return folder


def quicken(folder, out, source="scene.onnx", pictures="pictures"):
    arguments = [folder / source, folder / pictures, "--out", out, "--threads", 1]
    return main(["train", "quicken", *map(str, arguments)])


def seen(path):
    return OnnxRuntimeEngine(path, 1).run({INPUT: FRAME[None]})[OUTPUT]


def error(actual, expected):
    """As a share of how much the expected output varies over the picture."""
    return np.linalg.norm(actual - expected) / np.linalg.norm(expected - expected.mean((1, 2)))


def test_int8_keeps_the_output_and_cannot_saturate_avx2(folder, tmp_path):
    out = tmp_path / "quick.onnx"
    assert quicken(folder, out) == 0
    assert error(seen(out), seen(folder / "scene.onnx")) < 0.1
    constants = map(numpy_helper.to_array, onnx.load(out).graph.initializer)
    weights = [one for one in constants if one.dtype == np.int8 and one.ndim == 2]
    assert len(weights) == 4 * 6
    assert all(2 * 255 * int(np.abs(one).max()) < 2**15 for one in weights)


def test_openvino_runs_each_int8_layer_as_a_convolution_with_the_same_result(folder, tmp_path):
    backend = pytest.importorskip("walkguide_ros.runtime.openvino_backend")
    from walkguide_ros.runtime.openvino_int8 import convolve_products

    out = tmp_path / "quick.onnx"
    assert quicken(folder, out) == 0
    network = backend._core().read_model(out)
    convolve_products(network)
    kinds = [node.get_type_name() for node in network.get_ops()]
    assert kinds.count("MatMul") == 4 * 2  # attention's
    compiled = backend._core().compile_model(network, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
    assert error(compiled(FRAME[None])[0], seen(out)) < 0.1


@pytest.mark.parametrize("seed", range(5))
def test_a_channel_that_dwarfs_the_rest_or_never_changes_costs_no_accuracy(seed):
    random = np.random.default_rng(seed)
    scales = np.r_[300, 0, np.ones(78)]
    rows = (random.normal(size=(2000, 80)) * scales + random.normal(size=80) * 20).astype("f")
    weights, bias = random.normal(size=(80, 24)) / np.maximum(scales, 1)[:, None], np.ones(24)
    (spread := Spread(rows)).add(rows)
    values = rounded(Layer(None, "", weights, bias, 0), spread)
    levels = (rows * values.gain + values.offset).round()
    assert np.abs(levels).max() <= 127
    exact = rows @ weights + bias
    assert np.abs(levels @ values.weights * values.steps + values.bias - exact).mean() < (
        0.04 * exact.std(0).mean()
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"pictures": "pictures/0.png"}, "give from 8 to 1000 pictures"),
        ({"source": "footway.onnx"}, "has no linear layers"),
        ({"source": "pictures/0.png"}, "cannot load"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(folder, tmp_path, capfd, change, cause):
    footway_model(folder / "footway.onnx")
    assert quicken(folder, tmp_path / "out.onnx", **change) == 2
    assert cause in capfd.readouterr().err
    assert not (tmp_path / "out.onnx").exists()


def test_the_model_itself_is_never_overwritten(folder, capfd):
    assert quicken(folder, folder / "pictures/../scene.onnx") == 2
    assert "must not be the model itself" in capfd.readouterr().err
