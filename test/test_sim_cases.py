"""Go and stop cases follow from a world's geometry, and doubtful paths get no answer."""

import math
from dataclasses import replace

import numpy as np
import pytest

from walkguide_ros.geometry import camera as optics
from walkguide_ros.geometry.ground import GroundView, Pose
from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import cases
from walkguide_ros.sim.builder import Builder
from walkguide_ros.sim.dice import Dice
from walkguide_ros.sim.survey import survey
from walkguide_ros.sim.triangles import Triangles, areas
from walkguide_ros.sim.world import Camera, View

WIDE = (-30, 30)
CAMERA = Camera(640, 360, math.radians(70))
VIEW = View(0, 0, 0.8, pitch=math.radians(5))


def ground(beyond=Label.SIDEWALK, z=0.0, start=Label.SIDEWALK, edge=4.0):
    b = Builder(0)
    b.floor(start, b.palette.concrete, (-30, edge), WIDE)
    b.floor(beyond, b.palette.concrete, (edge, 30), WIDE, z)
    return b


def with_box(y, z, label=Label.OBSTACLE, x=4.0):
    b = ground()
    b.box(label, b.palette.pane if label is Label.DOOR else b.palette.wood, (x, x + 0.02), y, z)
    return b


def surveyed(b):
    return survey(Triangles.of(b.surfaces()))


def found(b, view=VIEW, seed=0):
    world = Triangles.of(b.surfaces())
    return {case.decision: case for case in cases.find(world, CAMERA, view, Dice(seed))}


@pytest.mark.parametrize(
    ("scene", "subject"),
    [
        (lambda: with_box((0.2, 0.21), (0, 1), Label.POLE), "pole"),
        (lambda: with_box(WIDE, (0, 0.09)), "obstacle"),
        (lambda: with_box(WIDE, (1.85, 2.5)), "overhang"),
        (lambda: with_box(WIDE, (0, 2.2), Label.DOOR), "glass"),
        (lambda: ground(z=0.09), "step"),
        (lambda: ground(z=-0.09), "step"),
        (lambda: ground(z=-0.6), "drop"),
        (lambda: ground(Label.ROAD, -0.02), "curb"),
        (lambda: ground(Label.CROSSWALK), "crosswalk"),
        (lambda: ground(Label.TERRAIN), "terrain"),
        (lambda: ground(Label.RAILWAY, -1), "railway track"),
        (lambda: ground(Label.STAIRS_DOWN), "stairs down"),
        (lambda: ground(Label.CURB, 0.12, start=Label.ROAD), "curb"),
    ],
)
def test_a_hazard_is_named_and_measured(scene, subject):
    path = surveyed(scene())
    assert path.hazard.subject == subject
    assert (path.clear_to, path.hazard.distance) == pytest.approx((4, 4), abs=0.03)


@pytest.mark.parametrize(
    "scene",
    [
        lambda: with_box((0.55, 0.7), (0, 1)),
        lambda: with_box(WIDE, (1.95, 2.5)),
        lambda: with_box(WIDE, (0, 0.05)),
        lambda: ground(z=-0.05),
    ],
)
def test_a_doubtful_path_is_neither_clear_nor_blocked(scene):
    path = surveyed(scene())
    assert path.clear_to == pytest.approx(4, abs=0.03)
    assert path.hazard is None


@pytest.mark.parametrize(
    "scene",
    [
        lambda: with_box((0.8, 1), (0, 1)),
        lambda: with_box(WIDE, (2.15, 2.5)),
        lambda: ground(Label.WARNING_PAVING, 0.007),
    ],
)
def test_what_lies_outside_the_band_or_flat_on_it_leaves_it_clear(scene):
    path = surveyed(scene())
    assert path.clear_to > 10.3
    assert path.hazard is None


def test_a_ramp_is_not_a_step():
    b = ground(edge=30)
    b.quads(
        Label.SIDEWALK, b.palette.concrete, [(4, -2, 0), (12, -2, 0.8), (12, 2, 0.8), (4, 2, 0)]
    )
    path = surveyed(b)
    assert path.hazard is None
    assert 4 < path.clear_to < 4.4


def test_a_graze_does_not_block_the_path():
    path = surveyed(with_box((0.45, 0.7), (0, 1)))
    assert (path.hazard.distance, path.blocked_at) == (pytest.approx(4), math.inf)


@pytest.mark.parametrize("seed", range(3))
def test_a_go_ends_before_the_wall_and_a_stop_behind_it(seed):
    b = ground(edge=30)
    with b.at(1, 2, yaw=0.7):
        b.box(Label.WALL, b.palette.wood, (5, 5.2), WIDE, (0, 2))
    both = found(b, replace(VIEW, x=1, y=2, yaw=0.7, roll=math.radians(3)), seed)
    sight = GroundView(optics.Camera.from_hfov(640, 360, 70), Pose.from_angles(0.8, 5, 3))
    go, stop = sight.to_ground(np.array([both["go"].goal, both["stop"].goal]))
    assert math.hypot(*go) >= 2.5 - 1e-6
    assert go[0] < 4.75 < 5.2 < stop[0]
    cos, sin = np.abs(stop) / math.hypot(*stop)
    assert both["stop"].distance == pytest.approx((5 - 0.5 * sin) / cos)


def test_a_hazard_below_the_picture_gives_no_case():
    low = with_box(WIDE, (0, 0.1), x=1.0)
    assert found(low) == {}
    assert set(found(low, replace(VIEW, pitch=math.radians(25)))) == {"stop"}


def test_a_road_is_a_lane_and_a_crosswalk_is_no_start():
    assert found(ground(Label.ROAD, start=Label.ROAD))["go"].subject == "lane"
    assert found(ground(start=Label.CROSSWALK)) == {}


def test_only_a_camera_at_the_robots_height_gives_cases():
    assert set(found(ground())) == {"go"}
    assert found(ground(), replace(VIEW, z=1.2)) == {}


def test_cutting_to_a_box_keeps_the_area_inside_it():
    parts = (
        Triangles.of(ground().surfaces()).seen_from((1, 2, 0), 0.5).inside((0, -1, -1), (7, 2, 1))
    )
    assert areas(parts.corners[..., :2]).sum() == pytest.approx(21)
