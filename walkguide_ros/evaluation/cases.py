"""Go/stop cases: SA-Bench's XML, with our optional additions of picture, depth and camera."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple
from xml.etree import ElementTree

from pydantic import Field

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import Checked, check
from walkguide_ros.guidance.decision import Descriptions
from walkguide_ros.io.pictures import PICTURE_SUFFIXES
from walkguide_ros.training.layouts import Mount

BARE_AMPERSAND = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos|#[0-9]+|#x[0-9a-fA-F]+);)")
Trouble = Literal["malformed", "no picture", "unreadable", "mended", "no mask", "not shuffled"]


class Flaw(NamedTuple):
    trouble: Trouble
    file: str
    detail: str = ""


class Case(Checked):
    version: Literal["1"]
    file: Path
    picture: Path | None
    """None where it is missing, as those under another licence are from SA-Bench."""
    depth: Path | None
    camera: Mount | None
    x: float = Field(ge=0, le=1)
    y: float = Field(ge=0, le=1)
    decision: Literal["go", "stop"]
    subject: str
    is_simulated: bool
    references: Descriptions
    """The `simple` texts, which are what the authors score against. Any may be empty."""


def read_cases(files: Iterable[tuple[Path, Path]]) -> tuple[list[Case], list[Flaw]]:
    """Takes each file with its data folder. Every case that comes back has a picture."""
    cases, flaws = [], []
    for path, data in files:
        try:
            case, is_mended = _mending(path, data)
        except (WalkguideError, OSError) as error:
            flaws.append(Flaw("malformed", str(path), str(error)))
            continue
        if not case.picture:
            flaws.append(Flaw("no picture", str(path)))
            continue
        cases.append(case)
        if is_mended:
            flaws.append(Flaw("mended", str(path)))
    return cases, flaws


def read_case(path: Path, data: Path) -> Case:
    """A named picture is looked for in `data`, and an unnamed one beside the file."""
    return _parse(path.read_bytes(), path, data)


def _mending(path: Path, data: Path) -> tuple[Case, bool]:
    """SA-Bench's texts were typed in, and some hold a bare `&`."""
    try:
        return read_case(path, data), False
    except WalkguideError as error:
        try:
            return _parse(BARE_AMPERSAND.sub(b"&amp;", path.read_bytes()), path, data), True
        except WalkguideError:
            raise error from None


def _parse(xml: bytes, path: Path, data: Path) -> Case:
    try:
        root = ElementTree.fromstring(xml.lstrip())
    except (ElementTree.ParseError, ValueError, LookupError) as error:  # the last two: encodings
        raise WalkguideError(f"cannot read {path}: {error}") from None

    def text(name: str) -> str:
        return root.findtext(name, "").strip()

    after_decision = [one.tail or "" for one in root.iterfind("recommend/*")]
    references = [text(f"{tag}/simple") for tag in ("dest", "left", "right", "path")]
    references.append(" ".join([text("recommend"), *after_decision]))
    suffixes = sorted(PICTURE_SUFFIXES | {suffix.upper() for suffix in PICTURE_SUFFIXES})
    pictures = [data / text("picture")] if text("picture") else map(path.with_suffix, suffixes)
    values = {
        "version": root.get("version", "1"),
        "file": path,
        "picture": next(filter(Path.is_file, pictures), None),
        "depth": data / text("depth") if text("depth") else None,
        "camera": {one.tag: one.text for one in root.iterfind("camera/*")} or None,
        "x": text("goal_position/x"),
        "y": text("goal_position/y"),
        "decision": text("recommend/decision").lower(),
        "subject": text("subject"),
        "is_simulated": text("labels") == "simulated",
        "references": [" ".join(one.split()) for one in references],
    }
    return check(Case, values, str(path))
