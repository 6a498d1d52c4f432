"""Real Gazebo puts things where the pinhole model says, in the picture and in its labels."""

import csv
import math
import shutil

import cv2
import numpy as np
import pytest
from transforms3d.euler import euler2mat

from walkguide_ros.geometry import camera as optics
from walkguide_ros.geometry.ground import Pose
from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import frames, gazebo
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
    for view, shot in zip(VIEWS, gazebo.render(world, CAMERA, VIEWS), strict=True):
        rgb, labels, expected = shot.rgb, shot.labels, pixels_on_the_pole(view)
        assert overlap(labels == Label.POLE, expected) > 0.97
        assert overlap(rgb[..., 0] / 2 > rgb[..., 1], expected) > 0.97
        assert (labels[-1] == Label.SIDEWALK).all()


def test_depth_labels_and_the_index_agree_on_the_ground_and_see_glass(tmp_path, monkeypatch):
    b = Builder(0)
    b.floor(Label.SIDEWALK, b.palette.white, (-99, 99), (-99, 99), 0.15)
    b.box(Label.DOOR, b.palette.pane, (3, 3.01), (0, 1), (0, 2))
    views = (View(0, 0, 0.95, 0.06, 0.2, ground_z=0.15), View(0, 0, 1.4, -0.05, ground_z=0.15))
    world = World(b.surfaces(), Lighting((1, 1, 1), ()), views)
    monkeypatch.setattr(frames, "generate", lambda seed: world)
    assert frames.write_frames(tmp_path, 1) == 2
    centres = (np.indices((360, 640))[::-1].reshape(2, -1).T + 0.5) / (640, 360)
    for row in csv.DictReader((tmp_path / "index.csv").read_text().splitlines()):
        name = row["image"].replace(".jpg", ".png")
        labels, depth = (
            cv2.imread(str(tmp_path / folder / name), cv2.IMREAD_UNCHANGED).ravel()
            for folder in ("masks", "depth")
        )
        pose = Pose.from_angles(*(float(row[key]) for key in ("height", "pitch", "roll")))
        rays = optics.Camera.from_hfov(640, 360, float(row["hfov"])).rays(centres)
        x, _, z = (rays * depth[:, None] / 1000 @ pose.rotation.T).T
        floor, pane = (labels == Label.SIDEWALK) & (depth > 0), labels == Label.DOOR
        assert min(floor.mean(), pane.mean()) > 0.05
        assert np.percentile(np.abs(z[floor] + pose.height), 99) < 0.005
        assert np.percentile(np.abs(x[pane] - 3), 99) < 0.005
        assert not depth[labels == Label.UNLABELED][:1000].any()
