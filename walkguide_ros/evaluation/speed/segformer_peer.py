"""The benchmark's peers: SegFormer-B0 with random weights, and any network in an ONNX file."""

from functools import partial
from pathlib import Path

import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.speed.timing import Job, timed
from walkguide_ros.files import written_whole
from walkguide_ros.perception.inference import infer
from walkguide_ros.perception.labels import Label
from walkguide_ros.runtime.backends import load_engine
from walkguide_ros.runtime.cache import cache_folder
from walkguide_ros.runtime.engine import Shapes, Tensors
from walkguide_ros.settings import Backend

PEER_INPUT, PEER_SHAPE = "pixel_values", (1, 3, 512, 512)


def network_job(path: Path, backend: Backend, threads: int) -> Job:
    def noise(shapes: Shapes) -> Tensors:
        if any(side < 1 for shape in shapes.values() for side in shape):
            raise WalkguideError(f"{path} has inputs of no fixed size: export it with one")
        random = np.random.default_rng(0)
        return {name: random.random(shape, np.float32) for name, shape in shapes.items()}

    engine = load_engine(path, backend, threads, noise)
    infer(engine, inputs := noise(engine.inputs))  # for its plain error, outside the timing
    return timed(partial(engine.run, inputs))


def segformer() -> Path:
    """Exported on first use, which needs the `train` extra."""
    path = cache_folder() / "segformer-b0.onnx"
    if not path.exists():
        import torch
        from transformers import SegformerConfig, SegformerForSemanticSegmentation

        # The configuration's defaults are B0's. With as many classes as ours, it does the same job.
        network = SegformerForSemanticSegmentation(
            SegformerConfig(id2label=dict(enumerate(label.text for label in Label)))
        )
        with written_whole(path) as scratch:
            torch.onnx.export(
                network.eval(),
                (torch.zeros(PEER_SHAPE),),
                scratch,
                input_names=[PEER_INPUT],
                dynamo=True,
                external_data=False,
                verbose=False,
            )
    return path
