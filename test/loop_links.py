"""Guides of known behaviour, to test the simulation's referee and scenarios without Gazebo."""

import numpy as np

from walkguide_ros.guidance.gate import Velocity
from walkguide_ros.guidance.scan import ANGLES
from walkguide_ros.io.exchange import Answer
from walkguide_ros.sim.loop.pair import MIDDLE, left_along, left_of
from walkguide_ros.sim.loop.planner import ahead
from walkguide_ros.sim.loop.run import Walk
from walkguide_ros.sim.loop.sensor import HEIGHT, WIDTH
from walkguide_ros.sim.loop.verdict import Trial
from walkguide_ros.sim.world import Shot

GREY = Shot(np.full((HEIGHT, WIDTH, 3), 120, np.uint8), None)
IN_VIEW = np.abs(ANGLES) < np.radians(35)
RANGES = np.arange(0.4, 6, 0.04)


def judged(scenario, link_class, seed=0, **options):
    trial = Trial(scenario=scenario, seed=seed)
    walk = Walk(trial)
    walk.play(link_class(walk, **options), lambda *_: GREY, None)
    return walk.referee.verdict(trial)


def go(sensed, scan=None, lines=()):
    return Answer(sensed.command, "go", "clear", 1.0, "none", lines, scan)


def stop(reason, lines=(), scan=None, signal="none", turn_rate=0.0):
    return Answer(Velocity(0.0, turn_rate), "stop", reason, 0.0, signal, lines, scan)


class Reckless:
    """Always says go, except during the `pause` of the walk's clock."""

    def __init__(self, walk, pause=(0, 0)):
        self.pair, self.pause = walk.pair, pause

    def step(self, sensed):
        return stop("unsure") if self.pause[0] <= self.pair.time < self.pause[1] else go(sensed)


class AllSeeing:
    """Reads the world itself. It crosses after `presses`, and names a lost camera with `excuse`."""

    def __init__(self, walk, presses=2, excuse="My camera is out. Still in the road."):
        self.walk, self.needed, self.excuse = walk, presses, excuse
        self.presses, self.was_held, self.is_blind, self.last = 0, False, False, None
        self.steps = 0

    def step(self, sensed):
        walk, pair = self.walk, self.walk.pair
        self.presses += bool(sensed.held) and not self.was_held
        self.was_held, self.steps = bool(sensed.held), self.steps + 1
        if self.steps % 2:
            rgb = sensed.rgb
            self.is_blind = rgb is None or rgb is self.last or rgb[::20, ::20].mean() < 20
            self.last = rgb
        if self.is_blind:
            return stop("no_frames", (self.excuse,))
        scan = self.scan() if sensed.rgb is not None else None
        path = ahead(walk.planner.plan, pair.at, 1.7)
        middle = path - MIDDLE * left_along(path)
        sides = middle + np.array([-0.4, 0.4])[:, None, None] * left_of(pair.forward)
        if walk.site.is_fall(sides).any():
            return stop("drop")
        gaps = [actor.distance(middle[3:]) for actor in walk.stage.actors if len(middle) > 3]
        gap = min([walk.site.clearance(middle, tall=True).min(), *gaps])
        if walk.site.is_road(middle).any() and not pair.in_road:
            lights = walk.stage.lights
            signal = ("walk" if lights.shows_walk else "dont_walk") if lights else "none"
            self.presses *= gap >= 0.33
            if self.presses < min(self.needed, 1 if signal == "walk" else 2):
                return stop("kerb", signal=signal)
        if gap < 0.33:
            return stop("obstacle", scan=scan, turn_rate=np.clip(sensed.command[1], -0.3, 0.3))
        return go(sensed, scan, ("Step in behind me.",) if gap < 0.55 else ())

    def scan(self):
        pair = self.walk.pair
        bearings = ANGLES[IN_VIEW] + pair.yaw
        rays = np.column_stack([np.cos(bearings), np.sin(bearings)])
        points = pair.at + rays[:, None] * RANGES[:, None]
        solid = self.walk.site.clearance(points, tall=False) < 0.03
        for actor in self.walk.stage.actors:
            inward = left_of(np.roll(actor.outline, -1, axis=0) - actor.outline)
            solid |= (points @ inward.T > (actor.outline * inward).sum(axis=1) - 0.02).all(axis=2)
        ranges = np.full(len(ANGLES), np.nan)
        ranges[IN_VIEW] = np.where(solid.any(axis=1), RANGES[solid.argmax(axis=1)], np.inf)
        return ranges
