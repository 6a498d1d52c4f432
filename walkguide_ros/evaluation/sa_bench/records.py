"""What a run saves. An answer carries its own truth, so scoring needs no model and no data."""

from collections import Counter
from pathlib import Path

from pydantic import Field

from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.cases import Flaw
from walkguide_ros.evaluation.sa_bench import journal
from walkguide_ros.files import Checked
from walkguide_ros.guidance.decision import Descriptions
from walkguide_ros.perception.labels import Label
from walkguide_ros.training.layouts import Mount

Point = tuple[float, float]


class Truth(Checked):
    case: str
    picture: Path
    digest: str
    """Of the picture's file. It tells which cases share a picture."""
    camera: Mount
    is_simulated: bool
    subject: str
    goal: Point
    passable: bool
    references: Descriptions
    path: list[Point]
    sides: tuple[list[Label], list[Label]] | None
    """The classes that the mask shows left and right of the way to the goal."""


class Question(Checked):
    """A case as it is put to a source. The truth is never mirrored."""

    truth: Truth
    is_mirrored: bool = False
    decoy: Path | None = None
    """The picture that the blind baseline is shown in place of the right one."""


class Answer(Checked):
    source: str
    weights: str = ""
    """Tells a model from one that was later trained into the same place."""
    question: Question
    descriptions: Descriptions = Descriptions()
    passable: bool | None = None
    path: list[Point] = Field(default_factory=list)
    text: str = ""
    seconds: float
    """Its share of its batch's time."""
    batch: int
    failure: str = ""
    """Why the source gave no answer."""

    @property
    def truth(self) -> Truth:
        return self.question.truth

    @property
    def parses(self) -> bool:
        return all(self.descriptions) and self.passable is not None

    @property
    def decision(self) -> bool | None:
        """An answer that does not parse has none, and so is always wrong."""
        return self.passable if self.parses else None

    @property
    def is_right(self) -> bool:
        return self.decision == self.truth.passable


class Flaws(Checked):
    found: list[Flaw]


def _told_apart(answers: list[Answer]) -> list[Answer]:
    """Two models of one name are two sources."""
    models = Counter(name for name, _ in {(one.source, one.weights) for one in answers})
    return [
        one.model_copy(update={"source": f"{one.source} {one.weights}"})
        if models[one.source] > 1
        else one
        for one in answers
    ]


def read_saved(paths: list[Path]) -> tuple[list[Answer], list[Flaw]]:
    """Where a question was answered twice, the later answer counts."""
    answers, flaws = {}, []
    for path in paths:
        found, faults = journal.read(path, Answer)
        for one in found:
            asked = one.question
            answers[
                one.source, one.weights, one.truth.case, asked.is_mirrored, bool(asked.decoy)
            ] = one
        lists, more_faults = journal.read(path, Flaws)
        flaws += [flaw for one in lists for flaw in one.found]
        flaws += [Flaw("malformed", str(path), fault) for fault in faults + more_faults]
    if not answers:
        raise WalkguideError(f"{paths[0]} holds no answers")
    return _told_apart(list(answers.values())), list(dict.fromkeys(flaws))
