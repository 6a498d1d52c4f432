import math

import numpy as np
import pytest
import torch
import yaml
from scenes import Place

from walkguide_ros import WalkguideError
from walkguide_ros.cli.main import main
from walkguide_ros.files import check, load, shipped
from walkguide_ros.io.pictures import write_png
from walkguide_ros.perception.labels import Label
from walkguide_ros.training.recipe import Recipe
from walkguide_ros.training.scene_loss import PartialLoss
from walkguide_ros.training.sets import Outlines, read_set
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


def names(data, split):
    recipe = check(Recipe, RECIPE, "")
    return [one.name for one in read_set(data, "street", split, recipe, data, Vocabulary({}))]


def test_held_out_groups_never_reach_training(data):
    assert names(data, "train") == ["street/0.png", "street/1.png", "street/2.png"]
    assert (names(data, "development"), names(data, "final")) == (
        ["street/3.png"],
        ["street/4.png"],
    )


def test_a_class_that_the_set_does_not_have_is_named(data):
    (data / "street/classes.txt").write_text("3 paving\n24 posts\n")
    with pytest.raises(WalkguideError, match="unknown name 'post'; did you mean 'posts'"):
        names(data, "train")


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
            assert all(len(points) % 2 == 0 and np.ptp(points) <= 100 for _, points in regions)
    vocabulary = Vocabulary(recipe.unions)
    assert UNKNOWN not in {vocabulary.code(text) for text in expressions - {"unlabeled"}}


def test_a_recipe_trains_a_model_that_loads_and_scores_on_a_held_out_group(data, capfd):
    common = ["scene", str(data), "--recipe", str(data / "recipe.yaml")]
    assert main(["train", *common, "--out", str(data / "run")]) == 0
    assert main(["eval", *common, "--model", str(data / "run/scene.onnx")]) == 0
    _, name, pictures, ground_iou, *_ = capfd.readouterr().out.splitlines()[-1].split("|")
    assert (name.strip(), int(pictures)) == ("street", 1)
    assert float(ground_iou.strip(" %")) > 85
