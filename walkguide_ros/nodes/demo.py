"""scripts/demo: plays a recording through the real nodes, in real time, and keeps the results."""

import argparse
import json
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from geometry_msgs.msg import Twist
from sensor_msgs.msg import Image
from tqdm import tqdm

from walkguide_ros.cli.main import Parser, reporting
from walkguide_ros.cli.options import add_playback, given_settings
from walkguide_ros.cli.run import add_depth
from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import shipped
from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.geometry.route import REACH
from walkguide_ros.guidance.decision import Action, Fault, Reason
from walkguide_ros.io.frame import Frame
from walkguide_ros.io.inputs import open_inputs
from walkguide_ros.io.ros_images import decode_image
from walkguide_ros.io.stamps import seconds_of
from walkguide_ros.io.video import VideoWriter
from walkguide_ros.msg import Decision
from walkguide_ros.nodes.base import LINES, NEWEST
from walkguide_ros.nodes.playback import Playback
from walkguide_ros.nodes.stage import Stage
from walkguide_ros.pipeline import Guide, view_of
from walkguide_ros.settings import Settings
from walkguide_ros.speech.outputs import Player
from walkguide_ros.speech.voice import Voice

PERIOD = 0.1
"""The camera's. It leaves two cores enough time for the nodes and the video encoder."""
PICTURE_SECONDS = 3.0
LAST_WORDS = 2.0
PATIENCE = 60.0


class Demo(ExitStack):
    def __init__(self, args: argparse.Namespace, settings: Settings) -> None:
        super().__init__()
        self._args, self._settings = args, settings
        self._speed, self._playing, self._is_up = 0.0, False, False
        args.out.mkdir(parents=True, exist_ok=True)
        self._video = self.enter_context(VideoWriter(args.out / "overlay.mp4", 1 / PERIOD))
        self._log = self.enter_context((args.out / "decisions.jsonl").open("w"))

        self._stage = self.enter_context(Stage("demo", args.out, own_domain=False))
        node = self._stage.node
        node.create_subscription(Image, "walkguide/overlay", self._on_overlay, LINES)
        node.create_subscription(Decision, "walkguide/decision", self._on_decision, LINES)
        node.create_subscription(Twist, "cmd_vel", self._on_velocity, NEWEST)
        self._playback = Playback(node, settings.frames.base, settings.motion.max_speed)

    def play(self, frames: Iterator[Frame], total: int | None) -> None:
        if (frame := next(frames, None)) is None:
            raise WalkguideError(f"{self._args.input} has no frames")
        for name in ("speech", "gate", "guide"):
            self._stage.start(name, self._parameters())
        deadline = time.monotonic() + PATIENCE
        while not self._is_up:
            if time.monotonic() > deadline:
                raise WalkguideError(f"the nodes did not start: see {self._args.out}/*.log")
            self._stage.check()
            self._show(frame)

        self._playing = True
        start, first = time.monotonic(), frame.stamp or 0.0
        progress = tqdm(frames, initial=1, total=total, unit="frame", disable=None, leave=False)
        for index, following in enumerate(progress, 1):
            due = index * PICTURE_SECONDS if following.stamp is None else following.stamp - first
            while time.monotonic() - start < due:
                self._show(frame)
            frame = following
        for _ in range(round(LAST_WORDS / PERIOD)):
            self._show(frame)

    def _parameters(self) -> dict[str, object]:
        given = {
            key: value
            for key, value in given_settings(self._args).items()
            if not key.startswith("camera.")  # these travel as CameraInfo and TF
        }
        given |= {"speech.record": str(self._args.out), "gate.stamped": "false"}
        if not self._args.speak:
            given["speech.device"] = "none"
        return given

    def _show(self, frame: Frame) -> None:
        until, found = time.monotonic() + PERIOD, frame.situation
        if not isinstance(found, Fault):  # a frame that cannot be placed is a gap in the stream
            view, plan = view_of(frame.rgb, self._settings), None
            if found:
                view, plan = GroundView(found.camera, found.placement.pose), found.plan
            if self._args.goal:
                plan = view.goal(self._args.goal, REACH)[None]
            depth = None if isinstance(frame.depth, Fault) else frame.depth
            self._playback.publish(frame.rgb, view, plan, depth)
        self._stage.spin(until - time.monotonic())

    def _on_overlay(self, message: Image) -> None:
        if self._playing:
            self._video.write(decode_image(message), seconds_of(message.header.stamp))

    def _on_velocity(self, message: Twist) -> None:
        self._speed = message.linear.x

    def _on_decision(self, message: Decision) -> None:
        self._is_up |= message.reason != Reason.STARTING.value
        if self._playing:
            record = {
                "stamp": round(seconds_of(message.header.stamp), 3),
                "action": Action(message.action).name.lower(),
                "reason": message.reason,
                "clear_distance": round(message.clear_distance, 2),
                "latency_ms": round(1000 * (time.time() - seconds_of(message.header.stamp))),
                "gated_speed": round(self._speed, 2),
            }
            print(json.dumps(record), file=self._log)


def main() -> None:
    parser = Parser(prog="scripts/demo", description="Plays a clip through the real nodes.")
    parser.add_argument(
        "input",
        nargs="?",
        metavar="INPUT",
        default=str(shipped("config/demo/sidewalk.mp4")),
        help="A video, a bag, a camera or pictures. Default: a simulated sidewalk.",
    )
    add_playback(parser)
    add_depth(parser)
    parser.set_defaults(out=Path("out/demo"))
    args = parser.parse_args()
    settings = Settings.from_names(given_settings(args))
    recordings = open_inputs([args.input], settings, args.fps, args.topic, args.depth)
    # This builds the engine, and reports here what the nodes would only put in their logs.
    Voice(Guide(settings).phrases.voice, settings.speech.rate, settings.speech.volume)
    if args.speak:
        Player(settings.speech.device)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the nodes are ended too
    with Demo(args, settings) as demo:
        frames = chain.from_iterable(recording.frames for recording in recordings)
        demo.play(frames, sum(recording.count or 0 for recording in recordings) or None)
    print((args.out / "transcript.txt").read_text("utf-8"), end="")
    print(f"Wrote overlay.mp4, speech.wav, transcript.txt and decisions.jsonl in {args.out}")


if __name__ == "__main__":
    sys.exit(reporting(main))
