"""Stands in for a robot: its camera, its mount and a planner that always wants to walk."""

from collections.abc import Sequence
from itertools import count

import numpy as np
from geometry_msgs.msg import PoseStamped, Quaternion, TransformStamped, Twist, Vector3
from nav_msgs.msg import Odometry, Path
from rclpy.node import Node
from sensor_msgs.msg import CameraInfo, Image
from std_msgs.msg import Header
from tf2_msgs.msg import TFMessage
from transforms3d.euler import euler2quat
from transforms3d.quaternions import mat2quat

from walkguide_ros.geometry.ground import GroundView, Pose
from walkguide_ros.guidance.gate import Velocity
from walkguide_ros.nodes.base import NEWEST
from walkguide_ros.nodes.messages import image_message, info_message

CAMERA_FRAME = "camera_optical_frame"


class Playback:
    def __init__(self, node: Node, base_frame: str, speed: float) -> None:
        self._node, self._base_frame = node, base_frame
        self._command = twist_message(Velocity(speed))
        self._frames = count()
        self._image = node.create_publisher(Image, "camera/image_raw", NEWEST)
        self._depth = node.create_publisher(Image, "camera/depth", NEWEST)
        self._info = node.create_publisher(CameraInfo, "camera/camera_info", NEWEST)
        self._tf = node.create_publisher(TFMessage, "tf", NEWEST)
        self._plan = node.create_publisher(Path, "plan", NEWEST)
        self._velocity = node.create_publisher(Twist, "cmd_vel_in", NEWEST)

    def publish(
        self,
        rgb: np.ndarray,
        view: GroundView,
        plan: np.ndarray | None,
        depth: np.ndarray | None = None,
    ) -> None:
        stamp = self._node.get_clock().now().to_msg()
        camera, base = (
            Header(stamp=stamp, frame_id=name) for name in (CAMERA_FRAME, self._base_frame)
        )
        self._tf.publish(TFMessage(transforms=[mount_message(base, view.pose)]))
        self._info.publish(info_message(camera, view.camera))
        if plan is not None:
            self._plan.publish(plan_message(base, plan))
        if depth is not None:
            self._depth.publish(image_message(camera, depth))
        self._image.publish(image_message(camera, with_grain(rgb, next(self._frames))))
        self._velocity.publish(self._command)


def with_grain(rgb: np.ndarray, seed: int) -> np.ndarray:
    """A sensor's least noise. Without it, a picture that is shown twice is a frozen camera."""
    return rgb ^ np.random.default_rng(seed).integers(0, 2, rgb.shape[1:], np.uint8)


def mount_message(base: Header, pose: Pose, x: float = 0.0, y: float = 0.0) -> TransformStamped:
    message = TransformStamped(header=base, child_frame_id=CAMERA_FRAME)
    message.transform.rotation = _quaternion(mat2quat(pose.rotation))
    message.transform.translation = Vector3(x=float(x), y=float(y), z=float(pose.height))
    return message


def odometry_message(fixed: Header, base_frame: str, base: Sequence[float]) -> Odometry:
    """`base` is x, y, z, roll, pitch and yaw."""
    message = Odometry(header=fixed, child_frame_id=base_frame)
    pose = message.pose.pose
    pose.position.x, pose.position.y, pose.position.z = map(float, base[:3])
    pose.orientation = _quaternion(euler2quat(*base[3:]))
    return message


def tf_message(odometry: Odometry) -> TFMessage:
    link = TransformStamped(header=odometry.header, child_frame_id=odometry.child_frame_id)
    at, link.transform.rotation = odometry.pose.pose.position, odometry.pose.pose.orientation
    link.transform.translation = Vector3(x=at.x, y=at.y, z=at.z)
    return TFMessage(transforms=[link])


def twist_message(velocity: Velocity) -> Twist:
    message = Twist()
    message.linear.x, message.angular.z = map(float, velocity)
    return message


def plan_message(header: Header, points: np.ndarray) -> Path:
    poses = [PoseStamped(header=header) for _ in points]
    for pose, (x, y) in zip(poses, points.tolist(), strict=True):
        pose.pose.position.x, pose.pose.position.y = float(x), float(y)
    return Path(header=header, poses=poses)


def _quaternion(wxyz: np.ndarray) -> Quaternion:
    w, x, y, z = map(float, wxyz)
    return Quaternion(x=x, y=y, z=z, w=w)
