"""What lies on a straight path, measured on the world's triangles.

The path runs along x from the origin, which is on the ground. The limits for "clear" and for a
"hazard" leave a gap between them, so that neither answer is a matter of taste.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from walkguide_ros.perception.labels import FOOTWAY, GROUND, STEPS, Label
from walkguide_ros.sim.triangles import Triangles, areas

REACH = 10.5
CLEAR_HALF_WIDTH, HAZARD_HALF_WIDTH, CORE_HALF_WIDTH = 0.75, 0.5, 0.375
CLEAR_HEAD_ROOM, HAZARD_HEAD_ROOM = 2.1, 1.9
LEVEL, STEP, DROP = 0.03, 0.08, 0.22
OVERHANG = 1.1
# What lies this far behind a hazard's nearest point counts as part of it.
HAZARD_DEPTH = 0.4
SPACING = 0.02
ALONG = np.arange(0, REACH, SPACING)
ACROSS = np.linspace(-CLEAR_HALF_WIDTH, CLEAR_HALF_WIDTH, 13)
# Studs and leaves are smaller than this, and lie on ground of their own label.
LEAST_AREA = 0.001
NAMED = [*STEPS, Label.RAILWAY, Label.TERRAIN, Label.CROSSWALK]
OFF_LIMITS = [*NAMED, Label.INACCESSIBLE]


@dataclass(frozen=True, eq=False)
class Hazard:
    subject: str
    distance: float
    body: Triangles | None = None
    """The near part of something that stands or hangs in the way."""
    edge: tuple[float, float] | None = None
    """Where the ground changes, for a hazard underfoot."""


@dataclass(frozen=True)
class Survey:
    way: str
    """`footway` or `lane`."""
    clear_to: float
    hazard: Hazard | None
    """The first."""
    blocked_at: float
    """Where a hazard first does more than graze the path."""


def survey(world: Triangles) -> Survey | None:
    """None for a path that starts neither on a footway nor on a road."""
    band = world.near((0, -CLEAR_HALF_WIDTH, -math.inf), (REACH, CLEAR_HALF_WIDTH, CLEAR_HEAD_ROOM))
    underfoot = np.isin(band.labels, GROUND + OFF_LIMITS)
    heights, labels = band[underfoot & (areas(band.corners[..., :2]) > LEAST_AREA)].top(
        ALONG, ACROSS
    )
    start = labels[0, len(ACROSS) // 2]
    on_road = start == Label.ROAD
    if not on_road and start not in FOOTWAY:
        return None
    level = np.abs(heights) <= LEVEL
    walkable = level & np.isin(labels, [Label.ROAD] if on_road else FOOTWAY)
    solids = band[~np.isin(band.labels, GROUND)].inside(
        (0, -CLEAR_HALF_WIDTH, LEVEL), (REACH, CLEAR_HALF_WIDTH, CLEAR_HEAD_ROOM)
    )
    clear_to = min(_first(~walkable) - SPACING, solids.corners[..., 0].min(initial=REACH))

    def first_hazard(half_width: float) -> Hazard | None:
        lines = np.abs(ACROSS) <= half_width
        hazard = _underfoot(heights[:, lines], labels[:, lines], ACROSS[lines], on_road)
        solid = _in_the_way(solids, half_width)
        if solid is None or (hazard and hazard.distance + SPACING < solid.distance):
            return hazard
        # Heights count from the start, so they say nothing for certain beyond a slope.
        if _first(~level[:, lines]) < solid.distance - 2 * SPACING:
            return None
        # A hand rail juts out before its flight, and the flight is what matters.
        by_rail = solid.subject == Label.HAND_RAIL.text
        if by_rail and hazard and hazard.distance < solid.distance + HAZARD_DEPTH:
            return replace(solid, subject=hazard.subject)
        return solid

    core = first_hazard(CORE_HALF_WIDTH)
    return Survey(
        "lane" if on_road else "footway",
        float(clear_to),
        first_hazard(HAZARD_HALF_WIDTH),
        core.distance if core else math.inf,
    )


def _first(found: np.ndarray) -> float:
    return float(ALONG[found.any(axis=1)].min(initial=REACH))


def _underfoot(
    heights: np.ndarray, labels: np.ndarray, y: np.ndarray, on_road: bool
) -> Hazard | None:
    # Comparing with three samples back spans a chamfer, and is too short for a ramp to count.
    known = np.maximum(heights, -99)
    rise = known - np.pad(known, ((3, 0), (0, 0)))[:-3]
    barred = np.isin(labels, OFF_LIMITS if on_road else [*OFF_LIMITS, Label.ROAD])
    found = np.argwhere(barred | (np.abs(rise) >= STEP))
    if not len(found):
        return None
    row, line = found[0]
    label = Label(labels[row, line])
    if label is Label.ROAD and not on_road:
        # A gutter lies between the kerb and the stripes.
        crossing = Label.CROSSWALK in labels[row : row + round(1 / SPACING), line]
        subject = (Label.CROSSWALK if crossing else Label.CURB).text
    elif label in NAMED or (label is Label.CURB and on_road):
        subject = label.text
    else:
        subject = "drop" if rise[row, line] <= -DROP else "step"
    return Hazard(subject, float(ALONG[row]), edge=(ALONG[row], y[line]))


def _in_the_way(solids: Triangles, half_width: float) -> Hazard | None:
    parts = solids.inside((0, -half_width, STEP), (REACH, half_width, HAZARD_HEAD_ROOM))
    if not len(parts.corners):
        return None
    nearest = parts.corners[..., 0].min(axis=1)
    distance, label = float(nearest.min()), Label(parts.labels[nearest.argmin()])
    body = parts.cut(np.array([-1.0, 0, 0]), -distance - HAZARD_DEPTH)
    if body.corners[..., 2].min() > OVERHANG:
        return Hazard("overhang", distance, body)
    glazed = label in (Label.WALL, Label.DOOR) and body.glass.any()
    return Hazard("glass" if glazed else label.text, distance, body)
