"""Loads pretrained networks: whole, from safetensors only, and running none of their code."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch

from walkguide_ros.errors import WalkguideError, one_line

LONGEST_CAUSE = 300
"""Characters. Some of transformers' errors list every architecture that it has."""


@contextmanager
def loading(name: object) -> Iterator[None]:
    try:
        yield
    except WalkguideError:
        raise
    except Exception as error:  # the hub, the file formats and the models each have their own
        raise WalkguideError(f"cannot load {name}: {one_line(error)[:LONGEST_CAUSE]}") from error


def pretrained(kind: Any, name: str, **options: Any) -> Any:
    """`name` is a hub name or a folder."""
    with loading(name):
        network, report = kind.from_pretrained(
            name, use_safetensors=True, trust_remote_code=False, output_loading_info=True, **options
        )
    if report["missing_keys"]:  # transformers would fill them with random numbers
        raise WalkguideError(f"{name} lacks {min(report['missing_keys'])}")
    return network


def frozen(kind: Any, name: str, dtype: torch.dtype, **options: Any) -> Any:
    return pretrained(kind, name, dtype=dtype, **options).requires_grad_(False)
