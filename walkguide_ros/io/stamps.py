"""The stamps and frames of headers, for messages from rclpy or from a bag."""

from typing import Any


def seconds_of(stamp: Any) -> float:
    return float(stamp.sec + stamp.nanosec * 1e-9)


def frame_of(header: Any) -> str:
    """tf2 ignores the leading slash of ROS 1."""
    return str(header.frame_id).lstrip("/")
