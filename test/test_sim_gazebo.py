"""Real Gazebo puts things where the pinhole model says, in the picture and in its labels."""

import math
import shutil

import numpy as np
import pytest
from transforms3d.euler import euler2mat

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import gazebo
from walkguide_ros.sim.builder import Builder
from walkguide_ros.sim.world import Camera, Lighting, View, World

pytestmark = pytest.mark.skipif(not shutil.which("gz"), reason="Gazebo's `gz` is not on PATH")

CAMERA = Camera(320, 180, math.radians(70))
VIEWS = (View(0, 0, 0.8), View(1, 1, 1.2, roll=0.07, pitch=0.3, yaw=-0.3), View(0.5, 0, 0.5))
POLE_LOW, POLE_HIGH = np.array([3.9, 0.4, 0]), np.array([4.1, 0.6, 1.5])


def pixels_on_the_pole(view):
    focal = CAMERA.width / 2 / math.tan(CAMERA.hfov / 2)
    row, column = np.indices((CAMERA.height, CAMERA.width)) + 0.5
    rays = np.dstack(
        [np.full(row.shape, focal), CAMERA.width / 2 - column, CAMERA.height / 2 - row]
    )
    rays = rays @ euler2mat(view.roll, view.pitch, view.yaw).T
    origin = np.array([view.x, view.y, view.z])
    low, high = (POLE_LOW - origin) / rays, (POLE_HIGH - origin) / rays
    return np.minimum(low, high).max(axis=2) < np.maximum(low, high).min(axis=2)


def overlap(one, other):
    return (one & other).sum() / (one | other).sum()


def test_a_pole_lands_on_the_pixels_that_the_pinhole_model_predicts():
    b = Builder(0)
    b.floor(Label.SIDEWALK, b.palette.white, (-50, 50), (-50, 50))
    b.box(Label.POLE, b.palette.painted((1, 0, 0)), *zip(POLE_LOW, POLE_HIGH, strict=True))
    world = World(b.surfaces(), Lighting((1, 1, 1.02), ()), VIEWS)
    for view, (rgb, labels) in zip(VIEWS, gazebo.render(world, CAMERA, VIEWS), strict=True):
        expected = pixels_on_the_pole(view)
        assert overlap(labels == Label.POLE, expected) > 0.97
        assert overlap(rgb[..., 0] / 2 > rgb[..., 1], expected) > 0.97
        assert (labels[-1] == Label.SIDEWALK).all()
