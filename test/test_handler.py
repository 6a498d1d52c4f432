"""The handler decides at kerbs, stairs and warning paving, and has the last word on stopping."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scenes import Place, arc
from strolls import Box, Stroll, flat, post, stops, street

from walkguide_ros import Action, Button, Reason, Settings, Signal, WalkguideError
from walkguide_ros.guidance.decision import Fault
from walkguide_ros.perception.labels import Label

either = pytest.mark.parametrize("pose", [True, False])


def at_kerb(guide, boxes=(), signal=Signal.WALK, pose=True, far=11):
    stroll = Stroll(guide, [*street(5, far), *boxes], pose=pose)
    stroll.signal = signal
    assert stroll.to_stop().reason == Reason.KERB
    stroll.wait(1)
    return stroll


def in_the_road(guide, x, pose=True):
    stroll = at_kerb(guide, pose=pose)
    assert stroll.press().accepted
    stroll.to(x)
    return stroll


@either
def test_one_press_under_walk_lasts_to_the_far_side_whatever_the_signal_does(guide, pose):
    stroll = in_the_road(guide, 6, pose)
    stroll.signal = Signal.DONT_WALK
    assert not stops(stroll.to(14))
    assert any(line.startswith("Far kerb") for line in stroll.lines)
    assert stroll.last.whereabouts == ""


@pytest.mark.parametrize("signal", [Signal.NONE, Signal.UNKNOWN, Signal.DONT_WALK, Signal.ENDING])
def test_anything_but_walk_takes_a_warning_and_a_second_press(guide, signal):
    stroll = at_kerb(guide, signal=signal)
    reply = stroll.press()
    assert not reply.accepted
    assert "signal" in reply.speech and "cannot see traffic" in reply.speech
    assert not stroll.press().accepted  # a bouncing button
    assert len(stops(stroll.wait(1))) == 5
    assert stroll.press().accepted
    assert not stops(stroll.to(6))


def test_a_warning_lapses_and_a_press_is_never_stored(guide):
    stroll = Stroll(guide, street(5, 11))
    stroll.to(3)
    assert not stroll.insist().accepted
    assert stroll.to_stop().reason == Reason.KERB
    assert not stroll.press().accepted
    stroll.wait(11)
    assert not stroll.press().accepted
    assert stroll.x < 4.6


@pytest.mark.parametrize(
    ("before", "words"), [(Signal.DONT_WALK, "just"), (Signal.NONE, "already")]
)
def test_the_robot_says_whether_walk_has_just_come_on(guide, before, words):
    stroll = at_kerb(guide, signal=before)
    stroll.signal = Signal.WALK
    stroll.wait(1.4)
    assert words in stroll.lines[-1]
    assert "safe" not in " ".join([*stroll.lines, stroll.press().speech]).lower()


def test_a_proceed_at_the_very_edge_lapses_if_the_robot_does_not_move(guide):
    stroll = Stroll(guide, street(0.1, 7))
    stroll.wait(1)
    assert stroll.insist().accepted
    idle = [stroll.step(steering=(0.0, 0.0)) for _ in range(65)]
    assert (idle[0].action, idle[-1].action) == (Action.SLOW, Action.STOP)
    assert not any(one.whereabouts for one in idle)


def test_a_signal_that_changes_before_the_kerb_takes_the_proceed_back(guide):
    stroll = at_kerb(guide)
    assert stroll.press().accepted
    stroll.signal = Signal.DONT_WALK
    assert stroll.wait(4)[-1].action == Action.STOP
    assert stroll.x < 4.7
    assert stroll.lines[-1].endswith("don't walk.")


@either
@pytest.mark.parametrize("island", [1.3, 3])
def test_an_island_needs_a_press_of_its_own(guide, pose, island):
    stroll = at_kerb(guide, street(9 + island, 17), pose=pose, far=9)
    stroll.press()
    stroll.to(5.5)
    assert stroll.to_stop().reason in (Reason.KERB, Reason.ROAD)
    assert len(stops(stroll.wait(3))) == 15
    assert 9 + island - 2.3 < stroll.x < 9 + island
    assert stroll.press().accepted
    assert not stops(stroll.to(19))


@either
@pytest.mark.parametrize(("x", "side"), [(6.5, "behind you"), (9.8, "ahead")])
def test_a_stop_in_the_road_says_so_and_where_the_nearer_kerb_is(guide, pose, x, side):
    stroll = in_the_road(guide, x, pose)
    speech = guide.fail(Fault(Reason.NO_FRAMES, ""), stroll.time).speech
    assert f"still in the road. Nearer kerb {side}" in speech
    assert "still in the road" in stroll.press("halt").speech
    stroll.press()
    assert not stops(stroll.to(13)[3:])


@either
def test_one_mislabelled_frame_neither_enters_nor_leaves_the_road(guide, pose):
    def all_as(stroll, label):
        scene = stroll.scene()
        return replace(
            scene, labels=np.where(scene.labels == Label.SKY, scene.labels, np.uint8(label))
        )

    stroll = at_kerb(guide, pose=pose)
    for label in (Label.ROAD, Label.SIDEWALK):
        assert (stroll.step(all_as(stroll, label)).action, stroll.last.whereabouts) == (
            Action.STOP,
            "",
        )
        stroll.wait(1)
    stroll.press()
    stroll.to(6)
    stroll.step(all_as(stroll, Label.SIDEWALK))
    assert all(one.whereabouts and one.action != Action.STOP for one in stroll.to(10))


def test_doubt_about_a_road_that_was_plain_does_not_strand_the_pair_in_it(guide):
    stroll = in_the_road(guide, 6)
    stroll.boxes.append(Box(Label.UNLABELED, (8.5, 9.5), z=(-1, 0.003)))
    assert not stops(stroll.to(13))


def test_proceed_is_refused_for_a_blocked_crossing_and_for_a_moving_vehicle(guide):
    stroll = at_kerb(guide, [Box(Label.VEHICLE, (8, 9.8), (-2, 2))])
    assert stroll.insist().speech.startswith("No. Vehicle ahead")
    start = 9 + 4 * stroll.time
    stroll.boxes[-1] = Box(Label.VEHICLE, (9, 10.8), (start - 5, start - 1), velocity=(0, -4))
    stroll.wait(0.8)
    assert stroll.press().speech.startswith("No. Moving vehicle")
    stroll.wait(5)
    assert stroll.press().accepted


@pytest.mark.parametrize("climbs", [False, True])
def test_stairs_are_taken_only_by_a_robot_that_can_and_slowly(guide, climbs):
    stroll = Stroll(guide, [flat(Label.STAIRS, (5, 7))], motion__climbs_stairs=climbs)
    assert stroll.to_stop().reason == Reason.STAIRS
    assert stroll.insist().accepted is False
    assert stroll.replies[0].accepted == climbs
    if climbs:
        assert {one.max_speed for one in stroll.to(7.5)} == {0.3}
        assert not stops(stroll.to(11))
    else:
        assert stroll.replies[-1].speech == "No. I cannot take stairs."


@either
def test_warning_paving_alone_takes_one_press(guide, pose):
    stroll = Stroll(guide, [flat(Label.WARNING_PAVING, (5, 5.6))], pose=pose)
    stop = stroll.to_stop()
    assert (stop.reason, stop.passable) == (Reason.WARNING_PAVING, True)
    assert stroll.press().accepted
    assert not stops(stroll.to(9))


def test_warning_paving_at_both_kerbs_is_part_of_the_crossing(guide):
    pavings = [flat(Label.WARNING_PAVING, x) for x in ((4.2, 5), (11, 11.8))]
    stroll = at_kerb(guide, pavings)
    assert stroll.x < 4
    assert stroll.press().accepted
    assert not stops(stroll.to(14))


def test_a_guide_that_starts_at_a_kerb_does_not_take_the_road_for_a_lane(guide):
    stroll = Stroll(guide, street(0.5, 7))
    assert set(stops(stroll.wait(2))) == {Reason.ROAD}
    assert stroll.x == 0
    assert not stops(Stroll(guide, [flat(Label.ROAD, (-9, 99))]).to(3))


def test_lost_speech_stops_the_robot_once_it_is_out_of_the_road(guide):
    stroll = in_the_road(guide, 6)
    guide.walk.speech_lost = True
    assert stroll.to_stop().reason == Reason.NO_SPEECH
    assert 11.8 < stroll.x < 12.5
    guide.walk.speech_lost = False
    stroll.to(13)


def test_halt_holds_until_proceed_and_that_proceed_answers_nothing_else(guide):
    stroll = at_kerb(guide)
    assert stroll.press("halt").accepted
    assert set(stops(stroll.wait(2))) == {Reason.HALTED}
    assert "You halted me" in stroll.press("describe").speech
    assert stroll.press().accepted
    assert stops(stroll.wait(2)) == [Reason.KERB] * 10
    assert stroll.lines[-1].startswith("Stop. Kerb")


def test_an_unknown_button_is_named(guide):
    with pytest.raises(WalkguideError, match="did you mean 'proceed'"):
        guide.press("procede", 0.0)


def test_letting_go_of_the_handle_stops_the_robot(guide):
    stroll = Stroll(guide, pose=False)
    stroll.to(1)
    guide.hold(False, False, stroll.time)
    assert stroll.step().speech == "Stop. The handle is not held."
    assert guide.hold(False, True, stroll.time).speech == "Handle held."
    stroll.to(2)


def test_pace_moves_in_steps_and_never_past_the_robots_speed(guide):
    stroll = Stroll(guide, pose=False)
    assert not stroll.press("faster").accepted
    assert [stroll.press("slower").accepted for _ in range(7)] == [True] * 6 + [False]
    assert (stroll.step().action, stroll.last.max_speed) == (Action.GO, 0.4)


def test_describe_and_repeat_say_the_scene_and_the_last_line(guide):
    stroll = Stroll(guide, [post(1)], pose=False)
    assert not stroll.press("repeat").accepted
    stroll.step()
    assert stroll.press("repeat").speech == stroll.lines[-1]
    assert "On the path: pole" in stroll.press("describe").speech


@either
def test_creep_overrules_an_obstacle_but_not_a_kerb(guide, pose):
    stroll = Stroll(guide, [flat(Label.OBSTACLE, (3, 3.3)), *street(7, 12)], pose=pose)
    assert stroll.to_stop().reason == Reason.OBSTACLE
    assert stroll.creep().speech.startswith("Creeping")
    assert max(one.max_speed for one in stroll.to(4)) == 0.3
    assert stroll.to_stop().reason == Reason.KERB


def test_creep_moves_a_blind_robot_only_out_of_a_road(guide):
    def blind(stroll):
        stroll.creep()
        return guide.fail(Fault(Reason.NO_FRAMES, ""), stroll.time).max_speed

    assert blind(at_kerb(guide)) == 0
    stroll = in_the_road(guide, 7)
    while speed := blind(stroll):
        stroll.x, stroll.time = stroll.x + 0.2 * speed, stroll.time + 0.2
    assert stroll.x == pytest.approx(11.9, abs=0.5)


inputs = st.lists(st.sampled_from([*Button, Button.PROCEED, "creep", "let go", None]), max_size=12)


@settings(max_examples=12)
@given(inputs=inputs, pose=st.booleans(), is_drop=st.booleans(), has_kerb=st.booleans())
def test_no_presses_lead_into_an_obstacle_or_over_a_measured_drop(
    walker, inputs, pose, is_drop, has_kerb
):
    boxes = street(2.6, 3.9) * has_kerb + [post(4, side=0.5, height=0.3)] * (not is_drop)
    edge = 4.0 if is_drop else 99.0
    stroll = Stroll(walker, boxes, pose=pose, depth=is_drop, edge=edge, motion__climbs_stairs=True)
    for one in inputs * 3 + [Button.PROCEED] * 6 + ["creep"] + [None] * 10:
        if one in ("creep", "let go"):
            stroll.creep(one == "creep" and is_drop)
        elif one:
            stroll.press(one)
        stroll.wait(0.6)
    assert stroll.x < 3.7


def test_edges_and_turns_are_announced_ahead_and_once(guide):
    stroll = Stroll(guide, street(12, 18))
    stroll.to_stop()
    assert stroll.lines == ["Kerb ahead, five metres.", "Stop. Kerb ahead, very close."]
    for verbosity, count in (("normal", 1), ("quiet", 0)):
        Stroll(guide, speech__verbosity=verbosity)
        scene = Place().standing(Label.TICKET_GATE, 5, -2, 1).scene(arc(1.5, 4))
        said = [guide.judge(scene, stamp).speech for stamp in np.arange(0, 9, 0.2)]
        assert [line.split(",")[0] for line in said if line] == [
            "Turning left",
            "Ticket gate ahead",
        ] * count


@pytest.mark.parametrize(
    ("style", "line"),
    [
        ({"speech.units": "feet"}, "Pole ahead, ten feet."),
        (
            {"speech.units": "steps", "speech.directions": "clock"},
            "Pole at one o'clock, four steps.",
        ),
    ],
)
def test_distances_and_directions_follow_the_settings(guide, style, line):
    guide.settings = Settings.from_names(style)
    assert guide.judge(Place().standing(Label.POLE, 2.9, -0.9).scene([(9, -2.8)])).speech == line


@pytest.mark.parametrize(
    ("depth", "line"), [(True, "Ready."), (False, "Ready. I cannot measure drops.")]
)
def test_without_depth_the_greeting_says_that_drops_are_not_measured(guide, depth, line):
    stroll = Stroll(guide, depth=depth)
    guide.fail(Fault(Reason.STARTING, ""), 0.0)
    stroll.wait(1)
    assert stroll.lines == [line]
