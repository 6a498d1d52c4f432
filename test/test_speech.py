import wave

import numpy as np
import pytest

from walkguide_ros import WalkguideError
from walkguide_ros.speech.outputs import Player, Record
from walkguide_ros.speech.turns import Line, Priority, Turns
from walkguide_ros.speech.voice import RATE, Voice


def speaking(priority):
    turns = Turns()
    turns.started(Line("first", priority, 9), until=2)
    return turns


@pytest.mark.parametrize("current", Priority)
def test_a_stop_cuts_off_anything_and_clears_what_waited(current):
    turns = speaking(current)
    turns.add(Line("waiting", Priority.INFO, 9), 0)
    turns.add(Line("stop", Priority.STOP, 9), 0)
    assert turns.take(0, 0).text == "stop"
    assert turns.take(5, 5) is None


def test_an_equal_line_waits_its_turn_or_expires():
    turns = speaking(Priority.WARNING)
    turns.add(Line("brief", Priority.WARNING, 1), 0)
    turns.add(Line("lasting", Priority.WARNING, 9), 0)
    assert turns.take(0.5, 0.5) is None
    assert turns.take(3, 3).text == "lasting"


def test_a_line_does_not_cut_itself_off():
    turns = speaking(Priority.STOP)
    turns.add(Line("first", Priority.STOP, 9), 1)
    assert turns.take(1, 1) is None


def test_each_line_is_rendered_whole_and_quietly(capfd):
    voice = Voice("en-gb", 190, 1.0)
    lengths = [len(voice.render("Stop. " * count)) / RATE for count in (1, 4, 2, 8, 3)]
    assert list(np.argsort(lengths)) == [0, 2, 4, 1, 3]
    assert np.abs(voice.render("Stop. ")).max() > 5000
    assert capfd.readouterr().out == ""


def test_lines_in_quick_succession_are_whole_and_at_their_own_rate():
    for _ in range(15):
        slow, fast = (
            Voice("en-gb", rate, 1).render("Kerb ahead, two metres.") for rate in (100, 300)
        )
        assert (len(slow) / RATE, len(fast) / RATE) == pytest.approx((3.35, 0.9), rel=0.15)


def test_text_is_never_run_or_parsed(tmp_path):
    voice = Voice("en-gb", 190, 1.0)
    assert len(voice.render(f'$(touch {tmp_path}/x) <break time="60s"/>')) < 30 * RATE
    assert not (tmp_path / "x").exists()


def test_an_unknown_language_or_device_is_named():
    with pytest.raises(WalkguideError, match="no voice 'klingon-x'"):
        Voice("klingon-x", 190, 1.0)
    with pytest.raises(WalkguideError, match=r"no audio device.*nonesuch"):
        Player("nonesuch")


def test_the_record_is_readable_before_it_is_closed(tmp_path):
    record = Record(tmp_path)
    record.add(1.25, "Arrêt.", np.ones(RATE, np.int16))
    with wave.open(str(tmp_path / "speech.wav")) as file:
        assert file.getnframes() == 1.5 * RATE
    assert (tmp_path / "transcript.txt").read_text("utf-8").split() == ["1.2", "s", "Arrêt."]
    record.close()
