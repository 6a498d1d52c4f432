"""Reads PAVE rows, ours and its authors', with their pictures, masks and composed answers."""

import json
import logging
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Literal

import numpy as np
from pydantic import Field, PositiveFloat

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.files import Checked, check, json_lines
from walkguide_ros.io.pictures import read_picture
from walkguide_ros.training.label_files import read_mask
from walkguide_ros.vlm.walkgpt.classes import Classes
from walkguide_ros.vlm.walkgpt.format import Mention, compose, plain

ROWS, CLASSES, LABEL_MAP = "rows.jsonl", "classes.yaml", "labelmap.json"
LONGEST_QUESTION = 1000

log = logging.getLogger(__name__)


class Record(Checked):
    """One line of a file. The authors' lines stop at `depth`. Classes are given by id."""

    id: int | str = ""
    session: str
    index: str
    question: str | list[str] = Field(min_length=1)
    assessment: str = Field(min_length=1)
    depth: dict[int, float]
    """Nearest metres, from a sensor or the simulator."""
    version: Literal[1] = 1
    picture: str = ""
    mask: str = ""
    """Both are relative to the session."""
    features: list[int] | None = None
    estimates: dict[int, PositiveFloat] = Field(default_factory=dict)
    """Metres over flat ground. They are trained on and never scored."""
    asked: int | None = None
    """What a where-is question is about."""
    group: str = ""
    simulated: bool = False


@dataclass(frozen=True)
class Row:
    key: str
    """Names the row within its file."""
    picture: Path
    mask: Path
    question: str
    assessment: str
    mentions: tuple[Mention, ...]
    """In the answer's order."""
    measured: dict[str, float]
    """The distances that are not estimates."""
    asked: str | None
    is_simulated: bool

    @property
    def answer(self) -> str:
        return compose(self.assessment, self.mentions)


@dataclass(frozen=True)
class Pave:
    classes: Classes
    rows: list[Row]
    skipped: int = 0

    def picture(self, row: Row) -> np.ndarray:
        return read_picture(row.picture)

    def labels(self, row: Row, shape: tuple[int, ...]) -> np.ndarray:
        """Scene class ids, 0 where unknown. `shape` is the picture's."""
        return read_mask(row.mask, shape, is_panoptic=True)

    def masks(self, row: Row, labels: np.ndarray) -> np.ndarray:
        """N x H x W booleans, one for each `<SEG>`. `labels` may have been resized."""
        places = [self.classes.names.index(mention.name) for mention in row.mentions]
        return self.classes.places()[labels] == np.array(places, np.uint8)[:, None, None]


def read_rows(
    path: Path,
    sessions: Path | None = None,
    label_map: Path | None = None,
    most: int | None = None,
    needs_files: bool = True,
) -> Pave:
    """`path` is a dataset's folder or a file of rows. Bad rows are named, counted and left out.

    `sessions` is where SANPO's sessions are on this machine, for the authors' rows. With `most`,
    that many lines are drawn at random, and always the same ones.
    """
    path = path / ROWS if path.is_dir() else path
    lines = json_lines(path)
    if most is not None and most < len(lines):
        lines = sorted(Random(0).sample(lines, most))
    reader = _Reader(_classes(path.parent, label_map), path.parent.resolve(), sessions, needs_files)
    rows, skipped = [], 0
    for number, line in lines:
        try:
            rows += reader.rows(line, number)
        except (WalkguideError, ValueError, RecursionError) as error:
            skipped += 1
            log.warning("%s, line %d is left out: %s", path, number, one_line(error))
    if not rows:
        raise WalkguideError(f"{path} has no usable rows")
    if skipped:
        log.warning("%s: %d rows are left out", path, skipped)
    return Pave(reader.classes, rows, skipped)


def _classes(folder: Path, label_map: Path | None) -> Classes:
    if label_map is None and (folder / CLASSES).exists():
        return Classes.read(folder / CLASSES)
    if label_map is None and not (folder / LABEL_MAP).exists():
        raise WalkguideError(f"{folder} has neither {CLASSES} nor PAVE's {LABEL_MAP}")
    return Classes.from_label_map(label_map or folder / LABEL_MAP)


class _Reader:
    def __init__(
        self, classes: Classes, folder: Path, sessions: Path | None, needs_files: bool
    ) -> None:
        self.classes, self._folder, self._sessions = classes, folder, sessions
        self._needs_files = needs_files
        self._names = {int(classes.label(name)): name for name in classes.names}
        self._files: dict[tuple[str, ...], tuple[Path, Path]] = {}

    def rows(self, line: str, number: int) -> list[Row]:
        record = check(Record, json.loads(line), "")
        named = list(record.depth) if record.features is None else record.features
        asked = [] if record.asked is None else [record.asked]
        if unknown := {*named, *record.depth, *asked} - set(self._names):
            raise WalkguideError(f"class {min(unknown)} is not in the class list")
        depth = {label: metres for label, metres in record.depth.items() if metres > 0}
        distances = record.estimates | depth
        mentions = tuple(
            Mention(name, self.classes.is_accessible(name), distances.get(label))
            for label, name in self._names.items()
            if label in named
        )
        questions = [record.question] if isinstance(record.question, str) else record.question
        if not all(0 < len(question.strip()) <= LONGEST_QUESTION for question in questions):
            raise WalkguideError(f"a question has from 1 to {LONGEST_QUESTION} characters")
        return [
            Row(
                f"{number}.{turn}",
                *self._find(record),
                question.strip(),
                plain(record.assessment),
                mentions,
                {self._names[label]: metres for label, metres in depth.items()},
                self._names[asked[0]] if asked else None,
                record.simulated,
            )
            for turn, question in enumerate(questions)
        ]

    def _find(self, record: Record) -> tuple[Path, Path]:
        key = (record.session, record.index, record.picture, record.mask)
        if key not in self._files:
            session = self._folder / record.session
            if self._sessions is not None and not record.picture:
                session = self._sessions.joinpath(*session.parts[-3:])
            picture = session / (record.picture or f"video_frames/{record.index}.png")
            mask = session / (record.mask or f"segmentation_masks/{record.index}.png")
            for file in (picture, mask) if self._needs_files else ():
                if not file.is_file():
                    raise WalkguideError(f"{file} does not exist")
            self._files[key] = picture, mask
        return self._files[key]
