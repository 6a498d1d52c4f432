"""SA-Bench's saved results. Each line names its version and kind, so that files can be joined."""

import json
from collections.abc import Iterable
from pathlib import Path

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import Checked, Model, check, json_lines
from walkguide_ros.io import journal

VERSION = 1


def append(path: Path, records: Iterable[Checked]) -> None:
    lines = [
        json.dumps({"version": VERSION, type(one).__name__.lower(): one.model_dump(mode="json")})
        for one in records
    ]
    journal.append(path, map(str.encode, lines))


def read(path: Path, model: type[Model]) -> tuple[list[Model], list[str]]:
    """The records of one kind, and what is wrong with each line that cannot be read."""
    lines, kind = json_lines(path), model.__name__.lower()
    if lines and not any('"version"' in line for _, line in lines):
        raise WalkguideError(f"{path} holds no results of walkguide eval sa-bench")
    records, faults = [], []
    for number, line in lines:
        try:
            values = json.loads(line)
            version = values["version"]
            if version == VERSION and kind in values:
                records.append(check(model, values[kind], f"{path}:{number}"))
        except WalkguideError as error:
            faults.append(str(error))
        except (ValueError, LookupError, TypeError, RecursionError):
            faults.append(f"{path}:{number}: the line is cut short or damaged")
        else:
            if version != VERSION:
                raise WalkguideError(f"{path}:{number}: version {version!r}; this reads {VERSION}")
    return records, faults
