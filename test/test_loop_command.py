"""`walkguide sim SCENARIO` and `walkguide sim campaign`, through Gazebo and the real nodes."""

import json
import shutil

import pytest
from loop_links import Reckless, judged

from walkguide_ros.cli.main import main
from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import load
from walkguide_ros.io.video import open_video
from walkguide_ros.sim.loop.campaign import campaign
from walkguide_ros.sim.loop.report import report
from walkguide_ros.sim.loop.run import VERDICT, run
from walkguide_ros.sim.loop.verdict import Trial, Verdict

needs_gazebo = pytest.mark.skipif(not shutil.which("gz"), reason="Gazebo's `gz` is not on PATH")


def sim(*words):
    try:
        return main(["sim", *map(str, words)])
    except SystemExit as leaving:
        return leaving.code


def keep(verdict, folder):
    (folder / verdict.trial.name).mkdir()
    (folder / verdict.trial.name / VERDICT).write_text(verdict.model_dump_json())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["bolard"], "invalid choice"),
        (["bollard", "--seed", -1], "from 0 to 9999"),
        (["bollard", "--fps", 1], "fps"),
        (["bollard", "--fps", "nan"], "fps"),
        (["bollard", "--set", "motion.speed=1"], "motion.max_speed"),
        (["bollard"], "not on PATH"),
        (["campaign", "runs", "--scenarios", "stair-up"], "did you mean 'stairs-up'"),
        (["campaign", "runs", "--jobs", 0], "1 or more"),
    ],
)
def test_bad_input_is_explained_before_anything_is_written(
    words, message, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert sim(*words) == 2
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_a_run_leaves_a_folder_of_other_files_alone(tmp_path):
    (tmp_path / "bag").mkdir()
    with pytest.raises(WalkguideError, match="give an empty folder"):
        run(Trial(scenario="doorway"), None, tmp_path)
    assert (tmp_path / "bag").is_dir()


def test_the_report_keeps_the_sensors_apart():
    good, bad = judged("clear-sidewalk", Reckless, pause=(3, 4)), judged("bollard", Reckless)
    bad = bad.model_copy(update={"trial": Trial(scenario="bollard", depth=True)})
    text, metres = report([good, bad]), good.metres
    assert (
        f"| RGB | 1 | 1 | 0 | 0 | 0 | 1 of 1 (100%) | {metres:.0f} | 1 | {200 / metres:.1f}" in text
    )
    assert "| RGB-D | 1 | 0 | 1 | 0 | 0 | 0 of 1 (0%) |" in text
    assert "bollard-0-rgbd: FAILED" in text


def test_a_campaign_is_not_resumed_with_other_options(tmp_path):
    keep(judged("bollard", Reckless), tmp_path)
    with pytest.raises(WalkguideError, match="other options"):
        campaign([Trial(scenario="bollard", fps=10)], run, tmp_path, 1)


@needs_gazebo
def test_a_walk_leaves_a_video_a_bag_and_a_verdict(tmp_path):
    assert sim("camera-loss", "--depth", "--threads", 1, "--out", tmp_path) == 0
    verdict = load(Verdict, tmp_path / VERDICT)
    assert verdict.reached
    assert verdict.camera_loss.said_so
    assert open_video(tmp_path / "video.mp4").count == pytest.approx(5 * verdict.seconds, abs=2)
    assert list((tmp_path / "bag").glob("*.mcap"))
    assert (tmp_path / "chart.png").is_file()
    _, *steps = map(json.loads, (tmp_path / "trace.jsonl").read_text().splitlines())
    assert max(step["speed"] for step in steps) > 0.5


@needs_gazebo
def test_a_campaign_runs_what_is_missing_and_fails_if_any_run_did(tmp_path, capsys):
    trial = Trial(scenario="bollard", settings={"model.threads": "1"})
    keep(judged("bollard", Reckless).model_copy(update={"trial": trial}), tmp_path)
    options = ["--seeds", 1, "--sensors", "rgb", "--jobs", 2, "--threads", 1]
    scenarios = ["--scenarios", "bollard", "stairs-up", "signalled-crossing"]
    assert sim("campaign", tmp_path, *scenarios, *options) == 1
    assert "| RGB | 3 | 2 | 1 | 0 | 0 | 1 of 2 (50%) |" in capsys.readouterr().out
    crossing = load(Verdict, tmp_path / "signalled-crossing-0-rgb" / VERDICT)
    assert crossing.crossed_on == "walk"
    assert load(Verdict, tmp_path / "stairs-up-0-rgb" / VERDICT).presses
