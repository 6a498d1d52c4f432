"""Decisions read back: from the JSON Lines of `walkguide run`, or as a bag recorded them."""

import json
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import Checked, check, json_lines
from walkguide_ros.guidance.decision import Action
from walkguide_ros.io.bag_files import is_bag
from walkguide_ros.io.stamps import seconds_of


class Thing(BaseModel, allow_inf_nan=False):
    label: str
    distance: float
    bearing: float


class Record(Checked):
    """One decision. None is a field that its source does not carry."""

    stamp: float
    action: Literal["stop", "slow", "go"]
    passable: bool
    reason: str
    max_speed: float
    clear_distance: float
    signal: str
    hazards: list[Thing]
    max_turn_rate: float | None = None
    curvature: float | None = None
    whereabouts: str | None = None
    path_polygon: list[list[float]] | None = None
    speech: str | None = None
    descriptions: dict[str, str] | None = None


def read_records(path: Path, topic: str | None = None) -> list[Record]:
    """`topic` chooses among a bag's decision topics."""
    if not path.exists():
        raise WalkguideError(f"{path} does not exist")
    records = _from_bag(path, topic) if is_bag(path) else _from_lines(path)
    if not records:
        raise WalkguideError(f"{path} holds no decisions")
    return records


def _record(values: dict[str, Any], origin: str) -> Record:
    return check(Record, {key: values[key] for key in Record.model_fields if key in values}, origin)


def _from_lines(path: Path) -> list[Record]:
    lines = {f"{path}, line {number}": line for number, line in json_lines(path)}
    return [_record(_object(line, origin), origin) for origin, line in lines.items()]


def _object(line: str, origin: str) -> dict[str, Any]:
    try:
        values = json.loads(line)
    except (ValueError, RecursionError):
        if line.startswith('{"') and line.count("{") > line.count("}"):
            raise WalkguideError(f"{origin}: the line is cut short; delete it") from None
        values = None
    if not isinstance(values, dict):
        raise WalkguideError(
            f"{origin}: {line[:40]!r} is not one whole JSON object; "
            "save the standard output of `walkguide run --json`, one object a line"
        )
    return values


def _from_bag(path: Path, topic: str | None) -> list[Record]:
    from walkguide_ros.io.bag_reader import BagReader  # it takes longer than most comparisons

    with BagReader(path) as reader:
        topics = reader.holding("Decision")
        if not topics:
            raise WalkguideError(
                f"{path} has no walkguide/decision; replay it with `walkguide run --json`"
            )
        if topic:
            topics = [reader.named(topic, topics, "--topic")]
        if len(topics) > 1:
            raise WalkguideError(f"{path}: choose one with --topic: {', '.join(topics)}")
        reader.define("Hazard", "Decision")
        return [
            _record(_values(message), f"{path}, {name} at {time:.3f} s")
            for name, time, message in reader.decoded(topics)
        ]


def _values(message: Any) -> dict[str, Any]:
    names = {int(action): action.name.lower() for action in Action}
    return vars(message) | {
        "stamp": round(seconds_of(message.header.stamp), 6),
        "action": names.get(message.action, message.action),
        "hazards": [vars(one) for one in message.hazards],
    }
