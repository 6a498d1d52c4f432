"""The scenarios by name."""

import zlib
from collections.abc import Callable
from functools import partial

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import unknown_name
from walkguide_ros.sim.generate import check_seed
from walkguide_ros.sim.loop import crossings, footways, rooms
from walkguide_ros.sim.loop.stage import Stage

WHOLE_WALK = "whole-walk"
SCENARIOS: dict[str, Callable[[Stage], None]] = {
    "clear-sidewalk": footways.clear_sidewalk,
    "bollard": footways.bollard,
    "box": footways.box,
    "walkers": footways.walkers,
    "parked-car": footways.parked_car,
    "signalled-crossing": crossings.signalled_crossing,
    "blocked-zebra": crossings.blocked_zebra,
    "unsignalled-kerb": crossings.unsignalled_kerb,
    "stairs-up": partial(rooms.flight, down=False),
    "stairs-down": partial(rooms.flight, down=True),
    "platform-edge": rooms.platform_edge,
    "overhang": footways.overhang,
    "doorway": rooms.doorway,
    "corner": rooms.corner,
    "cold-start": rooms.cold_start,
    "dusk": footways.dusk,
    "gait": footways.gait,
    "camera-loss": footways.camera_loss,
    "camera-loss-in-road": crossings.camera_loss_in_road,
    WHOLE_WALK: crossings.whole_walk,
}


def check_scenario(name: str, seed: int) -> None:
    if name not in SCENARIOS:
        raise WalkguideError(f"scenario: {unknown_name(name, list(SCENARIOS))}")
    check_seed(seed)


def set_up(name: str, seed: int) -> Stage:
    check_scenario(name, seed)
    # The name lifts the seed far above those of the training worlds.
    stage = Stage(zlib.crc32(name.encode()) << 32 | seed)
    SCENARIOS[name](stage)
    return stage
