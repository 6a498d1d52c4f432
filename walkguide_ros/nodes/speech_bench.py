"""How long a stop takes to be heard over another line: the real node, on a null sink."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
import wave
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import cv2
import numpy as np
import rclpy
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from rclpy.context import Context
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions

from walkguide_ros.errors import WalkguideError
from walkguide_ros.guidance.decision import Reason
from walkguide_ros.msg import Decision, Utterance
from walkguide_ros.nodes.base import LINES, NEWEST, OK
from walkguide_ros.speech.null_sink import NullSink
from walkguide_ros.speech.voice import RATE

LONG_LINE = "Line {}, a long railing and a low wall run along the footway on the left. " * 12
STOP = "Stop. Pole {}."
OPENING_SAMPLES = RATE // 4
LIKENESS = 0.7
AUDIBLE = 500
PATIENCE = 30.0


def measure(runs: int, piper: str = "") -> list[float]:
    """Seconds from each stop's publication to its first sample on the sink's monitor."""
    with ExitStack() as stack:
        bench = _Bench(stack, piper)
        return [bench.run(number) for number in range(1, runs + 1)]


def find(sound: np.ndarray, opening: np.ndarray) -> int | None:
    """Where `opening` begins in `sound`. Loudness could not tell it from the line before."""
    if len(sound) < len(opening):
        return None
    rows = sound[None].astype(np.float32), opening[None].astype(np.float32)
    likeness = cv2.matchTemplate(*rows, cv2.TM_CCORR_NORMED)[0]
    return int(likeness.argmax()) if likeness.max() > LIKENESS else None


class _Bench:
    def __init__(self, stack: ExitStack, piper: str) -> None:
        self._sink = stack.enter_context(NullSink())
        self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self._namespace = f"/speech_bench_{os.getpid()}"
        self._status = DiagnosticStatus(level=DiagnosticStatus.STALE, message="no diagnostic")
        self._join(stack)
        command = [sys.executable, "-m", "walkguide_ros.nodes.speech", "--ros-args"]
        command += ["-r", f"__ns:={self._namespace}", "--log-level", "warn"]
        for name, value in {"speech.record": str(self._folder), "speech.piper": piper}.items():
            command += ["-p", f"{name}:={json.dumps(value, ensure_ascii=False)}"]
        process = stack.enter_context(subprocess.Popen(command, env=os.environ | self._sink.env))
        stack.callback(process.terminate)
        self._until(lambda: self._status.level == OK and self._say.get_subscription_count() > 0)
        self._opening = self._learn_opening()

    def run(self, number: int) -> float:
        began = self._publish(LONG_LINE.replace("{}", str(number)), Utterance.INFO)
        self._until(lambda: self._is_loud(began))
        # Early stops fall while the long line is still being rendered.
        self._spin(random.Random(number).uniform(0, 0.4))
        sent = self._publish(STOP.format(number), Utterance.STOP)
        self._until(lambda: find(self._sink.heard(sent)[0], self._opening) is not None)
        sound, times = self._sink.heard(sent)
        delay = float(times[find(sound, self._opening)]) - sent
        self._until(self._is_quiet)
        return delay

    def _join(self, stack: ExitStack) -> None:
        """In a context of its own, so that the caller may have one or not."""
        context = Context()
        rclpy.init(args=[], context=context, signal_handler_options=SignalHandlerOptions.NO)
        stack.callback(context.try_shutdown)
        node = rclpy.create_node("bench", namespace=self._namespace, context=context)
        stack.callback(node.destroy_node)
        self._executor = SingleThreadedExecutor(context=context)
        self._executor.add_node(node)
        self._say = node.create_publisher(Utterance, "walkguide/say", LINES)
        node.create_subscription(DiagnosticArray, "/diagnostics", self._on_diagnostics, LINES)
        # Signs of life from a guide and a gate, or their alarms would join in.
        guide = node.create_publisher(Decision, "walkguide/decision", NEWEST)
        gate = node.create_publisher(DiagnosticArray, "/diagnostics", LINES)
        status = DiagnosticStatus(name=f"{self._namespace}/gate", message="stopped by the guide")
        node.create_timer(0.1, lambda: guide.publish(Decision(reason=Reason.STARTING.value)))
        node.create_timer(0.5, lambda: gate.publish(DiagnosticArray(status=[status])))

    def _on_diagnostics(self, message: DiagnosticArray) -> None:
        for status in message.status:
            if status.name == f"{self._namespace}/speech":
                self._status = status

    def _learn_opening(self) -> np.ndarray:
        """The first sounds of a stop, from the node's record: no two renderings are quite alike."""
        began = self._publish(STOP.format(0), Utterance.STOP)
        self._until(lambda: self._is_loud(began) and self._is_quiet())
        with wave.open(str(self._folder / "speech.wav")) as file:
            return np.frombuffer(file.readframes(OPENING_SAMPLES), np.int16)

    def _publish(self, text: str, priority: int) -> float:
        now = time.monotonic()
        self._say.publish(Utterance(text=text, priority=priority))
        return now

    def _is_loud(self, since: float) -> bool:
        return bool(self._sink.heard(since)[0].max(initial=0) > AUDIBLE)

    def _is_quiet(self) -> bool:
        return not self._is_loud(time.monotonic() - 0.6)

    def _until(self, done: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not done():
            if time.monotonic() > deadline:
                raise WalkguideError(f"the speech node was not heard ({self._status.message})")
            self._spin(0.05)

    def _spin(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self._executor.spin_once(left)
