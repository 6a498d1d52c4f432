"""Follows each column of a depth image outwards, to where the ground rises or falls too fast."""

from dataclasses import dataclass

import cv2
import numpy as np

from walkguide_ros.perception.depth_cloud import Cloud, count_near
from walkguide_ros.perception.depth_ground import Footing

STEP_HEIGHT = 0.055
"""Between a 3 cm lip, which must pass, and an 8 cm step, which must not."""
RAMP, GRADE = 0.10, 0.12
"""A ramp of 10% must pass, on a pose that is still a degree out."""
SIGMAS = 4.0
SURE_RANGE, DOUBT_PER_METRE = 5.0, 0.015
"""Far ground is a few rows of pixels, so it takes a larger step to be sure of one."""
SPAN = 4
"""Rows over which a drop is measured: enough to pass over the flying pixels at its edge."""
SHARPNESS = 0.85
"""The share of a drop that comes within two rows."""
RIM = 0.022
"""The share of rows at the bottom that is left out. Sensors smear or fill in their borders."""
VOID_RANGE, VOID_ROWS = 3.5, 8

Pixels = tuple[np.ndarray, np.ndarray]
"""Rows and columns."""


@dataclass(frozen=True)
class Profile:
    """Metres, for each ray. Row 0 stands for the ground underfoot, where each column starts."""

    directions: np.ndarray
    level: np.ndarray
    """The level part of each direction's length."""
    valid: np.ndarray
    ranges: np.ndarray
    heights: np.ndarray
    residuals: np.ndarray
    """Inverse depth, less that of flat ground."""
    blind: np.ndarray
    """By column: the range of the nearest visible ground, were it flat."""
    footing: Footing
    least_step: float

    @classmethod
    def of(cls, cloud: Cloud, footing: Footing, least_step: float = STEP_HEIGHT) -> "Profile":
        directions, height = cloud.directions(footing.pose.rotation), float(footing.pose.height)
        level = cv2.magnitude(directions[0], directions[1])
        valid = (cloud.inverse > 0) & (directions[0] > 0)
        valid[: round(RIM * len(valid))] = False
        depth = 1 / cv2.max(cloud.inverse, 1e-3)
        ranges, heights = level * depth, height + directions[2] * depth
        residuals = cloud.inverse + directions[2] / height
        # Where the ground is not known to be level, a ramp may begin anywhere in the blind strip.
        blind = level[0] * height / np.maximum(-directions[2, 0], 0.1)
        valid[0], ranges[0] = True, 0.85 * blind * footing.is_level
        heights[0] = residuals[0] = 0
        return cls(directions, level, valid, ranges, heights, residuals, blind, footing, least_step)

    def points(self, pixels: Pixels, ranges: np.ndarray) -> np.ndarray:
        """N x 2 metres: these ranges, on those pixels' bearings."""
        return (
            self.directions[:2, pixels[0], pixels[1]]
            * ranges
            / np.maximum(self.level[pixels], 1e-6)
        ).T

    def ground_ranges(self, pixels: Pixels) -> np.ndarray:
        """What happens somewhere in the blind strip is put at the nearest visible ground."""
        return np.where(pixels[0] > 0, self.ranges[pixels], self.blind[pixels[1]])

    def rises(self) -> tuple[np.ndarray, np.ndarray]:
        """How far each point is above the steepest walkable ramp from any ground before it, and
        whether that is too far."""
        lowered = np.where(self.valid, self.heights - GRADE * self.ranges, np.float32(np.inf))
        excess = lowered - np.minimum.accumulate(lowered)
        raised = self.valid & (excess > self._least(GRADE))
        return excess, raised & (count_near(raised, 3, 3) >= 3)

    def descents(self, ground: np.ndarray) -> tuple[Pixels, np.ndarray]:
        """In each column, the last ground before it first falls faster than a walkable ramp, and
        whether it falls out of sight."""
        lifted = np.where(ground, self.heights + GRADE * self.ranges, np.float32(-np.inf))
        sunk = ground & (np.maximum.accumulate(lifted) - lifted > self._least(-GRADE))
        sunk &= count_near(sunk, 5, 5) >= 8
        columns = np.flatnonzero(sunk.any(0))
        first = sunk[:, columns].argmax(0)
        before = np.arange(len(sunk))[:, None] < first
        rows = np.where(before, lifted[:, columns], -np.inf).argmax(0)
        return (rows, columns), first - rows <= SPAN

    def edges(self, ground: np.ndarray) -> tuple[Pixels, np.ndarray, np.ndarray]:
        """The last ground before each drop, the edge's range, and the depth of the drop.

        Seen at a slant, a low drop hides so much ground that it is no steeper than a ramp. But a
        ramp is a bend in inverse depth, and a drop is a jump.
        """
        count = int(np.flatnonzero(ground.any(1))[-1]) + 1
        rows = np.arange(count, dtype=np.int32)[:, None]
        source = np.maximum.accumulate(ground[:count] * rows)  # a hole repeats the ground before it
        row, column = self._jumps(source)
        before, edge, after, beyond = (
            (source[np.clip(row + shift, 0, count - 1), column], column) for shift in (-1, 0, 1, 2)
        )
        keep = self._is_steep(before, after) | self._is_steep(edge, after)
        keep |= self._is_steep(edge, beyond)
        # The edge is where the last ray meets the upper ground, whatever that ray's own noise.
        below = self.footing.pose.height - self.heights[before]
        reach = below * self.level[edge] / np.maximum(-self.directions[2][edge], 1e-3)
        reach = np.where(edge[0] > 0, reach, self.blind[column])
        depth = self.heights[before] - self.heights[beyond]
        return (edge[0][keep], column[keep]), reach[keep], depth[keep]

    def voids(self, ground: np.ndarray) -> Pixels:
        """Near ground beyond which the sensor reads nothing, as over a deep drop or behind a thing
        that is too near to measure."""
        downward = self.directions[2] < -0.02 * self.level
        rows = len(ground) - 1 - (self.valid & downward)[::-1].argmax(0)
        columns = np.arange(len(rows))
        ends = ground[rows, columns] & (self.ranges[rows, columns] < VOID_RANGE)
        # Aligning depth to colour leaves whole columns empty at the sides.
        ends &= (rows > 0) | (np.abs(columns / len(columns) - 0.5) < 0.25)
        ends &= downward.sum(0) - rows > VOID_ROWS
        ends &= np.convolve(ends, np.ones(15), "same") >= 12
        return rows[ends], columns[ends]

    def _jumps(self, source: np.ndarray) -> Pixels:
        """Where inverse depth falls at once, by more than its trend on either side explains."""
        count, width = source.shape
        flat = source * width + np.arange(width, dtype=np.int32)
        residuals, ranges = self.residuals.take(flat), self.ranges.take(flat)
        padded = cv2.copyMakeBorder(residuals, 2 * SPAN, 2 * SPAN, 0, 0, cv2.BORDER_REPLICATE)
        means = cv2.blur(padded, (1, 2))
        falls = means[:-SPAN] - means[SPAN:]
        before, across, after = (falls[SPAN * turn - 1 :][:count] for turn in (1, 2, 3))
        jumps = across - np.maximum(np.maximum(before, after), 0)
        metres = jumps * float(self.footing.pose.height) * np.maximum(ranges, self.blind)
        is_jump = metres / self.level[:count] > 0.9 * self.least_step + _doubt(ranges)
        is_jump &= jumps > SIGMAS * self.footing.noise
        is_jump &= count_near(is_jump, 9, 5) >= 6

        single = padded[2 * SPAN :][:count] - padded[2 * SPAN + 1 :][:count]
        is_jump &= single >= cv2.dilate(single, np.ones((SPAN + 1, 1), np.uint8))
        row, column = np.nonzero(is_jump[:-1])
        # A short ramp far off is a jump too, but one that is spread evenly over its rows.
        larger = np.maximum(single[np.maximum(row - 1, 0), column], single[row + 1, column])
        is_sharp = single[row, column] + np.maximum(larger, 0) > SHARPNESS * across[row, column]
        return row[is_sharp], column[is_sharp]

    def _is_steep(self, near: Pixels, far: Pixels) -> np.ndarray:
        """Whether the ground surely falls faster than a walkable ramp between these pixels."""
        start, end = self.ranges[near], self.ranges[far]
        excess = self.heights[near] - self.heights[far] - RAMP * np.abs(end - start)
        lever = np.abs(self.footing.pose.height - self.heights[near] - RAMP * start)
        return excess > 0.005 + 3 * self.footing.noise * end * lever

    def _least(self, grade: float) -> np.ndarray:
        """The least height that counts. Noise moves a point along its ray."""
        lever = np.abs(float(self.footing.pose.height) - self.heights + grade * self.ranges)
        noise = SIGMAS * self.footing.noise * self.ranges * lever
        return np.maximum(noise, self.least_step + _doubt(self.ranges))


def _doubt(ranges: np.ndarray) -> np.ndarray:
    return DOUBT_PER_METRE * np.maximum(ranges - SURE_RANGE, 0)
