"""Takes in a frame's depth image, and decides when its absence is a stop."""

from collections.abc import Callable

import numpy as np

from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.guidance.decision import Fault, Reason
from walkguide_ros.guidance.lookout import Lookout
from walkguide_ros.perception.depth_cloud import Cloud
from walkguide_ros.perception.depth_marks import Relief
from walkguide_ros.perception.depth_relief import measured_relief

LEAST_DEPTH = 0.05
"""The share of a depth image that must hold readings."""
SAME_SHAPE = 0.03


def measure(
    fetch: Callable[[], np.ndarray | None],
    mode: str,
    labels: np.ndarray,
    kind_of: np.ndarray,
    view: GroundView,
    lookout: Lookout,
) -> Relief | None:
    """None where the walk goes without depth. Raises `Fault` where it may not."""
    if mode == "ignored":
        return None
    if (depth := fetch()) is None:
        if mode == "required":
            raise Fault(Reason.NO_DEPTH, "no depth image has come, and depth.mode requires one")
        if lookout.has_depth:
            raise Fault(Reason.NO_DEPTH, "this walk had depth images, and this frame has none")
        return None
    cloud = Cloud.from_sensor(depth, view.camera)
    lookout.has_depth = True
    (rows, columns), camera = depth.shape[:2], view.camera
    if abs(columns * camera.height / (rows * camera.width) - 1) > SAME_SHAPE:
        raise Fault(
            Reason.NO_DEPTH,
            f"depth is {columns}x{rows} and the camera's picture {camera.width}x{camera.height}: "
            "align it to the colour image",
        )
    if np.count_nonzero(cloud.inverse) < LEAST_DEPTH * cloud.inverse.size:
        raise Fault(
            Reason.NO_DEPTH,
            "the depth image has almost no readings; are floats metres, integers millimetres?",
        )
    relief = measured_relief(cloud, labels, kind_of, view.pose, lookout.lean)
    lookout.note_lean(relief.footing.lean)
    return relief
