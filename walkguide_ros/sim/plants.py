"""Trees, bushes and hedges. Leaves are triangles, so labels and shadows have the same gaps."""

import math

import numpy as np

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim.builder import Builder, Span
from walkguide_ros.sim.world import Material


def tree(b: Builder, leaves: int = 700) -> None:
    """Fewer leaves are made larger, for trees in the distance."""
    bark, foliage = b.palette.bark, b.pick(*b.palette.leaves)
    girth, reach = b.uniform(0.06, 0.28), b.uniform(1.2, 2.6)
    fork = (b.spread(0.2), b.spread(0.2), b.uniform(2.0, 3.2))
    b.lathe(Label.TREE, bark, [(girth * 1.4, -0.05), (girth * 0.9, 0.3)], 10)
    b.tube(Label.TREE, bark, (0, 0, 0), fork, girth, 0.75, 10)
    bare, boughs = b.chance(0.1), 3 + leaves // 200
    for _ in range(boughs):
        tip = (b.spread(reach), b.spread(reach), fork[2] + b.uniform(1.0, 3.4))
        b.tube(Label.TREE, bark, fork, tip, girth * 0.55, 0.2, 4)
        if not bare:
            centres = tip + b.rng.normal(0, 0.27 * reach, (leaves // boughs, 3)) * (1, 1, 0.7)
            scatter(b, Label.TREE, foliage, centres, 2.5 * reach / math.sqrt(leaves))


def bush(b: Builder) -> None:
    foliage, radius, height = b.pick(*b.palette.leaves), b.uniform(0.3, 0.7), b.uniform(0.3, 0.8)
    b.ball(Label.VEGETATION, foliage, (0, 0, 0.6 * height), (radius, radius, height))
    rays = b.rng.normal(size=(250, 3))
    rays *= (radius, radius, height) / np.linalg.norm(rays, axis=1, keepdims=True)
    scatter(b, Label.VEGETATION, foliage, rays + np.array([0, 0, 0.6 * height]), 0.055)


def hedge(b: Builder, x: Span, y: Span) -> None:
    foliage, height = b.pick(*b.palette.leaves), b.uniform(0.45, 1.7)
    b.box(Label.VEGETATION, foliage, x, y, (0, height))
    shell = b.rng.random((min(int(110 * (x[1] - x[0])), 1500), 3))
    shell[0::3, 1], shell[1::3, 2], shell[2::6, 1] = 0, 1, 1
    centres = (x[0], y[0], 0) + shell * (x[1] - x[0], y[1] - y[0], height)
    scatter(b, Label.VEGETATION, foliage, centres, 0.055)


def scatter(b: Builder, label: Label, foliage: Material, centres: np.ndarray, size: float) -> None:
    corners = centres[:, None] + b.rng.normal(0, size, (len(centres), 3, 3))
    # Light passes through a leaf, so none is as dark as its underside would be.
    normals = b.rng.normal((0, 0, 0.7), 0.6, (len(centres), 1, 3))
    b.quads(label, foliage, corners[:, [0, 1, 2, 2]], normals)
