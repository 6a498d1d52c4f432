"""The real nodes, stepped by a simulator's link."""

import json
import random
import signal
import subprocess
import sys
import threading
import time
from dataclasses import astuple

import cv2
import numpy as np
import pytest
from scenes import clip_frames

from walkguide_ros import Camera
from walkguide_ros.errors import WalkguideError
from walkguide_ros.guidance.gate import Velocity
from walkguide_ros.io.bag_reader import BagReader
from walkguide_ros.io.exchange import Mount, Sensed
from walkguide_ros.nodes.playback import with_grain
from walkguide_ros.nodes.sim_link import NodeLink

MOUNT = Mount(Camera.from_hfov(448, 252, 70), (0.3, 0.0, 0.8), 0.0)
SETTINGS = {"model.threads": 1}
HALT, PROCEED, LOSS, BLOCKED, STEPS = 20, 26, range(38, 50), 64, 72


def walk(link):
    """Sets off, is halted and sent on, loses its camera, and meets an obstacle."""
    clear, blocked = (
        cv2.resize(one, (448, 252), interpolation=cv2.INTER_AREA) for one in clip_frames()
    )
    answers, x = [], 0.0
    for index in range(STEPS):
        sees = index % 2 == 1 and index not in LOSS
        sensed = Sensed(
            1 + index / 20,
            (x, 0, 0, 0, 0, 0),
            Velocity(1.0, 0.0),
            with_grain(clear if index < BLOCKED else blocked, index) if sees else None,
            plan=np.array([[0, 0], [8.0, 0]]) if index == 0 else None,
            held=frozenset({HALT: ["halt"], PROCEED: ["proceed"]}.get(index, [])),
        )
        answers.append(link.step(sensed))
        x += answers[-1].velocity.speed / 20
    return answers


@pytest.fixture(scope="module")
def recorded(loaded_guide, tmp_path_factory):
    bag = tmp_path_factory.mktemp("lockstep") / "bag"
    with NodeLink(MOUNT, SETTINGS, bag, overlay=True) as link:
        return walk(link), bag


def test_each_step_is_answered_for_its_own_inputs(recorded):
    answers, _ = recorded
    assert any("Ready" in line for answer in answers[:4] for line in answer.lines)
    assert answers[HALT - 1].velocity.speed > 0 and answers[HALT - 1].overlay.shape == (252, 448, 3)
    halted = answers[HALT]
    assert (halted.reason, halted.velocity) == ("halted", (0, 0)) and halted.lines
    assert halted.scan is None and halted.overlay is None
    assert answers[LOSS[0]].velocity.speed > 0
    assert (answers[LOSS[-1]].reason, answers[LOSS[-1]].velocity) == ("no_frames", (0, 0))
    assert "late" not in [answer.reason for answer in answers]
    assert (answers[-1].action, answers[-1].velocity.speed) == ("stop", 0)
    assert np.nanmin(answers[-1].scan) < 3


def test_slow_nodes_and_reordered_messages_change_nothing(recorded):
    class Late:
        """Publishes after a while, so that topics overtake each other and the step itself."""

        def __init__(self, publisher):
            self.publisher, self.timer = publisher, None

        def publish(self, message):
            if self.timer:
                self.timer.join()
            self.timer = threading.Timer(dice.uniform(0, 0.02), self.publisher.publish, [message])
            self.timer.start()

    class Stalling:
        steps = 0

        def step(self, sensed):
            self.steps += 1
            if name := {8: "guide", 15: "gate"}.get(self.steps):
                process = link.stage.processes[name]
                process.send_signal(signal.SIGSTOP)
                threading.Timer(1.7, process.send_signal, [signal.SIGCONT]).start()
            if self.steps == 33:
                time.sleep(0.6)
            return link.step(sensed)

    dice = random.Random(0)
    with NodeLink(MOUNT, SETTINGS, overlay=True) as link:
        link._publishers = {topic: Late(one) for topic, one in link._publishers.items()}
        answers = walk(Stalling())
        link.stage.kill("speech")
        link.stage.processes["gate"].kill()
        with pytest.raises(WalkguideError, match="the gate node has ended"):
            link.step(Sensed(9.0, (0, 0, 0, 0, 0, 0)))
        for publisher in link._publishers.values():
            if publisher.timer:
                publisher.timer.join()
    np.testing.assert_equal(list(map(astuple, answers)), list(map(astuple, recorded[0])))


def test_the_bag_replays_to_the_decisions_that_the_node_made(recorded):
    answers, bag = recorded
    with BagReader(bag) as reader:
        speeds = [message.linear.x for _, _, message in reader.decoded(["/cmd_vel"])]
    assert speeds == [answer.velocity.speed for answer in answers]
    command = [sys.executable, "-m", "walkguide_ros", "run", bag, "--json", "--threads=1"]
    replayed = [json.loads(line) for line in subprocess.check_output(command).splitlines()]
    judged = [answer for answer in answers if answer.overlay is not None]
    assert [(one["action"], one["reason"]) for one in replayed] == [
        (one.action, one.reason) for one in judged
    ]
    assert [one["max_speed"] for one in replayed] == pytest.approx(
        [one.max_speed for one in judged], abs=1e-3
    )
