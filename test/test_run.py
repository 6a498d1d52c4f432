"""walkguide run, with the shipped model."""

import json
import shutil
import time
from itertools import islice

import av
import cv2
import numpy as np
import pytest
from PIL import Image
from scenes import clip_frames

from walkguide_ros import WalkguideError
from walkguide_ros.cli.main import main
from walkguide_ros.files import shipped
from walkguide_ros.io.live import open_camera
from walkguide_ros.io.pictures import read_picture, write_png
from walkguide_ros.io.video import VideoWriter, open_video
from walkguide_ros.perception.labels import Label

KEYS = {
    "source", "stamp", "action", "passable", "reason", "max_speed", "clear_distance", "signal",
    "hazards", "path_polygon", "speech", "latency_ms", "descriptions",
}  # fmt: skip


@pytest.fixture
def run(capfd):
    def run(*arguments):
        assert main(["run", "--json", *map(str, arguments)]) == 0
        return [json.loads(line) for line in capfd.readouterr().out.splitlines()]

    return run


@pytest.fixture
def pictures(tmp_path):
    paths = tmp_path / "clear.png", tmp_path / "blocked.png"
    for path, rgb in zip(paths, clip_frames(), strict=True):
        write_png(path, rgb)
    return paths


def test_pictures_are_judged_alone_and_in_order(run, pictures, tmp_path):
    blocked, clear = run(*pictures[::-1], "--out", tmp_path / "out")
    assert set(clear) == set(blocked) == KEYS
    assert (clear["action"], clear["passable"], clear["speech"]) == ("go", True, "")
    assert clear["path_polygon"] == [[0, 1], [10, 1], [10, -1], [0, -1]]
    assert (blocked["action"], blocked["clear_distance"]) == ("stop", 0)
    assert blocked["speech"] == "Stop. Obstacle ahead, very close."
    labels = np.asarray(Image.open(tmp_path / "out/clear.labels.png"))
    assert labels.shape == (540, 960) and labels[500, 480] == Label.SIDEWALK
    assert read_picture(tmp_path / "out/blocked.overlay.png").shape == (540, 960, 3)


def test_the_demo_clip_is_walked_slowed_for_and_stopped_for(run, tmp_path):
    with VideoWriter(clip := tmp_path / "sidewalk.mp4", 5) as writer:
        ending = islice(open_video(shipped("config/demo/sidewalk.mp4")).frames, 90, None, 3)
        for number, frame in enumerate(ending):
            writer.write(frame.rgb, number / 5)
    frames = run(clip, "--out", tmp_path)
    actions = [frame["action"] for frame in frames]
    assert actions == sorted(actions, key=["go", "slow", "stop"].index)
    assert set(actions) == {"go", "slow", "stop"}
    assert [frame["speech"][:4] for frame in frames if frame["speech"]] == ["Obst", "Stop"]
    # From there the bin is 6.2 m away, and the camera walks at 1 m/s.
    for frame in frames[5:19]:
        assert frame["clear_distance"] == pytest.approx(6.2 - frame["stamp"], rel=0.1)
    with av.open(tmp_path / "sidewalk.overlay.mp4") as video:
        stream = video.streams.video[0]
        assert (stream.codec_context.name, stream.codec_context.pix_fmt, stream.frames) == (
            "h264",
            "yuv420p",
            40,
        )
    assert len((tmp_path / "sidewalk.jsonl").read_text().splitlines()) == 40


def test_the_goal_and_the_mount_options_set_the_path(run, pictures):
    (frame,) = run(pictures[0], "--goal", 0.5, 0.5, "--pitch", 20, "--camera-height", 1.5)
    assert frame["path_polygon"][1] == pytest.approx([1.5 / np.tan(np.radians(20)), 1], abs=0.01)


def test_a_folder_with_fps_is_one_walk_in_natural_order(run, pictures, tmp_path):
    (walk := tmp_path / "walk").mkdir()
    for name, source in [("f2.PNG", 0), ("f10.png", 1), ("f11.png", 1)]:
        shutil.copy(pictures[source], walk / name)
    (walk / "notes.txt").write_text("stray")
    frames = run(walk, "--fps", 4)
    assert [(one["stamp"], one["action"], bool(one["speech"])) for one in frames] == [
        (0, "go", False), (0.25, "stop", True), (0.5, "stop", False)
    ]  # fmt: skip


def test_inputs_with_one_stem_do_not_overwrite_each_other(run, pictures, tmp_path):
    Image.open(pictures[1]).save(tmp_path / "clear.jpg")
    run(pictures[0], tmp_path / "clear.jpg", "--out", tmp_path / "out")
    names = {path.name for path in (tmp_path / "out").glob("*.overlay.png")}
    assert names == {"clear.overlay.png", "clear-2.overlay.png"}


def test_a_rotated_photo_is_judged_upright(run, pictures, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.open(pictures[0]).rotate(90, expand=True).save(tmp_path / "phone é.jpg", exif=exif)
    assert run(tmp_path / "phone é.jpg")[0]["passable"]


def test_a_video_with_odd_sides_can_be_written_and_read(run, tmp_path):
    with VideoWriter(tmp_path / "odd.mp4", 5) as video:
        for stamp in (7.0, 7.2, 8.0):
            video.write(cv2.resize(clip_frames()[0], (641, 361)), stamp)
    assert [frame["stamp"] for frame in run(tmp_path / "odd.mp4")] == [0, 0.2, 1.0]


def test_a_live_camera_gives_its_newest_frame_and_says_when_it_stops():
    # OpenCV reads a file as it does a device, and as fast as it can.
    frames, count = open_camera(str(shipped("config/demo/sidewalk.mp4"))).frames, 0
    with pytest.raises(WalkguideError, match="stopped sending frames"):
        for frame in frames:
            count += 1
            time.sleep(0.2)
            last = frame.rgb
    assert count < 100
    assert np.abs(last.astype(int) - clip_frames()[1]).mean() < 3


@pytest.mark.parametrize(("level", "reason"), [(0, "dark"), (128, "blinded"), (255, "blinded")])
def test_a_blank_picture_is_a_stop(run, tmp_path, level, reason):
    noise = np.random.default_rng(0).normal(level, 3, (360, 640, 3))
    write_png(tmp_path / "blank.png", noise.clip(0, 255).astype(np.uint8))
    (frame,) = run(tmp_path / "blank.png", "--out", tmp_path)
    assert (frame["action"], frame["passable"], frame["reason"]) == ("stop", False, reason)
    assert set(frame) == KEYS and frame["speech"].startswith("Stop.")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.jpg"], "missing.jpg does not exist"),
        (["junk.jpg"], "junk.jpg is damaged"),
        (["empty.png"], "empty.png is damaged"),
        (["junk.mp4"], "junk.mp4 is damaged"),
        (["junk.txt"], "junk.txt is not a picture"),
        (["junk.mcap"], "cannot read the bag junk.mcap"),
        (["nothing"], "nothing holds no pictures"),
        (["/dev/null"], "cannot open the camera /dev/null"),
        (["97"], "cannot open the camera 97"),
        (["clear.png", "--goal", "640", "360"], "640 is outside the picture"),
        (["clear.png", "--hfov", "0"], "camera.hfov"),
        (["clear.png", "--camera-height", "nan"], "camera.height"),
        (["clear.png", "--fps", "0"], "--fps"),
        (["clear.png", "--set", "camera.hieght=1"], "did you mean 'camera.height'"),
        (["clear.png", "--model", "junk.jpg"], "cannot load junk.jpg"),
        (["clear.png", "--out", "junk.jpg"], "junk.jpg: File exists"),
    ],
)
def test_bad_input_gets_one_line_with_the_cause(pictures, monkeypatch, capfd, arguments, cause):
    monkeypatch.chdir(folder := pictures[0].parent)
    for suffix in ("jpg", "mp4", "txt", "mcap"):
        (folder / f"junk.{suffix}").write_text("This is not what its name says.\n" * 50)
    (folder / "empty.png").touch()
    (folder / "nothing").mkdir()
    assert main(["run", "--json", *arguments]) == 2
    output = capfd.readouterr()
    assert output.out == ""
    (line,) = output.err.splitlines()
    assert cause in line
