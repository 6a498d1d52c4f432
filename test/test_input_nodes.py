"""Cameras, planners and bases as they really are, over real DDS."""

import numpy as np
import pytest
from action_msgs.msg import GoalStatus, GoalStatusArray
from builtin_interfaces.msg import Time
from depth_scenes import Terrain
from geometry_msgs.msg import Twist, TwistStamped
from nav_msgs.msg import Path
from scenes import clip_frames
from sensor_msgs.msg import CameraInfo, Image
from std_msgs.msg import Header
from test_nodes import DECISION, because, light, rig  # noqa: F401
from tf2_msgs.msg import TFMessage
from walkguide_ros.msg import Decision, Utterance

from walkguide_ros import Camera, Pose
from walkguide_ros.io.ros_images import decode_image
from walkguide_ros.nodes.base import LAST, SENSOR
from walkguide_ros.nodes.messages import image_message, info_message
from walkguide_ros.nodes.playback import CAMERA_FRAME, mount_message, plan_message, with_grain

pytestmark = pytest.mark.realtime


def test_a_robot_with_an_awkward_camera_and_planner(rig, light):  # noqa: F811
    """One guide meets them in turn, as starting one takes seconds."""
    upright = clip_frames()[0][::3, ::3]
    depth = Terrain(size=(320, 180)).step(2.6, -0.3).depth
    info = info_message(Header(), Camera.from_hfov(320, 180, 70))
    rig.listen(Image, "walkguide/overlay")
    rig.start("guide", light, remaps=["camera/image_raw:=front/image"])

    def film(topic="front/image", stamp=None, depth_frame=""):
        """Upside down, and TF follows its frame by 35 ms."""
        header = rig.header(CAMERA_FRAME)
        mount = mount_message(rig.header("base_link"), Pose.from_angles(0.8, roll=180))
        header.stamp = stamp or header.stamp
        picture = with_grain(upright[::-1, ::-1], len(rig.heard[DECISION]))
        rig.publish(topic, image_message(header, picture))
        if depth_frame:
            rig.publish("camera/depth", image_message(rig.header(depth_frame), depth[::-1, ::-1]))
        rig.spin(0.035)
        rig.publish("tf", TFMessage(transforms=[mount]))

    def refused(reason, text, feed=film):
        assert rig.until(DECISION, because(reason), feed).action == Decision.STOP
        rig.diagnosed("guide", text, feed)

    def goes(metres, feed=film):
        rig.until(DECISION, lambda one: one.passable and round(one.clear_distance) == metres, feed)

    space = rig.namespace
    refused("no_frames", f"one of {space}/front/color", lambda: film("front/color"))
    rig.publish("front/info", info)
    refused("no_calibration", f"one of {space}/front/info")
    rig.node.create_publisher(CameraInfo, "camera/camera_info", LAST).publish(info)  # only once
    goes(10)
    shown = decode_image(rig.until("walkguide/overlay", bool, film)).mean(2)
    assert np.corrcoef(shown.ravel(), upright.mean(2).ravel())[0, 1] > 0.3
    refused("late", "use_sim_time", lambda: film(stamp=Time(sec=12)))
    goes(10, lambda: film(stamp=Time()))

    planner = rig.node.create_publisher(Path, "plan", SENSOR)

    def plan(metres):
        message = plan_message(rig.header("base_link"), np.array([[metres, 0]]))
        planner.publish(message)
        film()

    goes(4, lambda: plan(4))
    status = rig.node.create_publisher(GoalStatusArray, "navigate_to_pose/_action/status", LAST)
    status.publish(GoalStatusArray(status_list=[GoalStatus(status=GoalStatus.STATUS_CANCELED)]))
    refused("no_route", "was cancelled")
    goes(6, lambda: plan(6))

    refused("no_depth", "depth.any_frame", lambda: film(depth_frame="depth_optical"))
    drop = rig.until(DECISION, because("drop"), lambda: film(depth_frame=CAMERA_FRAME))
    assert drop.clear_distance == pytest.approx(2.6, abs=0.1)


def test_the_guide_reports_no_fault_while_its_first_frame_is_judged(rig, light):  # noqa: F811
    rig.listen(Utterance, "walkguide/say")
    rig.start("guide", light | {"camera.hfov": 70})
    camera = rig.node.create_publisher(Image, "camera/image_raw", 1)
    rig.diagnosed("guide", "waiting for the first frame")
    picture = clip_frames()[0][::3, ::3]
    # A busy machine is slow to connect the camera, and then hands over an old frame.
    rig.spin(4.2)
    old = rig.header()
    old.stamp.sec -= 1
    camera.publish(image_message(old, picture))
    rig.spin(0.6)
    rig.until(
        "walkguide/say",
        lambda line: "Ready" in line.text,
        lambda: camera.publish(image_message(rig.header(), picture)),
    )
    reasons = [one.reason for one in rig.heard[DECISION]]
    assert set(reasons[: reasons.index("clear")]) == {"starting"}


def test_the_gate_names_a_velocity_of_the_wrong_type_and_a_foreign_clock(rig):  # noqa: F811
    rig.start("gate", {"gate.stamped": "true"})
    cure = "; restart with gate.stamped set to false"
    planner = rig.node.create_publisher(Twist, "cmd_vel_in", 1)
    rig.diagnosed("gate", f"robot uses Twist on {rig.namespace}/cmd_vel_in{cure}")
    rig.node.destroy_publisher(planner)
    base = rig.node.create_subscription(Twist, "cmd_vel", lambda _: None, 1)
    rig.diagnosed("gate", f"robot uses Twist on {rig.namespace}/cmd_vel{cure}")
    rig.node.destroy_subscription(base)

    def simulated():
        rig.publish("cmd_vel_in", TwistStamped())
        header = Header(stamp=Time(sec=12))
        rig.publish(DECISION, Decision(header=header, action=Decision.GO, max_speed=1.0))

    rig.diagnosed("gate", "stale decision: do the guide and the gate agree on use_sim", simulated)
