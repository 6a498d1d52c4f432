"""Changes of level, side by side. Each starts at x = 0 and is as long as a flight of stairs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import escalators, fittings, stairs
from walkguide_ros.sim.builder import Builder, Span
from walkguide_ros.sim.stairs import LENGTH
from walkguide_ros.sim.world import Material


@dataclass(frozen=True)
class Site:
    """The floor that leads to a change of level, and the walls round it."""

    label: Label
    ground: Material
    wall: Material


Change = Callable[[Builder, Site, float, bool], None]
"""Fills a gap of the given width in the floor, going down or not."""


def row(b: Builder, site: Site, y: Span, changes: Sequence[tuple[Change, bool]]) -> None:
    """Shares `y` among the changes, with floor between them."""
    share = (y[1] - y[0]) / len(changes)
    for number, (change, down) in enumerate(changes):
        width = (share - 0.32) * b.uniform(0.6, 1)
        if change is escalator:
            width = min(width, b.pick(1.5, 3.0, 3.0))
        with b.at(y=y[0] + (number + 0.5) * share):
            for side in ((-share / 2, -width / 2), (width / 2, share / 2)):
                b.floor(site.label, site.ground, (0, LENGTH), side)
            change(b, site, width, down)


def flight(b: Builder, site: Site, width: float, down: bool) -> None:
    stairs.build(b, stairs.random_flight(b, width, down, 18), site.label, site.ground, site.wall)


def escalator(b: Builder, site: Site, width: float, down: bool) -> None:
    escalators.bank(b, width, down)
    _lining(b, site.wall, width, -3.2)


def step(b: Builder, site: Site, width: float, down: bool) -> None:
    """One step, with an edge that is labelled as a kerb and may look just like the floor."""
    z, half = b.uniform(0.08, 0.2) * (-1 if down else 1), width / 2
    beyond = b.pick(site.ground, site.ground, replace(b.palette.concrete, casts_shadow=False))
    b.floor(site.label, beyond, (0, LENGTH), (-half, half), z)
    _edge(b, site, width, z)
    _looks(b, "step", half)


def drop(b: Builder, site: Site, width: float, down: bool) -> None:
    """An unguarded fall, or the face of a terrace."""
    z, half = b.uniform(0.25, 1.6) * (-1 if down else 0.5), width / 2
    beyond = b.pick(site.ground, b.palette.concrete, b.palette.leaves[0], b.palette.glass)
    b.floor(Label.INACCESSIBLE, beyond, (0, LENGTH), (-half, half), z)
    _lining(b, site.wall, width, z)
    if down:
        _edge(b, site, width, -0.06)
    _looks(b, "step", half)


def ramp(b: Builder, site: Site, width: float, down: bool) -> None:
    half, run = width / 2, b.uniform(3, 6)
    z = run * b.uniform(0.04, 0.1) * (-1 if down else 1)
    slope = [(0, -half, 0), (run, -half, z), (run, half, z), (0, half, 0)]
    b.quads(site.label, site.ground, slope)
    b.floor(site.label, site.ground, (run, LENGTH), (-half, half), z)
    top = max(z, 0) + b.uniform(0.1, 0.6)
    for y in ((-half - 0.15, -half), (half, half + 0.15)):
        b.box(Label.WALL, site.wall, (0, LENGTH), y, (min(z, 0), top))
    b.box(Label.WALL, site.wall, (LENGTH - 0.1, LENGTH), (-half, half), (min(z, 0), top))
    _looks(b, "ramp", half)


def _rim(width: float, inside: float, outside: float) -> list[tuple[Span, Span]]:
    """Four strips round the gap."""
    half = width / 2
    ends = (-outside, inside), (LENGTH - inside, LENGTH + outside)
    sides = (-half - outside, inside - half), (half - inside, half + outside)
    across, along = (-half - outside, half + outside), (inside, LENGTH - inside)
    return [*((x, across) for x in ends), *((along, y) for y in sides)]


def _lining(b: Builder, wall: Material, width: float, z: float) -> None:
    for x, y in _rim(width, 0, 0.02):
        b.box(Label.WALL, wall, x, y, (z, -0.002))


def _edge(b: Builder, site: Site, width: float, z: float) -> None:
    stone = b.pick(replace(site.ground, casts_shadow=True), b.palette.concrete, b.palette.metal())
    broad = b.uniform(0.08, 0.15)
    for x, y in _rim(width, 0, broad) if z < 0 else _rim(width, broad, 0):
        b.box(Label.CURB, stone, x, y, (min(z, 0), max(z, 0) + 0.003))
    if b.chance(0.2):
        fittings.tactile_dots(b, (-0.7, -0.3), (-width / 2, width / 2))


def _looks(b: Builder, subject: str, half: float) -> None:
    for _ in range(4):
        b.look_at(subject, 0, b.spread(0.5 * half), b.spread(0.6), b.uniform(1.2, 4.5))
