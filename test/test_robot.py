"""A frame is placed by real ROS messages: CameraInfo, TF, odometry, the IMU and the plan."""

import math

import numpy as np
import pytest
from builtin_interfaces.msg import Time
from geometry_msgs.msg import Quaternion, TransformStamped, Twist, TwistStamped, Vector3
from nav_msgs.msg import Odometry
from sensor_msgs.msg import CameraInfo, Imu
from std_msgs.msg import Header
from tf2_msgs.msg import TFMessage
from transforms3d.euler import euler2quat

from walkguide_ros import Camera, Reason, Settings
from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.guidance.decision import Fault
from walkguide_ros.io.robot import Robot
from walkguide_ros.nodes.messages import info_message
from walkguide_ros.nodes.playback import plan_message

LENS = Camera.from_hfov(640, 360, 70)


def header(frame, seconds=10.0):
    return Header(frame_id=frame, stamp=Time(sec=int(seconds), nanosec=round(seconds % 1 * 1e9)))


def turn(roll=0, pitch=0, yaw=0):
    w, x, y, z = euler2quat(*np.radians([roll, pitch, yaw])).tolist()
    return Quaternion(x=x, y=y, z=z, w=w)


def link(parent, child, x=0.0, y=0.0, z=0.0, at=10.0, **angles):
    message = TransformStamped(header=header(parent, at), child_frame_id=child)
    message.transform.translation, message.transform.rotation = (
        Vector3(x=x, y=y, z=z),
        turn(**angles),
    )
    return TFMessage(transforms=[message])


def odometry(x=0.0, y=0.0, at=10.0, **angles):
    message = Odometry(header=header("odom", at))
    pose = message.pose.pose
    pose.position.x, pose.position.y, pose.orientation = x, y, turn(**angles)
    return message


def make(**settings):
    robot = Robot(Settings.from_names({k.replace("_", ".", 1): v for k, v in settings.items()}))
    robot.on_camera_info(info_message(header("optical"), LENS))
    return robot


def mounted(robot, z=0.8, pitch=10):
    robot.on_tf(link("base_link", "camera", x=0.3, z=z, pitch=pitch, at=0), is_static=True)
    robot.on_tf(link("camera", "optical", roll=-90, yaw=-90, at=0), is_static=True)
    return robot


def situate(robot, frame="optical"):
    return robot.situate(header(frame), 10.0, 640, 360)


def pitch_of(found):
    """From where the picture's centre meets the ground."""
    x, _ = GroundView(found.camera, found.placement.pose).to_ground(np.array([[0.5, 0.5]]))[0]
    return math.degrees(math.atan2(found.placement.pose.height, x))


def fault_of(robot):
    with pytest.raises(Fault) as caught:
        situate(robot)
    return caught.value.reason, str(caught.value)


def test_with_no_pose_the_mount_settings_place_the_camera():
    found = situate(make(camera_pitch=12, camera_height=0.6))
    assert (pitch_of(found), found.placement.pose.height) == pytest.approx((12, 0.6))
    assert found.plan is None


@pytest.mark.parametrize("frame", ["optical", "camera"])
def test_tf_places_the_camera_whether_or_not_its_frame_is_optical(frame):
    found = situate(mounted(make(), z=0.7), frame)
    assert (pitch_of(found), found.placement.pose.height) == pytest.approx((10, 0.7))


def test_height_is_from_the_footprint_when_the_base_is_off_the_ground():
    robot = mounted(make(), z=0.5)
    robot.on_tf(link("base_footprint", "base_link", z=0.3))
    assert situate(robot).placement.pose.height == pytest.approx(0.8)


def test_a_camera_that_tf_puts_on_the_ground_names_the_cure():
    reason, detail = fault_of(mounted(make(), z=0.0))
    assert reason == Reason.NO_POSE and "camera.height" in detail
    assert situate(mounted(make(camera_height=0.5), z=0.0)).placement.pose.height == 0.5


def test_gait_pitch_is_interpolated_at_the_frames_stamp():
    robot = mounted(make())
    robot.on_tf(link("odom", "base_link", at=9.95, pitch=0, yaw=70))
    robot.on_tf(link("odom", "base_link", at=10.15, pitch=8, yaw=70))
    assert pitch_of(situate(robot)) == pytest.approx(12, abs=0.01)


def test_odometry_tilts_the_mount_settings_and_an_imu_overrules_it():
    robot = make(camera_pitch=10)
    robot.on_odometry(odometry(pitch=3, yaw=-120))
    assert pitch_of(situate(robot)) == pytest.approx(13)
    robot.on_imu(Imu(header=header("imu"), orientation=turn(pitch=-2, yaw=40)))
    assert pitch_of(situate(robot)) == pytest.approx(8)


def test_an_imus_own_mounting_is_taken_out():
    robot = mounted(make())
    robot.on_tf(link("base_link", "imu", roll=180), is_static=True)
    robot.on_imu(Imu(header=header("imu"), orientation=turn(roll=180, pitch=3)))
    assert pitch_of(situate(robot)) == pytest.approx(13)


def test_a_stale_pose_is_a_fault():
    robot = make()
    robot.on_odometry(odometry(at=9.0))
    assert fault_of(robot) == (Reason.NO_POSE, "the pose in odom is 1.00 s from the frame's stamp")


def test_a_plan_in_the_map_is_brought_below_the_camera_and_back_to_the_base():
    robot = mounted(make())
    robot.on_tf(link("map", "odom", x=10.0, at=2.0))
    robot.on_tf(link("odom", "base_link", x=1.0, y=2.0, yaw=90))
    robot.on_plan(plan_message(header("map"), np.array([[11, 7], [10, 7]])))
    found = situate(robot)
    assert found.plan == pytest.approx(np.array([[4.7, 0], [4.7, 1]]))
    assert found.placement.to_base(found.plan) == pytest.approx(np.array([[5, 0, 0], [5, 1, 0]]))


def test_a_goal_in_the_base_frame_stays_where_it_was_put():
    robot = make()
    robot.on_odometry(odometry(x=1.0, yaw=90))
    robot.on_goal(plan_message(header("base_link"), np.array([[5, 0]])).poses[0])
    assert situate(robot).plan == pytest.approx(np.array([[5, 0]]))
    robot.on_odometry(odometry(x=1.0, y=2.0, yaw=90, at=11))
    later = robot.situate(header("optical", 11), 11.0, 640, 360)
    assert later.plan == pytest.approx(np.array([[3, 0]]))


@pytest.mark.parametrize(
    ("frame", "points", "cause"),
    [
        ("map", [[1, 0]], "'map'"),
        ("base_link", [], "empty"),
        ("base_link", [[math.nan, 0]], "finite"),
    ],
)
def test_a_plan_that_cannot_be_placed_is_no_route(frame, points, cause):
    robot = make()
    robot.on_plan(plan_message(header(frame), np.array(points)))
    reason, detail = fault_of(robot)
    assert reason == Reason.NO_ROUTE and cause in detail


def test_no_calibration_is_a_fault_unless_the_view_is_given():
    assert fault_of(Robot(Settings()))[0] == Reason.NO_CALIBRATION
    for hfov, expected in [({}, Reason.NO_CALIBRATION), ({"camera_hfov": 90}, 320)]:
        robot = make(**hfov)
        robot.on_camera_info(CameraInfo())
        outcome = situate(robot).camera.fx if hfov else fault_of(robot)[0]
        assert outcome == (pytest.approx(expected) if hfov else expected)


def test_calibration_for_a_larger_size_is_scaled_and_for_another_shape_refused():
    robot = make(camera_pitch=10)
    robot.on_camera_info(info_message(header("optical"), Camera.from_hfov(1280, 720, 70)))
    corner = np.array([[0.1, 0.9]])
    assert situate(robot).camera.rays(corner) == pytest.approx(LENS.rays(corner))
    robot.on_camera_info(info_message(header("optical"), Camera.from_hfov(640, 480, 70)))
    assert "640x480" in fault_of(robot)[1]


def test_the_position_is_of_the_ground_below_the_camera_and_needs_a_moving_pose():
    robot = make(camera_hfov=70)

    def position():
        return robot.situate(header("camera"), 10.0, 640, 360).position

    robot.on_tf(link("base_link", "camera", x=0.4, z=0.8), is_static=True)
    assert position() is None
    robot.on_tf(link("odom", "base_link", at=0), is_static=True)
    assert position() is None
    robot.on_tf(link("odom", "base_link", x=2.0, y=1.0, yaw=90))
    assert position() == pytest.approx((2.0, 1.4, math.pi / 2))


def test_the_steering_is_the_fresh_finite_command_in_force_at_the_frame():
    robot = make(camera_hfov=70)

    def steering(stamp):
        return robot.situate(header("camera"), stamp, 640, 360).steering

    assert steering(10.0) is None
    robot.on_command(Twist(linear=Vector3(x=0.5), angular=Vector3(z=0.25)), 10.0)
    robot.on_command(TwistStamped(twist=Twist(linear=Vector3(x=1.0))), 10.1)
    assert (steering(10.0), steering(10.2), steering(10.6)) == ((0.5, 0.25), (1.0, 0.0), None)
    robot.on_command(Twist(linear=Vector3(x=math.nan)), 10.2)
    assert steering(10.2) is None
