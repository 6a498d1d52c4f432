"""ROS time stamps as seconds, for messages from rclpy or from a bag."""

from typing import Any


def seconds_of(stamp: Any) -> float:
    return float(stamp.sec + stamp.nanosec * 1e-9)
