"""walkguide doctor and prepare."""

import math
import subprocess
import sys

import pytest
import rclpy
from geometry_msgs.msg import Twist
from light_model import light_settings
from ros_harness import Rig
from scenes import clip_frames

from walkguide_ros import Camera, Pose, Settings, extras
from walkguide_ros.cli.main import main
from walkguide_ros.doctor import engines, machine
from walkguide_ros.doctor.clocks import Arrival, clock_findings
from walkguide_ros.doctor.finding import Level
from walkguide_ros.doctor.mount import mount_findings
from walkguide_ros.doctor.wiring import VELOCITIES, Endpoint, Graph, wiring_findings
from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.nodes.playback import Playback, odometry_message, tf_message

LENS = Camera.from_hfov(320, 180, 70)
HALF = math.degrees(math.atan(math.tan(math.radians(35)) * 9 / 16))
TWIST, STAMPED = VELOCITIES


def mount(pitch, roll=0):
    view = GroundView(LENS, Pose.from_angles(0.8, pitch, roll))
    return {one.subject: one for one in mount_findings(view, Settings().motion)}


def light(folder):
    return [f"--set={name}={value}" for name, value in light_settings(folder).items()]


@pytest.mark.parametrize("roll", [0, 180])
def test_a_mount_is_measured_at_the_picture_s_edges(roll):
    found = mount(10, roll)
    assert f"{0.8 / math.tan(math.radians(HALF + 10)):.1f} m" in found["Ground"].text
    assert f"{1.2 / math.tan(math.radians(HALF - 10)):.1f} m" in found["Head room"].text
    assert {one.level for one in found.values()} == {Level.OK}


@pytest.mark.parametrize("pitch, blind", [(-30, "Ground"), (25, "Head room"), (80, "Head room")])
def test_a_blind_mount_fails_and_is_told_the_same_pitch(pitch, blind):
    found = mount(pitch)
    assert found[blind].level == Level.FAIL
    assert found["Pitch"].text == mount(8)["Pitch"].text
    assert found["Pitch"].text.startswith("8 degrees down")


@pytest.mark.parametrize(
    "age, level, words",
    [
        (0.03, Level.OK, "30 ms behind"),
        (0.25, Level.WARN, "250 ms behind"),
        (0.5, Level.FAIL, "500 ms behind"),
        (-0.2, Level.FAIL, "200 ms ahead"),
        (1.8e9 - 50, Level.FAIL, "use_sim_time"),
    ],
)
def test_skew_is_against_the_guide_s_clock_and_not_the_listener_s(age, level, words):
    guide = [Arrival(1.8e9 + second, 7 + second + delay) for second, delay in ((0, 0.3), (1, 0))]
    (found,) = clock_findings(guide, {"/image": [Arrival(1.8e9 + 2 - age, 9)]})
    assert found.level == level and words in str(found)


def wired(*links):
    """Each link is a publisher, a topic and a subscriber."""
    publishers = [Endpoint(one, topic, TWIST) for one, topic, _ in links]
    subscribers = [Endpoint(one, topic, TWIST) for _, topic, one in links if one]
    return [one.text for one in wiring_findings(Graph(publishers, subscribers), "gate")]


def test_every_way_round_the_gate_is_named():
    chain = [("nav", "in", "gate"), ("gate", "vel", "mux"), ("mux", "out", "base")]
    assert wired(*chain) == ["only gate publishes vel, to mux"]
    assert wired(*chain, ("gate", "vel", "")) == ["gate also publishes vel"]
    assert wired(*chain, ("dock", "out", "")) == ["dock also publishes out"]
    assert wired(*chain, ("pad", "joy", "mux")) == ["pad goes round the gate, by joy and mux"]
    assert wired(("gate", "vel", "base"), ("base", "vel", "")) == ["base also publishes vel"]
    assert wired(("gate", "vel", "")) == ["nothing takes vel"]
    assert wired(("nav", "vel", "base")) == ["gate is not running"]
    graph = Graph([Endpoint("gate", "vel", TWIST)], [Endpoint("base", "vel", STAMPED)])
    assert [one.cure for one in wiring_findings(graph, "gate")] == ["change gate.stamped"]


def test_a_jetson_is_told_what_hides_jetpack_and_never_to_install_opencv(monkeypatch):
    monkeypatch.setattr(extras.platform, "release", lambda: "5.15.148-tegra")
    monkeypatch.setattr(machine, "_pip_folders", lambda: [machine._home("numpy")])
    monkeypatch.setitem(sys.modules, "cv2", None)
    text = "\n".join(map(str, machine.libraries()))
    assert "numpy in" in text and "hides JetPack's" in text
    assert "FAIL OpenCV" in text and "--system-site-packages" in text


def test_an_unused_gpu_is_reported(monkeypatch):
    monkeypatch.setattr(machine, "gpu_name", lambda: "Orin (sm_87)")
    found = next(machine.parts(Settings.from_names({"model.backend": "cpu"})))
    assert found.level == Level.WARN and "Orin (sm_87) is unused" in found.text


def test_the_pace_fails_by_its_median_and_warns_by_its_worst():
    times = ([0.1] * 9, [0.1] * 8 + [0.3], [0.3] * 9, [])
    levels = [engines.pace("", "", one).level for one in times]
    assert levels == [Level.OK, Level.WARN, Level.FAIL, Level.FAIL]


def test_an_engine_that_strays_from_the_cpu_fails(tmp_path, monkeypatch):
    settings = Settings.from_names(light_settings(tmp_path))
    guide, frame = engines.Guide(settings), clip_frames()[0]
    assert engines._against_the_cpu(guide, frame).level == Level.OK
    labels, beliefs = guide.model.read(guide.model.shrink(frame))
    monkeypatch.setattr(guide.model, "read", lambda _: (labels, 0.9 * beliefs))
    assert engines._against_the_cpu(guide, frame).level == Level.FAIL


def test_the_doctor_reports_a_model_that_cannot_load(capsys):
    assert main(["doctor", "--model", "absent.onnx", "--set", "speech.device=none"]) == 2
    report = capsys.readouterr().out
    assert "ok   NumPy" in report and "ok   ROS 2" in report and "ok   Voice" in report
    assert "FAIL Engines" in report and "absent.onnx" in report


def test_options_overrule_a_robot_s_file(tmp_path, capsys):
    file = tmp_path / "robot.yaml"
    file.write_text("/**:\n  ros__parameters:\n    camera: {height: 0.5, pitch: 20}\n")
    assert main(["doctor", "mount", "--params-file", str(file), "--pitch", "4"]) == 0
    assert "0.50 m up, 4 degrees down" in capsys.readouterr().out


def test_prepare_names_each_model_and_each_that_is_absent(tmp_path, capsys):
    assert main(["prepare", *light(tmp_path)]) == 0
    report = capsys.readouterr().out
    assert "ONNX Runtime" in report and "SA-VLM" in report and "WalkGPT" in report


@pytest.fixture
def rig():
    rclpy.init(args=[])
    rig = Rig()
    yield rig
    rig.close()
    rclpy.shutdown()


@pytest.mark.realtime
def test_a_live_robot_s_mount_clock_and_rival_are_found(rig, tmp_path):
    for name in ("guide", "gate"):
        rig.start(name, light_settings(tmp_path))
    playback = Playback(rig.node, "base_link", 0.5)
    view, frame = GroundView(LENS, Pose.from_angles(0.6, 15)), clip_frames()[0][::3, ::3].copy()
    rig.listen(Twist, "cmd_vel")
    rig.publish("cmd_vel", Twist())

    def feed():
        ahead = rig.header("mast")
        ahead.stamp.sec += 2
        rig.publish("tf", tf_message(odometry_message(ahead, "lidar", [0] * 6)))
        playback.publish(frame, view, None)

    rig.diagnosed("guide", "guiding", feed)
    command = [sys.executable, "-m", "walkguide_ros", "doctor", "robot", "--seconds", "4"]
    with subprocess.Popen([*command, "--namespace", rig.namespace], stdout=subprocess.PIPE) as run:
        while run.poll() is None:
            feed()
            rig.spin(0.125)
        lines = run.stdout.read().decode().splitlines()

    def line(words):
        return next(one for one in lines if words in one)

    assert run.returncode == 2
    assert "0.60 m up, 15 degrees down" in line("Mount")
    assert line("TF from mast").startswith("FAIL") and "ahead of" in line("TF from mast")
    assert "behind" in line("/camera/image_raw is")
    assert f"{rig.namespace}/robot also publishes {rig.namespace}/cmd_vel" in line("Velocity")
