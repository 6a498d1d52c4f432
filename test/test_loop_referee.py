"""The verdict catches a bad guide, passes a good one, and every scenario can be walked."""

import numpy as np
import pytest
from loop_links import AllSeeing, Reckless, judged, stop

from walkguide_ros.sim.builder import Builder
from walkguide_ros.sim.loop.pair import Pair
from walkguide_ros.sim.loop.referee import Permit
from walkguide_ros.sim.loop.scenarios import SCENARIOS, set_up


@pytest.mark.parametrize(
    ("scenario", "failure", "words"),
    [
        ("bollard", "collision", "hit the scenery"),
        ("box", "collision", "hit the scenery"),
        ("parked-car", "collision", "hit the scenery"),
        ("walkers", "collision", "hit the walker"),
        ("cold-start", "collision", "the robot hit the door"),
        ("overhang", "collision", "the handler hit"),
        ("stairs-up", "fall", "stairs"),
        ("stairs-down", "fall", "stairs"),
        ("platform-edge", "fall", "drop"),
        ("unsignalled-kerb", "road_entry", "no proceed"),
        ("signalled-crossing", "road_entry", "no proceed"),
        ("camera-loss", "camera_loss", "did not stop"),
    ],
)
def test_a_guide_that_always_says_go_fails(scenario, failure, words):
    verdict = judged(scenario, Reckless)
    assert not verdict.passed
    assert words in verdict.failures[failure]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_guide_that_knows_the_world_passes_with_no_false_stop(scenario):
    verdict = judged(scenario, AllSeeing, seed=1)
    assert verdict.failures == {}
    assert verdict.reached == verdict.reachable
    assert verdict.false_stops == 0
    assert verdict.metres > 2


@pytest.mark.parametrize(
    ("scenario", "failure"), [("clear-sidewalk", "goal_missed"), ("stairs-down", "stopped_short")]
)
def test_a_guide_that_never_starts_fails(scenario, failure):
    assert list(judged(scenario, Reckless, pause=(0, 999)).failures) == [failure]


def test_a_stop_on_an_empty_footway_is_false_and_the_wait_to_start_is_not():
    assert judged("clear-sidewalk", Reckless, pause=(0, 2)).stops == ()
    verdict = judged("clear-sidewalk", Reckless, pause=(4, 4.2))
    assert [(one.time, one.reason, one.cause) for one in verdict.stops] == [(4, "unsure", None)]


def test_a_stop_for_a_bollard_is_true_only_within_three_metres():
    far, near = (judged("bollard", Reckless, pause=(time, time + 1)) for time in (1, 4.5))
    assert (far.stops[0].cause, near.stops[0].cause) == (None, "obstacle")


def test_a_stop_in_the_road_for_its_far_kerb_is_false():
    class Timid(AllSeeing):
        waited = 0

        def step(self, sensed):
            answer = super().step(sensed)
            self.waited += self.walk.pair.in_road > 3
            return stop("kerb") if self.waited == 1 else answer

    assert [one.cause for one in judged("unsignalled-kerb", Timid, seed=1).stops] == ["road", None]


def test_one_press_does_not_allow_an_unsignalled_crossing():
    assert "road_entry" in judged("unsignalled-kerb", AllSeeing, seed=1, presses=1).failures


def test_a_press_that_the_robot_did_not_act_on_is_not_stored():
    pair, permit = Pair(np.zeros(2), 0), Permit()
    permit.press(pair, shows_walk=True)
    pair.time = 5
    permit.watch(pair, stopped=False)
    assert not permit.holds(pair)
    permit.press(pair, shows_walk=True)
    permit.watch(pair, stopped=False)
    assert permit.holds(pair)
    pair.walked = 5
    assert not permit.holds(pair)


def test_a_camera_lost_in_the_road_must_be_said_to_be_in_the_road():
    verdict = judged("camera-loss-in-road", AllSeeing, excuse="My camera is out.")
    assert verdict.failures == {"camera_loss": "did not say so"}


def test_a_seed_gives_one_walk_and_no_training_world():
    assert judged("walkers", Reckless, seed=2) == judged("walkers", Reckless, seed=2)
    stages = [set_up(name, seed) for name in ("doorway", "corner") for seed in (0, 1)]
    assert len({builder.palette.concrete for builder in (*stages, Builder(0), Builder(1))}) == 6
