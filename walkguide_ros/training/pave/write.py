"""Writes a PAVE dataset from pictures, masks and depth."""

import json
import logging
import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import yaml
from pydantic import TypeAdapter
from tqdm import tqdm

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import written_whole
from walkguide_ros.io import journal
from walkguide_ros.perception.labels import Label
from walkguide_ros.training.label_files import CLASS_LIST, foreign_classes
from walkguide_ros.training.layouts import SIMULATED, Entry
from walkguide_ros.training.pave.facts import Facts
from walkguide_ros.training.pave.notes import Note, Noter, key_of
from walkguide_ros.training.pave.rows import CLASSES, ROWS
from walkguide_ros.training.pave.where import Chooser
from walkguide_ros.training.workers import shared_out

NOTES = "notes.jsonl"
NOTE = TypeAdapter(Note)
MOST_AT_ONCE = 64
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
        if foreign := foreign_classes(folder):
            raise WalkguideError(
                f"{folder / CLASS_LIST}: {foreign[0]} is not one of our classes; "
                "see walkguide dataset complete"
            )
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
    made = shared_out(noter.note_or_fault, undone, jobs, 1 if noter.open_chat else MOST_AT_ONCE)
    for found in tqdm(made, total=len(undone), disable=None):
        if isinstance(found, str):
            log.warning("%s", found)
        else:
            notes[found.key] = found
            journal.append(out / NOTES, [NOTE.dump_json(found)])
    noted = [(*picture, notes[key]) for picture, key in keyed if key in notes]
    if not noted:
        raise WalkguideError("no picture has a usable mask")
    lines = [json.dumps(record) + "\n" for record in _records(noted, out, noter, where)]
    with written_whole(out / ROWS) as rows, written_whole(out / CLASSES) as classes:
        classes.write_text(yaml.safe_dump(settings["classes"], sort_keys=False))
        rows.write_text("".join(lines))
    return Written([note for *_, note in noted], len(lines), len(pictures) - len(noted))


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
    is_simulated = folder.name == SIMULATED or "sanpo-synthetic" in entry.picture.parts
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
