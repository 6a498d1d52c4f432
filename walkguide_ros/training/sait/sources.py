"""The pictures that SAIT is written from, and reading each with its labels and depth."""

import logging
import os
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.geometry.route import REACH, Route
from walkguide_ros.guidance.decision import Fault, Scene
from walkguide_ros.guidance.lookout import Lookout
from walkguide_ros.guidance.sounding import measure
from walkguide_ros.io.depth_files import depth_files, read_depth
from walkguide_ros.io.pictures import PICTURE_SUFFIXES, picture_shape, read_picture
from walkguide_ros.perception.depth_cloud import Cloud
from walkguide_ros.perception.depth_relief import estimated_relief, without_flat_stairs
from walkguide_ros.perception.exposure import exposure_fault
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.monocular import MonocularModel, scaled
from walkguide_ros.perception.policy import Policy
from walkguide_ros.perception.scene_model import SceneModel
from walkguide_ros.settings import Settings
from walkguide_ros.training.label_files import foreign_classes, read_mask
from walkguide_ros.training.layouts import Mount, depth_file, find_sets, list_set

LONGEST_SIDE = 448
"""Of the labels. The guide's thresholds are made for the scene model's size."""
NO_LABEL = 255
AHEAD = Route.through(np.array([REACH, 0]))

logger = logging.getLogger(__name__)


class Unusable(Exception):
    """A fault of one picture's, after which the run goes on."""


@dataclass(frozen=True)
class Source:
    name: str
    """It seeds the picture's goals, and does not depend on where its set is kept."""
    group: str
    picture: Path
    mount: Mount
    mask: Path | None = None
    depth: Path | None = None
    is_panoptic: bool = False


@dataclass(frozen=True)
class Sight:
    scene: Scene
    depth: np.ndarray | Cloud | None
    """A sensor's image or a model's estimate. None where distances come from the ground plane."""

    def cloud(self) -> Cloud | None:
        if isinstance(self.depth, np.ndarray):
            return Cloud.from_sensor(self.depth, self.scene.view.camera)
        return self.depth


def find_sources(data: Path, mount: Mount, depth: Path | None, skipped: Path) -> list[Source]:
    """`data` is a picture, a folder of them, a set or a folder of sets."""
    if not data.exists():
        raise WalkguideError(f"{data} does not exist")
    if data.is_file():
        sources = [Source(data.name, data.stem, data, mount)]
    elif sets := find_sets(data):
        sources = [source for folder in sets for source in _of_set(folder, mount)]
    else:
        names = [
            path.relative_to(data)
            for path in sorted(data.rglob("[!.]*"))
            if path.suffix.lower() in PICTURE_SUFFIXES
            and path.resolve() != skipped.resolve()
            and not (depth and depth.resolve() in (path.resolve(), path.resolve().parent))
        ]
        sources = [Source(name.as_posix(), name.parts[0], data / name, mount) for name in names]
    if not sources:
        raise WalkguideError(f"{data} holds no pictures")
    if depth:
        paired = depth_files(depth, [source.picture for source in sources])
        return [replace(source, depth=paired[source.picture]) for source in sources]
    return sources


def _of_set(folder: Path, mount: Mount) -> list[Source]:
    name, is_ours = Path(os.path.abspath(folder)).name, not foreign_classes(folder)  # noqa: PTH100
    if not is_ours:
        logger.warning("%s has other class ids than ours, so the scene model labels it", folder)
    return [
        Source(
            f"{name}/{entry.name}",
            f"{name}/{entry.group}",
            entry.picture,
            entry.mount_or(mount),
            entry.mask if is_ours and entry.mask.exists() else None,
            depth_file(folder, entry),
            entry.is_panoptic,
        )
        for entry in list_set(folder, is_lenient=True)
    ]


def read_rgb(source: Source) -> np.ndarray:
    try:
        return read_picture(source.picture)
    except WalkguideError as error:
        raise Unusable(str(error)) from None


class Reader:
    """Each model loads when a picture first needs it."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.kind_of = Policy.read(settings.guidance.policy).kinds()

    @cached_property
    def _model(self) -> SceneModel:
        return SceneModel(self._settings.model, self.kind_of)

    @cached_property
    def _monocular(self) -> MonocularModel:
        return MonocularModel(self._settings.model.depth, self._settings.model.threads)

    def read(self, source: Source) -> Sight:
        mode = self._settings.depth.mode
        try:
            mask = _true_labels(source, source.mask) if source.mask else None
            depth = read_depth(source.depth) if source.depth and mode != "ignored" else None
        except (WalkguideError, OSError) as error:
            raise Unusable(one_line(error)) from None
        rgb = read_rgb(source) if mask is None else None
        if rgb is None:
            assert mask is not None
            view, labels = source.mount.view(mask), _shrunk(mask)
        else:
            view, labels = source.mount.view(rgb), self._model_labels(rgb)
        try:
            relief = measure(lambda: depth, mode, labels, self.kind_of, view, Lookout())
        except Fault as fault:
            raise Unusable(str(fault)) from None
        if relief:
            view = replace(view, pose=relief.footing.pose)
            scene = Scene(without_flat_stairs(labels, relief), view, AHEAD, relief)
            return Sight(scene, depth)
        if not self._settings.model.depth:
            return Sight(Scene(labels, view, AHEAD), None)
        prediction = self._monocular.predict(read_rgb(source) if rgb is None else rgb)
        cloud = scaled(prediction, self._monocular.is_metric, self.kind_of[labels], view)
        if cloud is None:
            raise Unusable("the depth model's output does not fit the ground")
        relief = estimated_relief(cloud, labels, self.kind_of, view.pose)
        return Sight(Scene(labels, view, AHEAD, relief), cloud)

    def _model_labels(self, rgb: np.ndarray) -> np.ndarray:
        small = self._model.shrink(rgb)
        if fault := exposure_fault(small):
            raise Unusable(f"it shows no ground: {fault}")
        return self._model.labels(small)


def _true_labels(source: Source, path: Path) -> np.ndarray:
    mask = read_mask(path, picture_shape(source.picture), source.is_panoptic)
    mask[mask == NO_LABEL] = Label.UNLABELED
    if mask.max() >= len(Label):
        raise WalkguideError(f"{path}: {mask.max()} is not one of our class ids")
    return mask


def _shrunk(mask: np.ndarray) -> np.ndarray:
    scale = min(1, LONGEST_SIDE / max(mask.shape))
    return cv2.resize(mask, None, fx=scale, fy=scale, interpolation=cv2.INTER_NEAREST_EXACT)
