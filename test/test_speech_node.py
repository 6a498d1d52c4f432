"""The real speech node, playing on a private PulseAudio server."""

import signal
import time

import numpy as np
import pytest
import rclpy
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from ros_harness import Rig
from rosgraph_msgs.msg import Clock
from walkguide_ros.msg import Decision, Utterance

from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.nodes import speech_bench
from walkguide_ros.speech.null_sink import SINK, NullSink, missing_tools
from walkguide_ros.speech.voice import RATE, Voice

SAY = "walkguide/say"
needs_server = pytest.mark.skipif(bool(missing_tools()), reason=missing_tools())

pytestmark = pytest.mark.realtime


@pytest.fixture
def rig():
    rclpy.init(args=[])
    made = Rig()
    yield made
    made.close()
    rclpy.shutdown()


@pytest.fixture
def sink():
    with NullSink() as made:
        yield made


def lockstep(**speech):
    """With no `/clock`, time stands still and no alarm joins in."""
    return {"use_sim_time": True, "clock.lockstep": True} | {
        f"speech.{name}": value for name, value in speech.items()
    }


def hear_a_stop(rig, sink):
    since = time.monotonic()
    rig.until(
        "/diagnostics",
        lambda _: sink.heard(since)[0].max(initial=0) > 5000,
        lambda: rig.publish(SAY, Utterance(text=f"Go {time.time()}", priority=Utterance.STOP)),
    )


@needs_server
def test_a_stop_cuts_off_a_long_line():
    # Each run ends only when the stop has been found and the minute-long line is silent.
    delays = speech_bench.measure(1)
    assert len(delays) == 1 and delays[0] > 0


def test_a_stop_is_found_by_its_shape_and_not_its_loudness():
    voice = Voice("en-gb", 190, 1.0)
    other, stop = voice.render(speech_bench.LONG_LINE[:70]), voice.render("Stop.")
    assert speech_bench.find(other, stop[: RATE // 4]) is None
    assert speech_bench.find(np.r_[other[:9000], stop // 4], stop[: RATE // 4]) == 9000


@needs_server
def test_lost_audio_is_noticed_in_silence_and_comes_back(sink, rig):
    rig.start("speech", lockstep(device="headset"), sink.env)
    assert rig.diagnosed("speech", f"speaking on {SINK}").level == DiagnosticStatus.OK

    def kill():
        sink.server.kill()
        sink.server.wait()

    def signalled(number):
        return lambda: sink.server.send_signal(number)

    def muted(state):
        return lambda: sink.control("set-sink-mute", SINK, state)

    # The server moves an unplugged sink's streams here, and they play on.
    sink.control("load-module", "module-null-sink", "sink_name=hdmi", "norewinds=1")
    for lose, restore, cause in [
        (sink.unplug, sink.plug, "audio"),  # the stream may fail before the sink is missed
        (muted("1"), muted("0"), "is muted"),
        (signalled(signal.SIGSTOP), signalled(signal.SIGCONT), "has stalled"),
        (kill, sink.start, "audio"),
    ]:
        lose()
        assert rig.diagnosed("speech", cause).level == DiagnosticStatus.ERROR
        restore()
        assert rig.diagnosed("speech", f"speaking on {SINK}").level == DiagnosticStatus.OK
    hear_a_stop(rig, sink)
    assert rig.stop("speech") == 0


@needs_server
def test_what_leaves_the_handler_hearing_is_only_a_warning(sink, rig, tmp_path):
    (tmp_path / "file").touch()
    absent = tmp_path / "file/absent"
    settings = lockstep(record=absent, piper=absent) | {"guidance.phrases": absent}
    rig.start("speech", settings, sink.env)
    status = rig.diagnosed(
        "speech", "bad line", lambda: rig.publish(SAY, Utterance(text="word " * 300))
    )
    assert status.level == DiagnosticStatus.WARN
    for part in ("cannot record", "stands in for Piper", "bad catalogue"):
        assert part in status.message
    hear_a_stop(rig, sink)


def test_alarms_follow_the_simulator_s_clock_and_are_published_and_said(rig, tmp_path):
    rig.listen(Utterance, SAY)
    rig.start("speech", lockstep(device="none", record=tmp_path))
    assert rig.diagnosed("speech", "silent").level == DiagnosticStatus.WARN
    alarms, clock = Phrases.read().alarms, Clock()

    def decide():
        rig.publish("walkguide/decision", Decision(reason="road", whereabouts="In the road."))

    def gate(state, namespace=rig.namespace):
        status = DiagnosticStatus(name=f"{namespace}/gate", message=state)
        rig.publish("/diagnostics", DiagnosticArray(status=[status]))

    def tick():
        clock.clock.sec += 1
        rig.publish("/clock", clock)

    bad = rig.until(SAY, bool, lambda: gate("command is not finite"))
    assert (bad.text, bad.priority) == (f"Stop. {alarms['bad_command']}", Utterance.STOP)
    for _ in range(5):
        decide()
        gate("open")
        rig.spin(0.1)
    gate("command is not finite", "/another_robot")
    rig.spin(1.0)
    assert len(rig.heard[SAY]) == 1
    dead = rig.until(SAY, bool, tick)
    assert dead.text == f"Stop. {alarms['no_guide']} In the road."
    rig.until("/diagnostics", lambda _: dead.text in (tmp_path / "transcript.txt").read_text())
