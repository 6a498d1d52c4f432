"""Walks in which the labels are wrong in a way that geometry gives away."""

import numpy as np
import pytest
from strolls import WIDE, Box, Stroll, flat, stops

from walkguide_ros import Reason, Signal
from walkguide_ros.perception.labels import Label


def road_below(guide, fall, far=99):
    """A footway that is labelled road, and ends 5 m ahead above a road."""
    lower = Box(Label.ROAD, (5, 99), WIDE, (-1, -fall))
    boxes = [flat(Label.ROAD, (-9, 5)), lower, flat(Label.ROAD, (far, 100))]
    stroll = Stroll(guide, boxes, depth=True, edge=5)
    stroll.signal = Signal.WALK
    return stroll


def test_the_kerb_of_a_footway_taken_for_road_is_crossed_on_request_and_slowly(guide):
    stroll = road_below(guide, 0.12)
    stroll.to_stop()
    stroll.wait(1)
    assert stroll.press().accepted
    assert not stops(stroll.to(4.9))
    assert max(one.max_speed for one in stroll.to(5.7)) == pytest.approx(0.6, abs=0.05)


@pytest.mark.parametrize(("fall", "far"), [(0.4, 99), (0.12, 6.5)], ids=["deep", "trench"])
def test_any_other_fall_in_a_road_is_a_drop(guide, fall, far):
    stroll = road_below(guide, fall, far)
    stroll.signal, stroll.x = Signal.NONE, 2
    assert stroll.step().reason == Reason.DROP


@pytest.mark.parametrize("depth", [False, True])
@pytest.mark.parametrize("z", [(0, 1.5), (0.2, 0.5)], ids=["whole", "patch"])
def test_a_wall_labelled_as_a_fall_leaves_none_on_the_floor_behind_it(guide, depth, z):
    wall = Box(Label.WALL, (2.51, 2.6), (-2, -0.8))
    stroll = Stroll(guide, [wall, Box(Label.RAILWAY, (2.5, 2.6), (-1.5, -0.95), z)], depth=depth)
    recall = stroll.wait(0.6)[-1].scene.recall
    assert not recall.ground(np.array([[3.5, -1.6]]) - (stroll.x, 0)).is_known.any()


@pytest.mark.parametrize(("frames", "is_kept"), [(1, False), (3, True)])
def test_a_fall_that_was_only_glimpsed_gives_way_to_a_wall(guide, frames, is_kept):
    stroll = Stroll(guide, [flat(Label.WATER, (3, 4), (-2, -1))])
    for _ in range(frames):
        stroll.step(steering=(1.0, 0.0))
    stroll.boxes.append(Box(Label.WALL, (2.5, 2.6), (-2, -0.6)))
    stroll.step(steering=(1.0, 0.0))
    assert stroll.last.scene.recall.ground(np.array([[3.5, -1.5]])).is_known[0] == is_kept


@pytest.mark.parametrize("depth", [False, True])
def test_a_track_whose_label_runs_up_the_far_wall_keeps_its_edge(guide, depth):
    boxes = [
        Box(Label.RAILWAY, (4, 9), WIDE, (-1, -0.8)),
        Box(Label.RAILWAY, (7, 8), WIDE, (-1, 3)),
    ]
    stroll = Stroll(guide, boxes, depth=depth, edge=4)
    assert stroll.to_stop().reason == Reason.DROP
    assert 4 - stroll.x > 0.9


@pytest.mark.parametrize(
    ("label", "depth", "is_kept"),
    [(Label.DOOR, False, False), (Label.WALL, True, False), (Label.WALL, False, True)],
)
def test_a_door_smeared_on_the_floor_blocks_only_while_it_shows(guide, label, depth, is_kept):
    stroll = Stroll(guide, [flat(label, (3, 3.2), (-0.3, 0.3))], depth=depth)
    for stroll.x in (0.6, 0.7, 0.8, 0.85):
        decision = stroll.step(steering=(1.0, 0.0))
    assert not decision.passable
    for stroll.x in (1.3, 1.6):
        decision = stroll.step(steering=(1.0, 0.0))
    assert (len(decision.scene.recall.marks.names) > 0) == is_kept
