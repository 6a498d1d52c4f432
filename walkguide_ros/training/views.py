"""Random training views: a new viewpoint on a picture, with things added on its ground."""

from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from walkguide_ros.errors import WalkguideError
from walkguide_ros.perception.labels import CARRIAGEWAY, FOOTWAY, GROUND, Label
from walkguide_ros.sim.develop import reflect
from walkguide_ros.training.cut_outs import CutOuts
from walkguide_ros.training.decals import lay_decal
from walkguide_ros.training.layouts import Entry
from walkguide_ros.training.recipe import Recipe
from walkguide_ros.training.sets import LabelledSet, Sample, open_sets
from walkguide_ros.training.vocabulary import PADDING, Vocabulary

PASTE_CHANCE, DECAL_CHANCE, WET_CHANCE = 0.35, 0.25, 0.1
CUT_PICTURES = 400
"""The most pictures of one set that are searched for cut-outs, which are kept in memory."""


class Views:
    """An endless data set. A view depends only on the seed and its index, so runs can resume."""

    def __init__(self, data: Path, recipe: Recipe, outlines: Path) -> None:
        self.vocabulary = Vocabulary(recipe.unions)
        self.sets = _training_sets(data, recipe, outlines, self.vocabulary)
        self._entries = [_training_entries(one) for one in self.sets]
        shares = np.array([one.described.share for one in self.sets])
        self._shares = shares / shares.sum()
        self._size = (recipe.network.width, recipe.network.height)
        self._seed = recipe.schedule.seed
        self._is_ground = self.vocabulary.within(GROUND)
        self._is_paved = self.vocabulary.within([*FOOTWAY, *CARRIAGEWAY, Label.CURB])
        sources = [
            (one, entry)
            for one, entries in zip(self.sets, self._entries, strict=True)
            if one.described.cut_outs or one.described.is_model_labelled
            for entry in entries[:: 1 + len(entries) // CUT_PICTURES]
        ]
        progress = tqdm(sources, desc="cutting out", unit="picture", disable=None)
        self._cut_outs = CutOuts(
            (one.read(at, mended=True) for one, at in progress), self.vocabulary
        )

    def __getitem__(self, index: int) -> tuple[np.ndarray, np.ndarray]:
        random = np.random.default_rng([self._seed, index])
        return self.draw(random.choice(len(self.sets), p=self._shares), random)

    def draw(self, number: int, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """A view of the set with that number, and its label codes."""
        labelled, entries = self.sets[number], self._entries[number]
        sample = labelled.read(entries[random.integers(len(entries))], mended=True)
        warp = self._viewpoint(sample, random)
        codes: np.ndarray = cv2.warpPerspective(
            sample.codes, warp, self._size, flags=cv2.INTER_NEAREST, borderValue=(PADDING,)
        )
        # A warp does not average, so a large picture would come out jagged.
        span = max(1, sample.rgb.shape[1] // self._size[0])
        rgb = cv2.warpPerspective(cv2.blur(sample.rgb, (span, span)), warp, self._size)
        if random.random() < labelled.described.grey:
            rgb = cv2.cvtColor(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
        ground = 4 * np.argwhere(self._is_ground[codes[::4, ::4]])
        if len(ground) < 200:
            return rgb, codes
        while random.random() < DECAL_CHANCE:
            lay_decal(rgb, self._is_paved[codes], ground, random)
        if random.random() < PASTE_CHANCE:
            self._cut_outs.paste(rgb, codes, ground, random)
        # Reflections start at the foot of whatever is not ground, so all of it must be known.
        if random.random() < WET_CHANCE and (codes > 0).mean() > 0.95:
            shiny = np.where(self._is_ground[codes], Label.FLOOR, Label.WALL)
            gloss, blur = random.uniform(0.15, 0.6), random.uniform(0.5, 4)
            rgb = reflect(rgb.astype(np.float32), shiny, gloss, blur).astype(np.uint8)
        return rgb, codes

    def _viewpoint(self, sample: Sample, random: np.random.Generator) -> np.ndarray:
        height, width = sample.codes.shape
        out_width, out_height = self._size
        zoom = random.uniform(0.9, 1.1) if random.random() < 0.5 else random.uniform(0.4, 0.9)
        stretch = np.exp(random.uniform(-0.15, 0.4))
        half = np.array([1, stretch * out_height / out_width]) * width * zoom / 2
        half *= min(1, height / 2 / half[1])  # the guide never pads above or below
        if random.random() < 0.1:  # the whole height, which pads a portrait picture at the sides
            half *= height / 2 / half[1]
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


def _training_sets(
    data: Path, recipe: Recipe, outlines: Path, vocabulary: Vocabulary
) -> list[LabelledSet]:
    sets = open_sets(data, recipe, outlines, vocabulary)
    wanted = [name for name, described in recipe.sets.items() if described.share]
    missing = [name for name in wanted if name not in [one.name for one in sets]]
    if missing and sets[0].folder != data.absolute():
        raise WalkguideError(f"{data} lacks the recipe's sets: {', '.join(missing)}")
    if not any(one.described.share for one in sets):
        raise WalkguideError(f"no set in {data} has a share in the recipe")
    return [one for one in sets if one.described.share]


def _training_entries(labelled: LabelledSet) -> list[Entry]:
    entries = [entry for entry in labelled.entries("train") if labelled.is_labelled(entry)]
    if not entries:
        raise WalkguideError(f"{labelled.folder} has no labelled picture that is not held out")
    if missing := [entry.picture for entry in entries if not entry.picture.exists()]:
        raise WalkguideError(f"{missing[0]} is missing")
    if labelled.described.is_model_labelled and not all(
        labelled.model_labels(entry).exists() for entry in entries
    ):
        raise WalkguideError(f"{labelled.name} needs model labels: run walkguide dataset label")
    return entries
