"""Go/stop cases: SA-Bench's XML, with our optional additions of picture, depth and camera."""

from pathlib import Path
from typing import Literal
from xml.etree import ElementTree

from pydantic import Field

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import Checked, check
from walkguide_ros.io.pictures import PICTURE_SUFFIXES
from walkguide_ros.training.layouts import Mount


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


def read_case(path: Path, data: Path) -> Case:
    """A named picture is looked for in `data`, and an unnamed one beside the file."""
    try:
        root = ElementTree.fromstring(path.read_bytes().lstrip())
    except ElementTree.ParseError as error:
        raise WalkguideError(f"cannot read {path}: {error}") from None

    def text(name: str) -> str:
        return root.findtext(name, "").strip()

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
    }
    return check(Case, values, str(path))
