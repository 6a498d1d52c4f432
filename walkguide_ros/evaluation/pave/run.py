"""Runs WalkGPT on PAVE rows into a folder, and scores what such a folder holds."""

import hashlib
import json
import logging
from pathlib import Path

from pydantic import TypeAdapter

from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.pave.answers import ANSWERS, OUTCOME, answer_cases
from walkguide_ros.evaluation.pave.cases import Case
from walkguide_ros.evaluation.pave.report import galleries, tables
from walkguide_ros.evaluation.pave.scores import Medians, class_medians
from walkguide_ros.evaluation.report import Table, write_report
from walkguide_ros.files import written_whole
from walkguide_ros.io import journal
from walkguide_ros.training.pave.rows import Pave
from walkguide_ros.vlm.answers import Grounder
from walkguide_ros.vlm.compiled.store import source_of, stamp_of

MEDIANS, REPORT = "medians.json", "report.html"
MEDIANS_FORMAT = TypeAdapter(dict[bool, Medians])

log = logging.getLogger(__name__)


def model_stamp(model: str) -> list[str]:
    """Tells a model from another that was later trained into the same folder."""
    return [model or "shipped", stamp_of(source_of("walkgpt", model))]


def run(
    cases: list[Case], model: Grounder, stamp: list[str], out: Path, batch: int, blind: bool
) -> None:
    if foreign := [label.text for label in model.classes if not cases[0].name_of(label)]:
        log.warning("the rows have no class for the model's %s", ", ".join(foreign))
    asked = [(case.key, case.picture.name, case.question, case.reference) for case in cases]
    digest = hashlib.sha256(json.dumps(asked).encode()).hexdigest()
    journal.begin(out / ANSWERS, {"rows": digest, "weights": stamp})
    if failed := answer_cases(cases, model, out / ANSWERS, batch, blind):
        log.warning("%d answers are left out", failed)


def save_medians(training: Pave, out: Path) -> None:
    with written_whole(out / MEDIANS) as scratch:
        scratch.write_bytes(MEDIANS_FORMAT.dump_json(class_medians(training.rows)))


def score(out: Path, quick: bool = False) -> list[Table]:
    """Also writes the report."""
    weights = journal.read_heading(out / ANSWERS).get("weights") or [""]
    if not (outcomes := journal.read(out / ANSWERS, OUTCOME)):
        raise WalkguideError(f"{out / ANSWERS} holds no answers")
    try:
        saved = (out / MEDIANS).read_bytes() if (out / MEDIANS).exists() else b"{}"
        medians = MEDIANS_FORMAT.validate_json(saved)
    except ValueError:
        raise WalkguideError(f"{out / MEDIANS} is damaged: give --train again") from None
    made = tables(outcomes, medians, quick)
    write_report(out / REPORT, f"WalkGPT: {weights[0]}", [*made, *galleries(outcomes)])
    return made
