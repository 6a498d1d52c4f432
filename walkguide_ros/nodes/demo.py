"""scripts/demo: plays a recording through the real nodes, in real time, and keeps the results."""

import argparse
import json
import logging
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from action_msgs.msg import GoalStatus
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
from walkguide_ros.io.pictures import write_png
from walkguide_ros.io.ros_images import decode_image
from walkguide_ros.io.stamps import seconds_of
from walkguide_ros.io.video import VideoWriter
from walkguide_ros.msg import Decision
from walkguide_ros.nodes.base import LAST, LINES, NEWEST
from walkguide_ros.nodes.narrator_client import NarratorClient
from walkguide_ros.nodes.playback import Playback
from walkguide_ros.nodes.stage import Stage
from walkguide_ros.pipeline import Guide, view_of
from walkguide_ros.settings import NarratorSettings, Settings
from walkguide_ros.speech.outputs import Player
from walkguide_ros.speech.voice import Voice
from walkguide_ros.vlm.asking import check_question
from walkguide_ros.vlm.compiled.folder import is_compiled
from walkguide_ros.vlm.compiled.store import source_of
from walkguide_ros.vlm.narration.jobs import OLDEST
from walkguide_ros.vlm.narration.models import Models

PERIOD = 0.1
"""The camera's. It leaves two cores enough time for the nodes and the video encoder."""
PICTURE_SECONDS = 3.0
LAST_WORDS = 2.0
PATIENCE = 60.0
OF_THE_WAY, OF_THE_PLACE = "What is in my way?", "What kind of place is this?"
"""The first needs WalkGPT, and the second the general model."""

log = logging.getLogger("walkguide_ros.demo")


class Demo(ExitStack):
    def __init__(self, args: argparse.Namespace, settings: Settings) -> None:
        super().__init__()
        self._args, self._settings = args, settings
        self._speed, self._playing, self._is_up = 0.0, False, False
        self.answer = ""
        args.out.mkdir(parents=True, exist_ok=True)
        (args.out / "answer.png").unlink(missing_ok=True)
        self._video = self.enter_context(VideoWriter(args.out / "overlay.mp4", 1 / PERIOD))
        self._log = self.enter_context((args.out / "decisions.jsonl").open("w"))

        self._stage = self.enter_context(Stage("demo", args.out, own_domain=False))
        node = self._stage.node
        self._narrator = NarratorClient(self._stage) if args.question else None
        self._overlay = node.create_subscription(
            Image, "walkguide/overlay", self._on_overlay, LINES
        )
        node.create_subscription(Image, "walkguide/answer_overlay", self._on_answer, LAST)
        node.create_subscription(Decision, "walkguide/decision", self._on_decision, LINES)
        node.create_subscription(Twist, "cmd_vel", self._on_velocity, NEWEST)
        self._playback = Playback(node, settings.frames.base, settings.motion.max_speed)

    def play(self, frames: Iterator[Frame], total: int | None) -> None:
        if (frame := next(frames, None)) is None:
            raise WalkguideError(f"{self._args.input} has no frames")
        if narrator := self._narrator:
            log.info("loading the narrator; the first run downloads its base models")
            self._stage.start("narrator", self._parameters())
            self._stage.wait(lambda: narrator and narrator.has_started)
            if narrator.fault:
                log.warning("the narrator has failed, and the guide goes on: %s", narrator.fault)
                self._narrator = None
        for name in ("speech", "gate", "guide"):
            self._stage.start(name, self._parameters())
        if not self._hold(frame, PATIENCE, lambda: self._is_up):
            raise WalkguideError(f"the nodes did not start: see {self._args.out}/*.log")

        self._playing = True
        start, first = time.monotonic(), frame.stamp or 0.0
        progress = tqdm(frames, initial=1, total=total, unit="frame", disable=None, leave=False)
        for index, following in enumerate(progress, 1):
            due = index * PICTURE_SECONDS if following.stamp is None else following.stamp - first
            while time.monotonic() - start < due:
                self._show(frame)
            frame = following
        self._hold(frame, LAST_WORDS)
        if narrator := self._narrator:
            self._stage.node.destroy_subscription(self._overlay)  # the narrator needs its time
            self._ask(narrator, frame)

    def _ask(self, narrator: NarratorClient, frame: Frame) -> None:
        log.info("asking: %s", self._args.question)
        narrator.ask(self._args.question)
        if not self._hold(frame, PATIENCE, lambda: narrator.result):
            raise WalkguideError(f"the narrator did not reply: see {self._args.out}/narrator.log")
        answer = narrator.result.result.answer
        is_answered = narrator.result.status == GoalStatus.STATUS_SUCCEEDED
        self.answer = f"{'Answer' if is_answered else 'No answer'}: {answer}"
        self._hold(frame, OLDEST, lambda: any(map(answer.startswith, narrator.lines[-1:])))
        self._hold(frame, LAST_WORDS + 60 * len(answer.split()) / self._settings.speech.rate)

    def _hold(self, frame: Frame, seconds: float, is_done: Callable[[], object] = bool) -> object:
        deadline = time.monotonic() + seconds
        while not is_done() and time.monotonic() < deadline:
            self._stage.check()
            self._show(frame)
        return is_done()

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

    def _on_answer(self, message: Image) -> None:
        write_png(self._args.out / "answer.png", decode_image(message))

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


def usual_question(models: Models) -> str:
    """One that they can answer. With none, the demo has no use for a narrator."""
    return OF_THE_WAY if models.can_ground else OF_THE_PLACE * models.can_describe


def needed_extra(models: Models, settings: NarratorSettings) -> str:
    """A server or a compiled folder spares the user torch."""
    sources = [source_of("walkgpt", settings.grounder)] if models.can_ground else []
    if models.can_describe and not settings.server:
        sources.append(source_of("savlm", settings.model))
    return "narrator" if all(map(is_compiled, sources)) else "compile"


def main() -> None:
    parser = Parser(prog="scripts/demo", description="Plays a clip through the real nodes.")
    parser.add_argument(
        "input",
        nargs="?",
        metavar="INPUT",
        default=str(shipped("config/demo/sidewalk.mp4")),
        help="A video, a bag, a camera or pictures. Default: a simulated sidewalk.",
    )
    parser.add_argument(
        "--question",
        help="Put to the narrator at the last frame. Default: one that its models can answer.",
    )
    parser.add_argument(
        "--no-narrator", action="store_true", help="Neither install nor start the narrator."
    )
    # scripts/demo installs the extra that this prints.
    parser.add_argument("--print-extra", action="store_true", help=argparse.SUPPRESS)
    add_playback(parser)
    add_depth(parser)
    parser.set_defaults(out=Path("out/demo"))
    args = parser.parse_args()
    settings = Settings.from_names(given_settings(args))
    models = Models(settings.narrator)
    usual = usual_question(models)
    question = usual if args.question is None else check_question(args.question)
    args.question = "" if args.no_narrator else question
    if args.print_extra:
        print(needed_extra(models, settings.narrator) if usual and args.question else "")
        return
    recordings = open_inputs([args.input], settings, args.fps, args.topic, args.depth)
    if models.absent and not args.no_narrator:
        without = "" if args.question else "no narrator: "
        log.info("%s%s", without, "; ".join(models.absent.values()))
    # This builds the engine, and reports here what the nodes would only put in their logs.
    Voice(Guide(settings).phrases.voice, settings.speech.rate, settings.speech.volume)
    if args.speak:
        Player(settings.speech.device)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the nodes are ended too
    with Demo(args, settings) as demo:
        frames = chain.from_iterable(recording.frames for recording in recordings)
        demo.play(frames, sum(recording.count or 0 for recording in recordings) or None)
    print((args.out / "transcript.txt").read_text("utf-8"), end="")
    if demo.answer:
        print(f"Question: {args.question}\n{demo.answer}")
    picture = "answer.png, " * (args.out / "answer.png").is_file()
    print(
        f"Wrote overlay.mp4, {picture}speech.wav, transcript.txt and decisions.jsonl in {args.out}"
    )


if __name__ == "__main__":
    sys.exit(reporting(main))
