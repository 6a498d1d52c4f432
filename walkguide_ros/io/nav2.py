"""Nav2's parameters: the files in config/nav2, and what follows from our own settings."""

from typing import Any, Literal

import cv2
import numpy as np
from pydantic import Field

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import Checked, read_yaml, shipped
from walkguide_ros.geometry.route import JOIN
from walkguide_ros.guidance.braking import PIVOT_RATE
from walkguide_ros.guidance.corridor import SHOULDER, SINGLE_FILE
from walkguide_ros.guidance.rules import ARRIVED
from walkguide_ros.io.parameter_files import flat
from walkguide_ros.settings import Settings

HANDLER_DEPTH = 0.15
"""Metres from the middle of the handler to their back."""
SLACK = 0.2
"""Metres by which Nav2 is near its goal before the guide has arrived."""
TURN_ACCELERATION = 1.5


class Nav2Setup(Checked):
    """What Nav2 must know and the guide need not. The base frame is the middle of the robot."""

    distro: Literal["humble", "jazzy"]
    namespace: str = ""
    map: Literal["none", "frame", "grid"] = "none"
    robot_length: float = Field(default=0.7, ge=0.1, le=2)
    robot_width: float = Field(default=0.4, ge=0.1, le=1.2)
    camera_ahead: float = Field(default=0.3, ge=-0.2, le=1)


def nav2_parameters(settings: Settings, setup: Nav2Setup) -> dict[str, Any]:
    """The content of a ROS parameter file."""
    if settings.gate.stamped and setup.distro == "humble":
        raise WalkguideError("Humble's Nav2 cannot send TwistStamped: unset gate.stamped")
    prefix = f"/{setup.namespace.strip('/')}".rstrip("/")
    names = ["common", setup.distro, *(["grid"] if setup.map == "grid" else [])]
    layers = [read_yaml(shipped(f"config/nav2/{name}.yaml")) for name in names]
    nodes: dict[str, dict[str, Any]] = {}
    for layer in [*layers, _derived(settings, setup, prefix)]:
        for node, values in layer.items():
            nodes.setdefault(f"{prefix}/{node}", {}).update(flat(values, node))
    return {node: {"ros__parameters": values} for node, values in nodes.items()}


def footprint(settings: Settings, setup: Nav2Setup, single_file: bool) -> str:
    """The hull of the robot and the handler, as Nav2 wants it written."""
    handler, front, half = settings.handler, setup.robot_length / 2, setup.robot_width / 2
    back = setup.camera_ahead - handler.behind
    if single_file:
        aside = 0.0
    else:
        # The planner sees only the inscribed circle, so this keeps it out of gaps that are refused.
        aside, half = handler.offset * (1 if handler.side == "left" else -1), max(half, SINGLE_FILE)
    corners = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]])
    points = np.vstack(
        [corners * (front, half), corners * (HANDLER_DEPTH, SHOULDER) + (back, aside)]
    )
    hull = cv2.convexHull(points.astype(np.float32))[:, 0].astype(float)
    return str(hull.round(3).tolist())


def _derived(settings: Settings, setup: Nav2Setup, prefix: str) -> dict[str, dict[str, Any]]:
    motion, frames = settings.motion, settings.frames
    # The guide measures its arrival from the camera, and Nav2 from the base.
    near = round(ARRIVED + setup.camera_ahead + SLACK, 3)
    twists = {"enable_stamped_cmd_vel": True} if settings.gate.stamped else {}
    costmap = {
        "robot_base_frame": frames.base,
        "obstacles.walkguide.topic": f"{prefix}/walkguide/scan",  # a costmap has its own namespace
    }
    return {
        "bt_navigator": {
            "robot_base_frame": frames.base,
            "default_nav_to_pose_bt_xml": str(shipped("config/nav2/to_pose.xml")),
            "default_nav_through_poses_bt_xml": str(shipped("config/nav2/through_poses.xml")),
        },
        "controller_server": {
            **twists,
            "near.xy_goal_tolerance": near,
            "FollowPath.desired_linear_vel": motion.max_speed,
            "FollowPath.rotate_to_heading_angular_vel": min(PIVOT_RATE, motion.max_turn_rate),
            # The controller takes a lookahead point within the tolerance for the goal itself.
            "FollowPath.lookahead_dist": max(JOIN, near + SLACK),
        },
        "velocity_smoother": {
            **twists,
            "max_velocity": [motion.max_speed, 0.0, motion.max_turn_rate],
            "min_velocity": [0.0, 0.0, -motion.max_turn_rate],
            "max_accel": [motion.acceleration, 0.0, TURN_ACCELERATION],
            "max_decel": [-motion.braking, 0.0, -TURN_ACCELERATION],
        },
        "collision_monitor": {
            **twists,
            "base_frame_id": frames.base,
            "odom_frame_id": frames.fixed,
        },
        # What the controller and the monitor stop for. Side by side, no doorway would let them by.
        "local_costmap/local_costmap": {
            **costmap,
            "global_frame": frames.fixed,
            "footprint": footprint(settings, setup, single_file=True),
        },
        "global_costmap/global_costmap": {
            **costmap,
            "footprint": footprint(settings, setup, single_file=False),
        },
    }
