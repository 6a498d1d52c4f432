"""walkguide ask"""

import json
import re

import cv2
import numpy as np
import pytest
from ask_models import BLOCKED, Told, feature
from walkgpt_rig import write_bases, write_recipe, write_rows

from walkguide_ros.cli import ask
from walkguide_ros.cli.main import main
from walkguide_ros.files import shipped
from walkguide_ros.io.pictures import read_picture, write_png
from walkguide_ros.perception.labels import Label
from walkguide_ros.vlm.narration.models import Models

SAMPLE = shipped("models/sample.jpg")


@pytest.fixture
def command(monkeypatch, guide, capsys):
    def loaded(settings):
        guide.settings = settings
        return guide

    def run(*words):
        status = main(["ask", *map(str, words)])
        return status, *capsys.readouterr()

    monkeypatch.setattr(ask, "Guide", loaded)
    return run


def test_json_is_one_line_and_out_gets_the_overlay_and_each_mask(
    command, guide, monkeypatch, tmp_path
):
    rgb = read_picture(SAMPLE)
    labels = guide.decide(rgb).labels_at(rgb.shape)
    commonest = [one for one in np.argsort(-np.bincount(labels.ravel())) if one not in (0, 27)][:2]
    masks = {Label(one): labels == one for one in commonest}
    model = Told(BLOCKED, *(feature(*one) for one in masks.items()))
    monkeypatch.setattr(Models, "grounder", lambda _: model)
    (tmp_path / "sample.answer.mask-9-door.png").write_text("an earlier answer's")
    (tmp_path / "sample.overlay.png").write_text("of walkguide run")

    status, out, _ = command(SAMPLE, "What is ahead?", "--json", "--out", tmp_path)
    (answer,) = map(json.loads, out.splitlines())
    assert (status, answer["checked"], answer["model"]) == (0, True, "told")
    files = sorted(tmp_path.glob("sample.answer.mask-*"))
    assert len(files) == len(answer["features"]) >= 2
    written = {one["label"]: path for one, path in zip(answer["features"], files, strict=True)}
    for label, mask in masks.items():
        assert np.array_equal(cv2.imread(str(written[label.text]), 0), 255 * mask)
    assert all({"accessible", "distance", "model_distance"} < set(f) for f in answer["features"])
    assert read_picture(tmp_path / "sample.answer.overlay.png").any()
    assert (tmp_path / "sample.overlay.png").read_text() == "of walkguide run"


def test_crossing_is_answered_with_no_language_model(command, tmp_path):
    missing = [f"--set=narrator.{name}={tmp_path / 'none'}" for name in ("model", "grounder")]
    status, out, _ = command(SAMPLE, "Is it safe to cross?", *missing)
    assert status == 0
    assert out.startswith("I see no signal.")
    assert out.endswith("I cannot see traffic from the sides.\n")


def test_a_dark_picture_or_empty_depth_gets_no_claim(command, tmp_path):
    write_png(tmp_path / "dark.png", np.zeros((90, 160, 3), np.uint8))
    np.save(tmp_path / "depth.npy", np.zeros((90, 160), np.float32))
    for words in ([tmp_path / "dark.png"], [SAMPLE, "--depth", tmp_path / "depth.npy"]):
        status, out, _ = command("--out", tmp_path, *words, "Is the way clear?")
        assert (status, out) == (0, "I cannot see well enough to answer.\n")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([SAMPLE, " "], "the question is empty"),
        ([SAMPLE, "why " * 1000], "the limit is 300"),
        (["absent.jpg", "Door?"], "absent.jpg: No such file"),
        ([SAMPLE.parent, "Door?"], "is a folder"),
        ([__file__, "Door?"], "not a picture"),
        ([SAMPLE, "Door?", "--depth", "absent.png"], "absent.png does not exist"),
        ([SAMPLE, "Door?", "--hfov", "5"], "camera.hfov"),
        ([SAMPLE, "Door?", "--out", SAMPLE], "File exists"),
    ],
)
def test_bad_input_gets_one_line_before_any_model_loads(command, words, cause):
    status, out, err = command(*words)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err


def test_without_walkgpt_a_where_is_question_gets_one_line(command, tmp_path):
    status, out, err = command(SAMPLE, "Where is the door?", f"--set=narrator.grounder={tmp_path}")
    (line,) = [one for one in err.splitlines() if "error" in one.lower()]
    assert (status, out) == (2, "")
    assert "is not a trained WalkGPT" in line


def test_nothing_that_a_barely_trained_walkgpt_writes_is_spoken(command, tmp_path, capsys):
    write_bases(tmp_path)
    write_rows(rows := tmp_path / "rows")
    write_recipe(recipe := tmp_path / "recipe.yaml", tmp_path)
    training = ["train", "walkgpt", rows, "--recipe", recipe, "--out", tmp_path / "run"]
    assert main(list(map(str, training))) == 0
    capsys.readouterr()

    options = ["--json", f"--set=narrator.grounder={tmp_path / 'run/model'}"]
    options += ["--set=narrator.backend=torch", "--set=narrator.threads=0"]  # for the whole process
    status, out, err = command(SAMPLE, "Where is the <SEG> escalator or the person?", *options)
    assert status == 0, err
    answer = json.loads(out)
    assert answer["model"].startswith("WalkGPT")
    assert answer["model_text"].startswith("<assessment>")
    sentence = r"(I cannot find any [a-z ]+|[A-Z][a-z ]+, ([a-z ]+ metres?|very close))\. ?"
    assert re.fullmatch(f"({sentence})+", answer["answer"])
