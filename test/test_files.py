"""YAML as people type it."""

import pytest

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import read_yaml, shipped


def test_a_repeated_key_is_refused_by_its_line(tmp_path):
    (tmp_path / "a.yaml").write_text("halt: 1\nproceed: 0\nhalt: 2\n")
    with pytest.raises(WalkguideError, match="line 3 repeats 'halt'"):
        read_yaml(tmp_path / "a.yaml")


def test_a_leading_zero_is_not_octal(tmp_path):
    (tmp_path / "a.yaml").write_text("halt: 010\nmask: 0x10\nturn: -3\n")
    assert read_yaml(tmp_path / "a.yaml") == {"halt": 10, "mask": 16, "turn": -3}


def test_no_shipped_file_repeats_a_key():
    assert all(map(read_yaml, shipped("config").rglob("*.yaml")))
