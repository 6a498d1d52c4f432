"""Keeps a compiled copy of each model that the narrator is given uncompiled."""

import hashlib
import logging
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import digest_of, shipped
from walkguide_ros.runtime.cache import cache_folder
from walkguide_ros.settings import Backend
from walkguide_ros.vlm.compiled.folder import (
    Kind,
    Manifest,
    SavlmManifest,
    WalkgptManifest,
    is_compiled,
    read_manifest,
)

MODEL_FILES = (".safetensors", ".json", ".yaml", ".jinja")

log = logging.getLogger(__name__)


def source_of(kind: Kind, model: str) -> str:
    """A hub name, or a folder's whole path."""
    folder = Path(model) if model else shipped(f"models/{kind}")
    return str(folder.resolve()) if folder.is_dir() or not model else model


def stamp_of(source: str) -> str:
    """It changes with a folder's weights or precision. A hub name's never does."""
    return digest_of(path for path in Path(source).glob("*") if path.suffix in MODEL_FILES)


def stored_folder(kind: Kind, source: str) -> Path:
    name = hashlib.sha256(source.encode(errors="surrogateescape")).hexdigest()[:12]
    return cache_folder() / f"{kind}-{name}"


def manifest_of(kind: Kind, folder: Path) -> Manifest:
    model: type[Manifest] = SavlmManifest if kind == "savlm" else WalkgptManifest
    return read_manifest(folder, kind, model)


def build_engines(kind: Kind, folder: Path, backend: Backend, threads: int) -> None:
    """Those that are not in the cache yet. Each is checked against the CPU reference."""
    from walkguide_ros.vlm.compiled import savlm, walkgpt

    if kind == "savlm":
        savlm.CompiledNetwork(folder, backend, threads).open(is_tuned=False)
    else:
        walkgpt.CompiledNetwork(folder, backend, threads)


def compiled(kind: Kind, model: str, backend: Backend, threads: int) -> Path:
    """The folder to run for `model`, which is compiled now if need be."""
    if is_compiled(source := source_of(kind, model)):
        return Path(source)
    folder = stored_folder(kind, source)
    with suppress(WalkguideError):  # it is absent, damaged or of another version
        if manifest_of(kind, folder).stamp == stamp_of(source):
            return folder
    log.info("compiling %s; this is done once, and may take minutes", source)
    # A process of its own gives back torch's memory.
    options = [f"--backend={backend}", f"--threads={threads}", "--", source]
    command = [sys.executable, "-m", "walkguide_ros", "compile", kind, *options]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last = done.stderr.strip().rpartition("\n")[2] if done.returncode > 0 else "it was killed"
        cause = last.removeprefix("walkguide: error: ")
        raise WalkguideError(f"`walkguide compile {kind}` failed: {cause}")
    return folder
