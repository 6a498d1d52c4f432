"""A drivable robot in Gazebo Harmonic, with the guide. It takes guide.launch.py's arguments too."""

from pathlib import Path
from xml.etree import ElementTree

from launch import LaunchDescription
from launch.actions import (
    AppendEnvironmentVariable,
    DeclareLaunchArgument,
    ExecuteProcess,
    IncludeLaunchDescription,
    Shutdown,
)
from launch.conditions import IfCondition
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node

SHARE = Path(__file__).absolute().parents[1]
GAZEBO = SHARE / "config/gazebo"


def generate_launch_description() -> LaunchDescription:
    camera = ElementTree.parse(GAZEBO / "robot.sdf").find(".//sensor")
    mount = zip(
        ("x", "y", "z", "roll", "pitch", "yaw"), camera.findtext("pose").split(), strict=True
    )
    link = ["--frame-id", "base_link", "--child-frame-id", camera.findtext("gz_frame_id")]
    link += [word for name, value in mount for word in (f"--{name}", value)]
    return LaunchDescription(
        [
            DeclareLaunchArgument(
                "world",
                default_value=str(GAZEBO / "street.sdf"),
                description="A world that includes robot.sdf.",
            ),
            DeclareLaunchArgument("gui", default_value="true", description="Show Gazebo's window."),
            AppendEnvironmentVariable("GZ_SIM_RESOURCE_PATH", str(GAZEBO)),
            IncludeLaunchDescription(
                str(SHARE / "launch/guide.launch.py"), launch_arguments=[("use_sim_time", "true")]
            ),
            ExecuteProcess(
                cmd=["gz", "sim", "-s", "-r", "--headless-rendering", LaunchConfiguration("world")],
                output="screen",
                on_exit=Shutdown(),
            ),
            ExecuteProcess(
                cmd=["gz", "sim", "-g"], condition=IfCondition(LaunchConfiguration("gui"))
            ),
            Node(
                package="ros_gz_bridge",
                executable="parameter_bridge",
                namespace=LaunchConfiguration("namespace"),
                parameters=[{"config_file": str(GAZEBO / "bridge.yaml")}],
                # Or Fast DDS drops whole pictures, and the guide stops for want of them.
                additional_env={
                    "FASTRTPS_DEFAULT_PROFILES_FILE": str(SHARE / "config/fastdds.xml")
                },
                output="screen",
            ),
            Node(package="tf2_ros", executable="static_transform_publisher", arguments=link),
        ]
    )
