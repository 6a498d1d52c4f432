"""Nav2, ending in the gate's input. guide.launch.py includes it with nav2:=true.

controller_server -> cmd_vel_nav -> velocity_smoother -> cmd_vel_smoothed -> collision_monitor
-> cmd_vel_in. There is no behaviour or docking server, so nothing else sends a velocity.
"""

import os
import subprocess
import tempfile
from pathlib import Path

import yaml
from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, RegisterEventHandler
from launch.event_handlers import OnShutdown
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node
from launch_ros.substitutions import ExecutableInPackage

SHARE = Path(__file__).absolute().parents[1]
SERVERS = {
    "controller_server": "nav2_controller",
    "planner_server": "nav2_planner",
    "velocity_smoother": "nav2_velocity_smoother",
    "collision_monitor": "nav2_collision_monitor",
    "bt_navigator": "nav2_bt_navigator",
}
SETUP = {
    "namespace": ("", "For every node and relative topic."),
    "distro": (os.environ.get("ROS_DISTRO", "jazzy"), "humble or jazzy."),
    "map": ("none", "none; frame, if you publish TF from map; grid, if you publish a map too."),
    "robot_length": ("0.7", "Metres. The base frame is in the middle."),
    "robot_width": ("0.4", "Metres."),
    "camera_ahead": ("0.3", "Metres from the base frame forward to the camera."),
}
OPTIONS = {
    "use_sim_time": ("false", "Follow /clock."),
    "params_file": (str(SHARE / "config/params.yaml"), "The settings."),
    "nav2_params_file": ("", "Nav2 parameters that overrule ours."),
}
TOPICS = ("odom", "plan", "cmd_vel_in")


def generate_launch_description() -> LaunchDescription:
    options = SETUP | OPTIONS | {topic: (topic, "A topic.") for topic in TOPICS}
    arguments = [
        DeclareLaunchArgument(name, default_value=default, description=text)
        for name, (default, text) in options.items()
    ]
    return LaunchDescription([*arguments, OpaqueFunction(function=start)])


def start(context: LaunchContext) -> list:
    given = context.launch_configurations
    parameters, files = parameters_for(context), []
    if given["nav2_params_file"]:  # launch_ros would only warn of a missing file
        files.append(str(Path(given["nav2_params_file"]).resolve(strict=True)))
    with tempfile.NamedTemporaryFile("w", prefix="nav2_", suffix=".yaml", delete=False) as file:
        file.write(parameters)
    remove = OnShutdown(on_shutdown=lambda *_: Path(file.name).unlink(missing_ok=True))

    def node(package: str, executable: str, parameters: list, **more: object) -> Node:
        return Node(
            package=package,
            executable=executable,
            namespace=given["namespace"],
            parameters=[*parameters, {"use_sim_time": LaunchConfiguration("use_sim_time")}],
            remappings=[("cmd_vel", "cmd_vel_nav"), *((topic, given[topic]) for topic in TOPICS)],
            respawn=True,
            respawn_delay=2.0,
            output="screen",
            **more,
        )

    managed = {"autostart": True, "node_names": list(SERVERS)}
    nodes = [
        *(node(package, name, [file.name, *files]) for name, package in SERVERS.items()),
        node(
            "nav2_lifecycle_manager",
            "lifecycle_manager",
            [managed],
            name="lifecycle_manager_navigation",
        ),
        node("walkguide_ros", "speed_limit", [given["params_file"]]),
    ]
    if given["map"] == "none":
        sections = yaml.safe_load(parameters)
        monitor = next(sections[name] for name in sections if name.endswith("/collision_monitor"))
        link = [
            "--frame-id",
            "map",
            "--child-frame-id",
            monitor["ros__parameters"]["odom_frame_id"],
        ]
        nodes.append(node("tf2_ros", "static_transform_publisher", [], arguments=link))
    return [RegisterEventHandler(remove), *nodes]


def parameters_for(context: LaunchContext) -> str:
    given = context.launch_configurations
    program = ExecutableInPackage("nav2_params", "walkguide_ros").perform(context)
    command = [program, given["params_file"], *(f"--{name}={given[name]}" for name in SETUP)]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode:
        raise RuntimeError(result.stderr.strip())
    return result.stdout
