import gzip
import json
from collections import Counter
from random import Random

import numpy as np
import pytest
from pave_rig import FOCAL, MOUNT, SCENES, WIDTH, make, records, scene, write_set

from walkguide_ros.errors import WalkguideError
from walkguide_ros.io.depth_files import read_depth
from walkguide_ros.io.pictures import write_png
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import Policy
from walkguide_ros.training.layouts import Mount
from walkguide_ros.training.pave import checks
from walkguide_ros.training.pave.facts import Facts, Sighting, find_facts
from walkguide_ros.training.pave.notes import Noter
from walkguide_ros.training.pave.rows import read_rows
from walkguide_ros.training.pave.where import Chooser
from walkguide_ros.training.pave.wording import Wording
from walkguide_ros.training.surveys import find_pictures, read_survey
from walkguide_ros.vlm.walkgpt.classes import Classes
from walkguide_ros.vlm.walkgpt.format import Mention

CLASSES, WORDING, KINDS = Classes.read(), Wording.read(), Policy.read().kinds()
LABEL_MAP = {
    "id_to_name": {"0": "unlabeled", "3": "sidewalk", "24": "pole", "27": "sky"},
    "accessibility_scores": {"unlabeled": 0.1, "sidewalk": 1, "pole": 0.5, "sky": 0},
}


def facts_of(labels, depth=None, mount=MOUNT):
    return find_facts(labels, depth, mount.view(labels), CLASSES, KINDS, True)


@pytest.fixture
def data(tmp_path):
    return write_set(tmp_path / "data/sim")


def test_a_class_gets_its_side_and_its_nearest_depth():
    present = facts_of(*SCENES[3]).present
    assert present["person"] == ("right", 4, True) and present["door"] == ("left", 6, True)
    assert facts_of(*SCENES[1]).present["pole"].side == "ahead"
    both = scene((Label.WALL, 3, 2, 1), (Label.BUILDING, 5, -3, 2))
    assert facts_of(*both).present["wall"] == ("both", 3, True)


def test_a_neighbours_depth_on_a_masks_rim_is_not_its_distance():
    labels, depth = scene((Label.WALL, 8, 0, 30), (Label.POLE, 2, 0, 0.3))
    assert facts_of(labels, np.roll(depth, 1, axis=1)).present["wall"].distance == 8


def test_without_depth_a_distance_is_an_estimate_from_the_ground():
    _, distance, is_measured = facts_of(SCENES[1][0]).present["pole"]
    assert distance == pytest.approx(3, abs=0.1) and not is_measured


def test_a_sliver_is_neither_present_nor_absent():
    labels = SCENES[0][0].copy()
    labels[:10, :10] = Label.DOOR
    assert "door" not in [*facts_of(labels).present, *facts_of(labels).absent]
    labels[:11, :10] = Label.DOOR
    assert "door" in facts_of(labels).present


@pytest.mark.parametrize(
    ("rows", "label", "verdict"),
    [
        (slice(0, 60), Label.WALL, "clear"),
        (slice(0, 80), Label.WALL, "blocked"),
        (slice(54, 80), Label.STAIRS_DOWN, "ends"),
        (slice(54, None), Label.CROSSWALK, "elsewhere"),
        (slice(70, 90), Label.UNLABELED, "unsure"),
    ],
)
def test_the_assessment_follows_the_strip_ahead(rows, label, verdict):
    labels = SCENES[0][0].copy()
    labels[rows] = label
    assert facts_of(labels).verdict == verdict


def test_the_strip_holds_a_thin_pole_and_not_what_is_beside_it():
    assert facts_of(*scene((Label.POLE, 3, 0.4, 0.12))).verdict == "blocked"
    assert facts_of(*SCENES[2]).verdict == "clear"


def test_a_high_camera_is_judged_on_the_nearest_ground_that_it_sees():
    assert facts_of(SCENES[0][0], mount=Mount(height=2, hfov=60)).verdict == "clear"


def test_each_picture_gets_a_general_a_present_and_an_absent_row(data, tmp_path):
    write_set(data.parent / "street", has_depth=False)
    assert make(data.parent, tmp_path / "out") == 0
    pave = read_rows(tmp_path / "out")
    kinds = Counter((row.is_simulated, bool(row.asked), bool(row.mentions)) for row in pave.rows)
    assert list(kinds.values()) == [4] * 6
    assert all(bool(row.measured) == row.is_simulated for row in pave.rows if row.mentions)
    for row in filter(lambda row: row.asked, pave.rows):
        assert WORDING.named_in(row.question, [row.asked]) and row.asked in row.assessment
        assert row.assessment.startswith("I see no") != bool(row.mentions)
    row = pave.rows[3]
    assert row.answer == (
        "<assessment>Something is in the way ahead.</assessment>Accessible:<p>footway</p><SEG>"
        "Harmful:<p>pole</p><SEG><distance> footway 1.4 m pole 3.0 m</distance>"
    )
    masks = pave.masks(row, pave.labels(row, pave.picture(row).shape))
    assert np.array_equal(masks, [SCENES[1][0] == label for label in (Label.SIDEWALK, Label.POLE)])
    assert "data:image/jpeg" in (tmp_path / "out/preview.html").read_text()


def test_rows_depend_on_the_seed_and_not_on_the_jobs(data, tmp_path):
    for out, options in {"a": [], "b": ["--jobs", 2], "c": ["--seed", 1]}.items():
        make(data, tmp_path / out, *options)
    assert records(tmp_path / "a") == records(tmp_path / "b") != records(tmp_path / "c")


def test_a_cut_run_redoes_only_what_it_lost(data, tmp_path, monkeypatch, capsys):
    out, redone, note = tmp_path / "out", [], Noter.note
    make(data, out)
    whole = records(out)
    (out / "notes.jsonl").write_bytes((out / "notes.jsonl").read_bytes()[:-20])
    monkeypatch.setattr(Noter, "note", lambda *given: redone.append(given[2].name) or note(*given))
    assert make(data, out) == 0 and records(out) == whole and redone == ["3.jpg"]
    assert make(data, out, "--seed", 1) == 2 and "other seed" in capsys.readouterr().err


def test_bad_pictures_are_named_and_counted(data, tmp_path, caplog, capsys):
    (data / "images/0.jpg").unlink()
    (data / "masks/1.png").write_text("no picture")
    write_png(data / "masks/2.png", 0 * SCENES[2][0])
    assert make(data, tmp_path / "out") == 0
    assert "from 1 pictures; 3 left out" in capsys.readouterr().out
    assert all(part in caplog.text for part in ("0.jpg", "1.jpg", "2.jpg: most of its mask"))


def test_masks_with_ids_of_their_own_are_refused(data, tmp_path, capsys):
    (data / "classes.txt").write_text("3 car\n")
    assert make(data, tmp_path / "out") == 2 and "3 car" in capsys.readouterr().err


def test_the_word_alone_tells_little_of_a_where_is_answer():
    random, shares = Random(0), {"door": 0.3, "pole": 0.5, "person": 0.6, "stairs": 0, "wall": 0.4}
    alike = []
    for _ in range(3000):
        seen = {
            name: Sighting("left", 1, True) for name in shares if random.random() < shares[name]
        }
        alike.append(Facts(seen, [name for name in shares if name not in seen], "clear", True))
    chooser = Chooser(alike, list(shares))
    asked = Counter(
        (name, name in f.present) for f in alike for name in chooser.choose(f, 2, random)
    )
    for name in ("door", "pole", "person", "wall"):
        assert 0.4 < asked[name, True] / (asked[name, True] + asked[name, False]) < 0.6
    assert 0 < asked["stairs", False] < asked["door", False] / 4


def test_questions_vary_and_agree_in_number():
    random = Random(0)
    asked = {WORDING.where_is("stairs", random) for _ in range(3000)}
    assert {"Where are the stairs?", "are there any steps", "Where's the staircase?"} <= asked
    assert not any("is the stairs" in question or "{" in question for question in asked)


def test_no_template_gives_leave_to_cross():
    replies = [WORDING.reply(name, side) for name in CLASSES.names for side in (None, "ahead")]
    assert not any(map(checks.PERMISSION.search, [*WORDING.assessments.values(), *replies]))


@pytest.mark.parametrize(
    "text",
    [
        "It is safe to go on.",
        "You can cross now.",
        "The path is clear.",
        "A pole is 3 metres away.",
        "Mind the <SEG> ahead.",
        "Two cars are in the way.",
        "A pole stands in",
        "No.",
    ],
)
def test_a_vlms_assessment_is_checked_against_the_masks(text):
    facts = facts_of(*SCENES[1])
    assert checks.assessment_fault(text, facts, WORDING)
    assert not checks.assessment_fault("The way is not clear, for a pole.", facts, WORDING)


def test_a_phrase_that_would_lose_its_mask_or_distance_fails():
    assert checks.answer_fault("A.", [Mention("pole<SEG>", False, 2)])
    assert checks.answer_fault("A.", [Mention("pole", False, 2), Mention("pole", False, 4)])
    assert not checks.answer_fault("A.", [Mention("pole", False, 10.49)])


def test_a_vlm_is_asked_again_and_then_replaced_by_the_template(tmp_path, monkeypatch, capsys):
    class Vlm:
        def chat(self, prompt, rgb):
            if prompt.startswith(checks.ASSESSMENT):
                return "It is safe to cross."
            return "How is the path?" if "not one question" in prompt else "A street."

    monkeypatch.setattr("walkguide_ros.vlm.chats.open_chat", lambda *_: Vlm())
    assert make(write_set(tmp_path / "set", SCENES[1:2]), tmp_path / "out", "--vlm", "any") == 0
    row = read_rows(tmp_path / "out").rows[0]
    assert (row.question, row.assessment) == ("How is the path?", WORDING.assessments["blocked"])
    assert "4 of the VLM's texts failed a check; 1 templates" in capsys.readouterr().out


def test_a_vlm_that_cannot_be_opened_ends_the_run(data, tmp_path, monkeypatch, capsys):
    def fail(*_):
        raise WalkguideError("no such model")

    monkeypatch.setattr("walkguide_ros.vlm.chats.open_chat", fail)
    assert make(data, tmp_path / "out", "--vlm", "any") == 2
    assert "error: no such model" in capsys.readouterr().err


@pytest.fixture
def sanpo(tmp_path):
    lens, (labels, depth) = tmp_path / "sanpo-real/walk/camera_head/left", SCENES[1]
    for part in ("video_frames", "segmentation_masks", "depth_maps"):
        (lens / part).mkdir(parents=True)
    write_png(lens / "video_frames/000007.png", np.dstack([labels] * 3))
    write_png(lens / "segmentation_masks/000007.png", np.dstack([labels, 0 * labels, 0 * labels]))
    halves = np.array([*depth.shape, *depth.flat], "<f2").tobytes()
    (lens / "depth_maps/000007.float16.gz").write_bytes(gzip.compress(halves))
    lenses = [{"left_camera_params": {"fx": fx, "image_width": WIDTH}} for fx in (500, FOCAL)]
    described = {"session_camera_location": ["camera_chest", "camera_head"]}
    described["session_camera_details"] = lenses
    (lens.parents[1] / "description.json").write_text(json.dumps(described))
    return lens.parents[2]


def test_sanpos_depth_and_lens_are_read_as_published(sanpo, tmp_path):
    survey = read_survey(*find_pictures(sanpo)[0], Mount())
    assert survey.view.camera.fx == pytest.approx(FOCAL)
    assert np.allclose(survey.depth, SCENES[1][1], rtol=1e-3)
    assert make(sanpo, tmp_path / "out", "--camera-height", 2.5) == 0
    first = records(tmp_path / "out")[0]
    assert (first["session"], first["index"]) == ("../sanpo-real/walk/camera_head/left/", "000007")
    assert first["depth"]["24"] == 3 and "in the way" in first["assessment"]


@pytest.mark.parametrize("packed", [b"text", gzip.compress(b""), gzip.compress(b"\0\x50" * 9)[:-4]])
def test_a_damaged_sanpo_depth_map_is_named(tmp_path, packed):
    (tmp_path / "0.float16.gz").write_bytes(packed)
    with pytest.raises(WalkguideError, match="not a SANPO depth map"):
        read_depth(tmp_path / "0.float16.gz")


def test_the_authors_rows_are_read_with_their_label_map(sanpo, tmp_path, caplog):
    row = {
        "id": 5,
        "session": "/elsewhere/PAVE/walk/camera_head/left/",
        "index": "000007",
        "assessment": "<assessment> Fair going. </assessment>",
        "depth": {"3": 1.44, "24": 3.0, "27": 20.2},
        "question": "Is it walkable?",
    }
    bad = [row | {"index": "1"}, row | {"depth": {"9": 1}}, row | {"version": 2}, [1]]
    bad.append(row | {"question": " "})
    lines = [json.dumps(row), "", "{cut", *map(json.dumps, bad)]
    (tmp_path / "val.jsonl").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    with pytest.raises(WalkguideError, match="labelmap"):
        read_rows(tmp_path / "val.jsonl", sanpo)
    (tmp_path / "labelmap.json").write_text(json.dumps(LABEL_MAP))
    pave = read_rows(tmp_path / "val.jsonl", sanpo)
    assert pave.rows[0].answer == (
        "<assessment>Fair going.</assessment>Accessible:<p>pole</p><SEG><p>sidewalk</p><SEG>"
        "Harmful:<p>sky</p><SEG><distance> pole 3.0 m sidewalk 1.4 m sky 20 m</distance>"
    )
    assert np.array_equal(pave.labels(pave.rows[0], SCENES[1][0].shape), SCENES[1][0])
    assert pave.skipped == 6 and "line 4 is left out" in caplog.text
