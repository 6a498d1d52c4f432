"""The safety rules, on label pictures of places whose measures are known."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scenes import FAR, Place, arc

from walkguide_ros import Action, Reason, Settings
from walkguide_ros.guidance.braking import safe_speed
from walkguide_ros.perception.labels import Label


def gap(width, x=2.2):
    side = 5 + width / 2
    return Place().standing(Label.WALL, x, side, 10).standing(Label.WALL, x, -side, 10)


def kerb_at(x, pitch=0):
    return Place(pitch=pitch).flat(Label.ROAD, (x, FAR)).flat(Label.CURB, (x, x + 0.2))


def test_a_clear_footway_is_go_as_far_as_the_goal(guide):
    decision = guide.judge(Place().scene([(7, 0)]))
    assert (decision.action, decision.passable, decision.reason) == (Action.GO, True, Reason.CLEAR)
    assert (decision.max_speed, decision.hazards) == (1.0, ())
    assert decision.clear_distance == pytest.approx(7)


@pytest.mark.parametrize(
    ("x", "action"), [(8, Action.GO), (2.8, Action.SLOW), (2.1, Action.STOP), (1, Action.STOP)]
)
def test_a_pole_makes_the_path_impassable_and_distance_sets_the_action(guide, x, action):
    decision = guide.judge(Place().standing(Label.POLE, x).scene())
    assert (decision.action, decision.passable, decision.reason) == (action, False, Reason.OBSTACLE)
    assert (decision.max_speed == 0) == (action == Action.STOP)


@pytest.mark.parametrize("pitch", [0, 12])
def test_a_hazard_has_its_label_distance_and_bearing(guide, pitch):
    place = Place(pitch=pitch).standing(Label.PEDESTRIAN, 4, 0.25, width=0.1)
    (hazard,) = guide.judge(place.scene()).hazards
    assert hazard.label == Label.PEDESTRIAN
    assert hazard.distance == pytest.approx(4, abs=0.12)
    assert hazard.bearing == pytest.approx(math.atan2(0.25, 4), abs=0.02)


def test_what_touches_the_nearest_visible_row_is_at_distance_zero(guide):
    decision = guide.judge(Place().standing(Label.OBSTACLE, 1.9).scene())
    assert decision.clear_distance == 0
    assert [hazard.distance for hazard in decision.hazards] == [0]


def test_a_thin_pole_is_not_missed(guide):
    for y in np.linspace(-0.25, 0.25, 11):
        assert not guide.judge(Place().standing(Label.POLE, 3, y, width=0.03).scene()).passable


def test_things_beside_the_path_or_behind_the_goal_do_not_block(guide):
    place = Place().standing(Label.POLE, 3, 1.3).standing(Label.WALL, 7, width=20)
    decision = guide.judge(place.scene([(5, 0)]))
    assert (decision.action, decision.passable, decision.hazards) == (Action.GO, True, ())


def test_a_thing_at_the_paths_edge_is_a_hazard_that_can_be_passed(guide):
    decision = guide.judge(Place().standing(Label.POLE, 3, 0.85).scene())
    assert (decision.action, decision.passable) == (Action.GO, True)
    assert [hazard.label for hazard in decision.hazards] == [Label.POLE]


@pytest.mark.parametrize(
    ("width", "action", "passable", "reason"),
    [
        (1.3, Action.GO, True, Reason.CLEAR),
        (1.1, Action.SLOW, False, Reason.NARROW),
        (0.86, Action.SLOW, False, Reason.NARROW),
        (0.7, Action.STOP, False, Reason.OBSTACLE),
    ],
)
def test_a_gaps_width_decides(guide, width, action, passable, reason):
    decision = guide.judge(gap(width, x=2.1).scene())
    assert (decision.action, decision.passable, decision.reason) == (action, passable, reason)
    assert action != Action.SLOW or decision.max_speed == pytest.approx(0.3)


def test_the_walls_of_a_passage_do_not_block_it(guide):
    passage = Place().flat(Label.WALL, y=(0.7, FAR)).flat(Label.WALL, y=(-FAR, -0.7))
    assert guide.judge(passage.scene()).action == Action.GO


@pytest.mark.parametrize(("side", "y"), [("right", -0.55), ("left", 0.55)])
def test_the_handlers_body_counts_on_their_side_only(guide, side, y):
    guide.settings = Settings.from_names({"handler.side": side})
    theirs = guide.judge(Place().standing(Label.POLE, 2.3, y, width=0.1).scene())
    other = guide.judge(Place().standing(Label.POLE, 2.3, -y, width=0.1).scene())
    assert (theirs.action, theirs.passable) == (Action.SLOW, False)
    assert (other.action, other.passable) == (Action.GO, True)


def test_a_drop_under_the_handler_is_a_stop_and_not_a_warning(guide):
    decision = guide.judge(Place().flat(Label.RAILWAY, y=(-FAR, -0.5)).scene())
    assert (decision.action, decision.reason) == (Action.STOP, Reason.DROP)


@pytest.mark.parametrize(
    ("label", "reason"),
    [
        (Label.ROAD, Reason.ROAD),
        (Label.CROSSWALK, Reason.CROSSING),
        (Label.STAIRS, Reason.STAIRS),
        (Label.WATER, Reason.DROP),
        (Label.TERRAIN, Reason.ROUGH),
        (Label.UNLABELED, Reason.UNSURE),
    ],
)
def test_ground_that_is_not_footway_ends_the_path(guide, label, reason):
    decision = guide.judge(Place().flat(label, (4, FAR)).scene())
    assert (decision.passable, decision.reason) == (False, reason)
    assert decision.clear_distance == pytest.approx(4, abs=0.12)


def test_a_kerb_is_named_and_not_the_road_behind_it(guide):
    decision = guide.judge(kerb_at(3).scene())
    assert (decision.reason, decision.cause.label) == (Reason.KERB, Label.CURB)


def test_a_pole_is_named_before_a_kerb_that_blocks_at_the_same_place(guide):
    place = Place().flat(Label.CURB, y=(0, 0.2)).standing(Label.POLE, 2, -0.45)
    assert guide.judge(place.scene()).cause.label == Label.POLE


def test_a_road_alongside_the_footway_does_not_block(guide):
    assert guide.judge(Place().flat(Label.ROAD, y=(0.8, FAR)).scene()).passable


def test_a_path_that_starts_on_a_road_may_stay_on_it(guide):
    decision = guide.judge(Place(Label.ROAD).scene())
    assert (decision.action, decision.passable, decision.hazards) == (Action.GO, True, ())


def test_a_path_that_leaves_a_road_may_not_step_back_into_one(guide):
    decision = guide.judge(Place(Label.ROAD).flat(Label.SIDEWALK, (3, 6)).scene())
    assert (decision.passable, decision.reason) == (False, Reason.ROAD)


def test_a_crosswalk_underfoot_is_not_passable_without_a_walk_signal(guide):
    decision = guide.judge(Place(Label.CROSSWALK).scene())
    assert (decision.action, decision.passable) == (Action.STOP, False)


def test_the_road_seen_from_a_kerb_is_not_a_path_that_starts_on_one(guide):
    for stamp in np.arange(0, 1, 0.1):
        guide.judge(kerb_at(3.5 - stamp).scene(), stamp)
    at_the_kerb = guide.judge(Place(Label.ROAD).scene(), 5.0)
    assert (at_the_kerb.action, at_the_kerb.reason) == (Action.STOP, Reason.ROAD)


def test_one_frame_that_misses_a_hazard_is_no_go(guide):
    blocked, clear = Place().standing(Label.POLE, 1).scene(), Place().scene()
    actions = [
        guide.judge(scene, stamp).action
        for scene, stamp in [(clear, 0), (blocked, 0.1), (clear, 0.2), (clear, 0.6)]
    ]
    assert actions == [Action.GO, Action.STOP, Action.STOP, Action.GO]


def test_a_thing_too_near_to_show_its_foot_may_be_in_the_way(guide):
    # At 0.7 m this pole would be hit, yet it meets the last row 0.7 m from the route.
    near = Place().standing(Label.POLE, 0.7, 0.3, width=0.12).scene()
    decision = guide.judge(near)
    assert (decision.action, decision.passable, decision.clear_distance) == (Action.STOP, False, 0)
    assert not guide.judge(near, 0.0).passable
    assert guide.judge(Place().scene(), 1.0).passable
    assert not guide.judge(near, 5.0).passable


@pytest.mark.parametrize(("y", "action"), [(0.25, Action.STOP), (0.8, Action.GO)])
def test_a_walk_knows_whether_a_thing_left_the_view_on_the_path_or_beside_it(guide, y, action):
    for stamp in np.arange(0, 3.3, 0.1):
        decision = guide.judge(Place().standing(Label.POLE, 4 - stamp, y, 0.1).scene(), stamp)
        assert stamp < 2 or decision.action == action


def test_the_corridor_follows_the_plan_round_an_obstacle(guide):
    place = Place().standing(Label.OBSTACLE, 7, 0, width=0.6)
    assert not guide.judge(place.scene()).passable
    assert guide.judge(place.scene(arc(8, degrees=50))).passable


def test_an_obstacle_on_a_bend_blocks_the_bend_only(guide):
    place = Place().standing(Label.OBSTACLE, 5.66, 2.34, width=0.4)
    assert guide.judge(place.scene()).passable
    assert guide.judge(place.scene(arc(8, degrees=55))).clear_distance == pytest.approx(
        6.2, abs=0.4
    )


@pytest.mark.parametrize("goal", [(-5, 0), (0, 5), (3, -5)])
def test_a_path_out_of_view_is_a_stop(guide, goal):
    decision = guide.judge(Place().scene([goal]))
    assert (decision.action, decision.passable) == (Action.STOP, False)
    assert decision.reason == Reason.UNSEEN


def test_a_path_is_clear_only_as_far_as_it_stays_in_view(guide):
    decision = guide.judge(Place().scene([(0, 0), (4, 0), (4, 6)]))
    assert (decision.action, decision.passable, decision.reason) == (
        Action.GO,
        False,
        Reason.UNSEEN,
    )
    assert 6 < decision.clear_distance < 6.8


def test_a_camera_that_sees_no_ground_is_a_stop(guide):
    assert guide.judge(Place(pitch=-30).scene()).reason == Reason.UNSEEN


def test_a_goal_in_the_blind_strip_is_judged_by_the_nearest_visible_ground(guide):
    assert guide.judge(Place().scene([(1, 0)])).action == Action.GO
    assert guide.judge(Place().standing(Label.WALL, 1.5).scene([(1, 0)])).action == Action.STOP


def test_reaching_the_goal_is_a_stop(guide):
    decision = guide.judge(Place().scene([(0.1, 0.1)]))
    assert (decision.action, decision.reason) == (Action.STOP, Reason.ARRIVED)


@given(room=st.floats(0, 10))
def test_the_pair_can_stop_in_the_room_even_on_a_decision_about_to_expire(room):
    speed = safe_speed(room, Settings().motion)
    assert speed * (0.2 + 0.4) + speed**2 / (2 * 0.6) == pytest.approx(room, abs=1e-9)


things = st.tuples(
    st.sampled_from([Label.POLE, Label.PEDESTRIAN, Label.WALL, Label.VEHICLE, Label.OBSTACLE]),
    st.floats(0.5, 12),
    st.floats(-3, 3),
    st.floats(0.05, 2),
    st.floats(0.1, 2),
)
plans = st.sampled_from([[(10, 0)], [(4, 1)], [(1, 0)], arc(6), arc(-3, 2), [(-3, 0)]])


@given(present=st.lists(things, max_size=4), added=things, plan=plans)
def test_adding_an_obstacle_never_raises_the_speed(loaded_guide, present, added, plan):
    place = Place().flat(Label.ROAD, y=(1.5, FAR))
    for thing in present:
        place.standing(*thing)
    before = loaded_guide.judge(place.scene(plan))
    after = loaded_guide.judge(place.standing(*added).scene(plan))
    assert after.max_speed <= before.max_speed
    assert after.passable <= before.passable


@given(seed=st.integers(0, 10_000), cell=st.sampled_from([7, 28, 84]), plan=plans)
def test_any_labels_give_five_short_descriptions(loaded_guide, seed, cell, plan):
    random, place = np.random.default_rng(seed), Place()
    noise = random.integers(len(Label), size=(252 // cell, 448 // cell + 1))
    noise[random.random(noise.shape) < random.random()] = Label.SIDEWALK
    place.labels = noise.repeat(cell, 0).repeat(cell, 1)[:, :448].astype(np.uint8)
    decision = loaded_guide.judge(place.scene(plan))
    assert all(1 <= len(text.split()) <= 12 for text in decision.descriptions)
    assert list(decision.hazards) == sorted(decision.hazards, key=lambda one: one.distance)


def wall_along(place, label, bearing, offset, reach):
    """A wall parallel to a route on that bearing, as many narrow posts."""
    for along in np.arange(*reach, 0.02):
        x = along * math.cos(bearing) - offset * math.sin(bearing)
        place.standing(label, x, along * math.sin(bearing) + offset * math.cos(bearing), 0.06)
    return place


@pytest.mark.parametrize("bearing", [0, 0.3, -0.3])
def test_a_wall_and_its_door_alongside_are_no_stop_on_any_bearing(guide, bearing):
    offset = math.copysign(0.85, -bearing)
    place = wall_along(Place(), Label.DOOR, bearing, offset, (0.5, 1.7))
    wall_along(place, Label.WALL, bearing, offset, (1.7, 9))
    assert guide.judge(place.scene([(8 * math.cos(bearing), 8 * math.sin(bearing))])).passable


def test_an_open_door_that_stands_out_from_a_wall_is_a_stop(guide):
    place = wall_along(Place(), Label.WALL, 0, 0.95, (0.5, 9)).standing(Label.DOOR, 1, 0.65, 0.6)
    assert not guide.judge(place.scene()).passable
