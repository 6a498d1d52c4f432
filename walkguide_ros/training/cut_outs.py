"""Things cut from labelled pictures, and stood on other pictures' ground."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from walkguide_ros.perception.labels import PEOPLE, Label
from walkguide_ros.training.sets import Sample
from walkguide_ros.training.vocabulary import Vocabulary

PILES = [
    (PEOPLE, 2.4),
    ([Label.OBSTACLE, Label.VEHICLE, Label.ANIMAL, Label.VEGETATION], 1.2),
    ([Label.POLE], 2.0),
]
"""Classes that are pasted equally often, and their greatest height over the camera's."""


@dataclass(frozen=True)
class CutOut:
    rgb: np.ndarray
    mask: np.ndarray
    code: int


class CutOuts:
    def __init__(self, samples: Iterable[Sample], vocabulary: Vocabulary) -> None:
        found = [cut for sample in samples for cut in _cut(sample)]
        piles = [(vocabulary.within(labels), tallest) for labels, tallest in PILES]
        sorted_ = [([cut for cut in found if fits[cut.code]], tall) for fits, tall in piles]
        self._piles = [(pile, tallest) for pile, tallest in sorted_ if pile]

    def paste(
        self, rgb: np.ndarray, codes: np.ndarray, ground: np.ndarray, random: np.random.Generator
    ) -> None:
        """`ground` lists the rows and columns where a thing may stand, from the top down."""
        horizon, size = ground[0, 0] - 10, codes.shape[::-1]
        # Sorted picks paste far things first.
        picks = np.sort(random.integers(len(ground), size=random.integers(1, 4)))
        for row, column in ground[picks] if self._piles else []:
            pile, tallest = self._piles[random.integers(len(self._piles))]
            cut = pile[random.integers(len(pile))]
            if row > 0.85 * len(codes):  # so near that its foot is out of view
                row += random.integers(len(codes) // 2)
            # A thing as tall as the camera is high reaches from its foot to the horizon.
            scale = min((row - horizon) * tallest * random.uniform(0.25, 1) / len(cut.mask), 5)
            scale_x = scale * random.uniform(0.8, 1.3) * random.choice([-1, 1])
            place = np.array([
                [scale_x, 0, column - scale_x * cut.mask.shape[1] / 2],
                [0, scale, row - scale * len(cut.mask)],
            ])  # fmt: skip
            alpha = cv2.warpAffine(cut.mask, place, size)
            if random.random() < 0.5:
                _cast_shadow(rgb, alpha, row, random)
            colours = cv2.warpAffine(cut.rgb, place, size, borderMode=cv2.BORDER_REPLICATE)
            colours = cv2.convertScaleAbs(colours, alpha=random.uniform(0.4, 1.25))
            rgb[:] = cv2.blendLinear(colours, rgb, alpha, 1 - alpha)
            codes[alpha > 0.5] = cut.code


def _cast_shadow(
    rgb: np.ndarray, alpha: np.ndarray, foot: int, random: np.random.Generator
) -> None:
    """The same outline laid flat, so that an outline alone does not make an obstacle."""
    lean, reach = random.uniform(-1.5, 1.5), random.uniform(0.05, 0.6)
    flatten = np.array([[1, lean, -lean * foot], [0, -reach, foot * (1 + reach)]])
    shadow = cv2.blur(cv2.warpAffine(alpha, flatten, alpha.shape[::-1]), (3, 3))
    rgb[:] = rgb * (1 - random.uniform(0.3, 0.75) * shadow[..., None])


def _cut(sample: Sample) -> list[CutOut]:
    found = []
    for number in np.unique(sample.loose[sample.loose > 0]):
        count, parts, boxes, _ = cv2.connectedComponentsWithStats(
            (sample.loose == number).view(np.uint8)
        )
        for part in range(1, count):
            x, y, width, height, area = boxes[part]
            if height >= 45 and width < 2 * height and area > max(400, 0.3 * width * height):
                box = np.s_[y : y + height, x : x + width]
                mask = parts[box] == part
                soft = cv2.blur(mask.astype(np.float32), (3, 3), borderType=cv2.BORDER_CONSTANT)
                found.append(CutOut(sample.rgb[box].copy(), soft, int(sample.codes[box][mask][0])))
    return found
