"""Depth from one picture, by a model that the user names, scaled by the camera's known height."""

from typing import Any

import cv2
import numpy as np

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.perception.depth_cloud import FARTHEST, Cloud, cleaned, grid_rays, thinned
from walkguide_ros.perception.depth_relief import is_paved
from walkguide_ros.perception.inference import InferenceError

LEAST_GROUND = 200
"""Rays. Fewer fix no scale."""
GROUND_REACH = 10.0
LEAST_SPREAD = 0.04
"""1/m between near and far ground. With less, scale cannot be told from shift."""
MOST_MISFIT = 0.1
"""The ground's median error after scaling, as a share of its inverse depth."""


class MonocularModel:
    """A transformers depth-estimation model, such as Depth Anything V2."""

    def __init__(self, name: str, threads: int = 0) -> None:
        try:
            import torch
            import transformers

            from walkguide_ros.runtime.pretrained import fetched, pretrained
            from walkguide_ros.runtime.torch_device import best_device
        except ModuleNotFoundError as error:
            raise WalkguideError(
                f"model.depth needs {error.name}: pip install '.[depth]' in the clone"
            ) from None
        if threads:
            torch.set_num_threads(threads)
        self._device = best_device().type
        self._network = pretrained(transformers.AutoModelForDepthEstimation, name)
        self._processor = fetched(transformers.AutoImageProcessor, name)
        self._network.to(self._device).eval()
        config: Any = self._network.config
        self.is_metric = getattr(config, "depth_estimation_type", "relative") == "metric"
        kind = "metric" if self.is_metric else "relative"
        self.description = f"estimated by {name} ({kind}, torch on {self._device})"
        self.predict(np.zeros((90, 160, 3), np.uint8))  # the first run is the slow one

    def predict(self, rgb: np.ndarray) -> np.ndarray:
        """Metres from a metric model. Otherwise inverse depth, with an unknown scale and shift."""
        import torch

        try:
            inputs = self._processor(
                images=np.array(rgb), return_tensors="pt", input_data_format="channels_last"
            )
            with torch.inference_mode():
                output = self._network(**inputs.to(self._device)).predicted_depth[0]
        except Exception as error:
            raise InferenceError(f"the depth model failed: {one_line(error)}") from error
        prediction: np.ndarray = output.float().cpu().numpy()
        if not np.isfinite(prediction).all():
            raise InferenceError("the depth model failed: it gave NaN")
        return prediction


def scaled(
    prediction: np.ndarray, is_metric: bool, kinds: np.ndarray, view: GroundView
) -> Cloud | None:
    """The prediction, fitted so that its ground lies where the pose puts it.

    None if too little ground shows, or if no scale makes it flat. `kinds` is the labels' picture.
    """
    values = thinned(prediction)
    cloud = Cloud(values, grid_rays(view.camera, prediction.shape))
    flat = cloud.directions(view.pose.rotation)[2] / -view.pose.height
    paved = cv2.erode(is_paved(cloud.aligned(kinds)).view(np.uint8), np.ones((3, 3), np.uint8))
    ground = (paved > 0) & (flat > 1 / GROUND_REACH)
    if ground.sum() < LEAST_GROUND:
        return None
    if is_metric:
        values = 1 / np.maximum(values, 1e-3)
    said, true = (one[ground][:: ground.sum() // 2000 + 1] for one in (values, flat))
    # A metric model has no shift, but its scale is that of the lenses that it was trained on.
    scale, shift = (float(np.median(said / true)), 0.0) if is_metric else _line(true, said)
    if scale <= 0 or np.median(np.abs((said - shift) / scale / true - 1)) > MOST_MISFIT:
        return None
    inverse = np.maximum((values - shift) / scale, 1 / FARTHEST).astype(np.float32)
    return Cloud(cleaned(inverse), cloud.rays)


def _line(x: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """Slope and intercept by medians, as some of what the labels call ground is not."""
    order = np.argsort(x)
    half = len(x) // 2
    runs, rises = (one[order[-half:]] - one[order[:half]] for one in (x, y))
    if np.median(runs) < LEAST_SPREAD:
        return 0.0, 0.0
    slope = float(np.median(rises / np.maximum(runs, 1e-6)))
    return slope, float(np.median(y - slope * x))
