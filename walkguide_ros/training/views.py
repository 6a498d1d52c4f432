"""Random training views: a new viewpoint on a picture, with things pasted on its ground."""

from dataclasses import dataclass

import cv2
import numpy as np

from walkguide_ros.perception.labels import GROUND, Label
from walkguide_ros.training.recipe import Recipe
from walkguide_ros.training.sets import Sample
from walkguide_ros.training.vocabulary import PADDING, Vocabulary

PASTE_CHANCE = 0.35


@dataclass(frozen=True)
class CutOut:
    rgb: np.ndarray
    mask: np.ndarray
    code: int


class Views:
    """An endless data set. A view depends only on the seed and its index, so runs can resume."""

    def __init__(self, sets: dict[str, list[Sample]], recipe: Recipe, vocabulary: Vocabulary):
        self._sets = [(samples, recipe.sets[name]) for name, samples in sets.items()]
        shares = np.array([described.share for _, described in self._sets])
        self._shares = shares / shares.sum()
        self._size = (recipe.network.width, recipe.network.height)
        self._seed = recipe.schedule.seed
        self._is_ground = vocabulary.within(GROUND)
        is_person = vocabulary.within([Label.PEDESTRIAN, Label.RIDER])
        cut_outs = [cut for samples in sets.values() for one in samples for cut in _cut_outs(one)]
        people = [cut for cut in cut_outs if is_person[cut.code]]
        things = [cut for cut in cut_outs if not is_person[cut.code]]
        # People are few among the cut-outs, so they get a pile of their own.
        self._piles = [(pile, tallest) for pile, tallest in [(people, 2.4), (things, 1.2)] if pile]

    def __getitem__(self, index: int) -> tuple[np.ndarray, np.ndarray]:
        random = np.random.default_rng([self._seed, index])
        samples, described = self._sets[random.choice(len(self._sets), p=self._shares)]
        sample = samples[random.integers(len(samples))]
        warp = self._viewpoint(sample, random)
        rgb = cv2.warpPerspective(sample.rgb, warp, self._size)
        codes = cv2.warpPerspective(
            sample.codes, warp, self._size, flags=cv2.INTER_NEAREST, borderValue=(PADDING,)
        )
        if random.random() < described.grey:
            rgb = cv2.cvtColor(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
        if self._piles and random.random() < PASTE_CHANCE:
            self._paste(rgb, codes, random)
        return rgb, codes

    def _viewpoint(self, sample: Sample, random: np.random.Generator) -> np.ndarray:
        height, width = sample.codes.shape
        out_width, out_height = self._size
        zoom = random.uniform(0.9, 1.1) if random.random() < 0.5 else random.uniform(0.4, 0.9)
        if random.random() < 0.04:  # a portrait picture is padded at the sides
            zoom *= random.uniform(1.2, 2)
        stretch = np.exp(random.uniform(-0.15, 0.4))
        half = np.array([1, stretch * out_height / out_width]) * width * zoom / 2
        # Centre on a label drawn evenly from those present, so that small things are seen close.
        coarse = sample.codes[::4, ::4]
        spots = np.argwhere(coarse == random.choice(np.unique(coarse)))
        centre = (
            4.0 * spots[random.integers(len(spots))][::-1] + random.uniform(-0.6, 0.6, 2) * half
        )
        centre[1] += 0.2 * half[1]  # the robot sees more ground than photographers do
        margin = np.minimum(half, [width / 2, height / 2])
        centre = np.clip(centre, margin, [width, height] - margin)

        corners = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])
        window = corners * half
        window[2:, 0] *= random.uniform(0.7, 1.0)  # spreads the near ground, as a low camera does
        roll = random.normal(0, 0.05)
        window = window @ np.array([[np.cos(roll), np.sin(roll)], [-np.sin(roll), np.cos(roll)]])
        target = (corners * [random.choice([-1, 1]), 1] + 1) / 2 * self._size
        return cv2.getPerspectiveTransform(
            (window + centre).astype(np.float32), target.astype(np.float32)
        )

    def _paste(self, rgb: np.ndarray, codes: np.ndarray, random: np.random.Generator) -> None:
        ground = 4 * np.argwhere(self._is_ground[codes[::4, ::4]])
        if len(ground) < 200:
            return
        horizon = ground[0, 0] - 10
        # Rows come in order, so sorted picks paste far things first.
        for row, column in ground[
            np.sort(random.integers(len(ground), size=random.integers(1, 4)))
        ]:
            pile, tallest = self._piles[random.integers(len(self._piles))]
            cut = pile[random.integers(len(pile))]
            if row > 0.85 * len(codes):  # so near that its foot is out of view
                row += random.integers(len(codes) // 2)
            # A thing as tall as the camera is high reaches from its foot to the horizon.
            scale = min((row - horizon) * tallest * random.uniform(0.3, 1) / len(cut.mask), 6)
            scale_x = scale * random.uniform(0.8, 1.3) * random.choice([-1, 1])
            place = np.array([
                [scale_x, 0, column - scale_x * cut.mask.shape[1] / 2],
                [0, scale, row - scale * len(cut.mask)],
            ])  # fmt: skip
            alpha = cv2.warpAffine(cut.mask, place, self._size)
            colours = cv2.warpAffine(cut.rgb, place, self._size, borderMode=cv2.BORDER_REPLICATE)
            colours = cv2.convertScaleAbs(colours, alpha=random.uniform(0.35, 1.2))
            rgb[:] = cv2.blendLinear(colours, rgb, alpha, 1 - alpha)
            codes[alpha > 0.5] = cut.code


def _cut_outs(sample: Sample) -> list[CutOut]:
    found = []
    for class_mask in filter(np.any, sample.cut_outs):
        count, parts, boxes, _ = cv2.connectedComponentsWithStats(class_mask.astype(np.uint8))
        for part in range(1, count):
            x, y, width, height, area = boxes[part]
            if height >= 45 and width < 2 * height and area > max(500, 0.3 * width * height):
                box = np.s_[y : y + height, x : x + width]
                mask = parts[box] == part
                soft = cv2.blur(mask.astype(np.float32), (3, 3), borderType=cv2.BORDER_CONSTANT)
                found.append(CutOut(sample.rgb[box].copy(), soft, int(sample.codes[box][mask][0])))
    return found
