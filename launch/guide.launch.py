"""Starts the guide, the gate and speech. List the arguments with --show-args."""

from pathlib import Path

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node

PARAMETERS = Path(__file__).absolute().parents[1] / "config/params.yaml"
TOPICS = {
    "image": "camera/image_raw",
    "camera_info": "camera/camera_info",
    "depth": "camera/depth",
    "imu": "imu",
    "odom": "odom",
    "plan": "plan",
    "cmd_vel_in": "cmd_vel_in",
    "cmd_vel": "cmd_vel",
}


def generate_launch_description() -> LaunchDescription:
    arguments = [
        DeclareLaunchArgument("namespace", default_value=""),
        DeclareLaunchArgument("use_sim_time", default_value="false"),
        DeclareLaunchArgument("params_file", default_value=str(PARAMETERS)),
        *(DeclareLaunchArgument(name, default_value=topic) for name, topic in TOPICS.items()),
    ]
    remappings = [(topic, LaunchConfiguration(name)) for name, topic in TOPICS.items()]
    remappings += [
        (TOPICS[name] + ending, [LaunchConfiguration(name), ending])
        for name, ending in (("image", "/compressed"), ("depth", "/compressedDepth"))
    ]
    nodes = [
        Node(
            package="walkguide_ros",
            executable=name,
            namespace=LaunchConfiguration("namespace"),
            parameters=[
                LaunchConfiguration("params_file"),
                {"use_sim_time": LaunchConfiguration("use_sim_time")},
            ],
            remappings=remappings,
            respawn=True,
            output="screen",
        )
        for name in ("guide", "gate", "speech")
    ]
    return LaunchDescription(arguments + nodes)
