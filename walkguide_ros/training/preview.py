"""Contact sheets of training views, each beside its labels."""

from pathlib import Path

import numpy as np
import torch

from walkguide_ros.files import load
from walkguide_ros.io.pictures import write_png
from walkguide_ros.training.lighting import relight
from walkguide_ros.training.recipe import Recipe
from walkguide_ros.training.views import Views
from walkguide_ros.training.vocabulary import PADDING
from walkguide_ros.viz.palette import CLASS_TABLE

ROWS, COLUMNS = 5, 2


def write_previews(recipe_file: Path, data: Path, out: Path) -> list[Path]:
    """One sheet a set. A label that allows several classes gets the mean of their colours."""
    recipe = load(Recipe, recipe_file)
    views = Views(data, recipe, recipe_file.parent / "outlines")
    meant = views.vocabulary.likelihoods == 1
    colours = meant @ CLASS_TABLE[: meant.shape[1], 0].astype(float) / meant.sum(1, keepdims=True)
    random, paths = np.random.default_rng(recipe.schedule.seed), []
    for number, labelled in enumerate(views.sets):
        drawn = [views.draw(number, random) for _ in range(ROWS * COLUMNS)]
        rgb, codes = map(np.stack, zip(*drawn, strict=True))
        relit = relight(torch.from_numpy(rgb).permute(0, 3, 1, 2) / 255).permute(0, 2, 3, 1)
        tinted = np.where(codes[..., None] > PADDING, 0.35 * rgb + 0.65 * colours[codes], 0.2 * rgb)
        pairs = np.concatenate([255 * relit.numpy(), tinted], 2).astype(np.uint8)
        paths.append(out / f"{labelled.name}.png")
        write_png(paths[-1], np.vstack([np.hstack(list(row)) for row in np.split(pairs, ROWS)]))
    return paths
