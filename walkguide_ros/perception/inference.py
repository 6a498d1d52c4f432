"""What the networks that read a frame share."""

import cv2
import numpy as np

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.files import shipped
from walkguide_ros.runtime.engine import Engine, Tensors


class InferenceError(WalkguideError):
    """A model failed on a frame that was itself in order."""


def infer(engine: Engine, inputs: Tensors) -> Tensors:
    try:
        outputs = engine.run(inputs)
    except Exception as error:  # each back end has exception classes of its own
        raise InferenceError(f"inference failed: {one_line(error)}") from error
    if not all(np.isfinite(output).all() for output in outputs.values()):
        raise InferenceError("inference failed: the model gave NaN")
    return outputs


def shrunk(rgb: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    # Halving has a fast path, and keeps the last, linear step from skipping pixels.
    while rgb.shape[1] >= 2 * size[0] and rgb.shape[0] >= 2 * size[1]:
        rgb = cv2.resize(rgb, (rgb.shape[1] // 2, rgb.shape[0] // 2))
    return cv2.resize(rgb, size)


def sample_picture() -> np.ndarray:
    """A street, on which a new engine is checked."""
    bgr = cv2.imdecode(np.fromfile(shipped("models/sample.jpg"), np.uint8), cv2.IMREAD_COLOR)
    assert bgr is not None
    return cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB)
