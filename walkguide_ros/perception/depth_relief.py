"""Finds what rises, falls or hangs in a depth image, and names it with the labels' help."""

import cv2
import numpy as np

from walkguide_ros.geometry.ground import Pose
from walkguide_ros.geometry.route import REACH
from walkguide_ros.perception.depth_cloud import Cloud
from walkguide_ros.perception.depth_ground import UPRIGHT, Footing, find_footing
from walkguide_ros.perception.depth_marks import Marks, Relief, Shape, with_shapes
from walkguide_ros.perception.depth_profile import RIM, STEP_HEIGHT, SURE_RANGE, Pixels, Profile
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import CARRIAGEWAY, Kind

HEAD_ROOM = 2.0
OVERHEAD = 1.0
"""A thing this high, with nothing under it, is an overhang."""
APPROACH = 0.3
"""Metres of ground that must show before a step for it to be found."""
LEVEL = 0.04
PLAN_CELL = 0.08
TALLEST_STEP = 0.25
ROAD_SPAN = 2.5
"""Metres past a low drop in which the road must stay down, for the drop to be a kerb."""
MOST_SCATTER = 0.3
"""Metres of noise in range, past which a point says nothing of the path."""
ESTIMATE_STEP, ESTIMATE_NOISE, ESTIMATE_REACH = 0.2, 0.008, 5.0
"""A monocular model bends the ground and blurs edges, so only large, near things count."""
PAVING = (Kind.FOOTWAY, Kind.ROAD, Kind.CROSSWALK)


def measured_relief(
    cloud: Cloud,
    labels: np.ndarray,
    kind_of: np.ndarray,
    pose: Pose,
    usual_lean: tuple[float, float] = UPRIGHT,
) -> Relief:
    is_ground = is_paved(kind_of)[cloud.aligned(labels)]
    return _relief(cloud, labels, kind_of, find_footing(cloud, is_ground, pose, usual_lean), False)


def estimated_relief(cloud: Cloud, labels: np.ndarray, kind_of: np.ndarray, pose: Pose) -> Relief:
    """The estimate was scaled to this pose, so it cannot mend it."""
    return _relief(cloud, labels, kind_of, Footing(pose, False, ESTIMATE_NOISE), True)


def _relief(
    cloud: Cloud, labels: np.ndarray, kind_of: np.ndarray, footing: Footing, is_estimate: bool
) -> Relief:
    labels = cloud.aligned(labels)
    kinds = cv2.LUT(labels, with_shapes(kind_of))
    reach = (
        ESTIMATE_REACH if is_estimate else min(REACH + 0.5, (MOST_SCATTER / footing.noise) ** 0.5)
    )
    profile = Profile.of(cloud, footing, ESTIMATE_STEP if is_estimate else STEP_HEIGHT)
    excess, raised = profile.rises()
    ground = profile.valid & ~raised
    standing = raised & (profile.ranges < reach)
    found = [
        *_standing(profile, standing, ground, excess, labels, kinds),
        *_falling(profile, ground, raised, labels, kinds),
    ]
    marks = Marks(*map(np.concatenate, zip(*found, strict=True)))
    marks = marks.where(np.hypot(*marks.points.T) < reach)
    is_level = ground & (np.abs(profile.heights) < LEVEL) & (profile.ranges < SURE_RANGE)
    return Relief(marks, footing, is_level, is_estimate, raised & (profile.heights > LEVEL))


def without_flat_stairs(labels: np.ndarray, relief: Relief) -> np.ndarray:
    """Planks and stripes can look like a flight. What a sensor measures as level is floor."""
    is_flight = (labels == Label.STAIRS) | (labels == Label.STAIRS_DOWN)
    if not is_flight.any():
        return labels
    is_level = relief.pictured(relief.is_level, labels.shape)
    return np.where(is_flight & is_level, np.uint8(Label.FLOOR), labels)


def is_paved(kinds: np.ndarray) -> np.ndarray:
    return np.isin(kinds, PAVING)


def _marks(
    profile: Profile, pixels: Pixels, names: np.ndarray | int, ranges: np.ndarray | None = None
) -> Marks:
    points = profile.points(pixels, profile.ranges[pixels] if ranges is None else ranges)
    names = np.broadcast_to(names, len(points)).astype(np.uint8)
    # A change of level shows only beside the ground before it.
    vanishing = (profile.blind[pixels[1]] + APPROACH) * (names >= Shape.STEP)
    return Marks(points, names, np.column_stack(pixels), vanishing)


def _standing(
    profile: Profile,
    standing: np.ndarray,
    ground: np.ndarray,
    excess: np.ndarray,
    labels: np.ndarray,
    kinds: np.ndarray,
) -> list[Marks]:
    ranges, columns = profile.ranges, np.arange(standing.shape[1])
    clearance = profile.heights - _ground_under(profile, ground)
    # A door's lintel is 2.03 m up, and must not be a stop.
    standing = standing & (clearance < HEAD_ROOM - (0.004 + 3 * profile.footing.noise) * ranges)
    hanging = _hanging(profile, standing, clearance < OVERHEAD)
    standing &= ~hanging

    # Each column's first rise gives a name to whatever the labels call ground.
    first = standing.argmax(0)
    start = ranges[first, columns]
    peak = np.where(standing & (ranges < start + 0.2), excess, np.float32(0)).max(0)
    before = np.arange(len(ranges))[:, None] < first
    foot = len(ranges) - 1 - (before & (excess < 0.002))[::-1].argmax(0)
    is_low = (peak < TALLEST_STEP) & (clearance[first, columns] < 2 * TALLEST_STEP + 0.1 * start)
    is_slope = is_low & (start - ranges[foot, columns] > 0.2 + 0.02 * start) & standing.any(0)
    is_slope &= peak < 2 * profile.least_step + 0.01 * start
    steps = _as_labelled(Shape.STEP, (first, columns), labels, kinds, is_low)
    shapes = np.where(is_slope, Shape.SLOPE, np.where(is_low, steps, Label.OBSTACLE))

    # An upright face is many pixels and one place.
    cells = np.where(standing, ranges * 20, 0).astype(np.int16)
    standing[1:] &= cells[1:] != cells[:-1]
    pixels = _pixels(standing)
    is_known = np.isin(kinds[pixels], (Kind.SOLID, Kind.STAIRS)) & (labels[pixels] != Label.SKY)
    is_tall = (excess[pixels] > TALLEST_STEP) & ~is_slope[pixels[1]]
    names = np.where(is_tall, Label.OBSTACLE, shapes[pixels[1]])
    names = np.where(is_known, labels[pixels], names)
    is_slope &= foot > 0
    slopes = _marks(profile, (foot[is_slope], columns[is_slope]), Shape.SLOPE)
    return [_marks(profile, pixels, names), slopes, _overhangs(profile, hanging)]


def _hanging(profile: Profile, standing: np.ndarray, is_low: np.ndarray) -> np.ndarray:
    """What is high, with open space seen under it and nothing close by that reaches down."""
    low = standing & is_low
    bottom = np.s_[: round(2 * RIM * len(low)) + 1]
    low[bottom] = standing[bottom]  # what rises from below the picture may well reach the ground
    nearest_low = np.where(low, profile.ranges, np.float32(1e3)).min(0)
    hanging = standing & (profile.ranges < nearest_low - 0.5)
    if hanging.any():

        def plan_cells(pixels: Pixels) -> Pixels:
            x, y = (profile.points(pixels, profile.ranges[pixels]).T / PLAN_CELL).astype(int)
            return x, y + size

        size, high = round((REACH + 1) / PLAN_CELL), _pixels(hanging)
        plan = np.zeros((size, 2 * size), np.uint8)
        plan[plan_cells(_pixels(low))] = 1
        hanging[high] = cv2.dilate(plan, np.ones((9, 3), np.uint8))[plan_cells(high)] == 0
    return hanging


def _overhangs(profile: Profile, hanging: np.ndarray) -> Marks:
    pixels = _pixels(hanging)
    marks, columns = _marks(profile, pixels, Shape.OVERHANG), pixels[1]
    # What is lowest in a column stays longest in view.
    top = np.maximum(profile.directions[2, -1] / profile.level[-1], 1e-3)
    rise = profile.heights[hanging.argmax(0)[columns], columns] - profile.footing.pose.height
    return marks._replace(vanishing=np.clip(rise / top[columns], 0, profile.ranges[pixels]))


def _falling(
    profile: Profile, ground: np.ndarray, raised: np.ndarray, labels: np.ndarray, kinds: np.ndarray
) -> list[Marks]:
    edges, ranges, depths = profile.edges(ground)
    # The ground seems to drop behind the foot of anything that stands on it.
    is_open = cv2.dilate(raised.view(np.uint8), np.ones((5, 5), np.uint8))[edges] == 0
    is_low = depths < TALLEST_STEP
    names = np.where(is_low & _leads_to_road(profile, edges, ranges, kinds), Label.CURB, Shape.DROP)
    names = _as_labelled(names, edges, labels, kinds, is_low)
    drops = _marks(profile, edges, names, ranges).where(is_open)

    tops, is_sheer = profile.descents(ground)
    names = np.where(is_sheer, Shape.DROP, Shape.SLOPE)
    names = _as_labelled(names, tops, labels, kinds, np.zeros(len(names), bool))
    first_drop = np.full(ground.shape[1], np.inf)
    np.minimum.at(first_drop, edges[1][is_open], ranges[is_open])
    ranges = profile.ground_ranges(tops)
    descents = _marks(profile, tops, names, ranges).where(ranges < first_drop[tops[1]] - 0.6)
    voids = profile.voids(ground)
    return [drops, descents, _marks(profile, voids, Label.UNLABELED, profile.ground_ranges(voids))]


def _leads_to_road(
    profile: Profile, edges: Pixels, ranges: np.ndarray, kinds: np.ndarray
) -> np.ndarray:
    """Whether the ground past each edge is road that stays down. That of a trench comes back up."""
    rows, columns = edges
    kinds, heights = kinds[:, columns], profile.heights[:, columns]
    is_past = (np.arange(len(kinds))[:, None] > rows + 2) & profile.valid[:, columns]
    is_past &= (profile.ranges[:, columns] < ranges + ROAD_SPAN) & (kinds != Kind.SOLID)
    is_road = is_past & np.isin(kinds, CARRIAGEWAY)
    is_back_up = is_past & (heights > profile.heights[np.maximum(rows - 1, 0), columns] - LEVEL)
    return (is_road.sum(0) > 0.8 * is_past.sum(0)) & (is_back_up.sum(0) < 2)


def _as_labelled(
    shapes: np.ndarray | int,
    pixels: Pixels,
    labels: np.ndarray,
    kinds: np.ndarray,
    may_be_kerb: np.ndarray,
) -> np.ndarray:
    """A change of level is stairs or a kerb where the labels see one close by. Where they
    miss the kerb stones, a footway that meets a road will do."""
    around = np.clip(pixels[0] + np.arange(-3, 7)[:, None], 0, len(labels) - 1), pixels[1]
    names, near = np.asarray(shapes), kinds[around]
    meets = np.isin(near, PAVING[1:]).any(0) & (near == int(Kind.FOOTWAY)).any(0)
    names = np.where(meets & may_be_kerb, Label.CURB, names)
    for found in ((near == int(Kind.KERB)) & may_be_kerb, near == int(Kind.STAIRS)):
        names = np.where(found.any(0), (labels[around] * found).max(0), names)
    return names


def _ground_under(profile: Profile, ground: np.ndarray) -> np.ndarray:
    """The height of the ground below each point, or of the last ground seen on the way to it."""
    width, rings = ground.shape[1], round(2 * REACH) + 2
    ring = np.minimum(profile.ranges * 2, rings - 1).astype(np.int32)
    cells = ring + np.arange(width, dtype=np.int32) // 16 * rings
    own, size = cells[:, ::4][ground[:, ::4]], (width // 16 + 1) * rings
    counts = np.bincount(own, minlength=size)
    heights = np.bincount(own, profile.heights[:, ::4][ground[:, ::4]], size)
    is_known = (counts > 0) | (np.arange(size) % rings == 0)
    filled = (heights / np.maximum(counts, 1))[np.maximum.accumulate(np.arange(size) * is_known)]
    return filled.astype(np.float32).take(cells)


def _pixels(mask: np.ndarray) -> Pixels:
    rows, columns = np.divmod(np.flatnonzero(mask), mask.shape[1])
    return rows, columns
