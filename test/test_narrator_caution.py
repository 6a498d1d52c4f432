"""A language model can add caution and never remove it."""

import json
import math
from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rclpy.time import Time
from scenes import clip_frames
from std_msgs.msg import Header
from strolls import Stroll, post, stops, street

from walkguide_ros import Action, Decision, Reason, Signal, WalkguideError, msg
from walkguide_ros.cli.main import main
from walkguide_ros.geometry.locator import Locator
from walkguide_ros.guidance.caution import RESPITE, Caution, Cautions
from walkguide_ros.io.frame import Control, Frame
from walkguide_ros.io.joystick import Joystick, Layout
from walkguide_ros.io.replay import Replay
from walkguide_ros.io.robot import Situation
from walkguide_ros.nodes.messages import image_message
from walkguide_ros.nodes.playback import with_grain
from walkguide_ros.nodes.recorder import Recorder
from walkguide_ros.pipeline import view_of

speeds = st.floats(0.15, 2)
moving = st.builds(
    Decision,
    st.sampled_from([Reason.CLEAR, Reason.OBSTACLE, Reason.NARROW, Reason.CREEP]),
    st.sampled_from([Action.SLOW, Action.GO]),
    st.booleans(),
    speeds,
    speeds,
)
decisions = moving | st.builds(Decision, st.sampled_from(Reason))
cautions = st.none() | st.builds(Caution, st.integers(0, 255), st.floats())
moments = st.tuples(st.floats(0, 12), cautions, decisions, st.booleans(), st.booleans())


@given(st.lists(moments, max_size=12))
def test_no_caution_raises_a_limit_outlives_ten_seconds_or_acts_on_a_crossing(walk):
    held, now, heard = Cautions(), 100.0, -math.inf
    for gap, caution, decision, is_crossing, proceeds in walk:
        now += gap
        if caution and (seconds := caution.seconds(now)):
            held.hear(caution.action, now + seconds)
            heard = now
        if proceeds:
            held.end_halt(now)
        limited = held.limit(decision, now, is_crossing)
        for field in ("action", "passable", "max_speed", "max_turn_rate"):
            assert getattr(limited, field) <= getattr(decision, field)
        if is_crossing or decision.action == Action.STOP or now >= heard + 10:
            assert limited is decision


@pytest.fixture
def stroll(guide):
    """On an endless footway, whose one scene serves for every step."""
    made = Stroll(guide, pose=False)
    scene = made.scene()
    made.scene = lambda: scene
    assert made.wait(1)[-1].action == Action.GO
    return made


def test_the_zero_value_is_a_spoken_halt_that_ends_by_itself(stroll):
    stroll.guide.walk.caution(Caution(), stroll.time)
    halted = stroll.wait(9.8)
    assert set(stops(halted)) == {Reason.CAUTION} and len(stops(halted)) == len(halted)
    assert halted[0].speech == "Stop. Something may be in the way. Press proceed to go on."
    assert stroll.wait(0.6)[-1].action == Action.GO and stroll.lines[-1] == "Walking on."


def test_a_slow_warns_once_and_never_softens_a_stop(stroll):
    stroll.guide.caution(False, stroll.time, stroll.time + 4)
    slowed = stroll.wait(3.6)
    assert {(one.action, one.reason, one.max_speed) for one in slowed} == {
        (Action.SLOW, Reason.CAUTION, 0.5)
    }
    assert [one.speech for one in slowed if one.speech] == ["Slowing. Something may be in the way."]
    assert not slowed[-1].descriptions.recommendation.startswith("Go")
    stroll.guide.caution(True, stroll.time)
    stroll.guide.caution(False, stroll.time, stroll.time + 0.1)
    assert stroll.step().action == Action.STOP


def test_an_expired_caution_does_nothing(stroll):
    stroll.guide.caution(True, stroll.time, stroll.time - 0.1)
    assert stroll.step().action == Action.GO


def test_a_sender_that_never_stops_cannot_strand_the_pair_or_make_it_flicker(stroll):
    def step():
        stroll.guide.caution(True, stroll.time, 1e9)
        return stroll.step()

    assert step().reason == Reason.CAUTION
    stroll.creep()
    assert step().max_speed == pytest.approx(0.3)
    stroll.creep(False)
    assert stroll.until(lambda _: step().reason == Reason.CAUTION).action == Action.STOP
    assert stroll.press().accepted
    assert {step().max_speed for _ in range(round(RESPITE / 0.2) - 1)} == {0.5}
    assert [step().action for _ in range(3)][-1] == Action.STOP


def test_proceed_ends_only_the_cautions_own_halt(guide):
    stroll = Stroll(guide, [post(2.0)], pose=False)
    stroll.wait(0.6)
    guide.caution(True, stroll.time)
    assert stroll.step().reason == Reason.OBSTACLE and not stroll.press().accepted


def test_it_neither_stops_nor_slows_a_crossing(guide):
    def cross(is_cautioned):
        stroll = Stroll(guide, street(3, 6))
        stroll.signal = Signal.WALK
        stroll.to_stop()
        stroll.wait(1)
        assert stroll.press().accepted
        first = len(stroll.decisions)
        while stroll.x < 5:
            if is_cautioned:
                guide.caution(True, stroll.time)
            stroll.step()
        assert stroll.last.whereabouts
        return [one.as_json() for one in stroll.decisions[first:]]

    assert cross(True) == cross(False)


def test_a_replay_takes_a_caution_at_its_time(guide):
    rgb = clip_frames()[0][::2, ::2].copy()
    found = Situation(
        view_of(rgb, guide.settings).camera, "", Locator(guide.settings).place("camera", 0), None
    )
    replay, frame = Replay(guide), Frame("bag", rgb, 10.0, found)
    assert replay.decide(frame).action != Action.STOP
    halted = replay.decide(replace(frame, stamp=10.2, controls=(Control(10.1, Caution()),)))
    assert halted.reason == Reason.CAUTION and halted.speech.startswith("Stop.")


def test_a_bag_replays_its_cautions_and_not_the_answers_picture(tmp_path, capsys, loaded_guide):
    rgb = clip_frames()[0][::2, ::2].copy()
    with Recorder(tmp_path / "bag") as bag:
        for tenth in (100, 102):
            header = Header(stamp=Time(nanoseconds=tenth * 10**8).to_msg(), frame_id="camera")
            picture = image_message(header, with_grain(rgb, tenth))
            for topic in ("front/image", "walkguide/answer_overlay"):
                bag.write(topic, tenth * 10**8, picture)
            bag.write("walkguide/caution", (tenth + 1) * 10**8, msg.Caution())
    assert main(["run", str(tmp_path / "bag"), "--json", "--hfov", "70"]) == 0
    reasons = [json.loads(line)["reason"] for line in capsys.readouterr().out.splitlines()]
    assert [reason == "caution" for reason in reasons] == [False, True]


def test_a_question_button_asks_once_a_press_whatever_its_words(guide):
    joystick = Joystick(Layout(version=1, proceed=0, halt=1, questions={"halt": 2}))
    asked = []
    for buttons in ([0, 0, 0], [0, 0, 1], [0, 0, 1]):
        assert joystick.feed(guide.walk, SimpleNamespace(buttons=buttons), 0.0) == []
        asked.append(joystick.question)
    assert asked == ["", "halt", ""]


@pytest.mark.parametrize(
    ("questions", "complaint"), [("{Where: 1}", "both button 1"), ("{' ': 2}", "questions")]
)
def test_a_bad_question_button_is_refused(tmp_path, questions, complaint):
    (tmp_path / "pad.yaml").write_text(
        f"{{version: 1, proceed: 0, halt: 1, questions: {questions}}}"
    )
    with pytest.raises(WalkguideError, match=complaint):
        Joystick.read(str(tmp_path / "pad.yaml"))
