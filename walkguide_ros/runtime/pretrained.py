"""Loads pretrained networks: whole, from safetensors only, and running none of their code."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import constants
from huggingface_hub.errors import LocalEntryNotFoundError

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.runtime.cache import cache_folder

LONGEST_CAUSE = 300
"""Characters. Some of transformers' errors list every architecture that it has."""


@contextmanager
def loading(name: object) -> Iterator[None]:
    try:
        yield
    except WalkguideError:
        raise
    except Exception as error:  # the hub, the file formats and the models each have their own
        if isinstance(error.__cause__, LocalEntryNotFoundError):
            raise WalkguideError(
                f"{name} is not a folder or in the cache, and the hub cannot be reached: where "
                f"there is a network, run `hf download {name}`, and copy the model's folder from "
                f"that computer's hub cache into {constants.HF_HUB_CACHE}"
            ) from error
        raise WalkguideError(f"cannot load {name}: {one_line(error)[:LONGEST_CAUSE]}") from error


def fetched(kind: Any, name: str, **options: Any) -> Any:
    """`kind.from_pretrained`, for a hub name or a folder. The hub is asked only the first time.

    The cache alone cannot show that: transformers makes do without some files that it lacks.
    """
    options |= {"trust_remote_code": False}
    done = cache_folder() / "fetched" / hashlib.sha256(ascii((kind, name)).encode()).hexdigest()
    with loading(name):
        if done.exists():
            with suppress(OSError):
                return kind.from_pretrained(name, local_files_only=True, **options)
        found = kind.from_pretrained(name, **options)
    if not Path(name).is_dir():
        done.parent.mkdir(parents=True, exist_ok=True)
        done.touch()
    return found


def pretrained(kind: Any, name: str, **options: Any) -> Any:
    network, report = fetched(kind, name, use_safetensors=True, output_loading_info=True, **options)
    if report["missing_keys"]:  # transformers would fill them with random numbers
        raise WalkguideError(f"{name} lacks {min(report['missing_keys'])}")
    return network


def frozen(kind: Any, name: str, dtype: torch.dtype, **options: Any) -> Any:
    return pretrained(kind, name, dtype=dtype, **options).requires_grad_(False)
