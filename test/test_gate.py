import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from walkguide_ros import Settings
from walkguide_ros.guidance.gate import Gate, Velocity

MOTION = Settings().motion
ZERO = Velocity(0, 0)


def drive(gate, command, limit, seconds=3.0):
    """Feeds the gate at 20 Hz from time zero, and returns its outputs."""
    outputs = []
    for tick in range(round(seconds * 20) + 1):
        gate.on_decision(Velocity(*limit), tick / 20, tick / 20)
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


@given(command=st.tuples(st.floats(), st.floats()), limit=st.tuples(st.floats(), st.floats()))
def test_the_output_is_finite_and_within_both_command_and_limit(command, limit):
    for output in drive(Gate(), command, limit, seconds=0.5):
        assert all(map(math.isfinite, output))
        if output != ZERO:
            assert 0 <= output.speed <= min(command[0], limit[0], 1) + 1e-9
            assert abs(output.turn_rate) <= min(abs(command[1]), limit[1], 1) + 1e-9
