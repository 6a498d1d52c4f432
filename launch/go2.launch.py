"""The guide on a Unitree Go2, beside go2_ros2_sdk. It takes guide.launch.py's arguments too."""

from pathlib import Path

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, IncludeLaunchDescription, OpaqueFunction
from launch.launch_context import LaunchContext
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node

SHARE = Path(__file__).absolute().parents[1]
OPTIONS = {
    "joy": ("handler/joy", "Not joy, where proceed and halt would make it stand up and lie down."),
    "imu": ("imu/data", "Not imu, where the driver sends a type of its own."),
    "map": ("frame", "The driver's robot description ties map to odom."),
    "robot_length": ("0.9", "Metres. The base frame is in the middle."),
    "camera_ahead": ("0.33", "Metres from the base frame forward to the camera."),
}


def generate_launch_description() -> LaunchDescription:
    arguments = [
        DeclareLaunchArgument(name, default_value=default, description=text)
        for name, (default, text) in OPTIONS.items()
    ]
    camera = DeclareLaunchArgument(
        "camera",
        default_value="front",
        choices=["front", "realsense"],
        description="The robot's own, which has no depth, or a RealSense that you have mounted.",
    )
    relay = Node(
        package="walkguide_ros",
        executable="go2",
        namespace=LaunchConfiguration("namespace"),
        parameters=[LaunchConfiguration("params_file")],
        remappings=[("cmd_vel", LaunchConfiguration("cmd_vel"))],
        respawn=True,
        output="screen",
    )
    return LaunchDescription([*arguments, camera, OpaqueFunction(function=guide), relay])


def guide(context: LaunchContext) -> list:
    if context.launch_configurations["camera"] == "realsense":
        return [IncludeLaunchDescription(str(SHARE / "launch/realsense.launch.py"))]
    return [
        DeclareLaunchArgument("params_file", default_value=str(SHARE / "config/presets/go2.yaml")),
        IncludeLaunchDescription(str(SHARE / "launch/guide.launch.py")),
    ]
