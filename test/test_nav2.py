"""Our parameters, trees and speed limit on real Nav2."""

import math

import numpy as np
import pytest
import rclpy
from action_msgs.msg import GoalStatus
from ament_index_python import get_packages_with_prefixes
from geometry_msgs.msg import TransformStamped, Twist
from nav_msgs.msg import OccupancyGrid
from tf2_msgs.msg import TFMessage

from walkguide_ros.guidance.braking import PIVOT_RATE
from walkguide_ros.guidance.rules import ARRIVED
from walkguide_ros.nodes.base import LATCHED

if not {"nav2_bt_navigator", "ros2launch", "walkguide_ros"} <= set(get_packages_with_prefixes()):
    pytest.skip("needs Nav2 and `ros2 launch`", allow_module_level=True)

from nav2_rig import GLOBAL, LOCAL, Nav2Rig

pytestmark = pytest.mark.realtime


@pytest.fixture
def rig(request):
    rclpy.init(args=[])
    made = Nav2Rig(*getattr(request, "param", ()))
    yield made
    made.close()
    rclpy.shutdown()


def arrive(rig, result):
    rig.wait(result.done)
    assert result.result().status == GoalStatus.STATUS_SUCCEEDED
    assert min(twist.linear.x for twist in rig.heard["cmd_vel_nav"]) >= 0


def asks_for(rig, speed):
    rig.until("cmd_vel_nav", lambda twist: twist.linear.x == pytest.approx(speed, abs=0.01))


def test_the_scan_marks_a_post_keeps_it_out_of_view_and_clears_it_when_open(rig):
    def counts():
        return [len(rig.marks(topic)) for topic in (LOCAL, GLOBAL)]

    rig.posts = [(3, 1)]
    rig.wait(lambda: all(counts()))
    for topic in (LOCAL, GLOBAL):
        assert np.hypot(*(rig.marks(topic) - (3, 1)).T).max() < 0.2
    rig.posts, rig.view = [], 0.1
    rig.spin(3)
    assert all(counts())
    rig.view = 0.6
    rig.wait(lambda: not any(counts()))


def test_it_leaves_the_handler_room_at_a_post_and_succeeds_once_the_guide_has_arrived(rig):
    def has_arrived():
        return math.dist(rig.camera(), (8, 0)) < ARRIVED

    rig.posts, rig.allowed = [(4, -0.1)], lambda: (0.0, 0.0) if has_arrived() else (1.0, 1.0)
    arrive(rig, rig.send((8, 0)))
    assert has_arrived()
    assert np.hypot(*(np.array(rig.track) - (4, -0.1)).T).min() > 0.6
    assert rig.node.count_publishers(f"{rig.namespace}/cmd_vel") == 1


def test_a_new_goal_during_the_last_step_is_walked_to(rig):
    rig.allowed = lambda: (float(rig.position[0] < 1.3), 1.0)
    rig.send((2, 0))
    rig.wait(lambda: rig.position[0] >= 1.3)
    result = rig.send((9, 0))
    rig.allowed = lambda: (1.0, 1.0)
    arrive(rig, result)
    assert rig.position[0] > 8


def test_it_walks_through_poses_and_a_doorway_in_single_file(rig):
    rig.posts = [(3, side * y) for side in (-1, 1) for y in np.arange(0.53, 4, 0.1)]
    arrive(rig, rig.send((2, 0), (5, 0)))
    assert np.abs(np.array(rig.track)[:, 1]).max() < 0.25


def test_it_keeps_asking_at_a_red_light_and_follows_the_speed_limit_down_and_up(rig):
    rig.allowed = lambda: (0.0, 0.0)
    result = rig.send((25, 0))
    asks_for(rig, 1.0)
    rig.spin(15)  # Nav2's own patience is 10 s
    assert not result.done() and not rig.position.any()
    assert all(twist.linear.x > 0 for twist in rig.heard["cmd_vel_in"][-20:])
    for allowed, asked in [(0.5, 0.5), (0.15, 0.3), (1.0, 1.0)]:
        rig.allowed = lambda speed=allowed: (speed, 1.0)
        asks_for(rig, asked)
        rig.until("cmd_vel", lambda twist, speed=allowed: abs(twist.linear.x - speed) < 0.01)


def test_it_turns_slowly_on_the_spot_under_the_lowest_limit(rig):
    rig.allowed = lambda: (0.15, 1.0)
    rig.send((0, 4))
    rig.wait(lambda: rig.heading > 0.8)
    assert np.hypot(*rig.position) < 0.01
    assert max(twist.angular.z for twist in rig.heard["cmd_vel"]) == pytest.approx(PIVOT_RATE)


@pytest.mark.parametrize("rig", [["map:=grid"]], indirect=True)
def test_on_a_map_it_waits_while_there_is_no_way_and_then_walks_on(rig):
    link = TransformStamped(header=rig.header("map"), child_frame_id="odom")
    rig.node.create_publisher(TFMessage, "/tf_static", LATCHED).publish(
        TFMessage(transforms=[link])
    )
    maps = rig.node.create_publisher(OccupancyGrid, "map", LATCHED)

    def publish_map(wall):
        cells = np.zeros((60, 100), int)
        cells[:, 50] = wall
        grid = OccupancyGrid(header=rig.header("map"), data=cells.ravel().tolist())
        grid.info.height, grid.info.width = cells.shape
        grid.info.resolution = 0.1
        grid.info.origin.position.x = grid.info.origin.position.y = -3.0
        maps.publish(grid)

    publish_map(100)
    result = rig.send((4, 0))
    rig.spin(8)
    assert not result.done() and not rig.position.any() and not rig.heading
    publish_map(0)
    arrive(rig, result)


def test_the_collision_monitor_stops_short_of_a_post_in_the_scan(rig):
    def push():
        twist = Twist()
        twist.linear.x = 0.5
        rig.publish("cmd_vel_smoothed", twist)

    rig.posts = [(1.5, 0)]
    rig.until("cmd_vel", lambda twist: twist.linear.x > 0.2, push, timeout=90)
    rig.until("cmd_vel_in", lambda twist: twist.linear.x < 0.01, push)
    assert 0.5 < rig.position[0] < 1.5 - 0.35
