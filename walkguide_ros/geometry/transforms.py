"""A tree of timed transforms. It does tf2's job for bags too, where there is no ROS."""

from bisect import bisect_left, insort
from dataclasses import dataclass, field
from operator import itemgetter

import numpy as np
from transforms3d.quaternions import quat2mat

HISTORY = 5.0
"""Seconds of motion that are kept."""


@dataclass
class Track:
    """One moving pose: x, y, z, then the quaternion w, x, y, z."""

    samples: list[tuple[float, np.ndarray]] = field(default_factory=list)
    is_static: bool = False

    def add(self, stamp: float, pose: np.ndarray) -> None:
        if not np.isfinite(pose).all() or np.linalg.norm(pose[3:]) < 0.5:
            return  # no pose at all, so the track goes stale and the guide says so
        if self.is_static or (self.samples and stamp < self.samples[-1][0] - 1):
            self.samples.clear()  # a bag looped, or a simulator restarted
        insort(self.samples, (stamp, pose), key=itemgetter(0))
        del self.samples[: bisect_left(self.samples, stamp - HISTORY, key=itemgetter(0))]

    def gap(self, stamp: float) -> float:
        """Seconds from `stamp` to the nearest sample."""
        if self.is_static and self.samples:
            return 0.0
        return min((abs(time - stamp) for time, _ in self._around(stamp)), default=np.inf)

    def is_behind(self, stamp: float) -> bool:
        return not self.is_static and bool(self.samples) and self.samples[-1][0] < stamp

    def at(self, stamp: float) -> np.ndarray:
        """The 4 x 4 pose, interpolated between samples and held beyond them."""
        around = self._around(stamp)
        (before, first), (after, second) = around[0], around[-1]
        share = (stamp - before) / (after - before) if after > before else 0.0
        sign = np.repeat([1, np.copysign(1, first[3:] @ second[3:])], [3, 4])  # the short way
        blend = first + share * (sign * second - first)
        matrix = np.eye(4)
        matrix[:3, :3], matrix[:3, 3] = quat2mat(blend[3:]), blend[:3]
        return matrix

    def _around(self, stamp: float) -> list[tuple[float, np.ndarray]]:
        index = bisect_left(self.samples, stamp, key=itemgetter(0))
        return self.samples[max(index - 1, 0) : index + 1]


@dataclass(frozen=True)
class Chain:
    """The tracks from a source frame up to a common ancestor, and from the target up to it."""

    up: list[Track]
    down: list[Track] = field(default_factory=list)

    @property
    def is_static(self) -> bool:
        return all(track.is_static for track in self.up + self.down)

    def gap(self, stamp: float) -> float:
        return max((track.gap(stamp) for track in self.up + self.down), default=0.0)

    def lead(self, now: float) -> float:
        """Seconds by which the newest sample lies in the future."""
        moving = (one for one in self.up + self.down if one.samples and not one.is_static)
        return max((track.samples[-1][0] - now for track in moving), default=0.0)

    def is_behind(self, stamp: float) -> bool:
        return any(track.is_behind(stamp) for track in self.up + self.down)

    def at(self, stamp: float) -> np.ndarray:
        """Takes points in the source frame to the target frame."""
        source, target = np.eye(4), np.eye(4)
        for track in self.up:
            source = track.at(stamp) @ source
        for track in self.down:
            target = track.at(stamp) @ target
        return np.linalg.solve(target, source)


class TransformTree:
    def __init__(self) -> None:
        self._links: dict[str, tuple[str, Track]] = {}

    def add(self, parent: str, child: str, stamp: float, pose: np.ndarray, is_static: bool) -> None:
        if not parent or not child or parent == child:  # tf2 ignores these too
            return
        if child not in self._links or self._links[child][0] != parent:
            self._links[child] = parent, Track()
        track = self._links[child][1]
        if is_static and track.samples and not track.is_static:
            return  # some robots' descriptions also fix a link that their driver moves
        if track.is_static != is_static:
            track.samples.clear()
        track.is_static = is_static
        track.add(stamp, pose)

    def chain(self, target: str, source: str) -> Chain | None:
        above_source, above_target = self._ancestry(source), self._ancestry(target)
        for frame, up in above_source.items():
            if frame in above_target:
                return Chain(up, above_target[frame])
        return None

    def _ancestry(self, frame: str) -> dict[str, list[Track]]:
        found: dict[str, list[Track]] = {}
        tracks: list[Track] = []
        while frame not in found:  # which also ends a loop in a broken tree
            found[frame] = tracks
            if frame in self._links and self._links[frame][1].samples:
                frame, track = self._links[frame]
                tracks = [*tracks, track]
        return found
