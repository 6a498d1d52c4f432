"""On the robot: the guide, the gate, speech and the narrator, and optionally Nav2 and RViz."""

from pathlib import Path

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, IncludeLaunchDescription
from launch.conditions import IfCondition
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node

SHARE = Path(__file__).absolute().parents[1]
OPTIONS = {
    "namespace": ("", "For every node and relative topic."),
    "use_sim_time": ("false", "Follow /clock."),
    "params_file": (str(SHARE / "config/params.yaml"), "The settings."),
    "speech": ("true", "Start speech, and do not walk without it."),
    "narrator": ("true", "Start the narrator. The robot walks without it."),
    "nav2": ("false", "Start Nav2, with the gate at the end of its velocity chain."),
    "rviz": ("false", "Start RViz."),
}
TOPICS = {
    "image": "camera/image_raw",
    "camera_info": "camera/camera_info",
    "depth": "camera/depth",
    "imu": "imu",
    "odom": "odom",
    "plan": "plan",
    "joy": "joy",
    "cmd_vel_in": "cmd_vel_in",
    "cmd_vel": "cmd_vel",
}


def generate_launch_description() -> LaunchDescription:
    options = OPTIONS | {name: (topic, "A topic.") for name, topic in TOPICS.items()}
    arguments = [
        DeclareLaunchArgument(name, default_value=default, description=text)
        for name, (default, text) in options.items()
    ]
    remappings = [(topic, LaunchConfiguration(name)) for name, topic in TOPICS.items()]
    remappings += [
        (TOPICS[name] + ending, [LaunchConfiguration(name), ending])
        for name, ending in (("image", "/compressed"), ("depth", "/compressedDepth"))
    ]
    clock = {"use_sim_time": LaunchConfiguration("use_sim_time")}
    speech = LaunchConfiguration("speech")
    optional = {"speech": speech, "narrator": LaunchConfiguration("narrator")}
    shared = {"namespace": LaunchConfiguration("namespace"), "remappings": remappings}
    nodes = [
        Node(
            package="walkguide_ros",
            executable=name,
            parameters=[{"speech.required": speech}, LaunchConfiguration("params_file"), clock],
            condition=IfCondition(optional[name]) if name in optional else None,
            respawn=True,
            respawn_delay=0.5,  # or a node that cannot start would take a core from the others
            output="screen",
            **shared,
        )
        for name in ("guide", "gate", "speech", "narrator")
    ]
    nav2 = IncludeLaunchDescription(
        str(SHARE / "launch/nav2.launch.py"), condition=IfCondition(LaunchConfiguration("nav2"))
    )
    rviz = Node(
        package="rviz2",
        executable="rviz2",
        arguments=["-d", str(SHARE / "config/walkguide.rviz")],
        parameters=[clock],
        condition=IfCondition(LaunchConfiguration("rviz")),
        **shared,
    )
    return LaunchDescription([*arguments, nav2, *nodes, rviz])
