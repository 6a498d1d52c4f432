import json
import shutil

import numpy as np
import pytest
from pave_rig import SCENES, make, write_set
from pycocotools import mask as runs
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from walkguide_ros.cli.main import main
from walkguide_ros.evaluation.pave import scores
from walkguide_ros.evaluation.pave.answers import Named, Outcome, Truth
from walkguide_ros.io.pictures import write_png
from walkguide_ros.perception.labels import Label
from walkguide_ros.training.pave.wording import Wording
from walkguide_ros.vlm.answers import Feature, Grounded
from walkguide_ros.vlm.walkgpt.classes import Classes

CLASSES, WORDING = Classes.read(), Wording.read()


def outcome(truths, named, reference="A.", assessment="A."):
    truths, named = [Truth(*one) for one in truths], [Named(*one) for one in named]
    return Outcome("", False, "accessibility", False, "", "", reference, assessment, truths, named)


# IoUs of 0.8, 0.25 and a miss, with an invention; then 0.5.
TWO = [
    outcome(
        [("footway", 100, 2.0), ("pole", 10, 4.0), ("wall", 50, 1.0)],
        [("footway", 0.9, 3.0, 80, 80), ("pole", 0.8, 9.0, 15, 5), ("door", 0.7, 1.0, 9, 0)],
    ),
    outcome([("footway", 40, None)], [("footway", 0.6, 5.0, 20, 20)]),
]


def test_each_metric_gives_the_value_worked_out_on_paper():
    assert scores.mean_iou(TWO) == pytest.approx((1.05 / 3 + 0.5) / 2)
    assert (scores.recall(TWO), scores.recall(TWO, 0.7)) == (2 / 4, 1 / 4)
    assert scores.chair(TWO) == 1 / 4
    assert scores.cover(TWO) == pytest.approx((2 / 3 + 1) / 2)
    assert scores.cumulative_iou(scores.matches(TWO[0])) == 85 / 170
    assert scores.ap50(TWO) == pytest.approx((26 * 1 + 25 * 0.5) / 101)
    pairs = scores.distance_pairs(TWO)
    assert (scores.depth_accuracy(pairs), scores.abs_rel(pairs)) == (0.5, (0.5 + 1.25) / 2)
    assert scores.distance_pairs(TWO, {"pole": 5, "*": 1}) == [(1, 2), (5, 4)]


def test_saying_nothing_earns_nothing():
    silent = [outcome([("pole", 10, 4.0)], [])]
    assert scores.mean_iou(silent) == scores.cover(silent) == scores.ap50(silent) == 0
    assert scores.chair(silent) is scores.abs_rel(scores.distance_pairs(silent)) is None


def test_ap50_from_overlaps_is_cocos_from_the_masks():
    random, outcomes, sides = np.random.default_rng(0), [], ([], [])
    for number in range(40):
        true = random.random((8, 8)) < 0.5
        given, score = true ^ (random.random((8, 8)) < random.uniform(0, 0.6)), random.random()
        named = ("pole", score, None, given.sum(), (given & true).sum())
        outcomes.append(outcome([("pole", true.sum(), None)], [named]))
        for side, mask in zip(sides, (true, given), strict=True):
            shape = runs.encode(np.asfortranarray(mask, np.uint8))
            side.append({"id": number + 1, "image_id": number, "category_id": 1, "area": 1})
            side[-1] |= {"segmentation": shape, "score": score, "iscrowd": 0}
    sets, images = [COCO(), COCO()], [{"id": n, "height": 8, "width": 8} for n in range(40)]
    for coco, side in zip(sets, sides, strict=True):
        coco.dataset = {"images": images, "categories": [{"id": 1}], "annotations": side}
        coco.createIndex()
    scorer = COCOeval(*sets, "segm")
    scorer.evaluate(), scorer.accumulate(), scorer.summarize()
    assert 0.1 < scores.ap50(outcomes) == pytest.approx(scorer.stats[1])


def test_cider_is_full_for_the_references_words_and_nil_for_others():
    texts = ["The way ahead looks clear.", "Something is in front here."]
    assert scores.cider([outcome([], [], text, text.upper()) for text in texts]) == pytest.approx(
        10
    )
    assert scores.cider([outcome([], [], text, "No.") for text in texts]) == 0


class Reader:
    """Reads the classes off the test pictures' greys, and says that all is 3 m away."""

    classes = tuple(map(CLASSES.label, CLASSES.names))
    asked = 0
    stops_at = None

    def __init__(self, model=""):
        pass

    def ground(self, cases):
        if Reader.stops_at is not None and Reader.asked >= Reader.stops_at:
            raise KeyboardInterrupt
        Reader.asked += len(cases)
        return [self._answer(*case) for case in cases]

    def _answer(self, rgb, question):
        places = CLASSES.places()[(rgb[..., 0] / 7).round().astype(int)]
        wanted = WORDING.named_in(question, CLASSES.names) or CLASSES.names
        masks = {name: places == CLASSES.names.index(name) for name in wanted}
        features = [
            Feature(CLASSES.label(name), False, 3.0, mask, 0.9)
            for name, mask in masks.items()
            if mask.mean() >= CLASSES.least_area
        ]
        return Grounded("<b>Here.</b>", tuple(features), "")


@pytest.fixture
def rows(tmp_path, monkeypatch):
    monkeypatch.setattr("walkguide_ros.vlm.walkgpt.grounder.WalkGpt", Reader)
    monkeypatch.setattr(Reader, "asked", 0)
    for name, has_depth in {"sim": True, "street": False}.items():
        folder = write_set(tmp_path / "data" / name, has_depth=has_depth)
        for number, (labels, _) in enumerate(SCENES):  # without JPEG's ringing
            write_png(folder / f"images/{number}.jpg", np.dstack([7 * labels] * 3))
    make(tmp_path / "data", tmp_path / "rows")
    return tmp_path / "rows"


def evaluate(capsys, *arguments):
    capsys.readouterr()
    assert main(["eval", "pave", *map(str, arguments)]) == 0
    found = {}
    for line in filter(None, capsys.readouterr().out.splitlines()):
        if line.startswith("|"):
            name, *cells = (cell.strip() for cell in line.split("|")[1:-1])
            found[next(reversed(found))][name] = cells
        elif not line.startswith("Report"):
            found[line] = {}
    return found


def test_a_model_that_sees_beats_its_blind_self(rows, tmp_path, capsys):
    found = evaluate(capsys, rows, "--train", rows, "--out", tmp_path / "out")
    simulated, real = (
        found[f"Accessibility questions, {s} pictures"] for s in ("simulated", "real")
    )
    for name in ("mIoU", "Recall", "Cover", "AP50"):
        assert simulated[name][0] == real[name][0] == "100.0" and float(real[name][1]) < 90
    assert real["CHAIR_i"][0] == "0.0" and float(real["CHAIR_i"][1]) > 20
    # Four footways at 1.436 m, a pole at 3, people at 2 and 4, and a door at 6.
    assert float(simulated["AbsRel"][0]) == pytest.approx(100 * (4 * 1.089 + 1.25) / 8, abs=0.1)
    assert float(simulated["AbsRel"][2]) == pytest.approx(100 * 0.75 / 8, abs=0.1)
    assert "AbsRel" not in real
    where = found["Where-is questions, real pictures"]
    assert where["Right when present"][0] == where["Right when absent"][0] == "100.0"
    page = (tmp_path / "out/report.html").read_text()
    assert "data:image/jpeg" in page and "&lt;b&gt;Here" in page and "<b>" not in page


def test_a_cut_run_goes_on_and_is_scored_again_without_model_or_pictures(
    rows, tmp_path, capsys, monkeypatch
):
    options = ["--out", str(tmp_path / "out"), "--batch", "3", "--quick"]
    whole = evaluate(capsys, rows, "--out", tmp_path / "whole", "--quick")
    monkeypatch.setattr(Reader, "stops_at", 48 + 10)
    assert main(["eval", "pave", str(rows), *options]) == 130
    monkeypatch.setattr(Reader, "stops_at", None)
    assert evaluate(capsys, rows, *options) == whole and Reader.asked == 2 * 48
    assert main(["eval", "pave", str(rows), *options, "--model", "another"]) == 2
    shutil.rmtree(tmp_path / "data")
    assert evaluate(capsys, *options) == whole and Reader.asked == 2 * 48


def test_a_damaged_mask_is_counted_and_the_run_goes_on(rows, tmp_path, capsys, caplog):
    (tmp_path / "data/sim/masks/1.png").write_text("no picture")
    found = evaluate(capsys, rows, "--out", tmp_path / "out", "--quick", "--no-blind")
    assert found["Accessibility questions, simulated pictures"]["Answers"][:2] == ["3", "0"]
    assert "3 answers are left out" in caplog.text


def test_unlabelled_pixels_do_not_count_against_a_mask(rows, tmp_path, capsys):
    labels = SCENES[0][0].copy()
    labels[90:] = Label.UNLABELED
    write_png(tmp_path / "data/sim/masks/0.png", labels)
    found = evaluate(capsys, rows, "--out", tmp_path / "out", "--quick")
    assert found["Accessibility questions, simulated pictures"]["mIoU"][0] == "100.0"


def test_referring_expressions_are_scored_at_each_threshold(rows, tmp_path, capsys):
    folder, pole = tmp_path / "data/sim", SCENES[1][0] == Label.POLE
    pole[:32] = False  # which leaves an IoU of 48/66
    outline = runs.encode(np.asfortranarray(pole, np.uint8))
    outline["counts"] = outline["counts"].decode()
    instances = {
        "images": [{"id": 1, "file_name": "1.jpg", "height": 108, "width": 192}],
        "annotations": [{"id": 1, "category_id": 1, "segmentation": outline}],
        "categories": [{"id": 1, "name": "post"}],
    }
    sentences = [{"sent": "the grey pole"}, {"sent": "the door"}]
    refs = [{"image_id": 1, "ann_id": 1, "split": "val", "sentences": sentences}]
    (folder / "instances.json").write_text(json.dumps(instances))
    (folder / "refs.json").write_text(json.dumps(refs))
    (table,) = evaluate(capsys, folder, "--split", "val", "--out", tmp_path / "out").values()
    assert [table[name][0] for name in ("mIoU", "P@0.7", "P@0.8")] == ["36.4", "50.0", "0.0"]
