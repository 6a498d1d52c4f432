"""walkguide bench soak"""

import mmap
import os
import signal
import subprocess
import sys
import time
from collections import Counter

import numpy as np
import pytest
from scenes import clip_frames

from walkguide_ros.cli.main import main
from walkguide_ros.evaluation.drift import tables
from walkguide_ros.io.pictures import write_png
from walkguide_ros.io.usage import Period, Usage

pytestmark = pytest.mark.realtime


def period(index, ages, cpu, megabytes, **counts):
    first, last = {"guide": Usage(100, 0)}, {"guide": Usage(100 + cpu, megabytes)}
    return Period(60 * index, 60 * index + 60, first, last, 1800, ages=ages, **counts)


def test_drift_runs_from_the_first_tenth_to_the_last():
    ages = np.linspace(0, 0.1, 101).tolist()
    tenths, drift, faults = tables(
        [
            period(0, ages, 2.02, 200, judged=101),
            period(1, [], 1, 900, faults=Counter(no_frames=7)),
            period(2, [0.1] * 100, 3, 210, judged=98, faults=Counter(late=2)),
        ]
    )
    assert tenths.rows[0] == ["1.00", "30.0", "101", "0", "50.0", "99.0", "20.0", "200.0"]
    assert tenths.rows[1][2:7] == ["0", "7", "none", "none", "none"]
    assert drift.rows[0] == ["Median age, ms", "50.0", "100.0", "+50.0", "+100.0"]
    assert [row[3:] for row in drift.rows[2:]] == [["+10.0", "+50.0"], ["+10.0", "+5.0"]]
    assert faults.rows == [["no_frames", "7"], ["late", "2"]]


def test_usage_follows_this_process():
    before = Usage.of(os.getpid())
    held = np.frombuffer(mmap.mmap(-1, 100_000_000), np.uint8)  # the heap may have room to spare
    held.fill(1)
    after = Usage.of(os.getpid())
    assert after.megabytes - before.megabytes == pytest.approx(held.nbytes / 1e6, abs=20)
    assert after.cpu_seconds == pytest.approx(time.process_time(), abs=0.5)


@pytest.mark.parametrize("minutes", ["0", "nan", "inf"])
def test_a_length_that_measures_nothing_is_refused(minutes, capfd):
    assert main(["bench", "soak", "--minutes", minutes]) == 2
    assert "--minutes" in capfd.readouterr().err


def test_an_interrupted_run_prints_what_it_has_and_leaves_no_node(tmp_path):
    write_png(tmp_path / "a.png", clip_frames()[0])
    command = [sys.executable, "-m", "walkguide_ros", "bench", "soak", tmp_path / "a.png"]
    command += ["--minutes", "0.5", "--fps", "5", "--threads", "1", "--out", tmp_path]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as run:
        is_running = any("2 of 10" in line for line in run.stderr)
        run.terminate()
        text = run.stdout.read()
    assert is_running and run.returncode == 128 + signal.SIGINT
    with pytest.raises(ProcessLookupError):
        os.killpg(run.pid, 0)
    assert "of 0.5 minutes. Frames of 960x540" in text and "Drift" in text
    columns, _, first = (line.strip("| ").split(" | ") for line in text.splitlines()[4:7])
    figures = dict(zip(columns, first, strict=True))
    assert int(figures["Judged"]) + int(figures["Fault stops"]) > 0
    assert float(figures["Guide, MB"]) > float(figures["Gate, MB"]) > 10
