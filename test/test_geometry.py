import math

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scenes import arc

from walkguide_ros import Camera, Pose, WalkguideError
from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.geometry.route import Route

PINHOLE = Camera(1280, 720, 900, 900, 639.5, 359.5)
BARREL = Camera(1280, 720, 800, 805, 630, 350, (-0.28, 0.09, 0.001, -0.002, -0.01))
RATIONAL = Camera(1280, 720, 610, 610, 640, 365, (0.5, -2.6, 0.001, 0.0, 1.5, 0.4, -2.4, 1.4))
FISHEYE = Camera(1280, 720, 600, 600, 640, 360, (-0.02, 0.01, 0.0, 0.0), fisheye=True)


def test_a_level_camera_measures_by_similar_triangles():
    view = GroundView(PINHOLE, Pose.from_angles(0.8))
    # 180 px below the centre is 0.8 * 900 / 180 = 4 m; 225 px left of it is 1 m there.
    ground = view.to_ground(np.array([[(640 - 225) / 1280, (360 + 180) / 720]]))
    assert ground[0] == pytest.approx([4, 1])


def test_positive_pitch_looks_down():
    view = GroundView(PINHOLE, Pose.from_angles(0.8, pitch=20))
    assert view.to_ground(np.array([[0.5, 0.5]]))[0] == pytest.approx(
        [0.8 / math.tan(math.radians(20)), 0]
    )


def test_rolling_the_right_side_down_brings_the_right_nearer():
    left, right = GroundView(PINHOLE, Pose.from_angles(0.8, roll=5)).to_ground(
        np.array([[0.2, 0.8], [0.8, 0.8]])
    )
    assert right[0] < left[0]


def test_nothing_above_the_horizon_is_ground():
    view = GroundView(PINHOLE, Pose.from_angles(0.8))
    assert np.isnan(view.to_ground(np.array([[0.5, 0.5], [0.1, 0.2]]))).all()


def test_distortion_follows_the_plumb_bob_formula():
    camera = Camera(1000, 1000, 500, 500, 499.5, 499.5, (-0.2, 0.05, 0, 0, 0))
    bent = 0.6 * (1 - 0.2 * 0.36 + 0.05 * 0.36**2)
    assert camera.project(np.array([[0.6, 0, 1]]))[0] == pytest.approx([0.5 + bent / 2, 0.5])


def test_a_fisheye_maps_angle_to_radius():
    camera = Camera(1000, 1000, 500, 500, 499.5, 499.5, (0, 0, 0, 0), fisheye=True)
    assert camera.project(np.array([[1.0, 0, 1]]))[0] == pytest.approx([0.5 + math.pi / 8, 0.5])


def test_distortion_does_not_fold_far_points_into_the_picture():
    assert np.isnan(BARREL.project(np.array([[2.6, 0.0, 1.0]]))).all()


@given(
    camera=st.sampled_from([PINHOLE, BARREL, RATIONAL, FISHEYE]),
    x=st.floats(0.01, 0.99),
    y=st.floats(0.75, 0.99),
    pitch=st.floats(0, 40),
    roll=st.floats(-5, 5),
)
def test_picture_to_ground_and_back_is_the_same_point(camera, x, y, pitch, roll):
    view = GroundView(camera, Pose.from_angles(0.8, pitch, roll))
    assert view.to_picture(view.to_ground(np.array([[x, y]])))[0] == pytest.approx([x, y], abs=1e-4)


@pytest.mark.parametrize("y", [0.1, 0.5, 0.52])
def test_a_far_goal_or_one_in_the_sky_is_cut_to_ten_metres_on_its_bearing(y):
    goal = GroundView(PINHOLE, Pose.from_angles(0.8)).goal((0.25, y), 10)
    assert math.hypot(*goal) == pytest.approx(10)
    assert goal[1] / goal[0] == pytest.approx(320 / 900)


@pytest.mark.parametrize("goal", [(1.2, 0.5), (0.5, -0.1), (math.nan, 0.5)])
def test_a_goal_outside_the_picture_is_refused(goal):
    with pytest.raises(WalkguideError, match="outside the picture"):
        GroundView(PINHOLE, Pose.from_angles(0.8)).goal(goal, 10)


def test_a_straight_path_is_a_rectangle_two_metres_wide():
    polygon = Route.along(np.array([[25.0, 0]])).polygon()
    assert polygon == pytest.approx(np.array([[0, 1], [10, 1], [10, -1], [0, -1]]))


def test_the_polygon_follows_a_bend():
    polygon = Route.along(arc(4)).polygon()
    radii = np.hypot(*(polygon - (0, 4)).T)
    assert np.minimum(abs(radii - 3), abs(radii - 5)).max() < 0.06
    assert cv2.contourArea(polygon.astype(np.float32)) == pytest.approx(4 * math.pi, rel=0.03)


def test_a_tight_corner_leaves_no_loop_in_the_polygon():
    polygon = Route.along(np.array([[0, 0], [4, 0], [4, 4.0]])).polygon().astype(np.float32)
    assert cv2.pointPolygonTest(polygon, (3.5, 0.5), False) > 0
    assert cv2.pointPolygonTest(polygon, (2.5, 1.5), False) < 0


def test_the_part_of_a_plan_already_walked_is_dropped():
    route = Route.along(np.column_stack([np.linspace(-6, 3, 50), np.zeros(50)]))
    assert route.length == pytest.approx(3)
    assert route.points[:, 0].min() == 0


def test_a_plan_that_comes_back_past_the_robot_is_walked_outward_first():
    route = Route.along(np.array([[0, 0.2], [4, 0.2], [4, 0], [-2, 0.0]]))
    assert route.points[:, 0].max() > 3.5


def test_a_grid_planners_staircase_gives_a_straight_corridor():
    stairs = np.repeat(np.arange(100) * 0.05, 2)
    route = Route.along(np.column_stack([stairs[1:], stairs[:-1]]))
    headings = np.degrees(np.arctan2(*route.tangents(np.linspace(1.5, 6, 40)).T[::-1]))
    assert abs(headings - 45).max() < 2


def test_curvature_is_positive_to_the_left():
    assert Route.along(arc(4)).curvature == pytest.approx(0.25, abs=0.02)


@given(st.lists(st.tuples(st.floats(-30, 30), st.floats(-30, 30)), min_size=1, max_size=12))
def test_any_plan_gives_a_finite_route_from_the_robot(points):
    route = Route.along(np.array(points))
    assert route.points[0] == pytest.approx([0, 0])
    assert 0 <= route.length <= 10
    assert np.isfinite(route.polygon()).all()
