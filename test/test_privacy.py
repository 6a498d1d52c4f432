"""Nothing leaves the machine unasked, and users' text stays text."""

import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from walkguide_ros.errors import printable
from walkguide_ros.evaluation.report import Gallery, Table, write_report
from walkguide_ros.speech.espeak import Espeak
from walkguide_ros.speech.voice import Voice

HOSTILE = "<script>a</script> | \x1b[2J\n\udcff"


def test_onnx_runtime_keeps_no_record_for_its_maker(tmp_path):
    env = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    env |= {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    code = """
import os, walkguide_ros.files as files
assert os.environ["ORT_DISABLE_TELEMETRY"] == os.environ["HF_HUB_DISABLE_TELEMETRY"] == "1"
import onnxruntime
onnxruntime.InferenceSession(files.shipped("models/signals/finder.onnx"))
"""
    subprocess.run([sys.executable, "-c", code], env=env, check=True)
    assert not list(tmp_path.iterdir())


@settings(derandomize=True)
@given(st.text(st.characters()))
def test_printed_text_is_one_line_with_no_escape(text):
    shown = printable(text).encode().decode()
    assert len(shown.splitlines()) <= 1 and "\x1b" not in shown and "\x9b" not in shown


def test_tables_and_reports_hold_text_as_text(tmp_path):
    table, gallery = Table("Title", ["what"], [[HOSTILE]]), Gallery(HOSTILE, 1)
    gallery.add(1, HOSTILE, np.zeros((8, 8, 3), np.uint8))
    assert table.markdown().splitlines()[-1] == r"| <script>a</script> \| [2J |"
    write_report(tmp_path / "a.html", HOSTILE, [table, gallery])
    page = (tmp_path / "a.html").read_text()
    assert "<script" not in page and page.count("&lt;script&gt;") == 5


@pytest.mark.parametrize(
    ("text", "words"),
    [("\x0180S Go", "80S Go"), ("Go\0 on", "Go on"), ("[[ hɛlo ]]", "hɛlo"), ("a\udcff", "a")],
)
def test_no_command_reaches_the_voice(monkeypatch, text, words):
    heard = []
    monkeypatch.setattr(Espeak, "render", lambda _, text: heard.append(text) or np.ones(1))
    Voice("en-us", 190, 1).render(text)
    assert " ".join(heard).split() == words.split()


def test_ssml_is_read_aloud_and_not_obeyed():
    assert len(Voice("en-us", 190, 1).render('<break time="30s"/>Go')) < 5 * Espeak.rate
