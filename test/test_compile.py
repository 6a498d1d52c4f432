import numpy as np
import pytest
import torch
import transformers
from scenes import clip_frames

from walkguide_ros import Guide, Settings
from walkguide_ros.cli.main import main
from walkguide_ros.perception.labels import Label
from walkguide_ros.runtime.onnxruntime_backend import OnnxRuntimeEngine

NAMES = dict(enumerate(["pavement", "lawn ", "sofa", "rug"]))
MAP = "version: 1\nclasses: {pavement: sidewalk, rug: sidewalk, lawn: terrain}\n"


def segformer():
    config = transformers.SegformerConfig(
        id2label=NAMES,
        depths=[1] * 4,
        hidden_sizes=[8] * 4,
        num_attention_heads=[1] * 4,
        decoder_hidden_size=16,
        initializer_range=0.25,
    )
    return transformers.SegformerForSemanticSegmentation(config)


@pytest.fixture
def folder(tmp_path):
    torch.manual_seed(0)
    segformer().save_pretrained(tmp_path)
    transformers.SegformerImageProcessorPil(do_resize=False).save_pretrained(tmp_path)
    (tmp_path / "map.yaml").write_text(MAP)
    return tmp_path


def compile_(folder):
    options = ["--classes", folder / "map.yaml", "--out", folder / "scene.onnx", "--size", 128, 64]
    return main(["compile", "scene", *map(str, [folder, *options])])


def test_a_compiled_segmenter_says_what_transformers_does_and_guides(folder):
    assert compile_(folder) == 0
    rgb = np.ascontiguousarray(clip_frames()[0][::4, ::4][:64, :128])
    ours = OnnxRuntimeEngine(folder / "scene.onnx").run({"image": rgb[None]})["probabilities_v1"][0]
    model = transformers.AutoModelForSemanticSegmentation.from_pretrained(folder)
    pixels = transformers.AutoImageProcessor.from_pretrained(folder)(rgb, return_tensors="pt")
    pavement, lawn, sofa, rug = model(**pixels).logits[0].softmax(0).detach().numpy()
    assert np.ptp(pavement + rug) > 0.3
    assert ours[..., Label.SIDEWALK] == pytest.approx(pavement + rug, abs=0.03)
    assert ours[..., Label.TERRAIN] == pytest.approx(lawn, abs=0.03)
    assert ours[..., Label.OBSTACLE] == pytest.approx(sofa, abs=0.03)

    settings = Settings.from_names({"model.path": str(folder / "scene.onnx")})
    labels = Guide(settings).decide(clip_frames()[0]).scene.labels
    assert set(np.unique(labels)) <= {0, Label.SIDEWALK, Label.TERRAIN, Label.OBSTACLE}


@pytest.mark.parametrize(
    ("classes", "message"),
    [
        ("{pavment: sidewalk}", "did you mean 'pavement'"),
        ("{pavement: sidewak}", "did you mean 'sidewalk'"),
        ("{sofa: pole}", "no class is ground"),
    ],
)
def test_a_wrong_class_map_is_named_and_writes_nothing(folder, capsys, classes, message):
    (folder / "map.yaml").write_text(f"version: 1\nclasses: {classes}\n")
    assert compile_(folder) == 2
    assert message in capsys.readouterr().err
    assert not (folder / "scene.onnx").exists()


def test_a_backbone_without_a_trained_head_is_refused(folder, capsys):
    segformer().segformer.save_pretrained(folder)
    assert compile_(folder) == 2
    assert "lack a trained segmentation head" in capsys.readouterr().err


def test_a_mask2former_compiles_to_the_shares_that_its_queries_give(folder):
    stages = [f"stage{number}" for number in range(1, 5)]
    backbone = transformers.SwinConfig(
        embed_dim=8, depths=[1] * 4, num_heads=[1] * 4, window_size=2, out_features=stages
    )
    widths = ["hidden_dim", "feature_size", "mask_feature_size", "dim_feedforward"]
    config = transformers.Mask2FormerConfig(
        backbone_config=backbone,
        id2label=NAMES,
        encoder_layers=1,
        decoder_layers=2,
        num_queries=8,
        **dict.fromkeys(widths, 32),
    )
    model = transformers.Mask2FormerForUniversalSegmentation(config).eval()
    model.save_pretrained(folder)
    assert compile_(folder) == 0
    rgb = np.ascontiguousarray(clip_frames()[0][::4, ::4][:64, :128])
    ours = OnnxRuntimeEngine(folder / "scene.onnx").run({"image": rgb[None]})["probabilities_v1"][0]
    said = model(
        **transformers.AutoImageProcessor.from_pretrained(folder)(rgb, return_tensors="pt")
    )
    classes, masks = said.class_queries_logits[0].softmax(1), said.masks_queries_logits[0].sigmoid()
    scores = torch.einsum("qc,qhw->chw", classes[:, :-1], masks).detach().numpy()
    assert ours[..., Label.TERRAIN] == pytest.approx(scores[1] / scores.sum(0), abs=0.02)
