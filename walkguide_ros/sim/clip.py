"""The demo clip: a walk along a sunny footway that ends before a bin."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from walkguide_ros.errors import WalkguideError
from walkguide_ros.io.video import VideoWriter
from walkguide_ros.sim import gazebo, lighting, obstacles, street
from walkguide_ros.sim.builder import Builder
from walkguide_ros.sim.generate import check_seed
from walkguide_ros.sim.world import Camera, View, World

DEMO_SEED = 9027
FPS = 15
CAMERA = Camera(960, 540, math.radians(70), oversample=2)
CAMERA_HEIGHT = 0.8
SPEED = 1.0
WALK_S, BRAKE_S, REST_S = 10.0, 2.0, 2.0
START_X = 34.0
FINAL_GAP = 1.2
BIN_RADIUS = 0.3


def travelled(stamp: float) -> float:
    braking = min(max(stamp - WALK_S, 0), BRAKE_S)
    return SPEED * (min(stamp, WALK_S) + braking - braking**2 / (2 * BRAKE_S))


def demo_world(seed: int) -> World:
    """Its views are the clip's frames. The walk runs towards the junction."""
    check_seed(seed)
    b = Builder(seed)
    plan = street.plan(b)
    way = replace(plan.left, width=3.0, verge=1.2, kerb_height=0.13, border=plan.left.paving)
    street.build(b, replace(plan, left=way), walk_clear=True)
    y = plan.half_width + sum(way.walk) / 2
    with b.at(START_X - travelled(math.inf) - FINAL_GAP - BIN_RADIUS, y, way.kerb_height):
        obstacles.litter_bin(b, b.palette.painted((0.16, 0.36, 0.26)), BIN_RADIUS, 0.95)
    light = lighting.daylight(b, "sunny")
    stamps = np.arange(round((WALK_S + BRAKE_S + REST_S) * FPS)) / FPS
    z = way.kerb_height + CAMERA_HEIGHT
    views = tuple(View(START_X - travelled(stamp), y, z, yaw=math.pi) for stamp in stamps)
    return World(b.surfaces(), light, views)


def write_clip(out: Path, seed: int = DEMO_SEED) -> None:
    if out.suffix.lower() != ".mp4" or out.is_dir():
        raise WalkguideError(f"The clip must be an .mp4 file, not {out}")
    world = demo_world(seed)
    gazebo.find_gazebo()
    pictures = tqdm(
        gazebo.render(world, CAMERA, world.views),
        total=len(world.views),
        unit="frame",
        disable=None,
    )
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with VideoWriter(out, FPS) as video:
            for number, shot in enumerate(pictures):
                video.write(shot.rgb, number / FPS)
    except OSError as error:
        raise WalkguideError(f"Cannot write {out}: {error.strerror}") from error
