"""Our transform tree gives tf2's answers."""

import itertools

import numpy as np
import pytest
from transforms3d.euler import euler2quat
from transforms3d.quaternions import quat2mat

from walkguide_ros.geometry.transforms import TransformTree

tf2_ros = pytest.importorskip("tf2_ros", reason="needs ROS 2's tf2_ros")

from geometry_msgs.msg import Quaternion, TransformStamped, Vector3  # noqa: E402
from rclpy.time import Time  # noqa: E402

MOVING = {"odom": "map", "base_link": "odom", "head": "base_link"}
FIXED = {"camera": "head", "optical": "camera", "imu": "base_link"}


def test_every_pair_of_frames_agrees_with_tf2_between_samples():
    dice, ours, theirs = np.random.default_rng(0), TransformTree(), tf2_ros.Buffer()
    for child, parent in (MOVING | FIXED).items():
        place, angles, is_static = dice.uniform(-1, 1, 3), dice.uniform(-3, 3, 3), child in FIXED
        for stamp in [10.0] if is_static else np.arange(10, 12, 0.05):
            # Up to 1 m/s and 1 rad/s on each axis, with either sign of the quaternion.
            place, angles = (old + dice.uniform(-0.05, 0.05, 3) for old in (place, angles))
            turn = euler2quat(*angles) * dice.choice([-1, 1])
            ours.add(parent, child, stamp, np.append(place, turn), is_static)
            message = TransformStamped(child_frame_id=child)
            message.header.frame_id, message.header.stamp = parent, Time(seconds=stamp).to_msg()
            message.transform.translation = Vector3(**dict(zip("xyz", place, strict=True)))
            message.transform.rotation = Quaternion(**dict(zip("wxyz", turn, strict=True)))
            (theirs.set_transform_static if is_static else theirs.set_transform)(message, "test")

    for target, source in itertools.permutations(["map", *MOVING, *FIXED], 2):
        for stamp in dice.uniform(10, 11.9, 20):
            found = theirs.lookup_transform(target, source, Time(seconds=stamp)).transform
            shift, turn = found.translation, found.rotation
            matrix = ours.chain(target, source).at(stamp)
            assert matrix[:3, 3] == pytest.approx([shift.x, shift.y, shift.z], abs=1e-4)
            rotation = quat2mat([turn.w, turn.x, turn.y, turn.z])
            assert matrix[:3, :3] == pytest.approx(rotation, abs=1e-4)
