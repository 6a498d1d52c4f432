"""Finds the subcommand, runs it, and turns bad input into one line."""

import argparse
import logging
import os
import sys
from collections.abc import Callable
from importlib import import_module
from typing import NoReturn

from walkguide_ros.errors import WalkguideError

COMMANDS = {
    "run": "guide on pictures, video, a camera or a bag",
    "ask": "ask a question about a picture",
    "compare": "compare the decisions of two runs",
    "dataset": "label, preview and write training data",
    "train": "train the scene model, the signal reader, SA-VLM or WalkGPT",
    "compile": "turn a transformers segmentation model into a scene model",
    "eval": "score the guide or a language model on labelled pictures",
    "bench": "time the guide beside SegFormer-B0; see also bench faults, narrator and soak",
    "sim": "walk a scenario, or render training frames or a clip, in Gazebo",
}
BENCHES = {
    "faults": "time each fault's stop, and a stop's speech, with the real nodes",
    "narrator": "time the guide's decisions while the narrator is kept busy",
    "soak": "replay for a long time, and watch memory and latency",
}
"""Not subcommands to argparse, which could not also take `bench PICTURE`."""
EXTRAS = {
    **dict.fromkeys(("accelerate", "onnx", "onnxscript", "scipy"), "train"),
    **dict.fromkeys(("torch", "transformers", "safetensors", "peft"), "narrator"),
    **dict.fromkeys(("llguidance", "httpx2"), "narrator"),
    **dict.fromkeys(("nltk", "rouge_score", "bert_score", "pycocoevalcap", "pycocotools"), "score"),
}
ROS_MODULES = ("rclpy", "builtin_interfaces", "diagnostic_msgs", "walkguide_ros.msg")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise WalkguideError(message)


def main(argv: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else argv

    def dispatch() -> None:
        if arguments[:1] == ["bench"] and (bench := "".join(arguments[1:2])) in BENCHES:
            parser = Parser(prog=f"walkguide bench {bench}", description=BENCHES[bench])
            _attach(parser, bench)
            args = parser.parse_args(arguments[2:])
        else:
            args = _commands(arguments).parse_args(arguments)
        args.main(args)

    return reporting(dispatch)


def _commands(arguments: list[str]) -> Parser:
    parser = Parser(prog="walkguide", description="Walking guidance for guide-dog robots.")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if arguments[:1] == [name]:
            _attach(command, name)
    return parser


def _attach(parser: argparse.ArgumentParser, name: str) -> None:
    module = import_module(f"walkguide_ros.cli.{name}")
    module.add_arguments(parser)
    parser.set_defaults(main=module.main)


def reporting(job: Callable[[], None]) -> int:
    """Runs a job with progress notes on standard error, and returns the exit status."""
    logging.basicConfig(format="walkguide: %(message)s")
    logging.getLogger("walkguide_ros").setLevel(logging.INFO)
    try:
        job()
    except BrokenPipeError:  # the reader, such as head, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    except ModuleNotFoundError as error:
        if error.name in ROS_MODULES:
            return _fail("this needs ROS 2: run scripts/setup in the clone, and activate .venv")
        if error.name not in EXTRAS:
            raise
        return _fail(f"{error.name} is missing: pip install '.[{EXTRAS[error.name]}]' in the clone")
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except WalkguideError as error:
        return _fail(str(error))
    return 0


def _fail(message: str) -> int:
    print("walkguide: error:", *message.splitlines(), file=sys.stderr)
    return 2
