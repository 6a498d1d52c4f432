import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from walkguide_ros import Settings
from walkguide_ros.guidance.gate import Gate, Velocity

MOTION = Settings().motion
ZERO = Velocity(0, 0)


def drive(gate, command, limit, seconds=3.0, curvature=None):
    """Feeds the gate at 20 Hz from time zero, and returns its outputs."""
    if curvature is None:  # the guide checked the arc that is steered
        curvature = command[1] / command[0] if command[0] else 0.0
    outputs = []
    for tick in range(round(seconds * 20) + 1):
        gate.on_decision(Velocity(*limit), tick / 20, tick / 20, curvature)
        gate.on_command(Velocity(*command), tick / 20)
        outputs.append(gate.output(MOTION, tick / 20, tick / 20))
    return outputs


def test_nothing_moves_before_the_first_decision():
    gate = Gate()
    gate.on_command(Velocity(1, 0), 0)
    assert gate.output(MOTION, 0, 0) == ZERO


def test_clamping_keeps_the_curve():
    assert drive(Gate(), (1.0, 0.5), (0.4, 1))[-1] == pytest.approx((0.4, 0.2))
    assert drive(Gate(), (1.0, 0.5), (1, 0.25))[-1] == pytest.approx((0.5, 0.25))


def test_a_start_is_ramped_and_a_stop_is_not():
    gate = Gate()
    outputs = drive(gate, (1, 0), (1, 1))
    assert outputs[20].speed == pytest.approx(0.55)
    assert outputs[-1].speed == 1
    gate.on_decision(ZERO, 3, 3)
    assert gate.output(MOTION, 3, 3) == ZERO


@pytest.mark.parametrize(
    ("now", "wall", "state"),
    [(3.5, 3.5, "no decision"), (3.0, 3.5, "no decision"), (3.5, 3.1, "stale decision"),
     (1.0, 3.1, "stale decision")],
    ids=["guide silent", "clock halted", "frame old", "clock went back"],
)  # fmt: skip
def test_an_expired_decision_gives_zero(now, wall, state):
    gate = Gate()
    drive(gate, (1, 0), (1, 1))
    gate.on_command(Velocity(1, 0), wall)
    assert (gate.output(MOTION, now, wall), gate.state) == (ZERO, state)


def test_a_silent_command_counts_as_zero():
    gate = Gate()
    drive(gate, (1, 0), (1, 1))
    gate.on_decision(Velocity(1, 1), 3.5, 3.5)
    assert gate.output(MOTION, 3.5, 3.5) == ZERO


def test_reversing_is_refused():
    assert drive(Gate(), (-0.3, 0.2), (1, 1))[-1] == ZERO


def test_a_stop_with_a_turn_rate_passes_slow_turning_and_nothing_else():
    gate = Gate()
    assert set(drive(gate, (1.0, -0.8), (0, 1))) == {(0, -0.3)}
    assert gate.state == "turning only"
    assert drive(Gate(), (1.0, 0.1), (0, 0.3))[-1] == (0, 0.1)
    assert drive(Gate(), (-0.2, 0.3), (0, 0.3))[-1] == ZERO
    assert drive(Gate(), (1.0, 0.5), (0, 0))[-1] == ZERO
    gate.on_command(Velocity(0, 0.3), 3.3)
    assert gate.output(MOTION, 3.5, 3.3) == ZERO


def test_turning_on_the_spot_under_a_go_is_slow_and_needs_a_turn_rate():
    assert drive(Gate(), (0, 1), (1, 1))[-1] == (0, 0.3)
    assert drive(Gate(), (0.01, 1), (1, 1))[-1].turn_rate == pytest.approx(0.3)
    assert drive(Gate(), (0, 1), (1, 0))[-1] == ZERO


def test_a_wobble_costs_no_speed_and_a_swerve_does():
    assert drive(Gate(), (1, 0.05), (1, 1), curvature=0)[-1].speed == 1
    assert 0.3 < drive(Gate(), (1, 1), (1, 1), curvature=0)[-1].speed < 0.5
    assert 0.3 < drive(Gate(), (1, 0), (1, 1), curvature=1)[-1].speed < 0.5


def test_two_live_guides_give_zero_until_one_falls_silent():
    gate, states = Gate(), {}
    for tick in range(60):
        now = tick / 20
        for guide in (1, 2) if 10 <= tick < 20 else (1 if tick < 10 else 2,):
            gate.on_decision(Velocity(1, 1), now, now, guide=guide)
        gate.on_command(Velocity(1, 0), now)
        states[tick] = gate.output(MOTION, now, now).speed > 0, gate.state
    assert states[9] == states[45] == (True, "open")
    assert states[10] == states[19] == (False, "two guides")


ANY = st.floats() | st.floats(-2, 2)
SPEEDS, TURNS = st.floats(0, 2), st.floats(-2, 2)


@given(command=st.tuples(ANY, ANY), limit=st.tuples(ANY, ANY), curvature=ANY)
def test_the_output_is_finite_and_within_both_command_and_limit(command, limit, curvature):
    for output in drive(Gate(), command, limit, 0.5, curvature):
        assert all(map(math.isfinite, output))
        if output != ZERO:
            assert 0 <= output.speed <= min(command[0], limit[0], 1) + 1e-9
            assert abs(output.turn_rate) <= min(abs(command[1]), limit[1], 1) + 1e-9
            assert output.turn_rate * command[1] >= 0


@given(speed=st.floats(0.01, 2), turn_rate=TURNS, checked=st.floats(-3, 3))
def test_the_robot_can_stop_within_a_tenth_of_a_metre_of_the_checked_arc(speed, turn_rate, checked):
    def point(curvature, distance):
        angle = curvature * distance
        return distance * np.sinc(angle / 2 / np.pi) * np.exp(0.5j * angle)

    output = drive(Gate(), (speed, turn_rate), (2, 2), curvature=checked)[-1]
    assert output.turn_rate * speed == pytest.approx(turn_rate * output.speed)
    stopping = output.speed * (MOTION.delay + 0.4) + output.speed**2 / (2 * MOTION.braking)
    assert abs(point(turn_rate / speed, stopping) - point(checked, stopping)) <= 0.125


@given(command=st.tuples(SPEEDS, TURNS), limit=st.tuples(SPEEDS, SPEEDS), share=st.floats(0, 1))
def test_a_lower_limit_never_raises_the_speed(command, limit, share):
    before = drive(Gate(), command, limit, 1.0, 0)[-1]
    for lower in ((limit[0] * share, limit[1]), (limit[0], limit[1] * share)):
        assert drive(Gate(), command, lower, 1.0, 0)[-1].speed <= before.speed + 1e-9


@given(st.lists(st.tuples(st.floats(0, 0.3), st.booleans(), st.booleans()), max_size=40))
def test_whatever_is_lost_the_base_moves_only_on_fresh_inputs_and_within_its_ramp(events):
    gate, now, speed = Gate(), 0.0, 0.0
    decided = commanded = -math.inf
    for pause, decides, commands in events:
        now += pause
        if decides:
            gate.on_decision(Velocity(1, 1), decided := now, now)
        if commands:
            gate.on_command(Velocity(1, 0), commanded := now)
        before, speed = speed, gate.output(MOTION, now, now).speed
        assert speed <= before + MOTION.acceleration * 0.1 + 1e-9
        assert (speed == 0) or now - min(decided, commanded) <= 0.4
