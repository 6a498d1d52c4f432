"""A monocular model: its real loading code on random weights, and its scaling on true depth."""

import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
import torch
import transformers
from depth_scenes import Terrain
from scenes import clip_frames
from test_depth import decided

from walkguide_ros import Action, Guide, Reason, Settings, WalkguideError
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.monocular import MonocularModel


def saved(folder, kind="relative"):
    torch.manual_seed(0)
    backbone = transformers.Dinov2Config(
        hidden_size=16,
        num_hidden_layers=4,
        num_attention_heads=2,
        image_size=70,
        out_indices=[1, 2, 3, 4],
        reshape_hidden_states=False,
    )
    config = transformers.DepthAnythingConfig(
        backbone_config=backbone,
        reassemble_hidden_size=16,
        neck_hidden_sizes=[4, 4, 8, 8],
        fusion_hidden_size=8,
        head_hidden_size=4,
        depth_estimation_type=kind,
        max_depth=20 if kind == "metric" else 1,
    )
    network = transformers.DepthAnythingForDepthEstimation(config)
    network.save_pretrained(folder)
    (folder / "preprocessor_config.json").write_text(
        '{"image_processor_type": "DPTImageProcessor", "size": {"height": 70, "width": 70},'
        '"keep_aspect_ratio": true, "ensure_multiple_of": 14, "resample": 3}'
    )
    return network


def seeing(guide, monkeypatch, prediction, is_metric=False):
    model = SimpleNamespace(predict=lambda _: prediction, is_metric=is_metric)
    monkeypatch.setattr(guide, "monocular", model)
    return guide


@pytest.mark.parametrize("kind", ["relative", "metric"])
def test_a_depth_anything_folder_loads_and_runs(tmp_path, kind):
    saved(tmp_path, kind)
    model = MonocularModel(str(tmp_path))
    assert model.is_metric == (kind == "metric") and kind in model.description
    rows, columns = model.predict(clip_frames()[0]).shape
    assert rows % 14 == columns % 14 == 0 and columns / rows == pytest.approx(16 / 9, abs=0.2)


def test_a_model_whose_output_is_not_the_ground_stops_the_robot(tmp_path, loaded_guide):
    saved(tmp_path)
    decision = Guide(Settings.from_names({"model.depth": str(tmp_path)})).decide(clip_frames()[0])
    assert (decision.action, decision.reason) == (Action.STOP, Reason.NO_DEPTH)


def test_pickled_or_incomplete_weights_are_refused(tmp_path):
    network = saved(tmp_path)
    weights = network.state_dict()
    network.save_pretrained(tmp_path, state_dict=dict(list(weights.items())[:-1]))
    with pytest.raises(WalkguideError, match=r"lacks head\.conv3\.bias"):
        MonocularModel(str(tmp_path))
    (tmp_path / "model.safetensors").unlink()
    torch.save(weights, tmp_path / "pytorch_model.bin")
    with pytest.raises(WalkguideError, match=r"cannot load .*safetensors"):
        MonocularModel(str(tmp_path))


def test_torch_is_not_imported_until_a_model_is_named():
    code = "import sys, walkguide_ros.pipeline; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("distort", "is_metric"),
    [
        (lambda depth: 37 / depth + 4, False),
        (lambda depth: 0.02 / depth - 0.3, False),
        (lambda depth: 1.6 * np.minimum(depth, 80), True),
    ],
)
def test_the_cameras_height_gives_an_estimate_its_scale(guide, monkeypatch, distort, is_metric):
    place = Terrain().ground().box((3, 3.5), (-0.4, 0.4), (0, 0.6))
    place.box((2.5, 2.6), (-1.5, -1.2), (0, 1.8), Label.POLE)
    decision = decided(seeing(guide, monkeypatch, distort(place.depth), is_metric), place, None)
    assert (decision.reason, decision.scene.relief.is_estimate) == (Reason.OBSTACLE, True)
    assert decision.clear_distance == pytest.approx(3, abs=0.15)


def test_an_estimate_is_trusted_less_than_a_sensor_and_never_stands_in_for_one(guide, monkeypatch):
    place = Terrain().step(4, 0.1)
    seeing(guide, monkeypatch, 5 / place.depth)
    walk = [(None, 0), (place.depth, 1), (None, 2)]
    reasons = [decided(guide, place, depth, stamp=stamp).reason for depth, stamp in walk]
    assert reasons == ["clear", "step", "no_depth"]


def test_with_no_ground_to_scale_by_the_labels_give_the_reason(guide, monkeypatch):
    place = Terrain().box((1, 2), z=(0, 3), label=Label.WALL)
    decision = decided(seeing(guide, monkeypatch, 1 / place.depth), place, None)
    assert (decision.action, decision.reason) == (Action.STOP, Reason.OBSTACLE)
