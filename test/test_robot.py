"""A frame is placed by real ROS messages: CameraInfo, TF, odometry, the IMU and the plan."""

import math

import cv2
import numpy as np
import pytest
from builtin_interfaces.msg import Time
from geometry_msgs.msg import Quaternion, TransformStamped, Twist, TwistStamped, Vector3
from nav_msgs.msg import Odometry
from sensor_msgs.msg import CameraInfo, Imu, RegionOfInterest
from std_msgs.msg import Header
from tf2_msgs.msg import TFMessage
from transforms3d.euler import euler2quat

from walkguide_ros import Camera, Pose, Reason, Settings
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


def info(width=1280, height=720, f=1000.0, centre=(639.5, 359.5), **fields):
    k = [f, 0.0, centre[0], 0.0, f, centre[1], 0.0, 0.0, 1.0]
    return CameraInfo(width=width, height=height, k=k, **fields)


def ray(message, size, pixel, topic=""):
    robot = Robot(Settings(), topic)
    robot.on_camera_info(message)
    camera = robot.situate(header("optical"), 10.0, *size).camera
    return camera.rays((np.array([pixel]) + 0.5) / size)[0, :2]


CROP = RegionOfInterest(x_offset=400, y_offset=300, width=800, height=400)


@pytest.mark.parametrize(
    ("message", "size", "pixel"),
    [
        (info(), (1280, 720), (939.5, 559.5)),
        (info(binning_x=2, binning_y=2), (640, 360), (469.5, 279.5)),
        (info(binning_x=1, binning_y=2), (1280, 360), (939.5, 279.5)),
        (info(roi=CROP), (800, 400), (539.5, 259.5)),
        (info(roi=CROP, binning_x=4, binning_y=4), (200, 100), (134.5, 64.5)),
    ],
)
def test_a_binned_or_cropped_pixel_has_the_ray_of_the_sensors_own(message, size, pixel):
    assert ray(message, size, pixel) == pytest.approx((0.3, 0.2))


@pytest.mark.parametrize("topic", ["/cam/image_rect_color", "/zed/rgb/color/rect/image"])
def test_a_rectified_topic_takes_the_projection_and_no_distortion(topic):
    p = [800.0, 0.0, 699.5, 0.0, 0.0, 800.0, 399.5, 0.0, 0.0, 0.0, 1.0, 0.0]
    message = info(distortion_model="plumb_bob", d=[-0.3, 0.0, 0.0, 0.0, 0.0], p=p)
    assert ray(message, (1280, 720), (939.5, 559.5), topic) == pytest.approx((0.3, 0.2))
    # 1 - 0.3 (0.09 + 0.04) is 0.961.
    raw = ray(message, (1280, 720), (927.8, 551.7), "/direct/image_raw")
    assert raw == pytest.approx((0.3, 0.2), abs=1e-5)


@pytest.mark.parametrize("model", ["equidistant", "fisheye"])
def test_a_fisheye_of_over_180_degrees_keeps_its_corners_on_their_own_side(model):
    message = info(848, 800, 285.0, (423.5, 399.5), distortion_model=model, d=[0.04, 0, 0, 0, 0.0])
    # One radian from the axis falls 1.04 focal lengths from the centre.
    below = ray(message, (848, 800), (423.5, 399.5 + 1.04 * 285))
    assert below == pytest.approx((0, math.tan(1)), abs=1e-5)
    assert (ray(message, (848, 800), (0, 0)) < -10).all()


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (info(640, 360, 500.0, (319.5, 239.5)), "centre at 320, 240 of 640x360: calibrate"),
        (info(distortion_model="omni"), "'omni': calibrate as plumb_bob"),
        (info(f=math.nan), "finite"),
    ],
)
def test_a_calibration_that_cannot_be_this_cameras_is_refused(message, cause):
    robot = make()
    robot.on_camera_info(message)
    reason, detail = fault_of(robot)
    assert reason == Reason.NO_CALIBRATION and cause in detail


@pytest.mark.parametrize(
    ("roll", "frame"), [*((roll, "optical") for roll in (0, 78, 180, -90)), (180, "camera")]
)
def test_a_rolled_cameras_picture_is_turned_upright_with_its_lens_and_pose(roll, frame):
    lens = Camera(640, 360, 450, 470, 330, 170, (-0.2, 0.05, 0.01, -0.02, 0.0))
    robot = make()
    robot.on_camera_info(info_message(header(frame), lens))
    robot.on_tf(link("base_link", "camera", z=0.8, pitch=10, roll=roll), is_static=True)
    robot.on_tf(link("camera", "optical", roll=-90, yaw=-90), is_static=True)
    ground = np.array([[2.5, 0.3], [9.0, 0.3]])
    rays = np.column_stack([ground, [-0.8, -0.8]]) @ Pose.from_angles(0.8, 10, roll).rotation
    matrix = np.array([[450.0, 0, 330], [0, 470, 170], [0, 0, 1]])
    pixels = cv2.projectPoints(rays, np.zeros(3), np.zeros(3), matrix, np.array(lens.distortion))[0]
    picture = np.zeros((360, 640), ">u2")
    for mark, (x, y) in enumerate(pixels[:, 0].round().astype(int), 1):
        picture[y, x] = mark

    found = situate(robot, frame)
    upright = found.upright(picture)
    marks = np.array([np.argwhere(upright == mark)[0, ::-1] for mark in (1, 2)])
    seen = GroundView(found.camera, found.placement.pose).to_picture(ground)
    assert seen * upright.shape[::-1] - 0.5 == pytest.approx(marks, abs=0.51)
    assert marks[0, 1] > marks[1, 1] + 80


@pytest.mark.parametrize("frame", ["optical", "camera"])
@pytest.mark.parametrize("yaw", [90, 180])
def test_a_camera_that_looks_aside_or_back_is_refused(yaw, frame):
    robot = mounted(make())
    robot.on_tf(link("base_link", "camera", z=0.8, pitch=10, yaw=yaw), is_static=True)
    with pytest.raises(Fault, match="does not look at the ground ahead"):
        situate(robot, frame)


def test_a_base_frame_of_another_name_is_not_taken_for_a_robot_without_tf():
    robot = make()
    robot.on_tf(link("odom", "body"))
    robot.on_tf(link("body", "optical", z=0.5), is_static=True)
    assert "set frames.base" in fault_of(robot)[1]


def test_a_link_that_moves_overrules_a_static_one_whichever_comes_first():
    robot = mounted(make())
    robot.on_tf(link("odom", "base_link", at=9.9), is_static=True)
    robot.on_tf(link("odom", "base_link", x=5.0, at=10.1))
    robot.on_tf(link("odom", "base_link"), is_static=True)
    assert situate(robot).position == pytest.approx((5.3, 0, 0))


def test_a_pose_from_a_clock_that_runs_ahead_is_a_fault_though_it_covers_the_frame():
    robot = make()
    for stamp in np.arange(9, 12.05, 0.1):
        robot.on_odometry(odometry(at=round(stamp, 1)))
    assert robot.situate(header("optical"), 10.0, 640, 360, now=11.9).position == (0, 0, 0)
    with pytest.raises(Fault, match=r"1\.90 s in the future: synchronise"):
        robot.situate(header("optical"), 10.0, 640, 360, now=10.1)


def test_a_pose_without_stamps_names_the_clock():
    robot = make()
    robot.on_odometry(odometry(at=0))
    assert "another clock" in fault_of(robot)[1]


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
