"""The slow half of a dataset: each picture's facts, question and assessment."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.io.depth_files import read_depth
from walkguide_ros.io.pictures import picture_shape, read_picture
from walkguide_ros.training.completion import likely_mount
from walkguide_ros.training.label_files import read_mask
from walkguide_ros.training.layouts import Entry, Mount, depth_file
from walkguide_ros.training.pave import checks
from walkguide_ros.training.pave.facts import Facts, find_facts
from walkguide_ros.training.pave.wording import Wording
from walkguide_ros.training.recipe import UsualCamera
from walkguide_ros.vlm.answers import Chat
from walkguide_ros.vlm.walkgpt.classes import Classes
from walkguide_ros.vlm.walkgpt.format import Mention


class Note(NamedTuple):
    key: str
    facts: Facts
    question: str
    assessment: str
    refused: int = 0
    """How many of the VLM's texts failed a check."""
    templates: int = 0
    """How many templates stand in for a VLM that never passed."""


def key_of(folder: Path, entry: Entry) -> str:
    """It changes when the picture gets another mask or camera."""
    size = entry.mask.stat().st_size if entry.mask.exists() else 0
    camera = vars(entry.mount).values() if entry.mount else ()
    return " ".join(map(str, [f"{folder.name}/{entry.name}", size, *camera]))


@dataclass
class Noter:
    classes: Classes
    wording: Wording
    kinds: np.ndarray
    mount: Mount
    """Stands in where neither an index nor depth gives the camera."""
    seed: int = 0
    open_chat: Callable[[], Chat] | None = None

    def note(self, folder: Path, entry: Entry) -> Note:
        key, facts = key_of(folder, entry), self._facts(folder, entry)
        question = self.wording.general(Random(f"{self.seed} {key}"))
        note = Note(key, facts, question, self.wording.assessments[facts.verdict])
        note = self._reworded(note, read_picture(entry.picture)) if self.open_chat else note
        mentions = [
            Mention(name, self.classes.is_accessible(name), sighting.distance)
            for name, sighting in facts.present.items()
        ]
        if fault := checks.answer_fault(note.assessment, mentions):
            raise WalkguideError(fault)
        return note

    def note_or_fault(self, picture: tuple[Path, Entry]) -> Note | str:
        try:
            return self.note(*picture)
        except VlmFailed:
            raise
        except (WalkguideError, OSError) as error:
            return f"left out {picture[1].picture}: {one_line(error)}"

    def _facts(self, folder: Path, entry: Entry) -> Facts:
        labels = read_mask(entry.mask, picture_shape(entry.picture), entry.is_panoptic)
        depth = read_depth(path) if (path := depth_file(folder, entry)) else None
        mount = entry.mount_or(self.mount)
        if entry.mount is None and depth is not None:
            mount = likely_mount(labels, depth, UsualCamera(height=mount.height, hfov=mount.hfov))
        view = mount.view(labels)
        return find_facts(labels, depth, view, self.classes, self.kinds, entry.mount is not None)

    @cached_property
    def _chat(self) -> Chat:
        assert self.open_chat
        return self.open_chat()

    def _reworded(self, note: Note, rgb: np.ndarray) -> Note:
        def ask(prompt: str, fault_of: Callable[..., str | None]) -> tuple[str | None, int]:
            check = partial(fault_of, facts=note.facts, wording=self.wording)
            try:
                return checks.checked_text(self._chat, prompt, rgb, check)
            except WalkguideError as error:
                raise VlmFailed(str(error)) from None

        question, first = ask(checks.QUESTION, checks.question_fault)
        assessment, second = ask(checks.ASSESSMENT, checks.assessment_fault)
        return note._replace(
            question=question or note.question,
            assessment=assessment or note.assessment,
            refused=first + second,
            templates=[question, assessment].count(None),
        )


class VlmFailed(WalkguideError):
    """Ends the run, since it is no fault of one picture."""
