"""What we ship for Nav2, RViz and the Gazebo bridge, checked without any of them."""

import ast
import json
import math
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import cv2
import numpy as np
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from walkguide_ros import Settings
from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import read_yaml
from walkguide_ros.geometry.route import REACH
from walkguide_ros.guidance.rules import ARRIVED
from walkguide_ros.guidance.speed_limit import percentage
from walkguide_ros.io.nav2 import Nav2Setup, nav2_parameters
from walkguide_ros.io.parameter_files import guide_settings

ROOT = Path(__file__).parents[1]
LOCAL, GLOBAL = "/local_costmap/local_costmap", "/global_costmap/global_costmap"
NODES = "".join(path.read_text() for path in (ROOT / "walkguide_ros/nodes").glob("*.py"))
MOTION = Settings().motion
both_distros = pytest.mark.parametrize("distro", ["humble", "jazzy"])


def parameters(settings=None, distro="jazzy", **setup):
    made = nav2_parameters(Settings.from_names(settings or {}), Nav2Setup(distro=distro, **setup))
    return {node: section["ros__parameters"] for node, section in made.items()}


def launch_constant(file, name):
    for statement in ast.parse((ROOT / "launch" / file).read_text()).body:
        if isinstance(statement, ast.Assign) and statement.targets[0].id == name:
            return ast.literal_eval(statement.value)
    raise KeyError(name)


def covers(costmap, x, y):
    outline = np.array(json.loads(costmap["footprint"]), np.float32)
    return cv2.pointPolygonTest(outline, (x, y), False) > 0


@pytest.mark.parametrize("navigator", ["to_pose", "through_poses"])
def test_the_trees_move_the_robot_only_along_a_path_and_never_give_up(navigator):
    made = parameters()
    tree = ElementTree.parse(made["/bt_navigator"][f"default_nav_{navigator}_bt_xml"])
    leaves = {node.tag for node in tree.iter() if not len(node)}
    assert not leaves & {"Spin", "BackUp", "DriveOnHeading", "AssistedTeleop"}
    assert tree.find(".//RetryUntilSuccessful").get("num_attempts") == "-1"
    checkers = {node.get("goal_checker_id") for node in tree.iter("FollowPath")}
    assert checkers == set(made["/controller_server"]["goal_checker_plugins"])


@both_distros
def test_the_velocity_chain_ends_in_the_gate_and_never_reverses(distro):
    made = parameters(distro=distro)
    assert made["/collision_monitor"]["cmd_vel_out_topic"] == "cmd_vel_in"
    assert made["/velocity_smoother"]["min_velocity"][:2] == [0, 0]
    assert made["/controller_server"]["FollowPath.allow_reversing"] is False
    started = {f"/{name}" for name in launch_constant("nav2.launch.py", "SERVERS")}
    assert started == set(made) - {LOCAL, GLOBAL}


def test_the_costmaps_find_the_scan_in_a_namespace_and_never_mark_an_open_bearing():
    made = parameters(namespace="dog")
    for name in (LOCAL, GLOBAL):
        costmap = made["/dog" + name]
        assert costmap["obstacles.walkguide.topic"] == "/dog/walkguide/scan"
        assert costmap["obstacles.walkguide.obstacle_max_range"] < REACH - 1


@pytest.mark.parametrize(("side", "y"), [("right", -0.55), ("left", 0.55)])
def test_the_planner_counts_the_handler_beside_and_the_monitor_behind(side, y):
    made = parameters({"handler.side": side}, camera_ahead=0.3)
    assert covers(made[GLOBAL], -0.6, y) and not covers(made[GLOBAL], -0.6, -y)
    assert covers(made[LOCAL], -0.6, 0) and not covers(made[LOCAL], -0.6, y)


@pytest.mark.parametrize("ahead", [-0.2, 0.0, 0.3, 1.0])
def test_nav2_is_near_before_the_guide_arrives_and_steers_until_it_has(ahead):
    controller = parameters(camera_ahead=ahead)["/controller_server"]
    near, exact = (controller[f"{name}.xy_goal_tolerance"] for name in ("near", "exact"))
    assert exact <= round(ARRIVED + ahead, 3) < near < controller["FollowPath.lookahead_dist"]


def test_stamped_velocities_reach_the_whole_chain_and_humble_refuses_them():
    made = parameters({"gate.stamped": True})
    stamped = {node for node, values in made.items() if values.get("enable_stamped_cmd_vel")}
    assert stamped == {"/controller_server", "/velocity_smoother", "/collision_monitor"}
    with pytest.raises(WalkguideError, match="Humble"):
        parameters({"gate.stamped": True}, "humble")


def test_the_guides_own_section_overrules_the_wildcard(tmp_path):
    (tmp_path / "p.yaml").write_text(
        "dog: {guide: {ros__parameters: {motion.max_speed: 0.6}}}\n"
        "/**: {ros__parameters: {use_sim_time: true, motion: {max_speed: 2, braking: 1}}}\n"
        "camera: {ros__parameters: {fps: 30}}\n"
    )
    motion = guide_settings(tmp_path / "p.yaml").motion
    assert (motion.max_speed, motion.braking) == (0.6, 1)


def printed(*options):
    command = [sys.executable, "-m", "walkguide_ros.nodes.nav2_params", *options]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_printed_file_has_no_aliases_and_whole_numbers_stay_doubles():
    text = printed("--distro=humble", "--map=grid", "--camera_ahead=0").stdout
    assert not any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(text))
    smoother = yaml.safe_load(text)["/velocity_smoother"]["ros__parameters"]
    assert {type(value) for value in smoother["min_velocity"]} == {float}


@pytest.mark.parametrize("option", ["--distro=foxy", "--robot_width=40", "no-such-file.yaml"])
def test_a_bad_option_is_refused_in_one_line(option):
    result = printed(option)
    assert result.returncode and len(result.stderr.splitlines()) == 1


@given(st.floats(), st.floats())
def test_the_speed_limit_is_never_zero_nor_below_a_creep(speed, age):
    assert 30 <= percentage(speed, age, MOTION) <= 100


def test_the_speed_limit_follows_the_guide_and_lifts_at_a_stop_and_in_silence():
    assert percentage(0.6, 0.1, MOTION) == pytest.approx(60)
    assert percentage(0, 0.1, MOTION) == percentage(0.3, math.inf, MOTION) == 100


def test_the_remapped_bridged_and_displayed_topics_are_those_of_the_nodes():
    topics = set(launch_constant("guide.launch.py", "TOPICS").values())
    topics |= {entry["ros_topic_name"] for entry in read_yaml(ROOT / "config/gazebo/bridge.yaml")}
    shown = read_yaml(ROOT / "config/walkguide.rviz")["Visualization Manager"]
    topics |= {
        one["Topic"]["Value"] for one in shown["Displays"] + shown["Tools"] if "Topic" in one
    }
    topics.add(parameters()["/collision_monitor"]["walkguide.topic"])
    ours = {topic for topic in topics if not re.search("costmap|initialpose|/clock", topic)}
    assert {topic for topic in ours if f'"{topic}"' not in NODES} == set()
