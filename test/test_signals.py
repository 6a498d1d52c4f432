import argparse
import math
import shutil

import cv2
import numpy as np
import onnx
import pytest
import yaml

from walkguide_ros import WalkguideError
from walkguide_ros.cli.signals import add_eval, add_train
from walkguide_ros.files import load, shipped
from walkguide_ros.io.pictures import read_picture, write_png
from walkguide_ros.perception.signal_search import PANES, cut, lay_out
from walkguide_ros.perception.signals import CLASSES, Sighting, Signal, SignalReader, settle
from walkguide_ros.settings import ModelSettings
from walkguide_ros.training.layouts import Mount
from walkguide_ros.training.recipe import Recipe
from walkguide_ros.training.signals import glyphs
from walkguide_ros.training.signals.recipe import SignalRecipe

GREEN, WHITE, RED, ORANGE = (30, 240, 160), (230, 235, 245), (250, 45, 40), (250, 100, 30)
GREEN_FIGURE = [None, (glyphs.walking, GREEN)]
RED_FIGURE = [(glyphs.standing, RED), None]
STREET = cv2.resize(read_picture(shipped("models/sample.jpg")), (1280, 720))


def with_head(sections, x=640, y=250, lamp=14, street=STREET):
    """The street with a head whose sections, from the top, each hold a shape and its colour."""
    rng, faces = np.random.default_rng(1), []
    for section in sections:
        shape, colour = section or (glyphs.disc, (38, 38, 40))
        faces.append(np.maximum(shape(rng)[..., None] / 255 * colour, 24).astype(np.uint8))
    side = round(lamp * glyphs.SIDE / glyphs.UNIT)
    head = cv2.resize(np.vstack(faces), (side, side * len(faces)), interpolation=cv2.INTER_AREA)
    rgb, left = street.copy(), x - side // 2
    rgb[y : y + len(head), left : left + side] = head
    return rgb


@pytest.fixture(scope="module")
def reader(_own_cache):
    return SignalReader(ModelSettings(threads=1))


def read(reader, rgb, bearing=0.0, **mount):
    return reader.read(rgb, Mount(**mount).view(rgb), bearing)


@pytest.mark.parametrize(
    ("sections", "state"),
    [
        (GREEN_FIGURE, Signal.WALK),
        ([(glyphs.walking, WHITE), None], Signal.WALK),
        ([None, (glyphs.walking, GREEN), (glyphs.digits, GREEN)], Signal.WALK),
        (RED_FIGURE, Signal.DONT_WALK),
        ([(glyphs.hand, ORANGE), None], Signal.DONT_WALK),
        ([(glyphs.hand, ORANGE), (glyphs.digits, ORANGE)], Signal.ENDING),
    ],
)
def test_figures_hands_and_countdowns_are_read(reader, sections, state):
    assert read(reader, with_head(sections)).state == state


@pytest.mark.parametrize("shape", [glyphs.disc, glyphs.arrow, glyphs.bicycle, glyphs.digits])
@pytest.mark.parametrize("lamp", [7, 14, 40])
def test_a_green_light_for_other_traffic_is_never_walk(reader, shape, lamp):
    assert read(reader, with_head([None, (shape, GREEN)], lamp=lamp)).state != Signal.WALK


@pytest.mark.parametrize("rgb", [STREET, STREET * 0, STREET[:1, :1], STREET[:, :9], STREET[::-1]])
def test_a_picture_without_a_signal_reads_none(reader, rgb):
    reading = read(reader, rgb)
    assert (reading.state, reading.box) == (Signal.NONE, None)


@pytest.mark.parametrize("size", [(640, 360), (1920, 1080), (3840, 2160)])
@pytest.mark.parametrize("lamp", [20, 70])
def test_the_box_is_on_the_lamp_at_any_size(reader, size, lamp):
    rgb = cv2.resize(with_head(GREEN_FIGURE, 700, 150, lamp), size, interpolation=cv2.INTER_AREA)
    reading = read(reader, rgb)
    assert reading.state == Signal.WALK
    centre = np.reshape(reading.box, (2, 2)).mean(0) * (1280, 720)
    assert centre == pytest.approx((700, 150 + 2.25 * lamp), abs=lamp / 3)


@pytest.mark.parametrize("pitch", [-12, 12])
def test_a_wrong_pitch_is_forgiven(reader, pitch):
    assert read(reader, with_head(GREEN_FIGURE), pitch=pitch).state == Signal.WALK


def test_the_bearing_chooses_between_two_crossings(reader):
    rgb = with_head(GREEN_FIGURE, x=170, street=with_head(RED_FIGURE, x=1110))
    assert read(reader, rgb, math.radians(27)).state == Signal.WALK
    assert read(reader, rgb, math.radians(-27)).state == Signal.DONT_WALK
    assert read(reader, rgb, math.pi).state == Signal.NONE


def test_signals_that_disagree_are_unknown(reader):
    rgb = with_head(GREEN_FIGURE, street=with_head(RED_FIGURE, x=760))
    assert read(reader, rgb).state == Signal.UNKNOWN


def sighting(walk=0.0, dont_walk=0.0, metres=1.0):
    beliefs = dict(zip(CLASSES, (1 - walk - dont_walk, walk, 0.0, dont_walk), strict=True))
    return Sighting(beliefs, (0, 0, 1, 1), 0.1, metres)


@pytest.mark.parametrize(
    ("sightings", "state"),
    [
        ([sighting(walk=0.99)], Signal.WALK),
        ([sighting(walk=0.7)], Signal.UNKNOWN),
        ([sighting(walk=0.99), sighting(dont_walk=0.4)], Signal.UNKNOWN),
        ([sighting(walk=0.99), sighting(dont_walk=0.9, metres=7)], Signal.UNKNOWN),
        ([sighting(walk=0.99, metres=7)], Signal.NONE),
    ],
)
def test_walk_needs_a_sure_near_and_unopposed_lamp(sightings, state):
    assert settle(sightings).state == state


def test_panes_and_crops_map_back_to_the_frame():
    rgb = np.zeros((1080, 1920, 3), np.uint8)
    rgb[380:460, 1000:1080] = 255
    sheet, windows = lay_out(rgb, Mount().view(rgb), 0.0)
    for (x, y, width, height), window in zip(PANES, windows, strict=True):
        lit = np.argwhere(sheet[y : y + height, x : x + width, 0] > 127).mean(0) + 0.5
        seen = lit[::-1] + np.array([window.left, window.top]) * window.scale
        assert seen == pytest.approx(np.array([1040, 420]) * window.scale, abs=1)
    assert cut(rgb, 1040, 420, 160, 4)[..., 0].tolist() == np.pad(np.full((2, 2), 255), 1).tolist()


def test_bad_input_is_refused(reader):
    with pytest.raises(WalkguideError, match="bearing"):
        read(reader, STREET, math.nan)
    with pytest.raises(WalkguideError, match="3 bytes"):
        read(reader, STREET[..., 0])


def test_another_model_is_refused(tmp_path):
    model = onnx.load(shutil.copytree(shipped("models/signals"), tmp_path / "next") / "reader.onnx")
    for node in model.graph.node:
        node.output[:] = [name.replace("states_v1", "states_v2") for name in node.output]
    model.graph.output[0].name = "states_v2"
    onnx.save(model, tmp_path / "next/reader.onnx")
    with pytest.raises(WalkguideError, match="not a signal model"):
        SignalReader(ModelSettings(backend="cpu", threads=1), tmp_path / "next")


def test_the_shipped_model_has_seen_no_held_out_group():
    recipe = load(SignalRecipe, shipped("config/signals/recipe.yaml"))
    held_out = load(Recipe, shipped("config/scene_recipe.yaml")).held_out[recipe.tuned_on]
    assert {*held_out.development, *held_out.final} <= set(recipe.folds[0])


@pytest.fixture
def data(tmp_path):
    """Two frames from the kerb, in groups that the scene recipe holds out and does not."""
    for name in ("signals-toronto", "street"):
        for folder in ("images", "labels"):
            (tmp_path / name / folder).mkdir(parents=True)
    kerb = tmp_path / "signals-toronto"
    for class_id, sections in enumerate((GREEN_FIGURE, RED_FIGURE)):
        write_png(kerb / f"images/{class_id}.png", with_head(sections))
        (kerb / f"labels/{class_id}.txt").write_text(f"{class_id} 0.5 0.376 0.02 0.06\n")
    (kerb / "classes.txt").write_text("0 walk\n1 dont_walk\n")
    (kerb / "index.csv").write_text("image,group\n0.png,t140\n1.png,other\n")
    write_png(tmp_path / "street/images/0.png", STREET[::4, ::4])
    return tmp_path


def run(add, data, *options, folds=(("t140",), ("other",))):
    recipe = yaml.safe_load(shipped("config/signals/recipe.yaml").read_text()) | {
        "drawn": 40,
        "steps": {"finder": 3, "reader": 2, "hardening": 1, "tuning": 1},
        "streets": ["street"],
        "examples": [],
        "folds": [list(fold) for fold in folds],
    }
    (data / "recipe.yaml").write_text(yaml.safe_dump(recipe))
    parser = argparse.ArgumentParser()
    add(parser)
    args = parser.parse_args(map(str, [data, "--recipe", data / "recipe.yaml", *options]))
    args.job(args)


def test_eval_counts_readings_and_names_a_false_walk(data, capsys):
    run(add_eval, data, "--sets", "signals-toronto", "--threads", 1)
    assert "| signals-toronto | walk | 1 | 0 | 0 | 1 | 0 | 0 | 0 |" in capsys.readouterr().out
    (data / "signals-toronto/classes.txt").write_text("1 walk\n0 dont_walk\n")
    run(add_eval, data, "--threads", 1)
    assert "0.png shows dont_walk, read walk" in capsys.readouterr().out


def test_training_refuses_folds_that_would_ship_a_held_out_group(data):
    with pytest.raises(WalkguideError, match="held-out t140"):
        run(add_train, data, "--out", data / "run", folds=[["other"], ["t140"]])
    with pytest.raises(WalkguideError, match="each group"):
        run(add_train, data, "--out", data / "run", folds=[["t140"]])


def test_a_training_run_can_be_cross_validated(data, capsys):
    run(add_train, data, "--out", data / "run", "--folds")
    run(add_eval, data, "--run", data / "run", "--backend", "cpu", "--threads", 1)
    table = capsys.readouterr().out
    assert "cross-validated | walk | 1 |" in table
    assert "cross-validated | dont_walk | 1 |" in table
