"""Plays a bag's inputs through the nodes. It takes guide.launch.py's arguments too."""

import posixpath
from pathlib import Path

from launch import LaunchContext, LaunchDescription
from launch.actions import (
    DeclareLaunchArgument,
    ExecuteProcess,
    IncludeLaunchDescription,
    OpaqueFunction,
    Shutdown,
)
from launch.conditions import IfCondition

SHARE = Path(__file__).absolute().parents[1]
INPUTS = ("image", "camera_info", "depth", "imu", "odom", "plan", "joy", "cmd_vel_in")
OPTIONS = {
    "bag": (None, "The bag to play."),
    "narrator": ("false", "Start the narrator, in place of playing the recorded cautions."),
    "rate": ("1.0", "Its speed. Lower it on a slow computer."),
    "delay": ("5.0", "Seconds for the guide to load its model first."),
}


def generate_launch_description() -> LaunchDescription:
    arguments = [
        DeclareLaunchArgument(name, default_value=default, description=text)
        for name, (default, text) in OPTIONS.items()
    ]
    guide = IncludeLaunchDescription(
        str(SHARE / "launch/guide.launch.py"),
        launch_arguments=[("use_sim_time", "true"), ("cmd_vel", "replay/cmd_vel")],
    )
    return LaunchDescription([*arguments, guide, OpaqueFunction(function=play)])


def play(context: LaunchContext) -> list:
    given = context.launch_configurations
    # Only the inputs: the recorded decisions would be a second guide, and cmd_vel would drive.
    topics = [given[name] for name in INPUTS] + ["goal_pose", "/tf", "/tf_static"]
    topics += [given["image"] + "/compressed", given["depth"] + "/compressedDepth"]
    if not IfCondition(given["narrator"]).evaluate(context):
        topics.append("walkguide/caution")
    command = ["ros2", "bag", "play", given["bag"], "--clock", "100"]
    command += ["--rate", given["rate"], "--delay", given["delay"], "--topics"]
    command += [posixpath.join("/", given["namespace"], topic) for topic in topics]
    return [ExecuteProcess(cmd=command, output="screen", on_exit=Shutdown())]
