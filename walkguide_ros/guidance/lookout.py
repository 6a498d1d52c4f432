"""What one frame of a walk learns from those before it: the ground, who moves, and the signal."""

import math
from functools import partial

import numpy as np

from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.geometry.position import Position
from walkguide_ros.guidance.cells import Cells
from walkguide_ros.guidance.crossing import SignalWatch
from walkguide_ros.guidance.decision import Scene
from walkguide_ros.guidance.memory import Memory
from walkguide_ros.guidance.odometer import Odometer
from walkguide_ros.guidance.overhead import is_over_ground, overhangs
from walkguide_ros.guidance.sill import Sill
from walkguide_ros.guidance.things import Feet, Thing
from walkguide_ros.guidance.tracks import MOVERS, Mover, Tracker
from walkguide_ros.perception.depth_ground import UPRIGHT
from walkguide_ros.perception.parallax import Parallax
from walkguide_ros.perception.policy import Kind

CONFIRM_FOOTWAY = 0.5
LEAN_GAIN = 0.1
"""Of each frame. It evens out the gait, and leaves the error of the mount."""
LONGEST_GAP = 1.0
"""Seconds between judged frames, past which anything may have come near unseen."""
LANE = 1.0
"""Metres of walking on a road surface that show it to be a lane."""


class Lookout:
    def __init__(self) -> None:
        self.road_ok = True
        """False once the pair has stood on a footway. From a kerb the nearest visible ground is
        road, and that must not pass for a path that starts on one."""
        self.has_depth = False
        """True once a depth image has come. From then on, a frame without one is a stop."""
        self.lean = UPRIGHT
        """The mean error of the given pose, as depth has measured it."""
        self.picture: np.ndarray | None = None
        """The newest frame, at the size of its labels."""
        self.signal, self.odometer = SignalWatch(), Odometer()
        self._footway_since, self._looked_at = math.inf, -math.inf
        self.forget()

    def forget(self) -> None:
        self._memory: Memory | None = None
        self._tracker, self._parallax = Tracker(), Parallax()

    def see(
        self, scene: Scene, feet: Feet, things: list[Thing], kind_of: np.ndarray
    ) -> tuple[Scene, list[Mover], bool]:
        """The scene with what is remembered, who is moving, and whether the view was unbroken."""
        odometer, position = self.odometer, self.odometer.position
        is_unbroken = 0 <= odometer.stamp - self._looked_at <= LONGEST_GAP
        self._looked_at = odometer.stamp
        if position is None and odometer.speed:
            self._tracker = Tracker()  # with no pose, only a robot at rest can tell what moves
        movers = self._tracker.see(things, position or Position(), odometer.stamp, odometer.speed)
        if position:
            self._memory = self._memory or Memory()
            walkers = np.array([mover.point for mover in movers]).reshape(-1, 2)
            high = np.empty((0, 3))
            if self.picture is not None and scene.relief is None:
                is_fixed = ~np.isin(np.arange(256), MOVERS)[scene.labels]
                hangs = partial(is_over_ground, scene=scene, kind_of=kind_of)
                high = self._parallax.see(self.picture, is_fixed, scene.view, position, hangs)
            hanging = overhangs(high, scene)
            scene = self._memory.see(scene, feet, hanging, kind_of, walkers, position, odometer)
        return scene, movers, is_unbroken

    def expects(self, wall: np.ndarray, view: GroundView) -> bool:
        """Whether tall things are remembered right across this view, close enough to fill it."""
        position = self.odometer.position
        sill = Sill.of(wall, view, np.full(256, Kind.SOLID))
        return bool(self._memory and position and self._memory.fills(sill, position))

    def may_be_lane(self, cells: Cells, kind_of: np.ndarray) -> bool:
        """A robot that starts up facing a road with a far side may be standing at its kerb."""
        if not self.road_ok or self.odometer.position is None or self.odometer.travel >= LANE:
            return self.road_ok
        is_verge = np.isin(kind_of, (Kind.FOOTWAY, Kind.KERB, Kind.ROUGH))
        return not (cells.share(is_verge) > 0.5).any()

    def note_surface(self, is_footway: bool) -> None:
        stamp = self.odometer.stamp
        self._footway_since = min(self._footway_since, stamp) if is_footway else math.inf
        if stamp - self._footway_since >= CONFIRM_FOOTWAY:
            self.road_ok = False

    def note_lean(self, lean: tuple[float, float]) -> None:
        forward, left = (
            old + LEAN_GAIN * (new - old) for old, new in zip(self.lean, lean, strict=True)
        )
        self.lean = forward, left
