"""Writes a PAVE dataset from pictures, masks and depth."""

import json
import logging
import os
from collections import defaultdict
from collections.abc import Iterator
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import cv2
import yaml
from pydantic import TypeAdapter
from tqdm import tqdm

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.files import written_whole
from walkguide_ros.io import journal
from walkguide_ros.perception.labels import LABEL_BY_NAME, Label
from walkguide_ros.training.label_files import read_class_ids
from walkguide_ros.training.layouts import Entry
from walkguide_ros.training.pave_facts import Facts
from walkguide_ros.training.pave_notes import Note, Noter, VlmFailed, key_of
from walkguide_ros.training.pave_rows import CLASSES, ROWS
from walkguide_ros.training.pave_where import Chooser

NOTES = "notes.jsonl"
NOTE = TypeAdapter(Note)
Picture = tuple[Path, Entry]

log = logging.getLogger(__name__)


class Written(NamedTuple):
    notes: list[Note]
    rows: int
    left_out: int


def write_dataset(
    pictures: list[Picture], out: Path, noter: Noter, where: int = 2, jobs: int = 1, vlm: str = ""
) -> Written:
    """Each picture gets one accessibility row and `where` where-is rows."""
    for folder in {folder for folder, _ in pictures}:
        _check_ids(folder / "classes.txt")
    settings = {
        "classes": noter.classes.model_dump(),
        "questions": noter.wording.model_dump(),
        "policy": noter.kinds.tolist(),
        "camera": noter.mount.model_dump(),
        "seed": noter.seed,
        "VLM": vlm,
    }
    journal.begin(out / NOTES, settings)
    notes = {note.key: note for note in journal.read(out / NOTES, NOTE)}
    keyed = [(picture, key_of(*picture)) for picture in pictures]
    undone = [picture for picture, key in keyed if key not in notes]
    for found in tqdm(_noted(undone, noter, jobs), total=len(undone), disable=None):
        if isinstance(found, str):
            log.warning("%s", found)
        else:
            notes[found.key] = found
            journal.append(out / NOTES, [NOTE.dump_json(found)])
    noted = [(*picture, notes[key]) for picture, key in keyed if key in notes]
    if not noted:
        raise WalkguideError("no picture has a usable mask")
    lines = [json.dumps(record) + "\n" for record in _records(noted, out, noter, where)]
    with written_whole(out / CLASSES) as scratch:
        scratch.write_text(yaml.safe_dump(settings["classes"], sort_keys=False))
    with written_whole(out / ROWS) as scratch:
        scratch.write_text("".join(lines))
    return Written([note for *_, note in noted], len(lines), len(pictures) - len(noted))


def _check_ids(path: Path) -> None:
    for name, number in read_class_ids(path).items() if path.exists() else ():
        if LABEL_BY_NAME.get(name) != number:
            raise WalkguideError(
                f"{path}: {number} {name} is not one of our classes; see walkguide dataset complete"
            )


_work: tuple[list[Picture], Noter]


def _begin(pictures: list[Picture], noter: Noter) -> None:
    global _work
    _work = pictures, noter


def _note(number: int) -> Note | str:
    pictures, noter = _work
    try:
        return noter.note(*pictures[number])
    except VlmFailed:
        raise
    except (WalkguideError, OSError, SyntaxError) as error:  # Pillow raises the last two
        return f"left out {pictures[number][1].picture}: {one_line(error)}"


def _noted(pictures: list[Picture], noter: Noter, jobs: int) -> Iterator[Note | str]:
    numbers = range(len(pictures))
    if jobs == 1 or not pictures:
        _begin(pictures, noter)
        yield from map(_note, numbers)
        return
    cv2.setNumThreads(0)  # its threads do not survive a fork
    with get_context("fork").Pool(min(jobs, len(pictures)), _begin, (pictures, noter)) as pool:
        yield from pool.imap(_note, numbers, chunksize=1 if noter.open_chat else 64)


def _records(
    noted: list[tuple[Path, Entry, Note]], out: Path, noter: Noter, where: int
) -> Iterator[dict[str, Any]]:
    alike: dict[tuple[Path, bool], list[Facts]] = defaultdict(list)
    for folder, _, note in noted:
        alike[folder, note.facts.is_outdoors].append(note.facts)
    sessions = {folder: os.path.relpath(folder.resolve(), out.resolve()) for folder, _ in alike}
    ids = {name: int(noter.classes.label(name)) for name in noter.classes.names}
    things = [name for name in ids if ids[name] != Label.UNLABELED]
    choosers = {kind: Chooser(facts, things) for kind, facts in alike.items()}
    for folder, entry, note in noted:
        facts, random = note.facts, Random(f"{noter.seed} {note.key} where")
        source = _source(sessions[folder], folder, entry)
        yield source | _answer(note.question, note.assessment, facts, ids)
        for name in choosers[folder, facts.is_outdoors].choose(facts, where, random):
            reply = noter.wording.reply(
                name, seen.side if (seen := facts.present.get(name)) else None
            )
            question = noter.wording.where_is(name, random)
            yield source | _answer(question, reply, facts, {name: ids[name]}) | {"asked": ids[name]}


def _source(session: str, folder: Path, entry: Entry) -> dict[str, Any]:
    is_simulated = folder.name == "sim" or "sanpo-synthetic" in entry.picture.parts
    source = {"version": 1, "group": entry.group, "simulated": is_simulated}
    if entry.is_panoptic:
        lens = Path(entry.name).parents[1]
        return source | {"session": f"{session}/{lens}/", "index": entry.picture.stem}
    stem = entry.name.removesuffix(entry.picture.suffix)
    files = {"picture": f"images/{entry.name}", "mask": f"masks/{stem}.png"}
    return source | {"session": session, "index": stem, **files}


def _answer(question: str, assessment: str, facts: Facts, ids: dict[str, int]) -> dict[str, Any]:
    seen = {ids[name]: sighting for name, sighting in facts.present.items() if name in ids}
    ranged = [(label, one) for label, one in seen.items() if one.distance is not None]
    return {
        "question": question,
        "assessment": f"<assessment> {assessment} </assessment>",
        "features": list(seen),
        "depth": {label: one.distance for label, one in ranged if one.is_measured},
        "estimates": {label: one.distance for label, one in ranged if not one.is_measured},
    }
