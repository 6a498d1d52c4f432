"""Turns partly labelled pictures into ones with a class for every pixel, and a camera."""

import logging
import math
from collections.abc import Callable
from pathlib import Path
from typing import get_args

import cv2
import numpy as np
from tqdm import tqdm

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import check, folder_written_whole
from walkguide_ros.geometry.camera import Camera
from walkguide_ros.io.depth_files import read_depth
from walkguide_ros.perception.depth_cloud import Cloud
from walkguide_ros.perception.labels import CARRIAGEWAY, FOOTWAY, GROUND, STEPS, Label
from walkguide_ros.perception.scene_model import SceneModel
from walkguide_ros.training.layouts import Entry, Mount, depth_file
from walkguide_ros.training.plain_sets import is_written, stem_of, write_index, write_picture
from walkguide_ros.training.recipe import Split, UsualCamera
from walkguide_ros.training.sets import LabelledSet
from walkguide_ros.training.vocabulary import Vocabulary

UNDERFOOT = [*FOOTWAY, *CARRIAGEWAY, *STEPS]
LEAST_GROUND = 0.04
"""A picture with a smaller share of paving, floor or stairs is not a walker's view."""

logger = logging.getLogger(__name__)


def complete_set(
    labelled: LabelledSet, vocabulary: Vocabulary, model: Callable[[], SceneModel], out: Path
) -> int:
    """Writes `out/SPLIT/SET` for each split that has no index yet, and counts its pictures."""
    count = 0
    for split in get_args(Split):
        folder = out / split / labelled.name
        if is_written(folder) or not (entries := labelled.entries(split)):
            continue
        rows: list[list[str]] = []
        with folder_written_whole(folder) as scratch:
            for entry in tqdm(entries, f"{labelled.name}, {split}", leave=False, disable=None):
                try:
                    rows += filter(None, [_write(labelled, entry, vocabulary, model, scratch)])
                except WalkguideError as error:
                    logger.warning("left out %s: %s", entry.picture, error)
            if rows:
                write_index(scratch, rows)
        if not rows:
            folder.rmdir()
        logger.info("%s: %d of %d pictures", folder, len(rows), len(entries))
        count += len(rows)
    return count


def _write(
    labelled: LabelledSet,
    entry: Entry,
    vocabulary: Vocabulary,
    model: Callable[[], SceneModel],
    folder: Path,
) -> list[str] | None:
    sample, odds = labelled.read(entry), vocabulary.likelihoods
    if odds[:, UNDERFOOT].any(1)[sample.codes].mean() < LEAST_GROUND:
        return None
    if labelled.described.exact and entry.mask.exists():
        # The first class that a code means is the broad one. An unknown pixel stays unknown.
        labels = odds.argmax(1).astype(np.uint8)[sample.codes]
    else:
        labels = completed(sample.codes, odds, model(), sample.rgb)
    if np.isin(labels, UNDERFOOT).mean() < LEAST_GROUND:
        return None
    depth = read_depth(file) if (file := depth_file(labelled.folder, entry)) else None
    usual = labelled.camera.model_copy(update={"hfov": entry.hfov or labelled.camera.hfov})
    mount = entry.mount or likely_mount(labels, depth, usual)
    return write_picture(folder, stem_of(entry), entry.group, mount, sample.rgb, labels, depth)


def completed(
    codes: np.ndarray, odds: np.ndarray, model: SceneModel, rgb: np.ndarray
) -> np.ndarray:
    """The model's class where the labels allow it, and else the likeliest one that they mean."""
    labels, beliefs = model.read(model.shrink(rgb))
    size = labels.shape[::-1]
    codes = cv2.resize(codes, size, interpolation=cv2.INTER_NEAREST_EXACT).astype(np.uint8)
    rows, columns = np.nonzero(odds[codes, labels] == 0)
    cells = beliefs[rows * len(beliefs) // size[1], columns * beliefs.shape[1] // size[0]]
    cells = np.pad(cells, [(0, 0), (0, len(Label) - cells.shape[1])])
    labels[rows, columns] = np.where(odds[codes[rows, columns]] == 1, cells, -1).argmax(1)
    return cv2.resize(labels, rgb.shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT)


def likely_mount(labels: np.ndarray, depth: np.ndarray | None, usual: UsualCamera) -> Mount:
    """The usual camera, pitched to fit the ground's depth, or else the ground's far end."""
    camera = Camera.from_hfov(labels.shape[1], labels.shape[0], usual.hfov)
    is_ground, pitch = np.isin(labels, GROUND), 0.0
    if len(rows := np.nonzero(is_ground)[0]):
        below_axis = math.atan((np.percentile(rows, 0.5) - camera.cy) / camera.fy)
        pitch = math.atan(usual.height / usual.reach) - below_axis
    if depth is not None:
        cloud = Cloud.from_sensor(depth, camera)
        if (read := (cloud.aligned(is_ground.view(np.uint8)) > 0) & (cloud.inverse > 0)).any():
            _, down, ahead = cloud.rays[:, read] / cloud.inverse[read]
            below_horizon = np.arcsin(np.minimum(1, usual.height / np.hypot(down, ahead)))
            pitch = float(np.median(below_horizon - np.arctan2(down, ahead)))
    values = {"height": usual.height, "hfov": usual.hfov, "pitch": math.degrees(pitch)}
    return check(Mount, values, "its camera")
