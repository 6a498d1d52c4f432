"""The launch files under ROS 2's own launch system, up to the point of starting processes."""

from pathlib import Path

import pytest

pytest.importorskip("launch_ros", reason="needs ROS 2's launch_ros")

from ament_index_python import get_packages_with_prefixes
from launch import LaunchContext
from launch.actions import ExecuteProcess, IncludeLaunchDescription
from launch.utilities import perform_substitutions
from launch_ros.actions import Node

LAUNCH = Path(__file__).parents[1] / "launch"

pytestmark = pytest.mark.realtime


def started(file, **arguments):
    """Each node's remappings by its executable, and each other process's command."""
    context, nodes, commands = LaunchContext(), {}, []

    def visit(entity):
        if not isinstance(entity, ExecuteProcess):
            for child in entity.visit(context) or ():
                visit(child)
        elif entity.condition is None or entity.condition.evaluate(context):
            if isinstance(entity, Node):
                entity._perform_substitutions(context)
                nodes[entity.node_executable] = dict(entity.expanded_remapping_rules or ())
            else:
                commands.append([perform_substitutions(context, word) for word in entity.cmd])

    visit(IncludeLaunchDescription(str(LAUNCH / file), launch_arguments=arguments.items()))
    return nodes, commands


def test_the_robot_starts_four_nodes_on_the_given_topics():
    nodes, _ = started("guide.launch.py", joy="pad/joy", image="front/image")
    assert list(nodes) == ["guide", "gate", "speech", "narrator"]
    assert nodes["guide"]["joy"] == "pad/joy"
    assert nodes["guide"]["camera/image_raw/compressed"] == "front/image/compressed"


def test_with_nav2_only_the_gate_reaches_the_base():
    if "walkguide_ros" not in get_packages_with_prefixes():
        pytest.skip("needs this package built with colcon")
    nodes, _ = started("guide.launch.py", nav2="true", cmd_vel="base/cmd", cmd_vel_in="wish")
    assert nodes["gate"]["cmd_vel"] == "base/cmd"
    assert nodes["collision_monitor"]["cmd_vel_in"] == nodes["gate"]["cmd_vel_in"] == "wish"
    others = set(nodes) - {"guide", "gate", "speech", "narrator"}
    assert {nodes[name]["cmd_vel"] for name in others} == {"cmd_vel_nav"}


def test_a_replay_plays_only_inputs_and_drives_nothing():
    nodes, (play,) = started("replay.launch.py", bag="walk", namespace="dog", image="/front")
    topics = set(play[play.index("--topics") + 1 :])
    assert {"/front", "/front/compressed", "/dog/cmd_vel_in", "/tf_static"} <= topics
    assert not topics & {"/dog/cmd_vel", "/dog/walkguide/decision"}
    assert nodes["gate"]["cmd_vel"] == "replay/cmd_vel"
    assert "/dog/walkguide/caution" in topics and "narrator" not in nodes


def test_a_headless_simulation_starts_the_server_alone():
    nodes, (server,) = started("sim.launch.py", gui="false", speech="false", narrator="false")
    assert set(nodes) == {"guide", "gate", "parameter_bridge", "static_transform_publisher"}
    assert Path(server[-1]).is_file()
