"""A robot that walks through ray-cast label pictures at the speed that the guide allows."""

import math
from dataclasses import dataclass, replace

import numpy as np

from walkguide_ros import Action, Camera, Pose, Settings, Signal
from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.geometry.route import Route
from walkguide_ros.guidance.decision import Scene
from walkguide_ros.perception.depth_cloud import Cloud
from walkguide_ros.perception.depth_relief import measured_relief
from walkguide_ros.perception.labels import Label

WIDTH, HEIGHT, TICK = 320, 180, 0.2
WIDE = (-99, 99)
VIEW = GroundView(Camera.from_hfov(WIDTH, HEIGHT, 70), Pose.from_angles(0.8))
FOCAL = WIDTH / 2 / math.tan(math.radians(35))
LEFT = ((WIDTH / 2 - 0.5 - np.arange(WIDTH, dtype="f4")) / FOCAL)[None]
UP = ((HEIGHT / 2 - 0.5 - np.arange(HEIGHT, dtype="f4")) / FOCAL)[:, None]


@dataclass
class Box:
    label: Label
    x: tuple
    y: tuple = WIDE
    z: tuple = (0, 1.7)
    velocity: tuple = (0, 0)


def post(x, y=0.0, label=Label.POLE, side=0.2, height=1.7, velocity=(0, 0)):
    return Box(label, (x, x + side), (y - side / 2, y + side / 2), (0, height), velocity)


def flat(label, x, y=WIDE):
    return Box(label, x, y, (-1, 0.001))


def street(near, far):
    kerbs = [Box(Label.CURB, (x, x + 0.15), WIDE, (-1, 0.002)) for x in (near, far - 0.15)]
    return [flat(Label.ROAD, (near, far)), *kerbs]


class Stroll:
    """The ground is footway as far as `edge`."""

    def __init__(self, guide, boxes=(), *, pose=True, depth=False, edge=99.0, **settings):
        guide.settings = Settings.from_names({k.replace("__", "."): v for k, v in settings.items()})
        guide.reset()
        self.guide, self.boxes, self.pose, self.depth = guide, list(boxes), pose, depth
        self.floor = Box(Label.SIDEWALK, (-99, edge), WIDE, (-1, 0))
        self.x = self.y = self.heading = self.time = self.speed = 0.0
        self.goal, self.signal, self.curvature = (40.0, 0.0), Signal.NONE, 0.0
        self.decisions, self.replies = [], []

    @property
    def last(self):
        return self.decisions[-1]

    @property
    def lines(self):
        return [one.speech for one in self.decisions if one.speech]

    def render(self):
        """Labels and depth."""
        cos, sin = math.cos(self.heading), math.sin(self.heading)
        rays = cos - LEFT * sin + 1e-9, sin + LEFT * cos + 1e-9, UP
        depth = np.full((HEIGHT, WIDTH), 60, "f4")
        labels = np.full(depth.shape, Label.SKY, np.uint8)
        below = Box(Label.SIDEWALK, WIDE, WIDE, (-2, -0.9))
        for box in [below, self.floor, *self.boxes]:
            shift = (*np.multiply(box.velocity, self.time) - (self.x, self.y), -0.8)
            ends = [
                ((low + by) / ray, (high + by) / ray)
                for (low, high), by, ray in zip((box.x, box.y, box.z), shift, rays, strict=True)
            ]
            (x0, x1), (y0, y1), (z0, z1) = ((np.minimum(*e), np.maximum(*e)) for e in ends)
            enters, leaves = np.maximum(np.maximum(x0, y0), z0), np.minimum(np.minimum(x1, y1), z1)
            hit = (enters <= leaves) & (enters > 0) & (enters < depth)
            depth[hit], labels[hit] = enters[hit], box.label
        return labels, depth

    def scene(self):
        (labels, depth), cos, sin = self.render(), math.cos(self.heading), math.sin(self.heading)
        dx, dy = self.goal[0] - self.x, self.goal[1] - self.y
        route = Route.through(np.array([dx * cos + dy * sin, dy * cos - dx * sin]))
        scene = Scene(labels, VIEW, route, signal=self.signal)
        if not self.depth:
            return scene
        cloud = Cloud.from_sensor(depth, VIEW.camera)
        return replace(scene, relief=measured_relief(cloud, labels, self.guide.kind_of, VIEW.pose))

    def step(self, scene=None, steering=None):
        position = (self.x, self.y, self.heading) if self.pose else None
        decision = self.guide.judge(
            scene or self.scene(),
            self.time,
            position=position,
            steering=steering or (1.0, self.curvature),
        )
        self.decisions.append(decision)
        self.speed = 0.0 if steering else min(decision.max_speed, self.speed + 0.5 * TICK)
        self.x += self.speed * TICK * math.cos(self.heading)
        self.y += self.speed * TICK * math.sin(self.heading)
        self.heading += self.speed * TICK * self.curvature
        self.time += TICK
        return decision

    def until(self, wanted, seconds=40):
        for _ in range(round(seconds / TICK)):
            if wanted(self.step()):
                return self.last
        raise AssertionError(f"at x = {self.x:.2f}: {self.last.reason}; said {self.lines}")

    def to_stop(self):
        return self.until(lambda decision: decision.action == Action.STOP)

    def to(self, x):
        """The decisions on the way."""
        first = len(self.decisions)
        self.until(lambda _: self.x >= x)
        return self.decisions[first:]

    def wait(self, seconds):
        return [self.step() for _ in range(round(seconds / TICK))]

    def press(self, button="proceed"):
        self.replies.append(self.guide.press(button, self.time))
        return self.replies[-1]

    def insist(self):
        self.press()
        self.wait(1)
        return self.press()

    def creep(self, held=True):
        return self.guide.hold(held, True, self.time)


def stops(decisions):
    return [one.reason for one in decisions if one.action == Action.STOP]
