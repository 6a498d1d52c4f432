"""The simulation's planner, base, handler and walkers."""

from types import SimpleNamespace

import numpy as np
import pytest
from loop_links import GREY, stop

from walkguide_ros.guidance.gate import Velocity
from walkguide_ros.guidance.scan import ANGLES
from walkguide_ros.io.exchange import Answer
from walkguide_ros.sim import figures
from walkguide_ros.sim.dice import Dice
from walkguide_ros.sim.loop.actors import Walker
from walkguide_ros.sim.loop.handler import Handler
from walkguide_ros.sim.loop.pair import HANDLER_RADIUS, MIDDLE, ROBOT_RADIUS, Pair
from walkguide_ros.sim.loop.planner import CELL, Planner, pursue
from walkguide_ros.sim.loop.robot import Robot
from walkguide_ros.sim.loop.run import Walk
from walkguide_ros.sim.loop.scenarios import set_up
from walkguide_ros.sim.loop.site import Grid, Site
from walkguide_ros.sim.loop.stage import Habit, Stage
from walkguide_ros.sim.loop.verdict import Trial

OPEN = np.full(len(ANGLES), np.inf)
STEP = 0.1


@pytest.fixture
def pair():
    return Pair(np.array([0, MIDDLE]), 0.0)


@pytest.fixture
def planner(pair):
    """On a footway 4 m wide, with the goal 8 m ahead."""
    grid = Grid(np.array([-2.0, -3]), np.array([11.0, 3]), CELL)
    planner = Planner(grid, np.abs(grid.centres()[..., 1]) < 2, np.array([8.0, 0]))
    planner.replan(pair)
    return planner


def swerve(planner):
    return np.ptp(planner.plan[:, 1])


def test_the_plan_goes_round_a_mark_until_a_ray_clears_it(planner, pair):
    assert swerve(planner) < 0.05
    for ranges in (np.where(np.abs(ANGLES + 0.05) < 0.02, 4.0, OPEN), OPEN * np.nan):
        planner.see(ranges, pair)
        planner.replan(pair)
        assert np.linalg.norm(planner.plan - (4, 0), axis=1).min() > 0.6
    planner.see(OPEN, pair)
    planner.replan(pair)
    assert not len(planner.marks)
    assert np.linalg.norm(planner.plan - (4, 0), axis=1).min() < 0.6


def test_the_last_plan_is_kept_when_the_way_is_shut(planner, pair):
    before = planner.plan
    planner.see(3 / np.maximum(np.cos(ANGLES), 1e-6), pair)
    planner.replan(pair)
    assert len(planner.marks) > 40
    assert np.array_equal(planner.plan, before)


def test_the_controller_turns_on_the_spot_and_never_reverses(planner, pair):
    assert pursue(planner.plan, pair) == pytest.approx((1, 0), abs=0.05)
    for pair.yaw in (1.0, 3.0, -2.0):
        speed, turn_rate = pursue(planner.plan, pair)
        assert speed == 0
        assert turn_rate * pair.yaw < 0


def test_the_base_obeys_late_brakes_gently_and_its_odometry_drifts():
    stage = set_up("clear-sidewalk", 0)
    robot = Robot(stage, Site(stage, stage.world()), Dice(0))
    speeds = []
    for order in [Velocity(1, 0)] * 50 + [Velocity()] * 20:
        robot.step(order, STEP)
        speeds.append(robot.pair.speed)
    assert speeds[:3] == pytest.approx([0, 0, 0.1])
    assert sum(speeds[50:]) * STEP == pytest.approx(0.65)
    assert 0 < abs(robot.odometry()[0] - robot.pair.walked) < 0.03 * robot.pair.walked
    assert robot.camera().z == pytest.approx(stage.level + 0.8, abs=0.02)


def test_a_still_scene_is_rendered_once_and_no_two_of_its_frames_are_alike():
    walk, views, frames = Walk(Trial(scenario="corner")), [], []

    def step(sensed):
        if sensed.rgb is not None:
            frames.append(sensed.rgb[0].tobytes())
        return stop("unsure")

    walk.play(SimpleNamespace(step=step), lambda view, _: views.append(view) or GREY, None)
    assert len(views) <= 2
    assert len(set(frames)) == len(frames) > 50


def presses(habit, pair, reason, signal="none", lines=()):
    """When the handler presses during a stop of 4.6 s."""
    handler = Handler(habit, pair, Dice(0))
    answer = Answer(Velocity(), "stop", reason, 0, signal, lines)
    return [time for time in np.arange(0, 4.6, STEP) if handler.hear(answer, time, STEP)]


@pytest.mark.parametrize(
    ("habit", "reason", "signal", "count"),
    [
        (Habit.ANSWERS, "crossing", "walk", 1),
        (Habit.ANSWERS, "crossing", "dont_walk", 0),
        (Habit.ANSWERS, "kerb", "none", 2),
        (Habit.ANSWERS, "warning_paving", "none", 1),
        (Habit.ANSWERS, "obstacle", "none", 0),
        (Habit.INSISTS, "drop", "none", 2),
        (Habit.STAYS, "kerb", "walk", 0),
    ],
)
def test_the_handler_presses_by_habit_and_never_at_once(pair, habit, reason, signal, count):
    times = presses(habit, pair, reason, signal)
    assert len(times) == count
    assert (np.diff([0, *times]) >= 0.5).all()


def test_the_handler_does_not_wait_for_a_signal_in_the_road(pair):
    assert presses(Habit.ANSWERS, pair, "kerb", "dont_walk", ("Stop. Still in the road.",))


def test_the_handler_steps_in_when_told_and_out_after_a_clear_run(pair):
    handler = Handler(Habit.ANSWERS, pair, Dice(0))

    def after(seconds, action, *lines):
        for step in range(round(seconds / STEP)):
            answer = Answer(Velocity(), action, "", 1, "none", () if step else lines)
            handler.hear(answer, 0, STEP)
            pair.at, pair.walked = pair.at + STEP * pair.forward, pair.walked + STEP
            handler.follow(pair, STEP)
        return pair.handler - pair.at

    assert after(1, "go") == pytest.approx((-0.7, -0.35))
    assert after(1, "slow", "Narrow gap. Step in behind me.") == pytest.approx((-0.7, 0))
    assert after(5, "slow") == pytest.approx((-0.7, 0))
    assert after(3.1, "go") == pytest.approx((-0.7, -0.35))


@pytest.mark.parametrize("speed", [0, 1])
@pytest.mark.parametrize(("start", "end"), [(9, -20), (-4, 30)])
def test_a_walker_gets_past_a_pair_that_keeps_its_course(pair, speed, start, end):
    route = np.array([(start, 0.0), (end, 0.0)])
    walker = Walker(Stage(0).apart(figures.person), route, 0, 1.6, 0, (-1.6, 1.6))
    pair.speed = speed
    for _ in range(150):
        pair.at = pair.at + speed * STEP * pair.forward
        pair.handler = pair.at - (0.7, 0.35)
        walker.step(pair, STEP)
        assert walker.distance(pair.spine) > ROBOT_RADIUS
        assert walker.distance(pair.handler[None]) > HANDLER_RADIUS
    assert (walker.at[0] - pair.at[0]) * start < 0
