import pytest
from light_model import light_settings
from test_runtime import tiny_model

from walkguide_ros.cli.main import main
from walkguide_ros.evaluation.speed import frames as speed_frames
from walkguide_ros.evaluation.speed.timing import figures, in_turns


@pytest.fixture
def bench(tmp_path, capfd):
    def run(*options):
        light = [f"--set={name}={value}" for name, value in light_settings(tmp_path).items()]
        assert main(["bench", "--runs=2", "--sizes=320x180", *light, *map(str, options)]) == 0
        rows = [line[2:-2].split(" | ") for line in capfd.readouterr().out.splitlines()]
        return {row[0]: row[1:] for row in rows if row[1:] and row[1][0].isdigit()}

    return run


def test_jobs_take_turns_and_the_warming_run_is_not_counted():
    order = []
    jobs = {name: lambda name=name: order.append(name) or len(order) for name in "ab"}
    assert in_turns(jobs, 3, turn=2) == {"a": [2, 3, 8], "b": [5, 6, 10]}
    assert figures([0.001] * 99 + [0.101]) == ["1.0", "2.0"]


def test_frames_are_timed_and_weighed_beside_each_peer(bench, tmp_path, monkeypatch):
    monkeypatch.setattr(speed_frames, "segformer", lambda: tiny_model(tmp_path / "first.onnx"))
    rows = bench("--only", "frames", "stages", "--peer", tiny_model(tmp_path / "yolo.onnx"))
    assert rows["SegFormer-B0, 512x512, network alone, on ONNX Runtime"][2] == "1.00x"
    assert float(rows["yolo.onnx, network alone, on our back end"][-1]) > 20
    median, worst, ratio, _, memory = rows["Frame to decision, 320x180"]
    assert 0 < float(median) <= float(worst) and float(ratio[:-1]) < 1 and float(memory) > 20
    assert {"320x180, with a plan of 10,000 poses", "Overlay, 320x180"} < rows.keys()


def test_commands_are_timed_on_a_clip_and_one_ten_times_as_long(bench):
    rows = bench("--only", "run")
    assert [name.split()[-1] for name in rows] == ["decision", "2", "20"]
    assert all(float(cell) > 0 for row in rows.values() for cell in row)


@pytest.mark.realtime
def test_frames_are_timed_from_their_stamp_to_the_gated_velocity(bench):
    rows = bench("--only", "ros")
    assert len(rows) == 5
    for median, _, added, lost, _ in rows.values():
        assert float(added) < float(median) and lost != "2 of 2"


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--runs=0"], "0 is not between"), (["--sizes=720p"], "not a size such as 1280x720")],
)
def test_bad_options_are_named(capfd, options, cause):
    assert main(["bench", *options]) == 2
    assert cause in capfd.readouterr().err
