"""walkguide compare, on JSON Lines and on recorded decisions."""

import json
import sqlite3
from dataclasses import replace

import pytest
import yaml
from rosbags.rosbag2 import StoragePlugin
from test_bags import frame, header, write_bag

from walkguide_ros.cli.main import main
from walkguide_ros.guidance.decision import Action, Decision, Hazard, Reason
from walkguide_ros.nodes.messages import decision_message
from walkguide_ros.perception.labels import Label

POLE = (Hazard(Label.POLE, 7.12345, -0.04321),)
GO = Decision(Reason.OBSTACLE, Action.GO, max_speed=0.87654, clear_distance=7.12345, hazards=POLE)
STOP = replace(GO, action=Action.STOP, max_speed=0.0)
START = 1_800_000_000


def lines(decisions, step=0.1, **extra):
    return "".join(
        json.dumps({"stamp": round(START + index * step, 6)} | one.as_json() | extra) + "\n"
        for index, one in enumerate(decisions)
        if one
    )


def recorded(timed, topic="/dog/walkguide/decision"):
    return [(at, topic, decision_message(header("", at), one, 0)) for at, one in timed]


@pytest.fixture
def compare(tmp_path, capfd):
    def run(a, b, *options):
        """Each side is text, bytes or a path. Returns the exit status and what was printed."""
        paths = [tmp_path / "a.jsonl", tmp_path / "b.jsonl"]
        for index, side in enumerate((a, b)):
            if isinstance(side, str | bytes):
                paths[index].write_bytes(side.encode() if isinstance(side, str) else side)
            else:
                paths[index] = side
        try:
            status = main(["compare", *map(str, paths), *options])
        except SystemExit as leaving:
            status = leaving.code
        return status, "".join(capfd.readouterr())

    return run


def test_latency_and_the_files_name_are_no_difference(compare):
    a, b = (lines([GO, STOP], latency_ms=ms, source=f"{ms}.mcap") for ms in (20, 90))
    assert compare(a, b) == (0, "They agree. 2 frames matched by stamp.\n")


def test_stretches_where_b_allows_more_come_first(compare):
    status, text = compare(
        lines([GO, GO, GO, STOP, STOP, STOP, GO, STOP]),
        lines([replace(GO, speech="Pole."), STOP, GO, GO, GO, GO, GO, GO]),
    )
    assert status == 1
    assert text.replace(str(START), "0").splitlines() == [
        "B allows more than A: 4 frames",
        "  0.300 to 0.500 s, 3 frames: action 'stop' -> 'go'; max_speed 0.0 -> 0.877",
        "  0.700 s: action 'stop' -> 'go'; max_speed 0.0 -> 0.877",
        "B allows less than A: 1 frame",
        "  0.100 s: action 'go' -> 'stop'; max_speed 0.877 -> 0.0",
        "The same limits, with other details: 1 frame",
        "  0.000 s: speech '' -> 'Pole.'",
        "They differ. 8 frames matched by stamp.",
    ]


@pytest.mark.parametrize("rise", [{"passable": True}, {"max_turn_rate": 0.3}])
def test_one_limit_that_rises_outweighs_others_that_fall(compare, rise):
    _, text = compare(lines([GO], max_turn_rate=0), lines([STOP], **{"max_turn_rate": 0} | rise))
    assert text.startswith("B allows more")


def test_a_tolerance_covers_numbers_and_never_an_action(compare):
    near = replace(GO, max_speed=0.9, hazards=(Hazard(Label.POLE, 7.1, -0.04),))
    assert compare(lines([GO]), lines([near]))[0] == 1
    assert compare(lines([GO]), lines([near]), "--tolerance", "0.05")[0] == 0
    assert compare(lines([GO]), lines([STOP]), "--tolerance", "5")[0] == 1


def test_a_missing_frame_is_a_difference_and_shifts_no_other(compare):
    a, b = lines([GO, GO, STOP]), lines([GO, None, STOP])
    status, text = compare(a, b)
    assert status == 1 and text.startswith("Only in A: 1 frame") and "allows" not in text
    assert compare(a, b, "--shared")[0] == 0


def test_pictures_which_share_a_stamp_are_matched_in_order(compare):
    status, text = compare(lines([GO, STOP, GO], 0), lines([GO, GO, GO], 0))
    assert status == 1 and text.startswith("B allows more than A: 1 frame\n")


def test_runs_with_no_frame_in_common_never_agree(compare):
    status, text = compare(lines([GO]), lines([None, GO]), "--shared")
    assert status == 2 and "no frame is on both sides" in text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_lines_as_editors_and_powershell_save_them_are_the_same(compare, encoding):
    text = lines([GO, STOP])
    assert compare(text, f"\r\n{text}".replace("}\n", "}\r\n \r\n").encode(encoding))[0] == 0


@pytest.mark.parametrize(
    ("spoil", "status", "cause"),
    [
        (lambda text: text[:-30], 2, "b.jsonl, line 2: the line is cut short"),
        (lambda text: text.encode("utf-16")[:-31], 2, "cut short"),
        (lambda text: text.splitlines()[0], 1, "B ends first"),
        (lambda text: "", 2, "holds no decisions"),
        (lambda text: f"walkguide: depth: sensor\n{text}", 2, "line 1: 'walkguide: depth"),
        (lambda text: text.replace('"go"', '"run"'), 2, "line 1: action"),
        (lambda text: text.replace("0.877", "NaN"), 2, "line 1: max_speed"),
        (lambda text: text.replace("stamp", "time"), 2, "line 1: stamp"),
    ],
)
def test_damaged_lines_are_named_and_never_agree(compare, spoil, status, cause):
    text = lines([GO, STOP])
    found = compare(text, spoil(text))
    assert found[0] == status and cause in found[1]


def test_a_bags_decisions_match_their_lines_but_for_stops_that_answer_no_frame(compare, tmp_path):
    timed = [(START - 1, Decision(Reason.STARTING)), (START, GO)]
    timed += [(START + 0.5, Decision(Reason.NO_FRAMES)), (START + 1, Decision(Reason.HALTED))]
    write_bag(tmp_path / "bag", recorded([*timed, (START + 1, STOP)]))
    status, text = compare(tmp_path / "bag", lines([GO, STOP], 1))
    assert status == 0 and "3 recorded stops" in text
    assert compare(tmp_path / "bag", lines([GO, GO], 1))[1].startswith("B allows more")


def test_a_recorded_stop_for_a_frame_is_compared(compare, tmp_path):
    write_bag(tmp_path / "bag", recorded([(START, Decision(Reason.LATE))]))
    assert compare(tmp_path / "bag", lines([GO]))[1].startswith("B allows more")


def test_a_bag_without_message_definitions_is_read_as_humble_writes_it(compare, tmp_path):
    bag = tmp_path / "bag"
    write_bag(bag, recorded([(START, GO)]), StoragePlugin.SQLITE3)
    database = sqlite3.connect(bag / "bag.db3")
    database.executescript("DROP TABLE message_definitions; UPDATE schema SET schema_version = 3")
    database.close()
    metadata = yaml.safe_load((bag / "metadata.yaml").read_text())
    for topic in metadata["rosbag2_bagfile_information"]["topics_with_message_count"]:
        del topic["topic_metadata"]["type_description_hash"]
    (bag / "metadata.yaml").write_text(yaml.safe_dump(metadata))
    assert compare(bag, lines([GO]))[0] == 0


def test_a_bag_needs_exactly_one_decision_topic(compare, tmp_path):
    none, two = tmp_path / "none", tmp_path / "two"
    write_bag(none, [frame(1)])
    assert "has no walkguide/decision" in compare(none, lines([GO]))[1]
    write_bag(two, recorded([(START, GO)]) + recorded([(START, STOP)], "/cat/walkguide/decision"))
    assert "choose one with --topic" in compare(two, lines([GO]))[1]
    assert compare(two, lines([GO]), "--topic", "dog/walkguide/decision")[0] == 0
