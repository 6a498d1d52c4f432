"""Loads the pretrained networks that WalkGPT stands on."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch

from walkguide_ros.errors import WalkguideError, one_line


@contextmanager
def loading(name: object) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the hub, the file formats and the models each have their own
        raise WalkguideError(f"cannot load {name}: {one_line(error)}") from error


def frozen(kind: Any, name: str, dtype: torch.dtype, **options: Any) -> Any:
    with loading(name):
        network, report = kind.from_pretrained(
            name,
            dtype=dtype,
            use_safetensors=True,
            trust_remote_code=False,
            output_loading_info=True,
            **options,
        )
    if report["missing_keys"]:  # transformers would fill them with random numbers
        raise WalkguideError(f"{name} lacks {min(report['missing_keys'])}")
    return network.requires_grad_(False)
