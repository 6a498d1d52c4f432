from collections import Counter

import numpy as np
import pytest
from scenes import Place, clip_frames

from walkguide_ros.cli.main import main
from walkguide_ros.evaluation.cases import read_case
from walkguide_ros.evaluation.scene_scores import Tally
from walkguide_ros.files import shipped
from walkguide_ros.io.pictures import write_png
from walkguide_ros.perception.labels import CARRIAGEWAY, FOOTWAY, Label
from walkguide_ros.training.vocabulary import Vocabulary


def tally_of(truth, said, expressions=None):
    vocabulary = Vocabulary({})
    texts = {label: label.text for label in Label} | (expressions or {})
    codes = np.array([vocabulary.code(texts[label]) for label in Label], np.uint8)[truth]
    tally = Tally(vocabulary)
    tally.add(codes, said, Place().scene().view)
    return tally


def stripes(*labels):
    return np.repeat([labels], 100, 0).repeat(100, 1).astype(np.uint8)


def test_iou_and_confusions_count_pixels():
    truth = stripes(Label.ROAD, Label.ROAD, Label.SIDEWALK, Label.POLE)
    tally = tally_of(truth, stripes(Label.ROAD, Label.SIDEWALK, Label.SIDEWALK, Label.ROAD))
    assert tally.ground_iou() == 3 / 4
    assert tally.iou([Label.ROAD]) == 1 / 3
    assert tally.iou([Label.TREE]) is None
    assert (tally.confusion(CARRIAGEWAY, FOOTWAY), tally.confusion(FOOTWAY, CARRIAGEWAY)) == (
        0.5,
        0,
    )


def test_a_label_that_allows_several_classes_is_no_evidence_for_or_against_one():
    truth, said = (
        stripes(Label.ROAD, Label.TREE, Label.POLE),
        stripes(*[Label.ROAD] * 2, Label.POLE),
    )
    assert tally_of(truth, said, {Label.TREE: "road|crosswalk"}).iou([Label.ROAD]) == 1


@pytest.mark.parametrize("said", [2.5, 3.0, 3.6])
def test_the_edge_error_is_in_metres(said):
    truth, labels = (Place().standing(Label.WALL, x, width=50).labels for x in (3.0, said))
    median, _ = tally_of(truth, labels).edge_error()
    assert median == pytest.approx(1.06 * abs(said - 3), abs=0.06)  # most columns look aslant


def case(decision, y, extra=""):
    goal = f"<goal_position><x>0.5</x><y> {y} </y></goal_position>"
    return f"<a>{extra}{goal}<recommend>Caf\xe9.<decision>{decision}</decision></recommend></a>"


def test_sa_benchs_layout_is_scored_and_its_wrong_answers_are_shown(tmp_path, capsys, caplog):
    clear, blocked = clip_frames()
    script = "<subject>&lt;script&gt;</subject>"
    for name, rgb, text in [
        ("a", clear, case("Go", 0.7)),
        ("b", blocked, case("stop", 0.3)),
        ("c", clear, case("stop", 0.7, script)),
    ]:
        write_png(tmp_path / f"{name}.PNG", rgb)
        (tmp_path / f"{name}.xml").write_text(text, "utf-8-sig")
    (tmp_path / "no picture.xml").write_text(case("go", 0.7), "utf-16")
    report = tmp_path / "report.html"
    command = ["eval", "go-stop", tmp_path, "--cases", tmp_path, "--report", report]
    assert main(list(map(str, command))) == 0
    assert "| real, RGB | 1 of 2, 50.0% | 1 of 1, 100.0% |" in capsys.readouterr().out
    assert "1 cases are left out" in caplog.text
    page = report.read_text()
    assert page.count("<img") == 1 and "c (&lt;script&gt;" in page and "<script" not in page


@pytest.mark.parametrize(
    ("text", "message"),
    [(case("maybe", 0.7), "decision"), (case("go", 240), "y"), ("<a>R&D</a>", "not well-formed")],
)
def test_a_bad_case_is_named(tmp_path, capsys, text, message):
    (tmp_path / "a.xml").write_text(text)
    assert main(["eval", "go-stop", str(tmp_path), "--cases", str(tmp_path)]) == 2
    assert f"a.xml: {message}" in capsys.readouterr().err


def test_a_plain_folder_is_scored_whole_and_its_worst_picture_is_shown(tmp_path, capsys):
    rgb = clip_frames()[0]
    mask = np.full(rgb.shape[:2], Label.ROAD, np.uint8)
    mask[: len(mask) * 9 // 10] = 255
    mask[:, : mask.shape[1] * 4 // 10] = mask[:, mask.shape[1] * 6 // 10 :] = 255
    for folder, pixels in [("images", rgb), ("masks", mask)]:
        (tmp_path / folder).mkdir()
        write_png(tmp_path / folder / "a.png", pixels)
    assert main(["eval", "scene", str(tmp_path), "--report", str(tmp_path / "r.html")]) == 0
    header, _, row = (line.split("|") for line in capsys.readouterr().out.splitlines()[2:5])
    assert float(row[header.index(" road as footway ")].strip(" %")) > 90
    assert (tmp_path / "r.html").read_text().count("<img") == 1


@pytest.mark.parametrize("split", ["development", "final"])
def test_the_frozen_cases_are_half_stop_and_each_has_its_camera(split, tmp_path):
    cases = [read_case(path, tmp_path) for path in (shipped("config/go_stop") / split).iterdir()]
    answers = Counter(one.decision for one in cases)
    assert answers["go"] == answers["stop"] > 80
    assert all(one.camera and one.subject for one in cases)
