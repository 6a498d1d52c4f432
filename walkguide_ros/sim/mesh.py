"""Turns batches of quads into a surface: texture coordinates, placing, bending and triangles."""

from dataclasses import dataclass

import numpy as np

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim.world import Material, Surface

BEND_KNOTS = np.arange(12.0, 43.0, 3.0)


@dataclass(frozen=True, eq=False)
class Batch:
    """Quads, anticlockwise from outside, in the frame that `placing` takes to the world's."""

    quads: np.ndarray
    placing: np.ndarray
    normals: np.ndarray | None = None
    uv: np.ndarray | None = None


def sideways(x: np.ndarray, curvature: float) -> np.ndarray:
    """How far a bend moves the world along y. It is straight between knots, so no cracks open."""
    return np.interp(x, BEND_KNOTS, curvature / 2 * (BEND_KNOTS - BEND_KNOTS[0]) ** 2)


def assemble(label: Label, material: Material, batches: list[Batch], curvature: float) -> Surface:
    quads = np.concatenate([batch.quads for batch in batches])
    facing = np.cross(quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1])
    normals = facing[:, None].repeat(4, axis=1)
    axes = np.array([[1, 2], [0, 2], [0, 1]])[np.abs(facing).argmax(axis=1)]
    uv = np.take_along_axis(quads, axes[:, None], axis=2) / material.texture.size
    counts = [len(batch.quads) for batch in batches]
    for batch, end in zip(batches, np.cumsum(counts), strict=True):
        if batch.normals is not None:
            normals[end - len(batch.quads) : end] = batch.normals
        if batch.uv is not None:
            uv[end - len(batch.quads) : end] = batch.uv
    normals /= np.linalg.norm(normals, axis=2, keepdims=True) + 1e-12

    placing = np.repeat([batch.placing for batch in batches], counts, axis=0)
    turn = placing[:, :3, :3].transpose(0, 2, 1)
    vertices = np.concatenate([quads @ turn + placing[:, None, :3, 3], normals @ turn, uv], axis=2)
    mirrored = np.linalg.det(turn) < 0
    vertices[mirrored] = vertices[mirrored, ::-1]
    if curvature:
        vertices = _cut_at_knots(vertices)
        vertices[..., 1] += sideways(vertices[..., 0], curvature)

    triangles = vertices[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3, 8)
    edges = triangles[:, 1:, :3] - triangles[:, :1, :3]
    triangles = triangles[np.abs(np.cross(edges[:, 0], edges[:, 1])).max(axis=1) > 1e-9]
    return Surface(label, material, triangles[..., :3], triangles[..., 3:6], triangles[..., 6:])


def _cut_at_knots(quads: np.ndarray) -> np.ndarray:
    x = quads[..., 0]
    long = (np.ptp(x, axis=1) > 0.8) & (x.max(axis=1) > BEND_KNOTS[0])
    pieces = [quads[~long]]
    for quad in quads[long]:
        lengthwise = abs(quad[1, 0] - quad[0, 0]) >= abs(quad[3, 0] - quad[0, 0])
        a, b, c, d = quad if lengthwise else quad[[1, 2, 3, 0]]
        near, far = _cut_edge(a, b), _cut_edge(d, c)
        pieces.append(np.stack([near[:-1], near[1:], far[1:], far[:-1]], axis=1))
    return np.concatenate(pieces)


def _cut_edge(start: np.ndarray, end: np.ndarray) -> np.ndarray:
    cuts = np.clip((BEND_KNOTS - start[0]) / (end[0] - start[0] or 1e-9), 0, 1)
    return start + np.sort(np.r_[0, cuts, 1])[:, None] * (end - start)
