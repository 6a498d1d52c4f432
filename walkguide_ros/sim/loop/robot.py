"""A kinematic base that obeys late, follows the ground, and drifts in its odometry."""

import math
from collections import deque

import numpy as np
from transforms3d.euler import euler2mat, mat2euler

from walkguide_ros.guidance.gate import Velocity
from walkguide_ros.sim.dice import Dice
from walkguide_ros.sim.loop.pair import CAMERA_AHEAD, CAMERA_HEIGHT, Pair, turned
from walkguide_ros.sim.loop.site import Site
from walkguide_ros.sim.loop.stage import Stage
from walkguide_ros.sim.world import View

DELAY = 0.2
"""Seconds from a frame until the base acts on it: half to decide, and half to obey."""
ACCELERATION, TURN_ACCELERATION = 1.0, 3.0
STILL = 0.02
STRIDE_HZ = 1.7
STANCE = np.linspace(-0.3, 0.3, 13)
MOST_TILT = math.radians(6)
"""A legged body stays nearly level while its feet take a kerb."""


class Robot:
    def __init__(self, stage: Stage, site: Site, dice: Dice) -> None:
        start = stage.start
        self.pair = Pair(np.array([start.x, start.y]), start.yaw)
        self._stage, self._site, self._dice = stage, site, dice
        self._orders = deque([(-math.inf, Velocity())])
        self._z, self._roll, self._pitch = stage.level, 0.0, 0.0
        self._odometry, self._heading = np.zeros(2), 0.0
        self._scale, self._veer = 1 + dice.spread(0.02), dice.spread(0.004)

    def step(self, order: Velocity, seconds: float) -> None:
        pair = self.pair
        self._orders.append((pair.time + DELAY, order))
        while len(self._orders) > 1 and self._orders[1][0] <= pair.time + 1e-6:
            self._orders.popleft()
        wanted = self._orders[0][1]
        speed = _towards(pair.speed, wanted.speed, ACCELERATION * seconds)
        turn_rate = _towards(pair.turn_rate, wanted.turn_rate, TURN_ACCELERATION * seconds)
        metres = (pair.speed + speed) / 2 * seconds
        turn = (pair.turn_rate + turn_rate) / 2 * seconds
        stride = np.array([metres, 0])
        pair.at = pair.at + turned(stride, pair.yaw + turn / 2)
        self._odometry += turned(stride * self._scale, self._heading + turn / 2)
        self._heading += turn + self._veer * metres
        pair.yaw, pair.speed, pair.turn_rate = pair.yaw + turn, speed, turn_rate
        pair.time, pair.walked = round(pair.time + seconds, 6), pair.walked + metres
        pair.standing = pair.standing + seconds if speed < STILL else 0.0
        pair.in_road = pair.in_road + metres if self._site.is_road(pair.feet).any() else 0.0
        self._stand()

    def camera(self) -> View:
        body = euler2mat(self._roll, self._pitch, self.pair.yaw)
        x, y, z = (body @ (CAMERA_AHEAD, 0, CAMERA_HEIGHT) + (*self.pair.at, self._z)).tolist()
        return View(x, y, z, *mat2euler(body @ euler2mat(0, math.radians(self._stage.pitch), 0)))

    def odometry(self) -> tuple[float, float, float, float, float, float]:
        """From where the walk began. The tilt is an inertial sensor's, worse in a rough gait."""
        error = math.radians(0.05 + 0.1 * self._stage.gait * self.pair.speed)
        roll, pitch = self._dice.rng.normal((self._roll, self._pitch), error).tolist()
        x, y = self._odometry.tolist()
        return x, y, self._z - self._stage.level, roll, pitch, self._heading

    def in_odometry(self, points: np.ndarray) -> np.ndarray:
        """World points as a robot that is well localised would place them."""
        return turned(points - self.pair.at, self._heading - self.pair.yaw) + self._odometry

    def _stand(self) -> None:
        pair, level = self.pair, self._stage.level
        heights = self._site.height(pair.at + STANCE[:, None] * pair.forward)
        slope, self._z = np.polyfit(STANCE, heights.clip(level - 0.3, level + 0.3), 1).tolist()
        sway = math.radians(self._stage.gait) * min(2 * pair.speed, 1)
        phase = math.tau * STRIDE_HZ * pair.time
        self._pitch = _towards(0, -math.atan(slope), MOST_TILT) + sway * math.sin(phase)
        self._roll = sway / 3 * math.sin(phase / 2)


def _towards(value: float, wanted: float, most: float) -> float:
    return value + min(max(wanted - value, -most), most)
