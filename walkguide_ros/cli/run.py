"""walkguide run"""

import argparse
import json
import logging
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack

from tqdm import tqdm

from walkguide_ros.cli.options import add_playback, settings_of
from walkguide_ros.errors import printable
from walkguide_ros.guidance.decision import Decision
from walkguide_ros.io.frame import Frame
from walkguide_ros.io.inputs import open_inputs
from walkguide_ros.io.replay import Replay
from walkguide_ros.pipeline import NO_DEPTH_SOURCE, Guide

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="+",
        metavar="INPUT",
        help="Pictures, a folder of them, a video, a camera (0 or /dev/video0) or a bag.",
    )
    parser.add_argument("--json", action="store_true", help="Print one JSON object a frame.")
    parser.add_argument(
        "--narrator",
        choices=["savlm"],
        help="Add SA-VLM's own descriptions: of each picture, and of a walk's start and stops.",
    )
    add_playback(parser)
    add_depth(parser)


def add_depth(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--depth",
        metavar="SOURCE",
        help="Aligned depth: a file, a folder of files named as the pictures, or a bag's topic.",
    )


def main(args: argparse.Namespace) -> None:
    settings = settings_of(args)
    recordings = open_inputs(args.inputs, settings, args.fps, args.topic, args.depth)
    guide = Guide(settings)
    if args.narrator:
        from walkguide_ros.vlm.narration.run import Commentary, narration_json

        commentary = Commentary(guide, wants_path=bool(args.out))
    counts = [recording.count for recording in recordings]
    total = sum(filter(None, counts)) if all(counts) else None
    if args.out:
        from walkguide_ros.io.results import Results, unique_stems

        stems = unique_stems(recordings)

    source = NO_DEPTH_SOURCE
    # The bar is for people: it shows only on a terminal, and never on standard output.
    with tqdm(total=total, unit="frame", disable=None, leave=False) as bar, ExitStack() as sound:
        speak = _speaker(guide, sound) if args.speak else None
        for index, recording in enumerate(recordings):
            replay, shown = Replay(guide, args.goal), None
            with ExitStack() as files:
                if args.out:
                    results = files.enter_context(Results(args.out, stems[index], recording))
                for number, frame in enumerate(recording.frames):
                    start = time.perf_counter()
                    decision = replay.decide(frame)
                    record, told = _record(frame, decision, time.perf_counter() - start), None
                    if args.narrator:
                        told = commentary.follow(frame, decision, is_first=number == 0)
                        record["narration"] = narration_json(told)
                    line = json.dumps(record)
                    if decision.scene and source != guide.depth_source(decision.scene):
                        source = guide.depth_source(decision.scene)
                        log.info("depth: %s", source)
                    if replay.gap:
                        log.warning("%s: stop: %s", _place(frame), replay.gap.detail)
                    if args.json:
                        bar.write(line)
                        sys.stdout.flush()
                    elif decision.speech or shown != (decision.action, decision.passable):
                        shown = decision.action, decision.passable
                        bar.write(printable(_summary(frame, decision)))
                    if told and not args.json:
                        bar.write(printable(f"{_place(frame)}: {told.summary}"))
                    if speak and (
                        speech := f"{decision.speech} {told.speech if told else ''}".strip()
                    ):
                        speak(speech, frame.stamp is None)
                    if args.out:
                        results.add(frame, decision, line, told.narration.path if told else None)
                    bar.update()


def _record(frame: Frame, decision: Decision, seconds: float) -> dict[str, object]:
    origin = {"source": frame.source, "stamp": round(frame.stamp or 0.0, 6)}
    return origin | decision.as_json() | {"latency_ms": round(1000 * seconds, 1)}


def _place(frame: Frame) -> str:
    return frame.source if frame.stamp is None else f"{frame.source} at {frame.stamp:.1f} s"


def _summary(frame: Frame, decision: Decision) -> str:
    state = "passable" if decision.passable else "not passable"
    words = f"{decision.descriptions.recommendation} {decision.detail}".strip()
    if frame.situation and decision.speech not in words:  # such as the reply to a press
        words += f' Said: "{decision.speech}"'
    return f"{_place(frame)}: {decision.action.name.lower()}, {state}. {words}"


def _speaker(guide: Guide, sound: ExitStack) -> Callable[[str, bool], None]:
    from walkguide_ros.speech.outputs import Player
    from walkguide_ros.speech.voice import LONGEST_TEXT, Voice

    speech = guide.settings.speech
    voice = Voice(guide.phrases.voice, speech.rate, speech.volume, speech.piper)
    player = Player(speech.device)
    sound.callback(player.wait)

    def speak(text: str, to_the_end: bool) -> None:
        player.play(voice.render(text[-LONGEST_TEXT:]))  # a long gap may have said more
        if to_the_end:
            player.wait()

    return speak
