"""The benchmark's peer: SegFormer-B0's network, with random weights, as ONNX."""

from pathlib import Path

from walkguide_ros.files import written_whole
from walkguide_ros.perception.labels import Label
from walkguide_ros.runtime.cache import cache_folder

PEER_INPUT, PEER_SHAPE = "pixel_values", (1, 3, 512, 512)


def peer_model() -> Path:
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
