import json
import os
import time
import wave
from pathlib import Path

import numpy as np
import pytest

from walkguide_ros import WalkguideError
from walkguide_ros.guidance.decision import Priority
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.settings import SpeechSettings
from walkguide_ros.speech.outputs import Player, Record
from walkguide_ros.speech.speaker import Speaker
from walkguide_ros.speech.turns import Line, Turns
from walkguide_ros.speech.voice import RATE, Voice


def speaking(priority):
    turns = Turns()
    turns.add(Line("first", priority, 9), 0, 0)
    assert turns.take(0, 0).text == "first"
    return turns


@pytest.mark.parametrize("current", Priority)
def test_a_stop_cuts_off_anything_and_clears_what_waited(current):
    turns = speaking(current)
    turns.add(Line("waiting", Priority.INFO, 9), 0, 0)
    turns.add(Line("stop", Priority.STOP, 9), 0, 0)
    assert turns.take(0, 0).text == "stop"
    turns.ended(2)
    assert turns.take(5, 5) is None


def test_an_equal_line_waits_its_turn_or_expires():
    turns = speaking(Priority.WARNING)
    turns.add(Line("brief", Priority.WARNING, 1), 0, 0)
    turns.add(Line("lasting", Priority.WARNING, 9), 0, 0)
    assert turns.take(0.5, 0.5) is None
    turns.ended(2)
    assert turns.take(3, 3).text == "lasting"


def test_a_stale_stop_is_dropped_and_clears_nothing():
    turns = Turns()
    turns.add(Line("waiting", Priority.INFO, 9), 2, 2)
    turns.add(Line("stop", Priority.STOP, 1), 2, 2)
    assert turns.take(2, 2).text == "waiting"


@pytest.mark.parametrize(
    ("priority", "sent", "heard"),
    [
        (Priority.STOP, 0.1, False),
        (Priority.STOP, 1.0, True),
        (Priority.STOP, 2.1, True),
        (Priority.WARNING, 1.0, False),
        (Priority.WARNING, 2.1, False),
        (Priority.WARNING, 6.0, True),
    ],
)
def test_a_copy_never_cuts_itself_off_and_only_a_stop_is_soon_said_again(priority, sent, heard):
    turns = speaking(priority)
    if sent > 2:
        turns.ended(2)
    turns.add(Line("first", priority, 9), sent, sent)
    if sent < 2:
        assert turns.take(sent, sent) is None
        turns.ended(2)
    assert bool(turns.take(7, 7)) == heard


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


def test_a_line_has_no_silence_before_it_and_comes_in_short_pieces():
    voice = Voice("en-gb", 190, 1.0)
    for text in ("Stop.", "Kerb ahead.", "... , Pole ahead."):
        assert np.abs(voice.render(text)[: RATE // 100]).max() > 100
    assert max(map(len, voice.pieces("a long wall " * 80))) < 10 * RATE
    assert len(voice.render("...")) == 0


def test_a_piper_voice_that_cannot_load_is_named_and_espeak_stands_in(tmp_path):
    missing = str(tmp_path / "none.onnx")
    with pytest.raises(WalkguideError, match=r"\.\[piper\]|none\.onnx"):
        Voice("en-gb", 190, 1.0, missing)
    speaker = Speaker(time.monotonic)
    speech = SpeechSettings(device="none", record=str(tmp_path), piper=missing)
    speaker.configure(speech, Phrases.read())
    speaker.say("Stop.")
    speaker.close()
    assert speaker.warnings["voice"].startswith("espeak-ng stands in for Piper")
    assert "Stop." in (tmp_path / "transcript.txt").read_text() and not speaker.fault


def test_a_language_without_a_voice_is_a_fault_until_it_is_put_right(tmp_path):
    speaker, speech = Speaker(time.monotonic), SpeechSettings(device="none", record=str(tmp_path))
    speaker.configure(speech, Phrases.read().model_copy(update={"voice": "klingon-x"}))
    assert speaker.fault.startswith("no voice")
    speaker.configure(speech, Phrases.read().model_copy(update={"voice": "de"}))
    assert (speaker.fault, speaker.voice.name) == ("", "espeak-ng de")
    speaker.close()


def test_nothing_is_rendered_for_nobody():
    speaker = Speaker(time.monotonic)
    speaker.configure(SpeechSettings(device="none"), Phrases.read())
    speaker.say("Stop.")
    assert speaker.voice is None and not speaker.busy


@pytest.fixture
def piper():
    pytest.importorskip("piper", reason="needs the piper extra")
    if not (path := os.environ.get("WALKGUIDE_PIPER_VOICE")):
        pytest.skip("WALKGUIDE_PIPER_VOICE names no Piper voice")
    return path


def test_piper_honours_rate_and_volume(piper):
    line = "There is a kerb ahead in two metres, and a crossing to the left of it."
    slow = Voice("en-gb", 120, 1.0, piper).render(line)
    fast = Voice("en-gb", 260, 0.25, piper).render(line)
    assert len(slow) > 1.4 * len(fast) > RATE
    assert np.abs(fast).max() / np.abs(slow).max() == pytest.approx(0.25, abs=0.01)


def test_a_piper_voice_at_another_sample_rate_is_resampled(piper, tmp_path):
    config = json.loads(Path(f"{piper}.json").read_bytes())
    config["inference"] |= {"noise_scale": 0, "noise_w": 0}
    lengths = []
    for rate in (RATE, RATE // 2):
        config["audio"]["sample_rate"] = rate
        (tmp_path / f"{rate}.onnx").symlink_to(os.path.realpath(piper))
        (tmp_path / f"{rate}.onnx.json").write_text(json.dumps(config))
        lengths.append(len(Voice("", 190, 1.0, f"{tmp_path}/{rate}.onnx").render("Kerb ahead.")))
    assert lengths[1] == pytest.approx(2 * lengths[0], rel=0.02)
