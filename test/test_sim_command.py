"""`walkguide sim` explains bad input, and picks up where it stopped."""

import argparse
import sys

import cv2
import numpy as np
import pytest

from walkguide_ros.cli import sim
from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.cases import read_case
from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import gazebo
from walkguide_ros.sim.world import Shot


def run(*words):
    parser = argparse.ArgumentParser()
    sim.add_arguments(parser)
    sim.main(parser.parse_args([str(word) for word in words]))


@pytest.fixture
def rendered(monkeypatch):
    """Stands in for Gazebo, and lists the worlds that it was given."""
    worlds = []

    def render(world, camera, views):
        worlds.append(world)
        size = (camera.height, camera.width)
        depth = np.full(size, 2.3456, np.float32)
        depth[0, :4] = np.inf, -np.inf, np.nan, 65.2
        for _ in views:
            yield Shot(
                np.full((*size, 3), 90, np.uint8), np.full(size, Label.CURB, np.uint8), depth
            )

    monkeypatch.setattr("walkguide_ros.sim.views.VIEWS", 2)
    monkeypatch.setattr(gazebo, "find_gazebo", lambda: None)
    monkeypatch.setattr(gazebo, "render", render)
    return worlds


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["frames", "set", "--worlds", 0], "1 or more"),
        (["frames", "set", "--first-seed", -1], "from 0 to 9999"),
        (["frames", "set", "--first-seed", 9999, "--worlds", 2], "not 10000"),
        (["clip", "walk.avi"], "must be an .mp4"),
        (["clip", "walk.mp4", "--seed", -3], "from 0 to 9999"),
        (["frames", "set"], "not on PATH.*micromamba create"),
        (["clip", "walk.mp4"], "not on PATH.*micromamba create"),
    ],
)
def test_bad_input_is_explained_before_anything_is_written(words, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(WalkguideError, match=message):
        run(*words)
    assert not list(tmp_path.iterdir())


def test_gazebo_without_its_bindings_says_how_to_install_them(tmp_path, monkeypatch):
    for name in ("gz", "python3"):
        (tmp_path / name).write_text(f'#!/bin/sh\nexec "{sys.executable}" -S "$@"\n')
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(WalkguideError, match=r"bindings are missing.*micromamba create"):
        run("frames", tmp_path / "set", "--worlds", 1, "--first-seed", 2)


def test_a_second_run_renders_only_the_missing_worlds(tmp_path, rendered):
    run("frames", tmp_path, "--worlds", 1, "--first-seed", 2)
    run("frames", tmp_path, "--worlds", 2, "--first-seed", 1)
    assert len(rendered) == 2
    header, *rows = (tmp_path / "index.csv").read_text().split()
    assert header == "image,group,height,pitch,roll,hfov"
    assert [row.split(",")[:2] for row in rows] == [
        [f"world000{seed}_0{view}.jpg", f"world000{seed}"] for seed in (1, 2) for view in (0, 1)
    ]
    mask = cv2.imread(str(tmp_path / "masks/world0001_00.png"), cv2.IMREAD_UNCHANGED)
    assert mask.shape == cv2.imread(str(tmp_path / "images/world0001_00.jpg")).shape[:2]
    assert (mask == Label.CURB).all()
    assert "2 curb\n" in (tmp_path / "classes.txt").read_text()


def test_depth_is_in_millimetres_with_zero_for_none(tmp_path, rendered):
    run("frames", tmp_path, "--worlds", 1, "--first-seed", 2)
    depth = cv2.imread(str(tmp_path / "depth/world0002_00.png"), cv2.IMREAD_UNCHANGED)
    assert (depth.dtype, depth.shape) == (np.uint16, (360, 640))
    assert depth[0, :5].tolist() == [0, 0, 0, 0, 2346]


def test_the_evaluation_reads_the_cases_and_finds_their_files(tmp_path, rendered):
    run("frames", tmp_path / "set", "--worlds", 1, "--first-seed", 110)
    cases = [read_case(path, tmp_path) for path in (tmp_path / "set/cases").iterdir()]
    assert {case.decision for case in cases} == {"go", "stop"}
    for case in cases:
        assert case.is_simulated and case.camera.height == 0.8
        assert case.picture.stem == case.depth.stem == case.file.stem.rpartition("_")[0]
        assert case.depth.is_file()


def test_another_data_set_is_left_alone(tmp_path, rendered):
    (tmp_path / "index.csv").write_text("image,group\na.jpg,a\n")
    with pytest.raises(WalkguideError, match="another data set"):
        run("frames", tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["index.csv"]


def test_a_file_in_the_way_is_explained(tmp_path, rendered):
    (tmp_path / "file").touch()
    with pytest.raises(WalkguideError, match="Cannot write"):
        run("frames", tmp_path / "file")
    with pytest.raises(WalkguideError, match="Cannot write"):
        run("clip", tmp_path / "file/walk.mp4")
