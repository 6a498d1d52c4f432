"""Rounds a scene model's linear layers to int8."""

from collections.abc import Iterable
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

LEAST_PICTURES, MOST_PICTURES = 8, 1000
"""Fewer would leave channels with ranges too narrow for other places."""


def quicken(source: Path, pictures: Iterable[np.ndarray], threads: int, out: Path) -> None:
    settings = ModelSettings(path=str(source), backend="cpu", threads=threads)
    scene = SceneModel(settings, Policy.read().kinds())
    samples = [scene.inputs(scene.shrink(rgb)) for rgb in islice(pictures, MOST_PICTURES + 1)]
    if not LEAST_PICTURES <= len(samples) <= MOST_PICTURES:
        raise WalkguideError(f"give from {LEAST_PICTURES} to {MOST_PICTURES} pictures")
    model = onnx.load(source)
    if not (layers := linear_layers(model.graph)):
        raise WalkguideError(
            f"{source} has no linear layers in floating point: "
            "it is quickened already, or is not a transformer"
        )
    progress = tqdm(samples, desc="calibrating", unit="picture", disable=None, leave=False)
    quantise(model.graph, layers, measure(model, {one.source for one in layers}, progress, threads))
    with written_whole(out) as scratch:
        scratch.write_bytes(model.SerializeToString())
