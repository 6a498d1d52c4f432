"""A full disk or Ctrl-C leaves what was there before, and nothing half-written."""

import resource
from contextlib import contextmanager

import numpy as np
import pytest
import torch

from walkguide_ros import Reason, WalkguideError
from walkguide_ros.files import folder_written_whole, written_whole
from walkguide_ros.guidance.decision import Decision
from walkguide_ros.io.frame import Frame, Recording
from walkguide_ros.io.inputs import LiveRecording
from walkguide_ros.io.results import Results
from walkguide_ros.io.video import open_video
from walkguide_ros.training.checkpoint import save_tensors

NOISE = np.random.default_rng(0).integers(0, 256, (96, 160, 3), np.uint8)


@contextmanager
def full_disk():
    """Writing fails past a few kilobytes."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def write_results(folder, fps, kind=Recording, end=None):
    with Results(folder, "a", kind("a", iter(()), fps=fps)) as results:
        for stamp in range(3):
            results.add(Frame("a", NOISE, stamp), Decision(Reason.DARK), "{}")
        if end:
            raise end


@pytest.mark.parametrize("fps", [None, 1])
def test_a_full_disk_spoils_no_result_and_is_reported_by_the_files_name(tmp_path, fps):
    write_results(tmp_path, fps)
    before = contents(tmp_path)
    with pytest.raises(OSError) as caught, full_disk():
        write_results(tmp_path, fps)
    assert caught.value.filename.startswith(f"{tmp_path}/a.overlay.")
    assert contents(tmp_path) == before


def test_ctrl_c_drops_a_videos_results_and_ends_a_cameras(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        write_results(tmp_path, 1, end=KeyboardInterrupt)
    assert not contents(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        write_results(tmp_path, 1, LiveRecording, KeyboardInterrupt)
    assert (tmp_path / "a.jsonl").read_text() == "{}\n" * 3
    assert len(list(open_video(tmp_path / "a.overlay.mp4").frames)) == 3


def test_a_full_disk_keeps_the_last_checkpoint(tmp_path):
    save_tensors(tmp_path / "run", {"weight": torch.zeros(4096)}, {})
    before = contents(tmp_path)
    with pytest.raises(WalkguideError, match=r"cannot write .*run"), full_disk():
        save_tensors(tmp_path / "run", {"weight": torch.ones(4096)}, {})
    assert contents(tmp_path) == before


def test_a_folder_is_replaced_whole_or_not_at_all(tmp_path):
    def write(*names):
        with folder_written_whole(tmp_path / "model") as scratch:
            for name in names:
                (scratch / name).write_text(name * 1000)

    write("old")
    with pytest.raises(OSError, match="/model'"), full_disk():
        write("new", "too large")
    assert [path.name for path in contents(tmp_path)] == ["model", "old"]
    write("new")
    assert [path.name for path in contents(tmp_path)] == ["model", "new"]


def test_a_device_is_written_to_and_not_replaced(tmp_path):
    (link := tmp_path / "report.html").symlink_to("/dev/null")
    with written_whole(link) as scratch:
        scratch.write_text("gone")
    assert link.is_char_device()
