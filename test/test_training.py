import math
import os
import socket
import subprocess
import sys

import numpy as np
import pytest
import torch
import yaml
from safetensors.torch import load_file
from scenes import Place

from walkguide_ros.cli.main import main
from walkguide_ros.files import check, load, shipped
from walkguide_ros.io.pictures import read_picture, write_png
from walkguide_ros.perception.labels import Label
from walkguide_ros.training.label_files import Outlines
from walkguide_ros.training.recipe import Recipe
from walkguide_ros.training.scene import train as scene
from walkguide_ros.training.scene.loss import PartialLoss
from walkguide_ros.training.vocabulary import UNKNOWN, Vocabulary
from walkguide_ros.viz.palette import CLASS_TABLE

RECIPE = {
    "version": 1,
    "held_out": {"street": {"development": ["dev*"], "final": ["end"]}},
    "network": {"backbone": "facebook/dinov2-small", "tuned_blocks": 1,
                "width": 112, "height": 56},
    "schedule": {"seed": 0, "steps": 60, "batch": 4, "decoder_rate": 0.005,
                 "backbone_rate": 1e-5, "layer_decay": 0.8},
    "sets": {"street": {"share": 1, "cut_outs": ["post"],
                        "classes": {"paving": "sidewalk", "post": "pole", "*": "sky|building"}}},
}  # fmt: skip


@pytest.fixture
def data(tmp_path):
    street = tmp_path / "street"
    for folder in ("images", "masks"):
        (street / folder).mkdir(parents=True)
    groups = ["a", "a", "b", "dev1", "end"]
    for index in range(len(groups)):
        labels = Place().standing(Label.POLE, 2.5, index * 0.4 - 1, width=0.8).labels
        write_png(street / f"images/{index}.png", CLASS_TABLE[labels, 0])
        write_png(street / f"masks/{index}.png", labels)
    rows = "".join(f"{index}.png,{group}\n" for index, group in enumerate(groups))
    (street / "index.csv").write_text(f"image,group\n{rows}")
    (street / "classes.txt").write_text("3 paving\n24 post\n27 air\n")
    (tmp_path / "recipe.yaml").write_text(yaml.safe_dump(RECIPE))
    return tmp_path


@pytest.mark.parametrize(
    ("expression", "progress", "likelihood"),
    [
        ("road|crosswalk", 1, 0.8),
        ("road ~ pole", 1, 0.5 + 0.4 * 0.2),
        ("road ~ pole", 0, 0.5 + 0.4**3 * 0.2),
        ("unlabeled", 1, 1.0),
    ],
)
def test_a_partial_label_asks_only_for_one_of_its_classes(expression, progress, likelihood):
    vocabulary = Vocabulary({})
    codes = torch.full((1, 4, 4), vocabulary.code(expression))
    beliefs = torch.full((1, len(Label), 1, 1), 1e-9)
    beliefs[0, [Label.ROAD, Label.CROSSWALK, Label.POLE], 0, 0] = torch.tensor([0.5, 0.3, 0.2])
    loss = PartialLoss(vocabulary, check(Recipe, RECIPE, ""))
    value = loss(beliefs.log(), codes, progress)
    assert value.item() == pytest.approx(-math.log(likelihood), abs=1e-5)


def test_every_label_in_the_shipped_recipe_and_outlines_is_known():
    recipe = load(Recipe, shipped("config/scene_recipe.yaml"))
    expressions = {text for one in recipe.sets.values() for text in one.classes.values()}
    for path in shipped("config/outlines").glob("*.yaml"):
        assert path.stem in recipe.sets
        for regions in load(Outlines, path).pictures.values():
            expressions |= {text for text, _ in regions}
            assert all(np.ptp(points) <= 100 for _, points in regions)
    vocabulary = Vocabulary(recipe.unions)
    assert UNKNOWN not in {vocabulary.code(text) for text in expressions - {"unlabeled"}}


def train(data, out, steps=None):
    if steps:
        recipe = RECIPE | {"schedule": RECIPE["schedule"] | {"steps": steps}}
        (data / "recipe.yaml").write_text(yaml.safe_dump(recipe))
    return ["train", "scene", str(data), "--recipe", str(data / "recipe.yaml"), "--out", str(out)]


def test_a_recipe_trains_a_model_that_loads_and_scores_on_a_held_out_group(data, capfd):
    assert main(train(data, data / "run")) == 0
    options = ["--recipe", str(data / "recipe.yaml"), "--model", str(data / "run/scene.onnx")]
    assert main(["eval", "scene", str(data), *options]) == 0
    row = next(line for line in capfd.readouterr().out.splitlines() if line.startswith("| street"))
    _, _, pictures, ground_iou, *_ = row.split("|")
    assert int(pictures) == 1
    assert float(ground_iou.strip(" %")) > 85


def test_an_interrupted_run_ends_with_the_same_weights(data, monkeypatch, capfd):
    monkeypatch.setattr(scene, "CHECKPOINT_STEPS", 2)
    monkeypatch.setattr(scene, "export", lambda *_: None)
    assert main(train(data, data / "whole", steps=6)) == 0

    relight, calls = scene.relight, []

    def interrupt_the_fourth_step(rgb):
        calls.append(1)
        if len(calls) == 4:
            raise KeyboardInterrupt
        return relight(rgb)

    monkeypatch.setattr(scene, "relight", interrupt_the_fourth_step)
    assert main(train(data, data / "broken")) == 130
    assert main(train(data, data / "broken")) == 0
    assert len(calls) == 4 + 4  # it carried on from the second step
    whole, broken = (
        load_file(data / run / "checkpoint.safetensors") for run in ("whole", "broken")
    )
    assert all(torch.equal(whole[name], broken[name]) for name in whole)

    assert main(train(data, data / "broken", steps=8)) == 2
    assert "is from another recipe" in capfd.readouterr().err


REPORT_WEIGHTS = """
import os, sys, torch
from walkguide_ros.cli.main import main
from walkguide_ros.training.scene import train as scene
networks, pictures = [], []
build, relight = scene.SceneNetwork, scene.relight
scene.SceneNetwork = lambda shape: networks.append(build(shape)) or networks[0]
scene.relight = lambda rgb: pictures.append(rgb.sum().item()) or relight(rgb)
scene.export = lambda *_: None
assert main(sys.argv[1:]) == 0
print(networks[0].decoder.coarse.weight.sum().item(), sum(pictures))
"""


def test_two_processes_see_different_pictures_and_share_one_network(data):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = str(free.getsockname()[1])
    shared = {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": port, "GLOO_SOCKET_IFNAME": "lo"}
    shared |= {"WORLD_SIZE": "2", "ACCELERATE_USE_CPU": "true", "OMP_NUM_THREADS": "1"}
    command = [sys.executable, "-c", REPORT_WEIGHTS, *train(data, data / "run", steps=3)]
    processes = [
        subprocess.Popen(
            command,
            env=os.environ | shared | {"RANK": rank, "LOCAL_RANK": rank},
            stdout=subprocess.PIPE,
            text=True,
        )
        for rank in "01"
    ]
    (weights, pictures), (other_weights, other_pictures) = (
        one.communicate(timeout=300)[0].split()[-2:] for one in processes
    )
    assert weights == other_weights
    assert pictures != other_pictures
    assert (data / "run/checkpoint.safetensors").exists()


def test_a_preview_shows_each_set_beside_its_labels(data):
    command = ["dataset", "preview", str(data), "--recipe", str(data / "recipe.yaml")]
    assert main([*command, "--out", str(data / "sheets")]) == 0
    assert read_picture(data / "sheets/street.png").shape == (5 * 56, 4 * 112, 3)
