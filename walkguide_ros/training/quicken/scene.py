"""Merges a scene model's like tokens, and rounds its linear layers to int8."""

import logging
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import onnx
from tqdm import tqdm

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import written_whole
from walkguide_ros.perception.policy import Policy
from walkguide_ros.perception.scene_model import SceneModel
from walkguide_ros.settings import ModelSettings
from walkguide_ros.training.quicken.int8 import quantise
from walkguide_ros.training.quicken.layers import linear_layers, measure
from walkguide_ros.training.quicken.merging import merge_tokens, stream_of

LEAST_PICTURES, MOST_PICTURES = 8, 1000
"""Fewer would leave channels with ranges too narrow for other places."""

log = logging.getLogger(__name__)


def quicken(
    source: Path, pictures: Iterable[np.ndarray], shares: Sequence[float], threads: int, out: Path
) -> None:
    """`shares` is the part of its tokens that each stage keeps."""
    settings = ModelSettings(path=str(source), backend="cpu", threads=threads)
    scene = SceneModel(settings, Policy.read().kinds())
    samples = [scene.inputs(scene.shrink(rgb)) for rgb in islice(pictures, MOST_PICTURES + 1)]
    if not LEAST_PICTURES <= len(samples) <= MOST_PICTURES:
        raise WalkguideError(f"give from {LEAST_PICTURES} to {MOST_PICTURES} pictures")
    model = onnx.load(source)
    if not linear_layers(model.graph):
        raise WalkguideError(
            f"{source} has no linear layers in floating point: "
            "it is quickened already, or is not a transformer"
        )
    if (stream := stream_of(model)) is None:
        log.info("no tokens are merged, since this is not a plain vision transformer")
    elif len(shares) != (stages := len(stream.cuts) - 1):
        raise WalkguideError(f"{source} has {stages} stages: give --tokens a share for each")
    else:
        merge_tokens(model.graph, stream, shares)
    layers = linear_layers(model.graph)
    progress = tqdm(samples, desc="calibrating", unit="picture", disable=None, leave=False)
    quantise(model.graph, layers, measure(model, {one.source for one in layers}, progress, threads))
    with written_whole(out) as scratch:
        scratch.write_bytes(model.SerializeToString())
