"""Holds WalkGPT's features against the scene, and gives each its measured place."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from walkguide_ros.guidance.decision import Scene
from walkguide_ros.guidance.things import LEAST_PIXELS
from walkguide_ros.perception.depth_marks import with_shapes
from walkguide_ros.perception.policy import Kind
from walkguide_ros.vlm.answers import Feature
from walkguide_ros.vlm.questions import Name
from walkguide_ros.vlm.sightings import Sighting, resized, sightings

LEAST_OVERLAP = 0.25
"""The share of a model's mask on which the scene must agree."""
LEAST_AREA = 0.001
"""The share of the picture from which the scene's word alone is taken for a thing."""


@dataclass(frozen=True)
class Finding:
    """One feature of an answer."""

    label: Name
    """The scene's name for it. The model's, if the scene does not bear it out."""
    accessible: bool
    distance: float | None
    """Measured, in metres. This is the one that is spoken."""
    bearing: float | None
    model_distance: float | None
    mask: np.ndarray
    """Booleans, at the picture's size."""
    confidence: float | None
    """The model's. None for a feature that comes from the scene alone, as its mask then does."""

    def as_json(self) -> dict[str, object]:
        numbers = ("distance", "bearing", "model_distance", "confidence")
        return {
            "label": self.label.text,
            "accessible": self.accessible,
            **{name: _rounded(getattr(self, name)) for name in numbers},
            "source": "scene" if self.confidence is None else "model",
        }


class Evidence:
    """What one scene shows."""

    def __init__(self, scene: Scene, kind_of: np.ndarray, shape: tuple[int, ...]) -> None:
        self._size, self._shape = scene.labels.shape, shape
        self._is_footway = with_shapes(kind_of) == Kind.FOOTWAY
        self._sightings = sightings(scene, kind_of)

    def confirmed(self, feature: Feature, names: Collection[Name]) -> Finding | None:
        """`names` are the classes that bear the feature out.

        A mask that misses the foot of a thing would place it too far off. So the whole of each
        thing that the mask lies on is measured.
        """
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

    def nearest(self, names: Collection[Name]) -> Finding | None:
        """From the scene alone."""
        return next(
            (
                self._finding(one)
                for one in self._sightings
                if one.name in names and one.mask.mean() >= LEAST_AREA
            ),
            None,
        )

    def _finding(self, sighting: Sighting) -> Finding:
        name, distance, bearing, mask = sighting
        accessible = bool(self._is_footway[name])
        return Finding(name, accessible, distance, bearing, None, resized(mask, self._shape), None)


def unconfirmed(feature: Feature) -> Finding:
    label, accessible, distance = feature.label, feature.accessible, feature.distance
    return Finding(label, accessible, None, None, distance, feature.mask, feature.confidence)


def _rounded(number: float | None) -> float | None:
    return None if number is None or not np.isfinite(number) else round(float(number), 3)
