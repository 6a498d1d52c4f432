import pytest

from walkguide_ros.guidance.decision import Reason
from walkguide_ros.guidance.guides import WAITS, Guides, Wait
from walkguide_ros.guidance.watchdogs import ClockWatch, SpeechWatch


def faulty(clock):
    """The twentieths of a second, of five seconds, at which `clock` is found wrong."""
    watch = ClockWatch()
    return [tick for tick in range(100) if watch.fault(clock(tick / 20), 500 + tick / 20)]


@pytest.mark.parametrize("rate", [0.05, 1, 10])
def test_a_steady_clock_is_trusted_at_any_rate(rate):
    assert faulty(lambda wall: 1.8e9 + rate * wall) == []


@pytest.mark.parametrize("jump", [-60, -0.5, 2, 1e6])
def test_a_jump_is_a_fault_at_once_and_for_a_second(jump):
    assert faulty(lambda wall: 100 + wall + jump * (wall >= 1)) == list(range(20, 40))


def test_a_halted_clock_is_a_fault_until_it_runs_again():
    ticks = faulty(lambda wall: 100 + min(wall, 1) + max(wall - 3, 0))
    assert ticks[0] in (26, 27) and ticks[-1] == 60


@pytest.mark.parametrize("period", [0.1, 0.8])
def test_a_clock_that_loops_is_never_trusted_again(period):
    assert set(faulty(lambda wall: 100 + round(wall * 20) % round(period * 20) / 20)) >= set(
        range(20, 100)
    )


def test_a_clock_that_starts_late_has_not_jumped():
    assert faulty(lambda wall: 0 if wall < 1 else 1.8e9 + wall) == list(range(20))


def test_a_killed_guide_is_soon_forgotten():
    guides = Guides()
    guides.hear(1, 0.0)
    guides.hear(2, 0.5)
    assert (guides.live(0.6), guides.live(1.2)) == ({1, 2}, {2})


def test_a_new_guide_cannot_end_a_wait_that_it_has_not_shared():
    assert set(WAITS) < {reason.value for reason in Reason}
    wait = Wait()
    assert wait.admits(1, "obstacle", False) and wait.admits(2, "clear", True)
    assert wait.admits(2, "kerb", False) and wait.admits(2, "no_frames", False)
    assert not wait.admits(3, "clear", True) and wait.is_held
    assert wait.admits(3, "halted", False) and wait.admits(3, "clear", True)
    assert not wait.is_held


def test_speech_is_lost_by_an_error_or_by_silence_and_may_be_absent_unless_required():
    watch = SpeechWatch()
    assert watch.fault(False, 9) is None and "speech.required" in str(watch.fault(True, 9))
    watch.hear("", 10)
    assert watch.fault(True, 10.3) is None and watch.fault(False, 12)
    watch.hear("no audio device", 13)
    assert str(watch.fault(False, 13)) == "no audio device"
