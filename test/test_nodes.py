"""The nodes, across processes, over real DDS, with models that are quick on any machine."""

import array
import math
import os
import shutil
import subprocess
import wave

import cv2
import numpy as np
import pytest
import rclpy
from diagnostic_msgs.msg import DiagnosticStatus
from geometry_msgs.msg import PolygonStamped, Twist, TwistStamped
from light_model import light_settings, recalling_model
from rclpy.duration import Duration
from ros_harness import Rig
from scenes import arc, clip_frames
from sensor_msgs.msg import CompressedImage, Image, LaserScan
from std_srvs.srv import Trigger
from visualization_msgs.msg import MarkerArray
from walkguide_ros.msg import Decision, Guidance, Utterance

from walkguide_ros import Camera, Pose
from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.io.ros_images import decode_image
from walkguide_ros.nodes.base import NEWEST, SENSOR
from walkguide_ros.nodes.messages import image_message
from walkguide_ros.nodes.playback import Playback
from walkguide_ros.perception.labels import Label

DECISION = "walkguide/decision"
VIEW = GroundView(Camera.from_hfov(960, 540, 70), Pose.from_angles(0.8))

pytestmark = pytest.mark.realtime


@pytest.fixture
def rig():
    rclpy.init(args=[])
    made = Rig()
    made.listen(Decision, DECISION)
    yield made
    made.close()
    rclpy.shutdown()


@pytest.fixture
def light(tmp_path):
    return light_settings(tmp_path)


@pytest.fixture
def sound_card(tmp_path):
    """A PulseAudio null sink. Yields the environment that selects it, and what it has played."""
    if not shutil.which("pulseaudio"):
        pytest.skip("needs pulseaudio and libasound2-plugins")
    socket, played = tmp_path / "socket", tmp_path / "played.raw"
    env = {
        "PULSE_SERVER": f"unix:{socket}",
        "HOME": str(tmp_path),
        "XDG_RUNTIME_DIR": str(tmp_path),
    }
    modules = ["module-null-sink", f"module-native-protocol-unix socket={socket} auth-anonymous=1"]
    server = ["pulseaudio", "-n", "--exit-idle-time=-1", *(f"--load={one}" for one in modules)]
    record = (
        f"until parec -d null.monitor --latency-msec=50 --format=s16le >{played}; do sleep .1; done"
    )
    with subprocess.Popen(server, env=os.environ | env) as pulse:
        recorder = subprocess.Popen(
            record, shell=True, env=os.environ | env, start_new_session=True
        )
        yield env, lambda: np.abs(np.fromfile(played, np.int16)).max(initial=0)
        os.killpg(recorder.pid, 15)
        recorder.wait()
        pulse.terminate()


def because(reason):
    return lambda decision: decision.reason == reason


def test_frames_and_a_plan_become_a_decision_pictures_velocity_and_sound(
    rig, guide, tmp_path, sound_card
):
    clear, blocked = clip_frames()
    env, loudest = sound_card
    for kind, topic in [
        (PolygonStamped, "path_polygon"), (Image, "overlay"), (Image, "segmentation"),
        (Guidance, "guidance"), (LaserScan, "scan"), (MarkerArray, "markers"),
    ]:  # fmt: skip
        rig.listen(kind, f"walkguide/{topic}")
    rig.listen(Twist, "cmd_vel")
    # The network itself is late on a slow machine. The Gazebo walks run it through these nodes.
    model = recalling_model(tmp_path / "recall.onnx", guide.model, clear, blocked)
    rig.start("guide", {"model.path": model, "model.backend": "cpu", "model.threads": 1})
    rig.start("gate")
    rig.start("speech", {"speech.record": tmp_path}, env)
    robot, plan = Playback(rig.node, "base_link", 0.7), arc(60, degrees=6)

    def walk():
        robot.publish(clear, VIEW, plan)

    go = rig.until(DECISION, lambda one: one.action == Decision.GO and one.clear_distance < 9, walk)
    assert go.passable and go.clear_distance == pytest.approx(2 * math.pi, abs=0.05)
    polygon = rig.until("walkguide/path_polygon", lambda one: one.polygon.points, walk)
    assert polygon.header.frame_id == "base_link"
    assert max(point.y for point in polygon.polygon.points) == pytest.approx(1.32, abs=0.03)
    assert rig.until("cmd_vel", lambda one: one.linear.x >= 0.7, walk).linear.x == 0.7
    overlay = decode_image(rig.until("walkguide/overlay", bool, walk))
    assert overlay.shape == clear.shape and np.abs(overlay.astype(int) - clear).mean() > 10
    labels = rig.until("walkguide/segmentation", bool, walk)
    assert (labels.encoding, labels.data[500 * 960 + 480]) == ("mono8", Label.SIDEWALK)
    assert rig.until("walkguide/guidance", lambda one: one.passable, walk).source == "guide"
    assert rig.until("walkguide/scan", bool, walk).ranges[180] == math.inf
    values = {pair.key: pair.value for pair in rig.diagnosed("guide", "guiding", walk).values}
    assert values["calibration"] == "CameraInfo" and values["back end"]

    def halt():
        robot.publish(blocked, VIEW, plan)

    stop = rig.until(DECISION, because("obstacle"), halt)
    assert (stop.action, stop.passable, stop.hazards[0].distance) == (Decision.STOP, False, 0)
    rig.until("cmd_vel", lambda one: one == Twist(), halt)
    assert rig.until("walkguide/scan", bool, halt).ranges[180] < 2.1
    assert any(one.text for one in rig.until("walkguide/markers", bool, halt).markers)
    transcript = tmp_path / "transcript.txt"
    rig.until(DECISION, lambda _: "very close" in transcript.read_text(), halt)
    rig.until(DECISION, lambda _: loudest() > 5000, halt)
    assert [rig.stop(name) for name in ("speech", "gate", "guide")] == [0, 0, 0]
    with wave.open(str(tmp_path / "speech.wav")) as file:
        assert file.getnframes() > file.getframerate()


def test_the_base_stops_when_the_guide_dies(rig, light):
    rig.listen(Twist, "cmd_vel")
    rig.start("guide", light)
    rig.start("gate")
    robot = Playback(rig.node, "base_link", 0.5)

    def walk():
        robot.publish(clip_frames()[0], VIEW, None)

    rig.until("cmd_vel", lambda one: one.linear.x == 0.5, walk)
    rig.processes["guide"].kill()
    assert rig.diagnosed("gate", "no decision", walk).level == DiagnosticStatus.ERROR
    assert rig.until("cmd_vel", bool, walk) == Twist()


def test_each_bad_input_is_a_stop_with_a_diagnostic_and_the_guide_lives_on(rig, light):
    rig.listen(Utterance, "walkguide/say")
    rig.start("guide", light | {"camera.hfov": 70})
    clear = clip_frames()[0]

    def send(pixels=clear, age=0.0, **changes):
        header = rig.header()
        header.stamp = (rig.node.get_clock().now() - Duration(seconds=age)).to_msg()
        message = image_message(header, pixels)
        for name, value in changes.items():
            setattr(message, name, value)
        return lambda: rig.publish("camera/image_raw", message)

    rig.until("walkguide/say", lambda line: "no picture" in line.text)
    for reason, text, changes in [
        ("no_frames", "camera/image_raw", None),
        ("bad_input", "'hsv8'", {"encoding": "hsv8"}),
        ("bad_input", "does not fit", {"height": 4000}),
        ("dark", "no ground", {"pixels": clear // 20}),
        ("late", "s old", {"age": 1.0}),
    ]:

        def feed(changes=changes):
            return changes and send(**changes)()

        stop = rig.until(DECISION, because(reason), feed)
        assert (stop.action, stop.passable, stop.max_speed) == (Decision.STOP, False, 0)
        assert rig.diagnosed("guide", text, feed).level == DiagnosticStatus.ERROR
        rig.until(DECISION, because("clear"), lambda: send()())

    jpeg = array.array("B", cv2.imencode(".jpg", clear // 20)[1].tobytes())
    rig.until(
        DECISION,
        because("dark"),
        lambda: rig.publish(
            "camera/image_raw/compressed",
            CompressedImage(header=rig.header(), format="jpeg", data=jpeg),
        ),
    )


@pytest.mark.parametrize("qos", [NEWEST, SENSOR], ids=["reliable", "best effort"])
def test_the_guide_subscribes_as_reliably_as_its_camera_publishes(rig, light, qos):
    rig.start("guide", light | {"camera.hfov": 70})
    camera = rig.node.create_publisher(Image, "camera/image_raw", qos)
    small = cv2.resize(clip_frames()[0], (448, 252), interpolation=cv2.INTER_AREA)

    def feed():
        camera.publish(image_message(rig.header(), small))

    def matched(decision):
        found = rig.node.get_subscriptions_info_by_topic(camera.topic_name)
        offers = [one.qos_profile.reliability for one in found]
        return decision.reason == "clear" and offers == [qos.reliability]

    assert rig.until(DECISION, matched, feed).action == Decision.GO


def test_repeat_says_another_nodes_alarm_again(rig, light):
    rig.start("guide", light)
    repeat = rig.node.create_client(Trigger, "walkguide/repeat")
    assert repeat.wait_for_service(40)
    answers = []

    def feed():
        rig.publish("walkguide/say", Utterance(text="Stop. Flat battery.", priority=Utterance.STOP))
        rig.publish("walkguide/say", Utterance(text="It is noon."))
        repeat.call_async(Trigger.Request()).add_done_callback(
            lambda done: answers.append(done.result().message)
        )

    rig.until(DECISION, lambda _: "Stop. Flat battery." in answers, feed)
    assert "It is noon." not in answers


def test_a_bad_parameter_is_a_stop_until_it_is_mended(rig, light):
    rig.start("guide", light | {"motion.max_speed": -1})
    robot = Playback(rig.node, "base_link", 0.5)

    def walk():
        robot.publish(clip_frames()[0], VIEW, None)

    assert rig.until(DECISION, because("bad_settings"), walk).action == Decision.STOP
    rig.diagnosed("guide", "motion.max_speed", walk)
    assert "less than or equal to 2" in rig.set("guide", "motion.max_speed", 9).reason
    assert "camera.pitch" in rig.set("guide", "pitch", 9).reason
    assert "mean 'use_sim_time'" in rig.set("guide", "use_simtime", True).reason
    assert rig.set("guide", "motion.max_speed", 0.75).successful
    assert rig.until(DECISION, because("clear"), walk).max_speed == 0.75


@pytest.mark.parametrize(("parameters", "speed"), [({}, 0.4), ({"motion.max_sped": 1}, 0.0)])
def test_the_gate_takes_stamped_twists_and_is_shut_by_a_misspelt_setting(rig, parameters, speed):
    rig.listen(TwistStamped, "cmd_vel")
    rig.start("gate", {"gate.stamped": "true"} | parameters)
    command = TwistStamped()
    command.twist.linear.x, command.twist.linear.y = 1.0, 0.5

    def feed():
        rig.publish(DECISION, Decision(header=rig.header(), action=Decision.SLOW, max_speed=0.4))
        rig.publish("cmd_vel_in", command)

    rig.diagnosed("gate", "open" if speed else "did you mean 'motion.max_speed'", feed)
    for _ in range(12):
        rig.until("cmd_vel", bool, feed)
    assert max(one.twist.linear.x for one in rig.heard["cmd_vel"]) == pytest.approx(speed)
    assert not any(one.twist.linear.y for one in rig.heard["cmd_vel"])


def test_speech_without_a_sound_device_says_so_and_still_records(rig, tmp_path):
    rig.start("speech", {"speech.device": "nonesuch", "speech.record": tmp_path})
    assert rig.diagnosed("speech", "no audio device").level == DiagnosticStatus.ERROR
    rig.until(
        "/diagnostics",
        lambda _: "Battery low." in (tmp_path / "transcript.txt").read_text(),
        lambda: rig.publish("walkguide/say", Utterance(text="Battery\nlow.")),
    )
