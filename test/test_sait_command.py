"""walkguide dataset sait, from folders to files."""

import base64
import json
import shutil
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from chat_stub import chat_stub, saying
from depth_scenes import Terrain
from scenes import Place

from walkguide_ros.cli.main import main
from walkguide_ros.evaluation.cases import read_case
from walkguide_ros.files import shipped
from walkguide_ros.io.pictures import read_picture, write_png
from walkguide_ros.perception.labels import Label
from walkguide_ros.training.sait import sources as sait_sources
from walkguide_ros.training.sait.writers import Writer
from walkguide_ros.vlm.savlm.format import goal_of, parse

NAMES = ["a.png", "b.png", "c.png"]


def make_set(folder, masks):
    for part in ("images", "masks"):
        (folder / part).mkdir(parents=True)
    for name, mask in zip(NAMES, masks, strict=False):
        write_png(folder / "masks" / name, mask)
        write_png(folder / "images" / name, np.dstack([mask * 5 + 60] * 3))
    rows = [f"{name},walk,0.8,8,70\n" for name in NAMES[: len(masks)]]
    (folder / "index.csv").write_text("".join(["image,group,height,pitch,hfov\n", *rows]))
    return folder


@pytest.fixture
def poles(tmp_path):
    masks = [Place(pitch=8).standing(Label.POLE, x).labels for x in (3, 4, 5)]
    return make_set(tmp_path / "sets/poles", masks)


def sait(data, out, *options):
    status = main(["dataset", "sait", *map(str, [data, "--out", out, "--preview", 0, *options])])
    return json.loads(out.read_text()) if status == 0 else None


def case_of(row):
    human, gpt = row["conversations"]
    return goal_of(human["value"]), parse(gpt["value"])


def test_a_set_becomes_balanced_true_conversations_cases_and_a_sheet(poles, tmp_path):
    out = tmp_path / "out/sait.json"
    rows = sait(poles.parent, out, "--bench", tmp_path / "cases", "--preview", 2)
    assert len({row["id"] for row in rows}) == len(rows) == 18
    assert sum(case_of(row)[1].passable for row in rows) == 9
    files, view = sorted((tmp_path / "cases").iterdir()), Place(pitch=8).scene().view
    for row, file in zip(rows, files, strict=True):
        (goal, said), case = case_of(row), read_case(file, poles.parent)
        assert row["conversations"][0]["value"].startswith("<image>\n")
        assert row["image"].startswith("../sets/poles/images/")
        assert (out.parent / row["image"]).samefile(case.picture)
        assert ((case.x, case.y), case.references) == (goal, said.descriptions)
        (x, y), pole = view.goal(goal, 10), 3 + NAMES.index(case.picture.name)
        assert said.passable == (x < pole or pole * abs(y / x) > 0.65) == (case.decision == "go")
        assert said.descriptions.recommendation.startswith("Go." if said.passable else "Stop. Pole")
        assert all(0 < len(text.split()) <= 12 for text in said.descriptions)
        assert said.path[0, 1] > 0.95
        assert np.allclose(said.path[-1], view.to_picture(np.array([[x, y]])), atol=0.002)
    assert read_picture(tmp_path / "out/sait.preview.png").shape[1] > 900
    fewer = sait(poles.parent, tmp_path / "fewer.json", "--bench", tmp_path / "cases", "--goals", 2)
    assert len(list((tmp_path / "cases").iterdir())) == len(fewer) == 6


def test_jobs_and_interruptions_change_nothing(poles, tmp_path, monkeypatch):
    whole, out = sait(poles, tmp_path / "whole.json", "--jobs", 2), tmp_path / "broken.json"
    write, written = Writer.write, []

    def interrupted(writer, source):
        written.append(source.picture.name)
        if len(written) == 3:
            raise KeyboardInterrupt
        return write(writer, source)

    monkeypatch.setattr(Writer, "write", interrupted)
    assert sait(poles, out) is None
    journal = out.with_suffix(".journal")
    journal.write_bytes(journal.read_bytes()[:-20])
    assert sait(poles, out) == sait(poles, out) == whole
    assert written == [*NAMES, "b.png", "c.png"]


def test_other_options_are_refused_and_a_changed_camera_is_written_again(poles, tmp_path, capsys):
    out, index = tmp_path / "sait.json", poles / "index.csv"
    before = sait(poles, out)
    assert sait(poles, out, "--seed", 1) is None
    assert "other options" in capsys.readouterr().err
    index.write_text(index.read_text().replace("c.png,walk,0.8", "c.png,walk,1.2"))
    after = sait(poles, out)
    assert after[:12] == before[:12]
    assert after[12:] != before[12:]


@pytest.mark.parametrize("fault", ["missing", "torn mask", "small mask", "foreign ids"])
def test_a_bad_picture_is_named_and_counted(poles, tmp_path, capsys, caplog, fault):
    mask = poles / "masks/b.png"
    {
        "missing": (poles / "images/b.png").unlink,
        "torn mask": lambda: mask.write_bytes(mask.read_bytes()[:200]),
        "small mask": lambda: write_png(mask, np.zeros((9, 9), np.uint8)),
        "foreign ids": lambda: write_png(mask, np.full((252, 448), 99, np.uint8)),
    }[fault]()
    assert len(sait(poles, tmp_path / "sait.json")) == 12
    assert "left out poles/b.png" in caplog.text
    assert "1 unusable" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--reach", 9, 3], "NEAR then FAR"),
        (["--reach", "nan", 3], "NEAR then FAR"),
        (["--goals", 0], "between 1 and"),
        (["--detector", "x"], "need a model"),
        (["--out", "folder"], ".json"),
        (["--set", "depth.mode=required"], "3 unusable"),
    ],
)
def test_bad_options_name_their_cause(poles, tmp_path, capsys, options, cause):
    assert sait(poles, tmp_path / "sait.json", *options) is None
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("source", ["image", "model"])
def test_depth_finds_what_the_labels_call_ground(tmp_path, monkeypatch, source):
    terrain = Terrain(pitch=8, size=(320, 180)).ground().box((3.5, 4), (-0.3, 0.3), (0, 0.7))
    folder, options = make_set(tmp_path / "box", [terrain.labels]), []
    assert all(case_of(row)[1].passable for row in sait(folder, tmp_path / "flat.json"))
    if source == "image":
        (folder / "depth").mkdir()
        write_png(folder / "depth/a.png", terrain.sensed(noise=0.001))
    else:
        model = SimpleNamespace(predict=lambda _: 3 / terrain.depth + 1, is_metric=False)
        monkeypatch.setattr(sait_sources, "MonocularModel", lambda *_: model)
        options = ["--set", "model.depth=exact"]
    rows = sait(folder, tmp_path / "deep.json", *options)
    assert any(case_of(row)[1].descriptions[4].startswith("Stop. Obstacle") for row in rows)


def test_a_plain_folder_is_labelled_by_the_scene_model(tmp_path, caplog):
    shutil.copy(shipped("models/sample.jpg"), tmp_path / "street.jpg")
    write_png(tmp_path / "night.png", np.zeros((90, 160, 3), np.uint8))
    write_png(tmp_path / "sait.preview.png", read_picture(tmp_path / "street.jpg"))
    assert {row["image"] for row in sait(tmp_path, tmp_path / "sait.json")} == {"street.jpg"}
    assert "left out night.png" in caplog.text


def test_pixels_that_a_mask_says_nothing_of_are_unknown(tmp_path):
    folder = make_set(tmp_path / "part", [Place(pitch=8).flat(255, x=(6, 999)).labels])
    assert {case_of(row)[1].passable for row in sait(folder, tmp_path / "sait.json")} == {True}


def test_masks_with_other_class_ids_are_not_taken_for_ours(poles, caplog):
    (poles / "classes.txt").write_text("3 car\n")
    sources = sait_sources.find_sources(poles, sait_sources.Mount(), None, poles / "x.png")
    assert [source.mask for source in sources] == [None] * 3
    assert "other class ids" in caplog.text


def test_a_server_writes_from_masked_pictures_and_its_failure_loses_nothing(
    poles, tmp_path, caplog
):
    advice = ["Stop. A <pole> & a dog.", None, "Go. It is safe to cross.", "Hello."]

    def reply(body):
        text = advice.pop(0) if "stop or go" in json.dumps(body) else "A thing."
        return saying(text) if text else (500, "text/plain", ["broken"])

    with chat_stub(reply) as (url, requests):
        command = poles, tmp_path / "sait.json", "--writer", url, "--detector", "none"
        assert sait(*command) is None
        (row,) = sait(*command)
    goal, said = case_of(row)
    assert (said.passable, said.descriptions.recommendation) == (False, "Stop. A pole & a dog.")
    assert np.hypot(*Place(pitch=8).scene().view.goal(goal, 99)) == pytest.approx(10, abs=0.1)
    assert len(requests) == 24
    assert "calls a crossing safe" in caplog.text
    assert "incomplete" in caplog.text

    def shown(request):
        (url,) = [
            part["image_url"]["url"]
            for part in request[2]["messages"][0]["content"]
            if "image_url" in part
        ]
        encoded = np.frombuffer(base64.b64decode(url.partition(",")[2]), np.uint8)
        return (cv2.imdecode(encoded, cv2.IMREAD_GRAYSCALE) > 30).mean()

    whole, left, right, path, scene, last = map(shown, requests[:6])
    assert whole == scene == last == 1
    assert 0.4 < left + right + path < 0.7
