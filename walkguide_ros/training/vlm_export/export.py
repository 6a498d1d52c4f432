"""Writes a compiled folder whole, or not at all."""

from pathlib import Path

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import folder_written_whole
from walkguide_ros.training.vlm_export.savlm import write_savlm
from walkguide_ros.training.vlm_export.walkgpt import write_walkgpt
from walkguide_ros.training.vlm_export.writer import Writer
from walkguide_ros.vlm.compiled.folder import OWN_FILES, Kind, Precision
from walkguide_ros.vlm.compiled.store import stamp_of

WRITERS = {"savlm": write_savlm, "walkgpt": write_walkgpt}


def export(kind: Kind, source: str, out: Path, precision: Precision) -> None:
    """It replaces an earlier compiled model in `out`, and nothing else."""
    for path in out.iterdir() if out.exists() else ():
        if not OWN_FILES.fullmatch(path.name):
            raise WalkguideError(f"{out} holds {path.name}, which would be lost: choose another")
    with folder_written_whole(out) as scratch:
        WRITERS[kind](source, Writer(scratch, precision, stamp_of(source)))
