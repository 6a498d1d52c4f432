"""Whether a frame shows anything. A network finds ground even in a picture of nothing."""

from typing import Literal

import cv2
import numpy as np

DARKEST = 22
"""Of 255: the least that the brightest twentieth of the lower half must reach."""
LEAST_CONTRAST = 10


def exposure_fault(rgb: np.ndarray) -> Literal["dark", "blinded", "blank"] | None:
    # Averaging removes sensor noise, which would pass for detail.
    grey = cv2.blur(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY), (5, 5))[::4, ::4]
    ground = grey[len(grey) // 2 :]
    if np.percentile(ground, 95) < DARKEST:
        return "dark"
    if np.percentile(ground, 5) >= 254:
        return "blinded"
    low, high = np.percentile(grey, [1, 99])
    return "blank" if high - low < LEAST_CONTRAST else None
