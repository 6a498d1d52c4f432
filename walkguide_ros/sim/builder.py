"""Collects labelled shapes, and places to look from, in nested frames."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import mesh
from walkguide_ros.sim.dice import Dice
from walkguide_ros.sim.palette import Palette
from walkguide_ros.sim.world import Material, Point, Surface

Span = tuple[float, float]
Outline = Sequence[tuple[float, float]]
BOX_FACES = np.array(
    [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]]
)


@dataclass(frozen=True)
class Standpoint:
    """A place on the ground, and a heading, from which `subject` can be seen."""

    subject: str
    x: float
    y: float
    yaw: float


class Builder(Dice):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.palette = Palette(self)
        self.curvature = 0.0
        self.standpoints: list[Standpoint] = []
        self._placing = np.eye(4)
        self._batches: dict[tuple[Label, Material], list[mesh.Batch]] = {}

    @contextmanager
    def at(
        self, x: float = 0, y: float = 0, z: float = 0, yaw: float = 0, mirror: bool = False
    ) -> Iterator[None]:
        """Builds in a frame moved, then turned, then with its y reversed if `mirror`."""
        cos, sin, side = math.cos(yaw), math.sin(yaw), -1 if mirror else 1
        outer = self._placing
        inner = [[cos, -sin * side, 0, x], [sin, cos * side, 0, y], [0, 0, 1, z], [0, 0, 0, 1]]
        self._placing = outer @ np.array(inner)
        yield
        self._placing = outer

    def look(self, subject: str, x: float, y: float, yaw: float) -> None:
        ends = np.array([[x, y, 0, 1], [x + math.cos(yaw), y + math.sin(yaw), 0, 1]])
        ends = ends @ self._placing.T
        ends[:, 1] += mesh.sideways(ends[:, 0], self.curvature)
        (x, y), ahead = ends[0, :2].tolist(), ends[1] - ends[0]
        self.standpoints.append(Standpoint(subject, x, y, math.atan2(ahead[1], ahead[0])))

    def look_at(self, subject: str, x: float, y: float, yaw: float, distance: float) -> None:
        """Looks from `distance` before (x, y), which falls somewhere in the middle of the view."""
        x, y = x - distance * math.cos(yaw), y - distance * math.sin(yaw)
        self.look(subject, x, y, yaw + self.spread(0.3))

    def look_both_ways(self, subject: str, half_width: float, distance: Span) -> None:
        """Looks along x at the frame's origin, from either side."""
        for yaw in (0, math.pi):
            y = self.spread(0.5 * half_width)
            self.look_at(subject, 0, y, yaw + self.spread(0.25), self.uniform(*distance))

    def quads(
        self,
        label: Label,
        material: Material,
        corners: object,
        normals: np.ndarray | None = None,
        uv: np.ndarray | None = None,
    ) -> None:
        """A quad whose last two corners are equal is a triangle."""
        batch = mesh.Batch(np.asarray(corners, float).reshape(-1, 4, 3), self._placing, normals, uv)
        self._batches.setdefault((label, material), []).append(batch)

    def floor(self, label: Label, material: Material, x: Span, y: Span, z: float = 0) -> None:
        if x[0] < x[1] and y[0] < y[1]:
            corners = [(x[0], y[0], z), (x[1], y[0], z), (x[1], y[1], z), (x[0], y[1], z)]
            self.quads(label, material, corners)

    def box(self, label: Label, material: Material, x: Span, y: Span, z: Span) -> None:
        corners = np.array([(i, j, k) for i in sorted(x) for j in sorted(y) for k in sorted(z)])
        self.quads(label, material, corners[BOX_FACES])

    def block(self, label: Label, material: Material, length: float, width: float, z: Span) -> None:
        """A box that is centred on the frame's vertical axis."""
        self.box(label, material, (-length / 2, length / 2), (-width / 2, width / 2), z)

    def prism(self, label: Label, material: Material, outline: Outline, y: Span) -> None:
        """A convex outline, anticlockwise in x and z, drawn out along y."""
        near, far = (np.array([(x, side, z) for x, z in outline]) for side in sorted(y))
        after = [*range(1, len(outline)), 0]
        sides = np.stack([near, far, far[after], near[after]], axis=1)
        fan = np.array([(0, corner - 1, corner, corner) for corner in range(2, len(outline))])
        self.quads(label, material, np.concatenate([sides, near[fan], far[fan[:, ::-1]]]))

    def lathe(
        self,
        label: Label,
        material: Material,
        profile: Outline,
        sides: int = 12,
        base: Point = (0, 0, 0),
        axes: np.ndarray | None = None,
    ) -> None:
        """A profile of (radius, height), from the bottom up, turned about z and closed."""
        rings = np.array([(0, profile[0][1]), *profile, (0, profile[-1][1])])
        angle = (np.arange(sides)[:, None] + [0.5, 1.5, 1.5, 0.5]) * (math.tau / sides)
        radial = np.stack([np.cos(angle), np.sin(angle), 0 * angle], axis=2)
        ring = np.stack([rings[:-1], rings[:-1], rings[1:], rings[1:]], axis=1)[:, None]
        corners = ring[..., :1] * radial + ring[..., 1:] * [0, 0, 1]
        step = np.diff(rings, axis=0)[:, None, None]
        normals = step[..., 1:] * radial - step[..., :1] * [0, 0, 1]
        if axes is not None:
            corners, normals = corners @ axes, normals @ np.linalg.inv(axes).T
        smooth = normals.reshape(-1, 4, 3) if sides > 4 else None
        self.quads(label, material, corners + base, smooth)

    def tube(
        self,
        label: Label,
        material: Material,
        start: Point,
        end: Point,
        radius: float,
        taper: float = 1,
        sides: int = 6,
    ) -> None:
        length = math.dist(start, end)
        x, y, z = ((to - at) / length for at, to in zip(start, end, strict=True))
        level = math.hypot(x, y)
        cos, sin = (x / level, y / level) if level else (1, 0)
        axes = np.array([(z * cos, z * sin, -level), (-sin, cos, 0), (x, y, z)])
        self.lathe(label, material, [(radius, 0), (radius * taper, length)], sides, start, axes)

    def ball(self, label: Label, material: Material, centre: Point, radii: Point) -> None:
        profile = [(math.sin(angle), -math.cos(angle)) for angle in (0.35, 0.95, 1.57, 2.2, 2.8)]
        self.lathe(label, material, profile, 8, centre, np.diag(radii))

    def surfaces(self) -> tuple[Surface, ...]:
        return tuple(
            mesh.assemble(label, material, batches, 0 if label is Label.SKY else self.curvature)
            for (label, material), batches in self._batches.items()
        )
