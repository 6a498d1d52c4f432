"""SA-Bench's measures, on sources whose right scores are known."""

import json
from dataclasses import replace

import numpy as np
import pytest
from chat_stub import chat_stub, saying
from scenes import clip_frames

from walkguide_ros.cli import sa_bench as cli
from walkguide_ros.cli.main import main
from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.sa_bench.questions import sides_of
from walkguide_ros.evaluation.sa_bench.tables import path_error
from walkguide_ros.guidance.decision import Descriptions
from walkguide_ros.io.pictures import write_png
from walkguide_ros.perception.labels import Label
from walkguide_ros.training.layouts import Mount
from walkguide_ros.vlm.answers import Narration
from walkguide_ros.vlm.savlm.format import compose

THINGS = [Label.VEHICLE, Label.POLE, Label.TREE, Label.PEDESTRIAN, Label.STAIRS, Label.ANIMAL]
WORDS = dict(zip(THINGS, ["car", "pole", "tree", "person", "stairs", "dog"], strict=True))


def xml(x, decision, picture="", left="", right="", more=""):
    return (
        f"<a><picture>{picture}</picture>{more}<goal_position><x>{x}</x><y>0.7</y></goal_position>"
        f"<left><simple>{left}</simple><complex/></left><right><simple>{right}</simple></right>"
        f"<recommend><decision>{decision}</decision>Mind out.</recommend></a>"
    )


@pytest.fixture
def data(tmp_path):
    """Three pictures whose pixels are their class ids. The lower id blocks its own half."""
    for folder in ("images", "masks", "cases"):
        (tmp_path / folder).mkdir()
    for number in range(3):
        left, right = THINGS[2 * number : 2 * number + 2]
        mask = np.full((48, 64), Label.SIDEWALK, np.uint8)
        mask[:30, :8], mask[:30, -8:] = left, right
        write_png(tmp_path / f"masks/{number}.png", mask)
        write_png(tmp_path / f"images/{number}.png", np.dstack([mask] * 3))
        for x in (0.3, 0.7):
            decision = "stop" if (x < 0.5) == (left < right) else "go"
            text = xml(x, decision, f"images/{number}.png", WORDS[left], WORDS[right])
            (tmp_path / f"cases/{number}_{x}.xml").write_text(text)
    return tmp_path


def seer(rgb, goal):
    left, right = Label(rgb[0, 0, 0]), Label(rgb[0, -1, 0])
    texts = Descriptions(
        "Footway.", f"A {WORDS[left]}.", f"A {WORDS[right]}.", "Flat.", "Mind out."
    )
    path = np.array([[goal[0], 1], goal])
    return Narration(texts, (goal[0] < 0.5) != (left < right), path, "")


def saying_instead(**texts):
    def narrate(rgb, goal):
        seen = seer(rgb, goal)
        return replace(seen, descriptions=seen.descriptions._replace(**texts))

    return narrate


@pytest.fixture
def run(data, monkeypatch, capsys):
    """Gives the tables by title, each a list of rows. `source` stands in for the model."""
    real_source = cli._source

    def run(source, *options, status=0, texts=False):
        def batched(batch):
            run.batches.append(len(batch))
            return [source(rgb, goal) for rgb, goal, _ in batch]

        run.batches = []
        monkeypatch.setattr(cli, "_source", (lambda _: batched) if source else real_source)
        asking = [data, "--cases", data / "cases", "--answers", data / "answers.jsonl"]
        arguments = [*([] if "--saved" in options else asking), *options]
        arguments += [] if texts else ["--no-text-scores"]
        assert main(["eval", "sa-bench", *map(str, arguments)]) == status
        out, run.error = capsys.readouterr()
        blocks, tables = out.strip().split("\n\n"), {}
        for title, block in zip(blocks[::2], blocks[1::2], strict=False):
            head, _, *rows = (line[2:-2].split(" | ") for line in block.splitlines())
            tables[title] = [dict(zip(head, row, strict=True)) for row in rows]
        return tables

    return run


def sides(tables):
    return list(tables["Sides"][0].values())[-3:]


def test_a_source_that_sees_is_right_on_every_measure_and_its_blind_baseline_is_not(run):
    tables = run(seer, "--blind", "--mirror", "--batch", 10)
    assert run.batches == [10, 10, 4]
    seeing, blind = tables["Go/stop"]
    assert seeing["balanced accuracy"] == "100.0%"
    assert seeing["goal moved: both right"] == "3 of 3, 100.0%"
    assert (blind["source"], blind["balanced accuracy"]) == ("savlm, picture-blind", "33.3%")
    assert [(row["against"], row["named, and on that side"]) for row in tables["Sides"]] == [
        ("masks", "12 of 12, 100.0%"),
        ("references", "12 of 12, 100.0%"),
        ("masks", "0 of 12, 0.0%"),
        ("references", "0 of 12, 0.0%"),
    ]
    seeing, blind = tables["Mirrored"]
    assert all(cell.endswith(" 100.0%") for cell in list(seeing.values())[2:])
    assert blind["one-sided: named again"] == "0 of 12, 0.0%"
    costs = tables["Length, time and path"][0]
    assert (costs["words"], costs["most words"]) == ("1.60", "2")
    assert float(costs["path error"]) < 0.01


def test_naming_everything_on_both_sides_places_nothing(run):
    everything = ", ".join(WORDS.values())
    tables = run(saying_instead(left=everything, right=everything))
    assert sides(tables) == ["12 of 72, 16.7%", "12 of 12, 100.0%", "0 of 12, 0.0%"]


def test_naming_nothing_earns_nothing(run):
    tables = run(saying_instead(left="No pole or car, only pavement.", right="Nothing."))
    assert sides(tables) == ["", "0 of 12, 0.0%", ""]


def test_swapped_sides_are_wrong_and_shown(run, data):
    tables = run(lambda rgb, goal: seer(rgb[:, ::-1], (1 - goal[0], 0.7)), "--report", data / "r")
    assert sides(tables) == ["0 of 12, 0.0%", "12 of 12, 100.0%", "0 of 12, 0.0%"]
    assert (data / "r").read_text().partition("On the wrong side")[2].count("<img") == 6


def test_one_answer_to_everything_fails_the_mirror_and_the_moved_goal(run):
    texts = Descriptions("A", "A pole.", "A car.", "B", "C")
    tables = run(lambda *_: Narration(texts, True, np.empty((0, 2)), ""), "--mirror")
    (decisions,), (mirrored,) = tables["Go/stop"], tables["Mirrored"]
    assert (decisions["balanced accuracy"], decisions["stop: said go"]) == ("50.0%", "3")
    assert decisions["goal moved: both right"] == "0 of 3, 0.0%"
    assert mirrored["right both times"] == "3 of 6, 50.0%"
    assert mirrored["one-sided: swapped"] == "0 of 12, 0.0%"


def test_an_answer_that_does_not_parse_is_wrong_even_with_the_right_decision(run):
    (row,) = run(saying_instead(path=""))["Go/stop"]
    assert (row["parses"], row["balanced accuracy"]) == ("0 of 6, 0.0%", "0.0%")
    assert (row["stop: said nothing"], row["go: said nothing"]) == ("3", "3")


def test_real_and_simulated_are_apart_and_balance_ignores_the_odds(run, data):
    for number, decision in enumerate(["go", "go", "go", "stop"]):
        text = xml(0.5, decision, "images/0.png", more="<labels>simulated</labels>")
        (data / f"cases/sim{number}.xml").write_text(text)
    tables = run(lambda *shown: replace(seer(*shown), passable=True), "--blind")
    last = tables["Go/stop"][-1]
    assert (last["pictures"], last["go: said go"]) == ("simulated", "3")
    assert last["balanced accuracy"] == "50.0%"
    assert tables["Flaws"][0]["what"].startswith("no blind baseline")


def test_a_side_is_taken_from_the_way_to_the_goal_and_not_the_pictures_middle():
    labels = np.zeros((90, 160), np.uint8)
    labels[20:60, 100:104], labels[0, 0] = Label.POLE, Label.ANIMAL
    view = Mount().view(labels)
    assert sides_of(labels, view, (0.5, 0.7)) == ([0], [0, Label.POLE])
    assert sides_of(labels, view, (0.8, 0.7)) == ([0, Label.POLE], [0])


def test_masks_in_other_classes_are_not_taken_for_ours(run, data):
    (data / "classes.txt").write_text("24 sofa\n")
    assert [row["against"] for row in run(seer)["Sides"]] == ["references"]


def test_the_paths_error_does_not_depend_on_how_many_points_it_has():
    true = [(0.5, 1), (0.5, 0.6)]
    assert path_error([(0.6, 1), (0.6, 0.9), (0.6, 0.6)], true) == pytest.approx(0.1)
    assert path_error([(0.5, 1)], true) == pytest.approx(0.2)


def test_bad_cases_are_named_and_counted_here_and_where_the_answers_are_scored(run, data):
    (data / "images/torn.png").write_text("not a picture")
    (data / "masks/1.png").write_text("not a mask")
    for name, text in {
        "cut": xml(0.3, "go", "images/0.png")[:-5],
        "undecided": xml(0.3, "", "images/0.png"),
        "absent": xml(0.3, "go", "images/absent.png"),
        "torn": xml(0.3, "go", "images/torn.png"),
        "ampersand": xml(0.3, "go", "images/0.png", left="B&Q &amp; a pole"),
    }.items():
        (data / f"cases/{name}.xml").write_text(text)
    tables = run(seer)
    assert tables["Go/stop"][0]["parses"] == "7 of 7, 100.0%"
    flaws = {row["what"]: (row["count"], row["which"]) for row in tables["Flaws"]}
    assert flaws["left out: no picture"] == ("1", "absent.xml")
    assert flaws["scored, with a bare & read as text"] == ("1", "ampersand.xml")
    count, which = flaws["left out: malformed"]
    assert count == "2" and "cut.xml" in which and "undecided.xml: decision" in which
    assert "torn.png" in flaws["left out: the picture cannot be read"][1]
    assert flaws["scored without its mask, which cannot be read"][0] == "2"
    assert "B&Q & a pole" in (data / "answers.jsonl").read_text()
    assert run(None, "--saved", data / "answers.jsonl") == tables


def test_an_interrupted_run_asks_only_what_is_left(run, data):
    def interrupted(*shown):
        if len(run.batches) == 3:
            raise KeyboardInterrupt
        return seer(*shown)

    run(interrupted, "--batch", 2, status=130)
    saved = data / "answers.jsonl"
    saved.write_bytes(saved.read_bytes()[:-20])
    assert run(seer)["Go/stop"][0]["parses"] == "6 of 6, 100.0%"
    assert run.batches == [1] * 3
    (data / "cases/0_0.3.xml").write_text(xml(0.4, "go", "images/0.png"))
    run(seer)
    assert run.batches == [1]
    run(seer, "--name", "another")
    assert run.batches == [1] * 6
    tables = run(None, "--saved", saved)
    assert [row["parses"] for row in tables["Go/stop"]] == ["6 of 6, 100.0%"] * 2
    assert "answers.jsonl:4" in tables["Flaws"][0]["which"]


def test_parts_share_the_pictures_and_are_scored_together_without_the_data(run, data):
    files = [data / "1.jsonl", data / "2.jsonl"]
    for number, path in enumerate(files, 1):
        run(saying_instead(path=""), "--part", f"{number}/2", "--pictures", 2, "--answers", path)
        assert len(run.batches) == 2
    (data / "images").rename(data / "gone")
    tables = run(None, "--saved", *files, "--report", data / "r.html")
    assert tables["Go/stop"][0]["parses"] == "0 of 4, 0.0%"
    assert (data / "r.html").read_text().count("<img") == 4


def test_a_failed_answer_is_wrong_and_is_asked_again_and_a_dead_source_ends_the_run(run):
    def failing(numbers):
        def narrate(*shown):
            if len(run.batches) in numbers:
                raise WalkguideError("it timed out")
            return seer(*shown)

        return narrate

    run(failing(range(2, 9)), status=2)
    assert len(run.batches) == 4 and "it timed out; carry on later with --answers" in run.error
    tables = run(failing([1]))
    assert len(run.batches) == 5
    assert tables["Go/stop"][0]["balanced accuracy"] == "83.3%"
    assert tables["Flaws"][0]["what"] == "wrong: the source failed"


@pytest.mark.parametrize(
    ("text", "message"), [("my notes", "holds no results"), ('{"version": 2}', "version 2")]
)
def test_a_file_that_is_not_ours_is_left_alone(run, data, text, message):
    (data / "answers.jsonl").write_text(text)
    run(seer, status=2)
    assert message in run.error and (data / "answers.jsonl").read_text() == text


def test_a_server_is_scored_in_one_request_or_six_and_its_text_stays_text(run, data):
    texts = Descriptions("A & B.", "A pole.", "A car.", "Flat.", "Go.")
    reply = compose(texts, True, np.empty((0, 2))).replace("Flat", "<script>")
    with chat_stub(lambda _: saying(reply)) as (url, requests):
        tables = run(None, "--vlm", url, "--report", data / "r.html")
        assert (len(requests), tables["Go/stop"][0]["stop: said go"]) == (6, "3")
        run(None, "--vlm", url, "--source", "six-queries", "--pictures", 1)
        assert len(requests) == 6 + 2 * 6
    page = (data / "r.html").read_text()
    assert "&lt;script&gt;" in page and "<script" not in page


def test_the_describer_is_scored_on_sa_benchs_own_layout(run, data, guide, monkeypatch):
    monkeypatch.setattr("walkguide_ros.pipeline.Guide", lambda _: guide)
    (data / "own").mkdir()
    clear, blocked = clip_frames()
    for name, rgb, text in [
        ("a", clear, xml(0.5, "go")),
        ("b", blocked, xml(0.5, "stop").replace("0.7", "0.3")),
    ]:
        write_png(data / f"own/{name}.JPG", rgb)
        (data / f"own/{name}.xml").write_text(text)
    tables = run(None, "--source", "describer", "--cases", data / "own", "--blind")
    seeing, blind = (row["balanced accuracy"] for row in tables["Go/stop"])
    assert seeing == "100.0%" != blind


def test_each_text_is_scored_against_its_own_reference(run, data, monkeypatch):
    def judge(request):
        robot = request["messages"][0]["content"].split("Robot: ")[1]
        return saying("I cannot say." if robot.startswith('"Mind') else "Close.\n**Mark:** 8")

    monkeypatch.setenv("WALKGUIDE_API_KEY", "not for the judge")
    with chat_stub(judge) as (url, requests):
        rows = run(saying_instead(right=""), "--judge", url, texts=True)["Against the references"]
        assert len(requests) == 3 + 1 and "Authorization" not in requests[0][1]
        run(None, "--saved", data / "answers.jsonl", "--judge", url)
        assert len(requests) == 4 + 1
    columns = ("score", "destination", "left", "right", "recommendation", "unmarked")
    assert [[row[name] for name in columns] for row in rows] == [
        # "A pole" against "pole": P is 1/2, R is 1, and its one chunk halves 10PR / (R + 9P).
        ["METEOR", "", "0.455", "0.000", "0.938", "0"],
        ["ROUGE-L", "", "0.667", "0.000", "1.000", "0"],
        ["LLM judge", "", "8.000", "1.000", "", "6"],
    ]
    assert (rows[0]["texts"], rows[0]["empty references"]) == ("18", "12")
    verdict = json.loads((data / "answers.judge.jsonl").read_text().splitlines()[0])["verdict"]
    assert verdict["reasons"].startswith("Close.")


def test_without_wordnet_nothing_is_asked(run, data, monkeypatch):
    monkeypatch.setenv("WNSEARCHDIR", str(data))
    run(seer, texts=True, status=2)
    assert "apt install wordnet-base" in run.error and not run.batches


def test_a_model_retrained_into_the_same_folder_is_asked_again(run, data):
    (weights := data / "model/adapter_model.safetensors").parent.mkdir()
    for trained, asked in [(b"first", 6), (b"first", 0), (b"again", 6)]:
        weights.write_bytes(trained)
        run(seer, "--vlm", weights.parent)
        assert sum(run.batches) == asked
    rows = run(None, "--saved", data / "answers.jsonl")["Go/stop"]
    assert [row["parses"] for row in rows] == ["6 of 6, 100.0%"] * 2
