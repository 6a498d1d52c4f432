"""Label pictures of known places, drawn with arithmetic that shares no code with the product."""

import math
from functools import cache

import numpy as np

from walkguide_ros import Camera, Pose
from walkguide_ros.files import shipped
from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.geometry.route import Route
from walkguide_ros.guidance.decision import Scene
from walkguide_ros.io.video import open_video
from walkguide_ros.perception.labels import Label

WIDTH, HEIGHT, HFOV, CAMERA_HEIGHT = 448, 252, 70, 0.8
FOCAL = WIDTH / 2 / math.tan(math.radians(HFOV / 2))
FAR = 1000


class Place:
    def __init__(self, ground=Label.SIDEWALK, pitch=0.0):
        self.pitch = pitch
        right, down = np.meshgrid(
            (np.arange(WIDTH) + 0.5 - WIDTH / 2) / FOCAL,
            (np.arange(HEIGHT) + 0.5 - HEIGHT / 2) / FOCAL,
        )
        cos, sin = math.cos(math.radians(pitch)), math.sin(math.radians(pitch))
        # For each metre forward, how far a ray goes left and down.
        self._left = -right / (cos - down * sin)
        self._fall = (sin + down * cos) / (cos - down * sin)
        self._depth = np.where(self._fall > 0, CAMERA_HEIGHT / self._fall, np.inf)
        self.labels = np.where(self._fall > 0, ground, Label.SKY).astype(np.uint8)

    def flat(self, label, x=(0, FAR), y=(-FAR, FAR)):
        ahead = np.minimum(self._depth, 2 * FAR)
        left = ahead * self._left
        self.labels[(x[0] <= ahead) & (ahead <= x[1]) & (y[0] <= left) & (left <= y[1])] = label
        return self

    def standing(self, label, x, y=0.0, width=0.2, height=1.5):
        above = CAMERA_HEIGHT - x * self._fall
        hit = (abs(x * self._left - y) <= width / 2) & (above <= height) & (x < self._depth)
        self.labels[hit], self._depth[hit] = label, x
        return self

    def scene(self, plan=((10, 0),)):
        view = GroundView(
            Camera.from_hfov(WIDTH, HEIGHT, HFOV), Pose.from_angles(CAMERA_HEIGHT, self.pitch)
        )
        return Scene(self.labels.copy(), view, Route.along(np.array(plan, float)))


def arc(radius, straight=0.0, degrees=90):
    """A plan that runs straight, then bends: to the left for a positive radius."""
    angles = np.radians(np.linspace(0, degrees, 60))
    bend = np.column_stack([straight + abs(radius) * np.sin(angles), radius * (1 - np.cos(angles))])
    return np.vstack([[0, 0], bend])


@cache
def clip_frames():
    """The demo clip's first frame, where the way is clear, and its last, before an obstacle."""
    frames = [frame.rgb for frame in open_video(shipped("config/demo/sidewalk.mp4")).frames]
    return frames[0], frames[-1]
