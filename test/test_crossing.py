"""What a signal changes, and what it never does."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scenes import FAR, Place, clip_frames

from walkguide_ros import Action, Reason, Signal
from walkguide_ros.guidance.crossing import SignalWatch, crossing_bearing
from walkguide_ros.perception.labels import Label


def zebra(kerb=2.1, y=(-1.5, 1.5)):
    place = Place().flat(Label.ROAD, (kerb, 9)).flat(Label.CROSSWALK, (kerb + 0.6, 8.5), y)
    return place.flat(Label.CURB, (kerb, kerb + 0.2))


def judged(guide, place, signal, stamp=None, plan=((10, 0),)):
    return guide.judge(replace(place.scene(plan), signal=signal), stamp)


@pytest.mark.parametrize("signal", Signal)
def test_only_walk_makes_a_crosswalk_passable_and_the_robot_waits_all_the_same(guide, signal):
    decision = judged(guide, zebra(), signal)
    assert (decision.passable, decision.signal) == (signal == Signal.WALK, signal)
    assert (decision.action, decision.reason) == (Action.STOP, Reason.KERB)
    assert ("signal" in decision.speech) == (signal != Signal.NONE)


def test_walk_does_not_clear_an_obstacle_or_the_road_beside_the_crosswalk(guide):
    assert not judged(guide, zebra().standing(Label.VEHICLE, 5, width=2), Signal.WALK).passable
    assert not judged(guide, zebra(y=(1, 4)), Signal.WALK).passable
    assert not judged(guide, zebra(), Signal.WALK, plan=[(8.5, -4.5)]).passable


@pytest.mark.parametrize("signal", Signal)
def test_a_road_with_a_signal_is_no_lane(guide, signal):
    decision = judged(guide, Place(Label.ROAD), signal)
    assert (decision.action == Action.GO) == (signal == Signal.NONE)
    assert decision.passable == (signal in (Signal.NONE, Signal.WALK))


def test_a_kerb_at_the_bottom_of_the_picture_leads_down_and_not_up(guide):
    assert not guide.judge(Place(Label.ROAD).flat(Label.CURB, (0, 2.2)).scene()).passable


@pytest.mark.parametrize(
    ("place", "is_near"),
    [
        (Place().flat(Label.ROAD, y=(1.5, FAR)), False),
        (Place(Label.ROAD), False),
        (Place().flat(Label.ROAD, (14, FAR)), False),
        (Place(Label.ROAD).standing(Label.TRAFFIC_LIGHT, 15, 3, 0.4, 3), True),
        (Place().flat(Label.ROAD, (6, FAR)), True),
        (Place(Label.CROSSWALK), True),
    ],
)
def test_a_signal_is_sought_only_near_a_crossing(guide, place, is_near):
    assert (crossing_bearing(place.scene(), guide.kind_of, True) is not None) == is_near


def test_a_signal_is_sought_along_the_route(guide):
    bearing = crossing_bearing(zebra().scene([(8, 3)]), guide.kind_of, True)
    assert bearing == pytest.approx(np.arctan2(3, 8))


def test_the_reader_does_not_run_on_a_footway(guide, monkeypatch):
    monkeypatch.setattr(guide.signals, "read", lambda *_: pytest.fail("it ran"))
    assert guide.decide(clip_frames()[0]).signal == Signal.NONE


def test_walk_is_said_once_it_is_steady_and_taken_back_at_once(guide):
    readings = [Signal.DONT_WALK] * 30 + [Signal.WALK] * 40 + [Signal.DONT_WALK] * 3
    decisions = [judged(guide, zebra(), one, step / 10) for step, one in enumerate(readings)]
    assert [step for step, one in enumerate(decisions) if one.passable] == list(range(39, 70))
    said = {step: one.speech for step, one in enumerate(decisions) if one.speech}
    assert said[70].endswith("The signal shows don't walk.")
    assert [step for step in said if said[step].endswith("just changed to walk.")] == [39]


@pytest.mark.parametrize("lit", [Signal.WALK, Signal.ENDING])
def test_a_flashing_signal_is_one_steady_answer_and_never_walk(lit):
    watch = SignalWatch()
    answers = {watch.believed(lit if n % 10 < 5 else Signal.NONE, n / 10) for n in range(50)}
    assert answers == {Signal.UNKNOWN if lit == Signal.WALK else lit}


@given(st.lists(st.tuples(st.sampled_from(Signal), st.floats(-1, 1))))
def test_walk_is_never_believed_from_one_frame_whatever_the_clock_does(steps):
    watch, now, run = SignalWatch(), 0.0, 0
    for reading, tick in steps:
        now, run = now + tick, run + 1 if reading == Signal.WALK else 0
        assert watch.believed(reading, now) != Signal.WALK or run >= 3
