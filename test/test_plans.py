"""Plans and goals as planners really send them."""

import math

import numpy as np
import pytest
from action_msgs.msg import GoalStatus, GoalStatusArray
from scenes import clip_frames
from test_robot import fault_of, header, link, make, mounted, odometry, situate

from walkguide_ros import Action, Reason
from walkguide_ros.io.plans import MOST_POSES
from walkguide_ros.nodes.playback import plan_message


def planned(points, frame="odom", at=10.0, robot=None):
    robot = robot or make()
    robot.on_odometry(odometry())
    robot.on_plan(plan_message(header(frame, at), np.array(points)))
    return robot


def statuses(*states):
    """One goal for each, the oldest first."""
    message = GoalStatusArray(status_list=[GoalStatus(status=state) for state in states])
    for number, goal in enumerate(message.status_list):
        goal.goal_info.goal_id.uuid[0] = goal.goal_info.stamp.sec = number
    message.status_list.reverse()
    return message


@pytest.mark.parametrize(
    ("frame", "points", "cause"),
    [
        ("map", [[1, 0]], "in 'map', which neither TF nor odom connects to 'base_link': publish"),
        ("", [[1, 0]], "set its header.frame_id"),
        ("odom", [], "empty"),
        ("odom", [[math.nan, 0]], "finite"),
    ],
)
def test_a_plan_that_cannot_be_placed_is_no_route_until_the_next(frame, points, cause):
    robot = planned(points, frame)
    reason, detail = fault_of(robot)
    assert reason == Reason.NO_ROUTE and cause in detail
    assert situate(planned([[2, 1]], "/odom", robot=robot)).plan.tolist() == [[2, 1]]


def test_the_longest_plan_is_taken_and_a_longer_one_refused():
    robot, message = make(), plan_message(header("base_link"), np.array([[3, 0]]))
    message.poses = message.poses * MOST_POSES
    robot.on_plan(message)
    assert situate(robot).plan.shape == (20_000, 2)
    message.poses.append(message.poses[0])
    robot.on_plan(message)
    assert "over 20,000 poses" in fault_of(robot)[1]


def test_a_goal_in_the_optical_frame_is_read_in_its_axes_and_stays_where_it_was_put():
    robot = mounted(make(), pitch=0)
    robot.on_odometry(odometry())
    goal = plan_message(header("optical"), np.array([[1, 0.8]])).poses[0]
    goal.pose.position.z = 5.0
    robot.on_goal(goal)
    assert situate(robot).plan == pytest.approx(np.array([[5, -1]]))
    robot.on_odometry(odometry(x=2.0, at=11))
    later = robot.situate(header("optical", 11), 11.0, 640, 360)
    assert later.plan == pytest.approx(np.array([[3, -1]]))


def test_a_plan_in_the_map_follows_a_jump_of_the_map():
    robot = make()
    robot.on_tf(link("map", "odom", at=9.0))
    assert situate(planned([[4, 0]], "map", robot=robot)).plan.tolist() == [[4, 0]]
    robot.on_tf(link("map", "odom", y=1.0, at=9.5))
    assert situate(robot).plan.tolist() == [[4, -1]]


@pytest.mark.parametrize(
    ("status", "cause"),
    [(GoalStatus.STATUS_CANCELED, "was cancelled"), (GoalStatus.STATUS_ABORTED, "has failed")],
)
def test_a_goal_that_nav2_gives_up_ends_its_plan(status, cause):
    robot, ended = planned([[4, 0]], at=8), statuses(GoalStatus.STATUS_SUCCEEDED, status)
    robot.on_goal_status(ended, 9.0)
    assert fault_of(robot) == (Reason.NO_ROUTE, f"Nav2's goal {cause}: send a new one")
    assert cause in fault_of(planned([[4, 0]], at=8.95, robot=robot))[1]  # it was on its way
    planned([[5, 0]], at=9.5, robot=robot).on_goal_status(ended, 9.8)
    assert situate(robot).plan.tolist() == [[5, 0]]


@pytest.mark.parametrize("newest", [GoalStatus.STATUS_EXECUTING, GoalStatus.STATUS_SUCCEEDED])
def test_a_goal_that_another_has_replaced_ends_nothing(newest):
    robot = planned([[4, 0]])
    robot.on_goal_status(statuses(GoalStatus.STATUS_ABORTED, newest), 10.0)
    assert situate(robot).plan.tolist() == [[4, 0]]


@pytest.mark.parametrize(
    "points", [[[-3, 0]], [[-6, 0], [-1, 0]], [[0, 0], [-5, 0]]], ids=["goal", "passed", "away"]
)
def test_a_plan_behind_the_robot_is_no_go(guide, points):
    decision = guide.decide(clip_frames()[0], plan=situate(planned(points)).plan)
    assert (decision.action, decision.max_speed) == (Action.STOP, 0)
    assert decision.reason == Reason.UNSEEN


def test_a_plan_of_one_pose_is_a_goal(guide):
    decision = guide.decide(clip_frames()[0], plan=situate(planned([[4, 0]])).plan)
    assert decision.passable and decision.clear_distance == pytest.approx(4)
