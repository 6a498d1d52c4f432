"""Worlds are repeatable, and their cameras stand in the open."""

import numpy as np
import pytest

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import bonds, clip, markings, textures
from walkguide_ros.sim.builder import Builder
from walkguide_ros.sim.generate import generate
from walkguide_ros.sim.views import Ground
from walkguide_ros.sim.world import Texture

FLIGHTS = (Label.STAIRS, Label.STAIRS_DOWN)


@pytest.mark.parametrize("seed", [0, 2, 4])
def test_the_same_seed_gives_the_same_world(seed):
    first, second = generate(seed), generate(seed)
    assert (first.views, first.lighting) == (second.views, second.lighting)
    for one, other in zip(first.surfaces, second.surfaces, strict=True):
        assert (one.label, one.material) == (other.label, other.material)
        np.testing.assert_array_equal(one.corners, other.corners)


def test_another_seed_gives_another_world():
    assert generate(0).views != generate(1).views


@pytest.mark.parametrize("pattern", [*textures.PATTERNS, *bonds.BLOCK_COUNTS])
def test_a_recipe_always_paints_the_same_picture(pattern):
    texture = Texture(pattern, (0.5, 0.4, 0.3), (0.2, 0.3, 0.6), seed=3)
    picture = textures.paint(texture)
    assert picture.std(axis=(0, 1)).min() > 0
    np.testing.assert_array_equal(picture, textures.paint(texture))


def test_a_few_worlds_hold_the_classes_that_real_data_lacks():
    surfaces = [surface for seed in range(12) for surface in generate(seed).surfaces]
    labels = {surface.label for surface in surfaces}
    assert labels >= {Label.CURB, Label.TACTILE, Label.CROSSWALK, Label.POLE, Label.RAILWAY}
    assert Label.UNLABELED not in labels
    assert labels >= {Label.WARNING_PAVING, Label.ESCALATOR, Label.TICKET_GATE, *FLIGHTS}
    up, down = ([s.corners[..., 2] for s in surfaces if s.label is label] for label in FLIGHTS)
    assert min(map(np.min, down)) < -1 < -0.2 < min(map(np.min, up))
    assert max(map(np.max, down)) < 0.2
    assert any(s.material.is_glass and s.label is Label.DOOR for s in surfaces)
    assert all(np.isfinite(s.normals).all() and np.isfinite(s.uv).all() for s in surfaces)


@pytest.mark.parametrize("seed", range(3))
def test_decoys_lie_flat_and_keep_the_grounds_label(seed):
    b = Builder(seed)
    markings.decoys(b, Label.FLOOR, (0, 20), (-2, 2), outdoors=True)
    assert {surface.label for surface in b.surfaces()} == {Label.FLOOR}
    assert max(surface.corners[..., 2].max() for surface in b.surfaces()) < 0.005


def test_a_camera_may_not_stand_in_or_against_an_object():
    b = Builder(0)
    b.floor(Label.SIDEWALK, b.palette.concrete, (-9, 9), (-9, 9), 0.1)
    b.block(Label.OBSTACLE, b.palette.wood, 2, 2, (0.1, 3))
    ground = Ground(b.surfaces())
    assert ground.height(3, 0) == pytest.approx(0.1)
    assert ground.height(0, 0) is None
    assert ground.height(1.1, 0) is None
    assert ground.height(20, 0) is None


def test_a_mirrored_floor_still_faces_up():
    b = Builder(0)
    with b.at(yaw=1, mirror=True):
        b.floor(Label.FLOOR, b.palette.concrete, (0, 1), (0, 1))
    a, second, third = b.surfaces()[0].corners[0]
    assert np.cross(second - a, third - a)[2] > 0


def test_the_demo_walk_is_clear_and_rests_before_the_bin():
    world = clip.demo_world(clip.DEMO_SEED)
    ground, last = Ground(world.surfaces), world.views[-1]
    for view in world.views[::5]:
        assert ground.height(view.x, view.y) == pytest.approx(view.z - 0.8, abs=0.02)
    assert world.views[-2 * clip.FPS] == last
    corners = np.concatenate([s.corners for s in world.surfaces if s.label is Label.OBSTACLE])
    ahead = corners[np.abs(corners[..., 1] - last.y) < 0.5]
    assert last.x - ahead[:, 0].max() == pytest.approx(1.2, abs=0.05)
