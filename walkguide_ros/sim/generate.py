"""A seed in, a world out."""

from walkguide_ros.errors import WalkguideError
from walkguide_ros.sim import interior, lighting, street, views
from walkguide_ros.sim.builder import Builder
from walkguide_ros.sim.world import World

MAX_SEED = 9999
STREET_VIEWS = {
    "along": 5,
    "crossing": 3,
    "kerb": 2,
    "close": 3,
    "wall": 1,
    "road": 1,
    "down": 2,
    "up": 1,
}
INTERIOR_VIEWS = {"along": 3, "close": 3, "down": 5, "up": 2, "edge": 4, "wall": 1}


def check_seed(seed: int) -> None:
    if not 0 <= seed <= MAX_SEED:
        raise WalkguideError(f"A seed must be from 0 to {MAX_SEED}, not {seed}")


def generate(seed: int) -> World:
    """Seeds that leave 2 when divided by 3 are indoors, and the rest are streets."""
    check_seed(seed)
    b = Builder(seed)
    if seed % 3 == 2:
        interior.build(b)
        light, wanted = lighting.lamplight(b), INTERIOR_VIEWS
    else:
        b.curvature = b.pick(0, 0, b.spread(0.03))
        street.build(b, street.plan(b))
        weather = b.pick(*["sunny"] * 5, "hazy", "overcast", "overcast", "overcast", "dusk")
        light, wanted = lighting.daylight(b, weather), STREET_VIEWS
    surfaces = b.surfaces()
    return World(surfaces, light, views.choose(b, views.Ground(surfaces), b.standpoints, wanted))
