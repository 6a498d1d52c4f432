"""Results kept a line at a time, so that a long job goes on from where it stopped."""

import json
import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import json_lines, written_whole

Item = TypeVar("Item")

log = logging.getLogger(__name__)


def begin(path: Path, settings: dict[str, Any]) -> None:
    """The first line holds the settings. Work done with others is never mixed in."""
    heading = json.loads(json.dumps({"version": 1, **settings}))
    if not path.exists() or len(json_lines(path)) < 2:
        with written_whole(path) as scratch:
            scratch.write_text(json.dumps(heading) + "\n")
    old = read_heading(path)
    if changed := [name for name, value in heading.items() if old.get(name) != value]:
        raise WalkguideError(f"{path} was begun with other {changed[0]}: give another --out")


def read_heading(path: Path) -> dict[str, Any]:
    try:
        heading = dict(json.loads(json_lines(path)[0][1]))
    except (ValueError, TypeError, IndexError):
        heading = {}
    if heading.get("version") != 1:
        raise WalkguideError(f"{path} is damaged, or from another version")
    return heading


def read(path: Path, adapter: TypeAdapter[Item]) -> list[Item]:
    items = []
    for number, line in json_lines(path)[1:]:
        try:
            items.append(adapter.validate_json(line))
        except ValueError:
            log.warning("%s, line %d is cut short or damaged, and is left out", path, number)
    return items


def append(path: Path, lines: Iterable[bytes]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab+") as file:
        size = file.tell()
        file.seek(0)
        if b"\0" in file.read(4):
            raise WalkguideError(f"{path} cannot be added to: save it as UTF-8")
        file.seek(max(size - 1, 0))
        start = b"" if file.read() in (b"", b"\n") else b"\n"  # the last run was cut mid-line
        file.write(start + b"".join(line + b"\n" for line in lines))
