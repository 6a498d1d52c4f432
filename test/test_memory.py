"""What is remembered below the view, who is tracked, and the arc that is steered."""

from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scenes import clip_frames
from strolls import Box, Stroll, flat, post, stops, street

from walkguide_ros import Action, Reason
from walkguide_ros.geometry.locator import Placement
from walkguide_ros.guidance.gate import Gate, Velocity
from walkguide_ros.guidance.scan import scan
from walkguide_ros.perception.labels import Label


def test_ground_never_seen_is_crossed_at_a_creep(guide):
    stroll = Stroll(guide)
    assert {one.max_speed for one in stroll.to(1.8)} == {0.3}
    assert stroll.to(3)[-1].action == Action.GO
    assert stroll.lines == []


@pytest.mark.parametrize(("pose", "room"), [(True, 0.6), (False, 2.15)])
def test_memory_lets_the_robot_walk_up_to_a_kerb_without_a_jolt(guide, pose, room):
    stroll = Stroll(guide, street(7, 13), pose=pose)
    assert stroll.to_stop().reason == Reason.KERB
    assert 7 - stroll.x == pytest.approx(room, abs=0.12)
    assert np.diff([one.max_speed for one in stroll.decisions]).min() > -0.25


@pytest.mark.parametrize("label", [Label.WATER, Label.STAIRS_DOWN, Label.DOOR])
def test_a_hazard_in_the_strip_at_a_cold_start_is_at_distance_zero(guide, label):
    thing = Box(label, (1, 1.1)) if label == Label.DOOR else flat(label, (1, 9))
    decision = Stroll(guide, [thing]).step()
    assert (decision.action, decision.clear_distance) == (Action.STOP, 0)


def passed_a_low_box(guide):
    stroll = Stroll(guide, [post(6, 1.0, Label.OBSTACLE, 0.3, 0.2)])
    assert not stops(stroll.to(4.8))
    assert Label.OBSTACLE not in stroll.scene().labels
    return stroll


def test_a_low_box_that_has_left_the_view_stops_a_turn_into_it(guide):
    stroll = passed_a_low_box(guide)
    stroll.goal = (stroll.x + 5 * (6.15 - stroll.x), 5.0)
    decision = stroll.step()
    assert (decision.action, decision.cause.label) == (Action.STOP, Label.OBSTACLE)
    assert decision.cause.distance == pytest.approx(np.hypot(6 - stroll.x, 0.9), abs=0.2)
    assert decision.max_turn_rate == 0.3


def test_the_scan_keeps_what_has_left_the_view(guide):
    stroll = passed_a_low_box(guide)
    scene = stroll.step().scene
    ranges = scan(scene, guide.kind_of, Placement(scene.view.pose, np.zeros(3), np.eye(3), ""))
    assert np.nanmin(ranges) == pytest.approx(1.4, abs=0.25)


def test_a_jump_in_the_pose_forgets_the_ground(guide):
    stroll = Stroll(guide)
    stroll.to(4)
    stroll.x -= 2
    assert stroll.step().max_speed == 0.3


def test_one_frames_speck_is_not_remembered(guide):
    stroll = Stroll(guide)
    stroll.to(4)
    stroll.boxes = [post(stroll.x + 2.3, 0, Label.OBSTACLE, 0.2, 0.1)]
    stroll.step()
    stroll.boxes = []
    assert not stops(stroll.to(9)[3:])


@pytest.mark.parametrize("pose", [True, False])
def test_a_gap_is_slow_until_the_handler_is_through_it(guide, pose):
    walls = [Box(Label.WALL, (6, 6.2), y) for y in ((0.5, 9), (-9, -0.5))]
    stroll = Stroll(guide, walls, pose=pose)
    stroll.to(5.6)
    assert {round(one.max_speed, 2) for one in stroll.to(6.2 + 0.9)} == {0.3}
    assert stroll.to(12)[-1].action == Action.GO
    assert [line.split(",")[0] for line in stroll.lines] == [
        "Narrow gap",
        "We are through the gap.",
    ]


@pytest.mark.parametrize("depth", [False, True])
def test_a_closed_door_is_announced_and_waited_for(guide, depth):
    walls = [Box(Label.WALL, (8, 8.1), y, (0, 3)) for y in ((0.7, 9), (-9, -0.7))]
    stroll = Stroll(guide, [Box(Label.DOOR, (8, 8.1), (-0.7, 0.7)), *walls], depth=depth)
    assert stroll.to_stop().reason == Reason.DOOR
    assert 8 - stroll.x == pytest.approx(1.1, abs=0.15)
    assert [line[:10] for line in stroll.lines] == ["Door ahead", "Stop. Door"]
    assert not stroll.press().accepted
    assert set(stops(stroll.wait(8))) == {Reason.DOOR}
    stroll.boxes = walls
    stroll.to(10)
    assert stroll.lines[2].startswith("Walking on.")


def test_an_overhang_is_remembered_once_it_has_left_the_top_of_the_picture(guide):
    stroll = Stroll(guide, [Box(Label.OBSTACLE, (8, 8.1), (-2, 2), (1.7, 1.9))], depth=True)
    assert stroll.to_stop().reason == Reason.OVERHANG
    assert 8 - stroll.x == pytest.approx(1.1, abs=0.15)
    assert len(stops(stroll.wait(5))) == 25


def test_someone_who_walks_ahead_is_followed_with_one_line(guide):
    stroll = Stroll(guide, [post(1.5, 0, Label.PEDESTRIAN, 0.4, velocity=(0.5, 0))])
    stroll.time = 2.0
    way = stroll.to(10)
    assert not stops(way)
    assert stroll.speed == pytest.approx(0.5, abs=0.15)
    assert way[-1].reason == Reason.FOLLOWING
    assert stroll.lines.count("Following a person.") == 1


def test_the_robot_slows_for_a_walker_who_will_cross_before_they_are_in_the_way(guide):
    stroll = Stroll(guide)
    stroll.to(4)
    start = -2.4 - 0.9 * stroll.time
    stroll.boxes = [post(stroll.x + 3.6, start - 0.4, Label.PEDESTRIAN, 0.4, velocity=(0, 0.9))]
    decision = stroll.until(lambda one: one.reason == Reason.APPROACHING, 4)
    assert decision.cause.point[1] < -0.9
    assert decision.action != Action.GO


def test_a_walker_who_passes_by_and_a_parked_car_change_nothing(guide):
    walker = post(22, 1.0, Label.PEDESTRIAN, 0.4, velocity=(-1.2, 0))
    stroll = Stroll(guide, [walker, Box(Label.VEHICLE, (7, 11), (-3, -1.1), (0, 1.4))])
    stroll.to(2.5)
    assert {one.action for one in stroll.to(13)} == {Action.GO}


@pytest.mark.parametrize("pose", [True, False])
def test_the_limit_holds_for_the_steered_arc_and_not_only_for_the_plan(guide, pose):
    stroll = Stroll(guide, [flat(Label.WATER, (-9, 99), (0.8, 99))], pose=pose)
    assert stroll.to(4)[-1].action == Action.GO
    stroll.curvature = 0.35
    assert stroll.step().curvature == 0.35
    assert stroll.to_stop().reason in (Reason.DROP, Reason.UNSEEN)
    assert stroll.y < 0.4


@pytest.mark.parametrize("pose", [True, False])
@pytest.mark.parametrize(
    ("beside", "rate"), [(Label.SIDEWALK, 0.3), (Label.ROAD, 0), (Label.WATER, 0)]
)
def test_a_stop_allows_turning_but_not_beside_a_road_or_a_drop(guide, pose, beside, rate):
    stroll = Stroll(guide, [post(7), flat(beside, (-9, 99), (0.8, 99))], pose=pose)
    assert stroll.to_stop().max_turn_rate == rate
    stroll.boxes.pop(0)
    turning = [stroll.step(steering=(0.0, 0.5)) for _ in range(10)][-1]
    assert (turning.reason == Reason.NO_TURN) == (rate == 0)


def test_a_flickering_hazard_is_one_stop(guide):
    stroll = Stroll(guide, pose=False)
    for tick in range(40):
        stroll.boxes = [post(stroll.x + 1)] * (tick % 5 == 0)
        stroll.step(steering=(1.0, 0.0))
    assert len(stops(stroll.decisions[15:])) == 25


@pytest.mark.parametrize(("speed", "is_frozen"), [(0.0, False), (1.0, True)])
def test_the_same_pixels_are_frozen_only_while_the_robot_moves(guide, speed, is_frozen):
    clear, other = clip_frames()
    for stamp in (0, 0.08, 0.16):
        decision = guide.decide(clear, stamp=stamp, position=(speed * stamp, 0, 0))
    assert (decision.reason == Reason.FROZEN) == is_frozen
    here = (speed * 0.16, 0, 0)
    assert (guide.decide(clear, stamp=2, position=here).reason == Reason.FROZEN) == is_frozen
    assert guide.decide(other, stamp=2.1, position=here).reason != Reason.FROZEN


posts = st.builds(
    post,
    st.floats(4, 8),
    st.floats(-1.5, 1.5),
    st.sampled_from([Label.POLE, Label.OBSTACLE, Label.PEDESTRIAN, Label.VEHICLE]),
    st.floats(0.1, 1),
    st.floats(0.1, 2),
)


def speeds_along(guide, boxes, curvature):
    """At fixed places, whatever the guide allows."""
    stroll, speeds = Stroll(guide, boxes), []
    for stroll.x in np.arange(0, 3.7, 0.3):
        speeds.append(stroll.step(steering=(1.0, curvature)).max_speed)
    return np.array(speeds)


@settings(max_examples=15)
@given(present=st.lists(posts, max_size=2), added=posts, curvature=st.sampled_from([0, 0.3]))
def test_adding_an_obstacle_to_a_walk_never_raises_the_speed(walker, present, added, curvature):
    boxes = [*street(6.5, 12), *present]
    without = speeds_along(walker, boxes, curvature)
    assert (speeds_along(walker, [*boxes, added], curvature) <= without + 1e-9).all()


@settings(max_examples=8)
@given(present=st.lists(posts, max_size=2), lost=st.sampled_from(["position", "depth", "steering"]))
def test_losing_an_input_never_raises_the_gated_speed(walker, present, lost):
    def speeds(loses):
        stroll, gate, found = Stroll(walker, [*street(6.5, 12), *present]), Gate(), []
        for now in np.arange(0, 5, 0.5):
            stroll.x = 0.8 * now
            labels, depth = stroll.render()
            inputs = {"position": (stroll.x, 0, 0), "steering": Velocity(1, 0.2), "depth": depth}
            inputs |= {lost: None} if loses and now > 1 else {}
            with patch.object(walker.model, "labels", return_value=labels):
                one = walker.decide(clip_frames()[0] ^ round(2 * now), stamp=now, **inputs)
            gate.on_decision(Velocity(one.max_speed, one.max_turn_rate), now, now, one.curvature)
            if inputs["steering"]:
                gate.on_command(inputs["steering"], now)
            found.append(gate.output(walker.settings.motion, now, now).speed)
        return np.array(found)

    whole = speeds(False)
    assert whole.any()
    assert (speeds(True) <= whole).all()


@pytest.mark.parametrize(("wall", "reason"), [(True, Reason.OBSTACLE), (False, Reason.BLINDED)])
def test_a_blank_frame_is_a_covered_lens_unless_a_wall_is_remembered_there(guide, wall, reason):
    stroll = Stroll(guide, [Box(Label.WALL, (5, 5.2), z=(0, 3))] * wall)
    for stroll.x in np.arange(0, 4, 0.2):
        stroll.step(steering=(1.0, 0.0))
    blank = np.full((180, 320, 3), 120, np.uint8)
    assert guide.decide(blank, stamp=stroll.time, position=(3.9, 0, 0)).reason == reason
