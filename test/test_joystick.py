from types import SimpleNamespace

import pytest

from walkguide_ros.errors import WalkguideError
from walkguide_ros.guidance.controls import Reply
from walkguide_ros.guidance.decision import Reason
from walkguide_ros.io.joystick import Joystick, Layout


class Notes:
    """Stands where the walk would, and notes what it is told."""

    def __init__(self, **more):
        self.joystick = Joystick(Layout(version=1, proceed=0, halt=1, creep=2, **more))
        self.held = None

    def press(self, button, now):
        return Reply(True, button.value)

    def hold(self, creep, handle, now):
        self.held = creep, handle

    def send(self, *buttons, now=0.0):
        replies = self.joystick.feed(self, SimpleNamespace(buttons=buttons), now)
        return [reply.speech for reply in replies]


def test_a_press_is_a_rising_edge_and_a_button_stuck_from_the_start_is_none():
    notes = Notes()
    assert notes.send(1, 0, 1) == notes.send(1, 0, 1) == [] and notes.held == (False, True)
    assert notes.send(0, 0, 0) == []
    assert notes.send(1, 0, 1) == ["proceed"] and notes.held == (True, True)
    assert notes.send(1, 0, 1) == []


def test_halt_wins_over_proceed_for_as_long_as_it_is_down():
    notes = Notes()
    notes.send(0, 0)
    assert notes.send(1, 1) == ["halt"] and notes.joystick.stop == Reason.HALTED
    assert notes.send(0, 1) == notes.send(1, 1) == notes.send(1, 0) == []
    assert notes.joystick.stop is None


def test_a_button_beyond_the_array_is_up():
    notes = Notes(handle=7)
    assert notes.send() == [] and notes.held == (False, False)
    assert notes.send(1) == ["proceed"]


def test_a_silent_joystick_holds_nothing():
    notes = Notes(handle=3)
    notes.joystick.watch(notes, 0.0)
    assert notes.held == (False, False)
    notes.send(0, 0, 0, 1, now=1.0)
    notes.send(0, 0, 1, 1, now=1.1)
    notes.joystick.watch(notes, 1.3)
    assert notes.held == (True, True) and notes.joystick.stop is None
    notes.joystick.watch(notes, 1.5)
    assert notes.held == (False, False) and notes.joystick.stop == Reason.RELEASED


def test_without_a_switch_silence_never_lets_go_of_the_handle():
    notes = Notes()
    notes.joystick.watch(notes, 5.0)
    assert notes.held == (False, True) and notes.joystick.stop is None


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("{version: 1, proceed: 0, halt: 0}", "both button 0"),
        ("{version: 1, proceed: 0, halt: -1}", "halt"),
        ("{version: 1, proceed: 0, halt: 1, crep: 2}", "did you mean 'creep'"),
        ("{version: 2, proceed: 0, halt: 1}", "version"),
    ],
)
def test_a_bad_layout_is_refused(tmp_path, text, complaint):
    (tmp_path / "pad.yaml").write_text(text)
    with pytest.raises(WalkguideError, match=complaint):
        Joystick.read(str(tmp_path / "pad.yaml"))
