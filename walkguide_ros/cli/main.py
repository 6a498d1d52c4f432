"""Finds the subcommand, runs it, and turns bad input into one line."""

import argparse
import logging
import os
import signal
import sys
from collections.abc import Callable
from importlib import import_module
from typing import NoReturn

from walkguide_ros.errors import WalkguideError, printable
from walkguide_ros.extras import cure_for, how_to_get

COMMANDS = {
    "run": "guide on pictures, video, a camera or a bag",
    "ask": "ask a question about a picture",
    "doctor": "check this machine, a camera's mount or a running robot",
    "prepare": "fetch, compile and build every model, for use with no network",
    "compare": "compare the decisions of two runs",
    "dataset": "label, preview and write training data",
    "train": "train the scene model, the signal reader, SA-VLM or WalkGPT",
    "compile": "export SA-VLM, WalkGPT or a segmentation model to ONNX",
    "eval": "score the guide or a language model on labelled pictures",
    "bench": "time the guide beside its peers; also bench answers, faults, narrator and soak",
    "sim": "walk a scenario, or render training frames or a clip, in Gazebo",
}
BENCHES = {
    "answers": "time the compiled language models beside transformers and llama.cpp",
    "faults": "time each fault's stop, and a stop's speech, with the real nodes",
    "narrator": "time the guide's decisions while the narrator is kept busy",
    "soak": "replay for a long time, and watch memory and latency",
}
"""Not subcommands to argparse, which could not also take `bench PICTURE`."""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise WalkguideError(message)


class _Printable(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        return printable(super().formatMessage(record))


def main(argv: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else argv
    if argv is None:  # unwinds like Ctrl-C, so that scratch files and child processes go too
        signal.signal(signal.SIGTERM, signal.default_int_handler)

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
    handler = logging.StreamHandler()
    handler.setFormatter(_Printable("walkguide: %(message)s"))
    logging.basicConfig(handlers=[handler])
    logging.getLogger("walkguide_ros").setLevel(logging.INFO)
    try:
        job()
    except BrokenPipeError:  # the reader, such as head, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    except ModuleNotFoundError as error:
        if not cure_for(error.name or ""):
            raise
        return _fail(how_to_get(error.name))
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except WalkguideError as error:
        return _fail(str(error))
    return 0


def _fail(message: str) -> int:
    print("walkguide: error:", printable(message), file=sys.stderr)
    return 2
