"""Samples as the authors' conversation list, and as cases in SA-Bench's XML."""

import json
import os
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cache
from itertools import groupby
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from walkguide_ros.errors import printable
from walkguide_ros.files import written_whole
from walkguide_ros.training.layouts import SIMULATED
from walkguide_ros.training.sait.sources import Source
from walkguide_ros.training.sait.writers import Sample
from walkguide_ros.vlm.savlm.format import parse, query

CASE_PREFIX = "sait-"

Rows = list[tuple[Source, Sample]]


def write_conversations(path: Path, rows: Rows) -> None:
    """One conversation a line. The authors' loader ignores `group`."""

    @cache
    def relative(folder: Path) -> Path:
        return Path(os.path.relpath(folder.resolve(), path.parent.resolve()))

    image = cache(lambda picture: (relative(picture.parent) / picture.name).as_posix())
    conversations = (
        {
            "id": name,
            "image": image(source.picture),
            "group": source.group,
            "conversations": [
                {"from": "human", "value": f"<image>\n{query(sample.goal)}"},
                {"from": "gpt", "value": sample.answer},
            ],
        }
        for name, source, sample in _named(rows)
    )
    with written_whole(path) as scratch:
        scratch.write_text("[\n" + ",\n".join(map(json.dumps, conversations)) + "\n]\n")


def write_cases(folder: Path, rows: Rows, data: Path) -> None:
    """Files are named relative to `data`. Cases that an earlier run wrote here are replaced."""
    folder.mkdir(parents=True, exist_ok=True)
    stale = set(folder.glob(f"{CASE_PREFIX}*.xml"))
    with ExitStack() as together:
        for name, source, sample in _named(rows):
            path = folder / f"{CASE_PREFIX}{name.replace('/', '--')}.xml"
            scratch = together.enter_context(written_whole(path))
            ElementTree(_case(source, sample, data)).write(scratch, encoding="utf-8")
            stale.discard(path)
    for path in stale:
        path.unlink()


def _named(rows: Rows) -> Iterator[tuple[str, Source, Sample]]:
    for name, own in groupby(rows, lambda row: row[0].name):
        yield from ((f"{name}-{number}", *row) for number, row in enumerate(own))


def _case(source: Source, sample: Sample, data: Path) -> Element:
    def add(parent: Element, **texts: object) -> Element:
        for tag, text in texts.items():
            SubElement(parent, tag).text = str(text)
        return parent

    root, said = Element("annotation", version="1"), parse(printable(sample.answer))
    files = {"picture": source.picture, "depth": source.depth}
    add(root, **{tag: os.path.relpath(path, data) for tag, path in files.items() if path})
    add(root, labels="simulated" if source.name.startswith(f"{SIMULATED}/") else "model-labelled")
    add(SubElement(root, "camera"), **source.mount.model_dump())
    add(root, subject=sample.subject or ("clear" if sample.passable else "blocked"))
    add(SubElement(root, "goal_position"), x=sample.goal[0], y=sample.goal[1])
    for tag, text in zip(("dest", "left", "right", "path"), said.descriptions[:4], strict=True):
        add(SubElement(root, tag), simple=text, complex="")
    path = SubElement(root, "path_array")
    for x, y in said.path.tolist():
        add(SubElement(path, "point"), x=x, y=y)
    advice = add(SubElement(root, "recommend"), decision="go" if sample.passable else "stop")
    indent(root)
    advice.text = said.descriptions.recommendation
    return root
