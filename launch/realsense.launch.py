"""A RealSense D400 camera, with the guide. It takes guide.launch.py's arguments too."""

from pathlib import Path

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, IncludeLaunchDescription
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node

SHARE = Path(__file__).absolute().parents[1]
OPTIONS = {
    "params_file": (str(SHARE / "config/presets/realsense.yaml"), "The settings."),
    "color_profile": ("1280x720x30", "Width, height and rate."),
    "depth_profile": ("848x480x30", "Width, height and rate."),
    "image": ("camera/color/image_raw", "A topic."),
    "camera_info": ("camera/color/camera_info", "A topic."),
    "depth": ("camera/aligned_depth_to_color/image_raw", "A topic."),
}


def generate_launch_description() -> LaunchDescription:
    arguments = [
        DeclareLaunchArgument(name, default_value=default, description=text)
        for name, (default, text) in OPTIONS.items()
    ]
    streams = {
        "rgb_camera.color_profile": LaunchConfiguration("color_profile"),
        "depth_module.depth_profile": LaunchConfiguration("depth_profile"),
        "align_depth.enable": True,
        "enable_sync": True,  # so that a frame and its depth bear one stamp
        "enable_infra1": False,
        "enable_infra2": False,
        # Its IMU gives no orientation, so the guide has no use for it.
        "enable_gyro": False,
        "enable_accel": False,
    }
    camera = Node(
        package="realsense2_camera",
        executable="realsense2_camera_node",
        name="camera",
        namespace=LaunchConfiguration("namespace"),
        parameters=[streams],
        additional_env={"FASTRTPS_DEFAULT_PROFILES_FILE": str(SHARE / "config/fastdds.xml")},
        respawn=True,
        respawn_delay=2.0,
        output="screen",
    )
    guide = IncludeLaunchDescription(str(SHARE / "launch/guide.launch.py"))
    return LaunchDescription([*arguments, guide, camera])
