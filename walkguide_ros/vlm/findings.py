"""Holds WalkGPT's features against the scene, and gives each its measured place."""

from collections.abc import Collection, Iterable

import numpy as np

from walkguide_ros.guidance.decision import Scene
from walkguide_ros.guidance.things import LEAST_PIXELS
from walkguide_ros.perception.depth_marks import with_shapes
from walkguide_ros.perception.policy import Kind
from walkguide_ros.vlm.answers import Feature
from walkguide_ros.vlm.questions import Name, Questions
from walkguide_ros.vlm.reply import Finding
from walkguide_ros.vlm.sightings import resized, sightings
from walkguide_ros.vlm.walkgpt.classes import Classes

LEAST_OVERLAP = 0.25
"""The share of a model's mask on which the scene must agree."""
LEAST_AREA = 0.001
"""The share of the picture from which the scene's word alone is taken for a thing."""


class Evidence:
    """What one scene shows, and what became of the features that were held against it."""

    def __init__(
        self, scene: Scene, kind_of: np.ndarray, shape: tuple[int, ...], classes: Classes
    ) -> None:
        """`shape` is the picture's."""
        self._size, self._shape, self._classes = scene.labels.shape, shape, classes
        self._is_footway = with_shapes(kind_of) == Kind.FOOTWAY
        self._sightings = sightings(scene, kind_of)
        self.has_depth = scene.relief is not None
        self.unconfirmed: list[Finding] = []

    def confirmed(
        self, features: Iterable[Feature], among: set[Name] | None = None
    ) -> list[Finding]:
        """Nearest first. With `among`, only those classes bear a feature out."""
        found = []
        for one in features:
            covered = self._classes.classes.get(self._classes.name(one.label) or "", [])
            names = Questions.read().kin(one.label).union(covered)
            if finding := self._measured(one, names & (among or names)):
                found.append(finding)
            else:
                claim = one.distance, one.mask, one.confidence
                self.unconfirmed.append(Finding(one.label, one.accessible, None, None, *claim))
        return sorted(found, key=lambda one: one.order)

    def nearest(self, names: Collection[Name]) -> list[Finding]:
        """One, from the scene alone, or none."""
        for name, distance, bearing, mask in self._sightings:
            if name in names and mask.mean() >= LEAST_AREA:
                accessible, mask = bool(self._is_footway[name]), resized(mask, self._shape)
                return [Finding(name, accessible, distance, bearing, None, mask, None)]
        return []

    def _measured(self, feature: Feature, names: set[Name]) -> Finding | None:
        """A mask that misses the foot of a thing would place it too far off. So the whole of each
        thing that the mask lies on is measured."""
        mask = resized(feature.mask, self._size)
        alike = [one for one in self._sightings if one.name in names]
        overlaps = [np.count_nonzero(one.mask & mask) for one in alike]
        under = [one for one, size in zip(alike, overlaps, strict=True) if size >= LEAST_PIXELS / 2]
        if not under or sum(overlaps) < LEAST_OVERLAP * mask.sum():
            return None
        name, distance, bearing, _ = under[0]
        accessible = feature.accessible and bool(self._is_footway[name])
        return Finding(
            name, accessible, distance, bearing, feature.distance, feature.mask, feature.confidence
        )
