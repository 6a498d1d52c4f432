"""Settings that ROS itself would drop without a word."""

import subprocess
import sys

import pytest

from walkguide_ros import WalkguideError
from walkguide_ros.io.parameter_files import check_sections, guide_settings


def written(folder, *sections):
    path = folder / "params.yaml"
    body = ":\n  ros__parameters:\n    handler:\n      side: left\n"
    path.write_text("".join(section + body for section in sections))
    return path


@pytest.mark.parametrize("section", ["guide", "/cat/guide", "/dog/giude", "/**/Guide"])
def test_a_section_that_misses_its_node_is_named(tmp_path, section):
    with pytest.raises(WalkguideError, match=r"handler\.side for .* call the section /\*\*/guide"):
        check_sections(written(tmp_path, section), "/dog/guide", [])


def test_sections_for_other_nodes_and_robots_are_left_alone(tmp_path):
    check_sections(written(tmp_path, "/dog/gate", "/dog/speech"), "/dog/guide", [])
    check_sections(written(tmp_path, "/cat/guide", "dog/guide"), "/dog/guide", [])
    check_sections(written(tmp_path, "/**/guide"), "/dog/guide", ["handler.side"])
    assert guide_settings(written(tmp_path, "/tour_guide")).handler.side == "right"


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        (["-p", "motion.max_speed:=0.5"], "give settings as --ros-args -p"),
        (["--ros-args", "--params-file", "nowhere.yaml"], "nowhere.yaml"),
    ],
)
def test_a_node_refuses_arguments_that_it_cannot_use_in_one_line(arguments, text):
    command = [sys.executable, "-m", "walkguide_ros.nodes.gate", *arguments]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1 and text in result.stderr and "Traceback" not in result.stderr
