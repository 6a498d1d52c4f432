"""A seed in, a world out."""

from walkguide_ros.errors import WalkguideError
from walkguide_ros.sim import interior, lighting, plaza, street, views
from walkguide_ros.sim.builder import Builder
from walkguide_ros.sim.world import Lighting, World

MAX_SEED = 9999
# The most views of each subject. A scene that offers too many loses the last ones.
STREET_VIEWS = {
    "along": 3, "crossing": 3, "kerb": 2, "close": 2, "barrier": 1, "overhang": 1, "decoy": 2,
    "road": 1, "down": 1, "up": 1, "wall": 1,
}  # fmt: skip
PLAZA_VIEWS = {
    "down": 3, "step": 4, "barrier": 3, "overhang": 1, "decoy": 2, "escalator": 1, "ramp": 1,
    "up": 1, "close": 1, "along": 1,
}  # fmt: skip
INTERIOR_VIEWS = {
    "gate": 4, "edge": 4, "escalator": 3, "down": 2, "barrier": 2, "along": 2, "up": 1, "decoy": 1,
    "wall": 1, "close": 1, "step": 1, "overhang": 1,
}  # fmt: skip


def check_seed(seed: int) -> None:
    if not 0 <= seed <= MAX_SEED:
        raise WalkguideError(f"A seed must be from 0 to {MAX_SEED}, not {seed}")


def generate(seed: int) -> World:
    """Of each six seeds from 0, the third and sixth are indoors and the fifth is a square."""
    check_seed(seed)
    b = Builder(seed)
    if seed % 3 == 2:
        interior.build(b)
        light, wanted = lighting.lamplight(b), INTERIOR_VIEWS
    elif seed % 6 == 4:
        plaza.build(b)
        light, wanted = _any_daylight(b), PLAZA_VIEWS
    else:
        b.curvature = b.pick(0, 0, b.spread(0.03))
        street.build(b, street.plan(b))
        light, wanted = _any_daylight(b), STREET_VIEWS
    surfaces = b.surfaces()
    return World(surfaces, light, views.choose(b, views.Ground(surfaces), b.standpoints, wanted))


def _any_daylight(b: Builder) -> Lighting:
    return lighting.daylight(b, b.pick(*lighting.BY_DAY, "dusk"))
