"""A bag is replayed as the guide node would have lived it."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from geometry_msgs.msg import TwistStamped
from rosgraph_msgs.msg import Clock
from scenes import clip_frames
from sensor_msgs.msg import Joy
from std_msgs.msg import String
from test_bags import header, output, write_bag

from walkguide_ros import Camera, WalkguideError
from walkguide_ros.cli.main import main
from walkguide_ros.guidance.decision import Action, Fault, Reason
from walkguide_ros.guidance.gate import Velocity
from walkguide_ros.io.bags import open_bag
from walkguide_ros.io.exchange import Mount, Sensed
from walkguide_ros.io.joystick import Joystick
from walkguide_ros.io.replay import Replay
from walkguide_ros.nodes.messages import image_message
from walkguide_ros.nodes.playback import CAMERA_FRAME, odometry_message, twist_message, with_grain
from walkguide_ros.nodes.sim_link import NodeLink
from walkguide_ros.settings import Settings

PERIOD = 0.25


def picture(seconds, which=0):
    return with_grain(np.ascontiguousarray(clip_frames()[which][::2, ::2]), round(seconds * 100))


def shot(seconds, space="/dog", which=0):
    """A frame and the pose at it, as they arrive."""
    pose = odometry_message(header("odom", seconds), "base_link", (seconds / 2, 0, 0, 0, 0, 0))
    image = image_message(header(CAMERA_FRAME, seconds), picture(seconds, which))
    return [
        (seconds + 0.01, f"{space}/odom", pose),
        (seconds + 0.02, f"{space}/camera/image_raw", image),
    ]


def walk(count, start=10.0, **options):
    return [one for index in range(count) for one in shot(start + index * PERIOD, **options)]


def press(seconds, button):
    return seconds, "/dog/walkguide/pressed", String(data=button)


def joy(seconds, *held):
    return seconds, "/dog/joy", Joy(buttons=Joystick.read().buttons(held))


@pytest.fixture
def bag(tmp_path):
    def write(*messages):
        name = f"bag{len(list(tmp_path.iterdir()))}"
        return write_bag(tmp_path / name, sorted(messages, key=lambda one: one[0]))

    return write


def frames_of(bag):
    return list(open_bag(Path(bag), Settings(), None).frames)


def replayed(guide, bag):
    return list(map(Replay(guide).decide, frames_of(bag)))


def test_a_halt_holds_until_proceed_and_each_reply_comes_with_the_next_frame(guide, bag):
    plain = replayed(guide, bag(*walk(10)))
    pressed = replayed(guide, bag(*walk(10), press(10.3, "halt"), press(11.1, "proceed")))
    assert all(one.action != Action.STOP for one in plain)
    assert [one.reason == Reason.HALTED for one in pressed[:5]] == [False] * 2 + [True] * 3
    assert pressed[-1].action != Action.STOP
    assert [one.speech for one in pressed[:2]] == [one.speech for one in plain[:2]]
    assert pressed[2].speech and not pressed[3].speech and pressed[5].speech

    pad = [joy(10.1), joy(10.3, "halt"), joy(10.4), joy(11.1, "proceed"), joy(11.2)]
    by_joystick = replayed(guide, bag(*walk(10), *pad))
    assert [one.as_json() for one in by_joystick] == [one.as_json() for one in pressed]


def test_a_press_just_after_a_frame_does_not_reach_back_to_it(guide, bag):
    decisions = replayed(guide, bag(*walk(2), press(10.021, "halt")))
    assert [one.reason == Reason.HALTED for one in decisions] == [False, True]


def test_an_unknown_button_is_named(bag):
    with pytest.raises(WalkguideError, match=r"pressed at 10\.100 s.*did you mean 'halt'"):
        frames_of(bag(*walk(2), press(10.1, "hallt")))


@pytest.mark.parametrize("wrap", [lambda twist: twist, lambda twist: TwistStamped(twist=twist)])
def test_the_steering_is_checked_while_it_is_fresh(guide, bag, wrap):
    path = bag(*walk(6), (10.2, "/dog/cmd_vel_in", wrap(twist_message(Velocity(0.5, 0.05)))))
    found = [frame.situation for frame in frames_of(path)]
    assert [found[index].steering for index in (0, 1, 5)] == [None, (0.5, 0.05), None]
    assert found[1].position == pytest.approx((10.25 / 2, 0, 0))
    assert replayed(guide, path)[1].curvature == pytest.approx(0.1)


def test_a_gap_is_a_fault_that_is_spoken_and_adds_no_line(bag, capfd, caplog):
    assert main(["run", bag(*walk(2), *walk(1, 12)), "--json", "--threads", "1"]) == 0
    lines = output(capfd)
    assert [line["stamp"] for line in lines] == [10, 10.25, 12]
    assert ["camera" in line["speech"].lower() for line in lines] == [False, False, True]
    assert caplog.text.count("no frame for") == 1 and "for 1.75 s" in caplog.text


def test_a_clock_that_loops_or_leaps_is_a_stop_that_passes(guide, bag):
    for start in (3.0, 2e9):
        later = [(time - start + 10.5, topic, one) for time, topic, one in walk(9, start)]
        reasons = [one.reason for one in replayed(guide, bag(*walk(2), *later))]
        assert reasons[2:5] == [Reason.CLOCK] * 3 and reasons[-1] == reasons[0] != Reason.CLOCK


def test_one_damaged_frame_is_a_stop_and_the_walk_goes_on(bag):
    messages = walk(3)
    messages[3][2].height *= 2
    first, damaged, last = (frame.situation for frame in frames_of(bag(*messages)))
    assert damaged.reason == Reason.BAD_INPUT
    assert not isinstance(first, Fault) and not isinstance(last, Fault)


@pytest.mark.parametrize("rate", [1, 0.1])
def test_a_simulation_recorded_by_the_wall_clock_keeps_its_order(bag, rate):
    messages = [*walk(3), press(10.4, "halt"), (10.45, "/dog/cmd_vel_in", twist_message((0.5, 0)))]
    if rate != 1:
        times = np.arange(9.999, 10.6, 0.01).tolist()
        messages += [(time, "/clock", Clock(clock=header("", time).stamp)) for time in times]
    frames = frames_of(bag(*((1.8e9 + time / rate, *rest) for time, *rest in messages)))
    assert [frame.situation.steering for frame in frames] == [None, None, (0.5, 0)]
    assert [one.time for one in frames[2].controls] == pytest.approx([10.4], abs=0.03)


@pytest.mark.parametrize("space", ["", "/site/dog", "/walkguide"])
def test_the_camera_is_found_among_our_own_outputs_and_another_robots_topics(bag, space):
    camera = header(CAMERA_FRAME, 10)
    elsewhere = odometry_message(header("odom", 10), "base_link", (99, 0, 0, 0, 0, 0))
    (frame,) = frames_of(
        bag(
            *shot(10, space),
            (10.0, "/cat/odom", elsewhere),
            (10.0, f"{space}/camera/odom", elsewhere),
            (10.0, "/cat/walkguide/pressed", String(data="halt")),
            (10.0, f"{space}/walkguide/overlay", image_message(camera, picture(0, 1))),
            (10.0, f"{space}/walkguide/segmentation", image_message(camera, picture(0)[..., 0])),
        )
    )
    assert (frame.rgb == picture(10)).all() and not frame.controls
    assert frame.situation.position == pytest.approx((5, 0, 0))


def test_every_process_gives_the_same_decisions(bag, tmp_path):
    path = bag(*walk(4), *walk(4, 12, which=1), press(10.3, "describe"), press(12.6, "proceed"))
    for seed in "12":
        command = [sys.executable, "-m", "walkguide_ros", "run", path, "--json", "--threads", "1"]
        lines = subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed})
        (tmp_path / seed).write_bytes(lines)
        assert b'"stop"' in lines and b'"slow"' in lines
    assert main(["compare", str(tmp_path / "1"), str(tmp_path / "2")]) == 0


def test_a_replay_reproduces_what_the_real_nodes_decided(tmp_path, capfd):
    mount = Mount(Camera.from_hfov(480, 270, 70), (0.3, 0.0, 0.8), 0.0)
    held, answers = {8: "halt", 13: "proceed", 20: "slower"}, []
    with NodeLink(mount, {"model.threads": 1}, tmp_path / "bag") as link:
        for step in range(56):
            has_frame = step % 2 == 0 and not 24 < step < 34
            sensed = Sensed(
                100 + step / 10,
                (step / 20, 0, 0, 0, 0, 0),
                Velocity(0.5, step / 500),
                picture(step, step >= 50) if has_frame else None,
                plan=np.array([[6.0 + step / 10, 0]]) if step % 7 == 1 else None,
                held=frozenset({held[step]} if step in held else ()),
            )
            answers.append(link.step(sensed))
    assert {"clear", "halted", "no_frames", "obstacle"} <= {one.reason for one in answers}
    capfd.readouterr()
    arguments = ["--threads", "1", "--json"]
    assert main(["run", str(tmp_path / "bag"), *arguments]) == 0
    (tmp_path / "replay.jsonl").write_text(capfd.readouterr().out)
    assert main(["compare", str(tmp_path / "bag"), str(tmp_path / "replay.jsonl")]) == 0
    assert "24 frames matched" in capfd.readouterr().out
