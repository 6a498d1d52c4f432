"""Paints a texture's recipe as a picture that repeats without a seam."""

from collections.abc import Callable

import cv2
import numpy as np

from walkguide_ros.sim import bonds
from walkguide_ros.sim.world import Texture

# Gazebo has no anisotropic filter. Texels that are long in the direction of the walk stand in for
# one, and keep distant paving sharp.
GROUND_SHAPE = (1024, 512)
OTHER_SHAPE = (256, 256)


def paint(texture: Texture) -> np.ndarray:
    """An RGB picture, whose columns run along the surface's x."""
    canvas = Canvas(texture)
    (Canvas.blocks if texture.pattern in bonds.BLOCK_COUNTS else PATTERNS[texture.pattern])(canvas)
    return cv2.convertScaleAbs(canvas.rgb, alpha=255)


class Canvas:
    def __init__(self, texture: Texture) -> None:
        self.texture = texture
        self.rng = np.random.default_rng(texture.seed)
        large = texture.on_ground or texture.pattern == "sky"
        self.rows, self.columns = GROUND_SHAPE if large else OTHER_SHAPE
        self.u = np.arange(self.columns, dtype=np.float32)[None] / self.columns
        self.v = np.arange(self.rows, dtype=np.float32)[:, None] / self.rows
        self.rgb = self.flat(texture.colour)

    def flat(self, colour: object) -> np.ndarray:
        row = np.tile(np.asarray(colour, np.float32), (1, self.columns, 1))
        return row.repeat(self.rows, axis=0)

    def noise(self, *cells: int, stretch: int = 1) -> np.ndarray:
        """Smooth noise of about unit spread, with one octave for each count of cells, rising."""
        total = np.zeros((1, 1), np.float32)
        for count in cells:
            shape = (max(count // stretch, 2), count)
            total = _enlarge(total, shape) + self.rng.standard_normal(shape, np.float32)
        return _enlarge(total, (self.rows, self.columns)) / len(cells) ** 0.5

    def shade(self, factor: np.ndarray) -> None:
        self.rgb *= cv2.cvtColor(np.maximum(factor, 0, dtype=np.float32), cv2.COLOR_GRAY2RGB)

    def cover(self, colour: object, amount: np.ndarray) -> None:
        weight = np.clip(np.broadcast_to(amount, self.rgb.shape[:2]), 0, 1).astype(np.float32)
        self.rgb = cv2.blendLinear(self.flat(colour), self.rgb, weight, 1 - weight)

    def grain(self, most: float = 0.07) -> None:
        blotch, speck = self.rng.uniform(0.01, 0.05), self.rng.uniform(0.2 * most, most)
        self.shade(1 + blotch * self.noise(4, 16, 64) + speck * self.noise(128, self.columns))

    def weather(self) -> None:
        """Stains, cracks and spots."""
        rng = self.rng
        if rng.random() < 0.6:
            stain = np.clip(self.noise(4, 8, 32, 128) - rng.uniform(0.3, 1.3), 0, 0.7)
            self.shade(1 - rng.uniform(-0.15, 0.45) * stain)
        marks = np.full((self.rows, self.columns), 128, np.uint8)
        size = np.array([self.columns, self.rows])
        for _ in range(rng.choice([0, 0, 1, 3, 7])):
            steps = rng.normal(0, 0.003, 2) + rng.normal(0, 0.0025, (110, 2))
            line = ((rng.random(2) + steps.cumsum(axis=0)) * size).astype(np.int32)
            cv2.polylines(marks, [line], False, int(rng.integers(55, 105)), 1, cv2.LINE_AA)
        for _ in range(rng.choice([0, 10, 60, 200])):
            x, y = (int(value) for value in rng.random(2) * size)
            radius, tone = int(rng.integers(1, 4)), int(rng.integers(80, 160))
            cv2.ellipse(marks, (x, y), (radius, 2 * radius), 0, 0, 360, tone, -1)
        self.shade(marks / np.float32(128))

    def blocks(self) -> None:
        rng, bond = self.rng, self.texture.pattern
        u, v = self.u, self.v
        if bond == "setts":
            u, v = u + 0.002 * self.noise(32), v + 0.002 * self.noise(32)
        if self.texture.on_ground and rng.random() < 0.5:
            u, v = v, u
        column, row = bonds.lay(bond, u, v, rng)
        i, j = np.indices((64, 64))
        accents = [i < 0, i < 0, rng.random(i.shape) < 0.3, (i + j) % 2 == 0, j % 8 < 2, i % 4 == 0]
        accented = accents[rng.integers(len(accents))]
        tones = np.where(accented[..., None], self.texture.accent, self.texture.colour)
        tones = tones * rng.normal(1, rng.uniform(0.01, 0.1), (64, 64, 1))
        block = column * 64 + row
        self.rgb = tones.reshape(-1, 3).astype(np.float32).take(block, axis=0)
        edge = (block != np.roll(block, 1, 0)) | (block != np.roll(block, 1, 1))
        width = rng.uniform(1.2, 2.5) if bond == "setts" else rng.uniform(0.5, 1.3)
        joint = cv2.GaussianBlur(edge.astype(np.float32), (0, 0), width) * 2.5 * width
        mortar = np.multiply(self.texture.colour, rng.choice([0.25, 0.4, 0.55, 0.7, 1.25]))
        self.cover(mortar, joint * (0.85 + 0.25 * self.noise(16)))
        self.grain(0.05)
        if self.texture.on_ground and bond not in ("tiles", "planks"):
            self.weather()

    def asphalt(self) -> None:
        self.grain(0.12)
        self.weather()

    def worn(self) -> None:
        self.cover(self.texture.accent, self.noise(8, 32, 128) - self.rng.uniform(-0.1, 2.0))
        self.grain()

    def mottled(self) -> None:
        self.cover(self.texture.accent, 0.4 + 0.4 * self.noise(4, 16, 64))
        self.shade(1 + 0.18 * self.noise(64, 256))

    def streaked(self) -> None:
        self.shade(1 + self.rng.uniform(0.06, 0.22) * self.noise(16, 64, 128, stretch=12))

    def stripes(self) -> None:
        along = [self.u, self.v, self.u + self.v][self.rng.integers(3)]
        self.cover(self.texture.accent, (along * self.rng.choice([2, 4, 12])) % 1 < 0.4)
        self.grain()

    def panels(self) -> None:
        joints = (self.u % 0.25 < 0.003) | (self.v % 0.25 < 0.003)
        self.shade(1 - self.rng.uniform(0.05, 0.35) * joints)
        self.asphalt()

    def kerb(self) -> None:
        self.cover(self.texture.accent, (self.u < 0.5) * (self.noise(8, 64) + 1.5))
        self.cover((0.2, 0.2, 0.18), 0.7 * (self.u % 0.5 < 0.007))
        self.grain()

    def facade(self) -> None:
        self.grain()
        half_width, half_height = self.rng.uniform(0.14, 0.42), self.rng.uniform(0.2, 0.32)
        inset = np.minimum(half_width - abs(self.u - 0.5), half_height - abs(self.v - 0.5))
        self.cover(np.full(3, self.rng.uniform(0.2, 1.0)), inset > -0.025)
        self.cover(self.texture.accent, (inset > 0) & (abs(self.u - 0.5) > 0.01))
        self.shade(1 + 0.2 * (inset > 0) * self.noise(6) - 0.2 * (self.v < 0.03))

    def sky(self) -> None:
        self.cover(self.texture.accent, self.v**4)
        cloud = self.noise(8, 16, 32, 128) * 0.8 - self.rng.uniform(-0.3, 1.5)
        self.cover(np.full(3, max(self.texture.accent)), cloud)


def _enlarge(field: np.ndarray, shape: tuple[int, int]) -> np.ndarray:
    """Resizes with the edges wrapped round, so that the result still repeats."""
    rows, columns = field.shape
    top, left = round(shape[0] / rows), round(shape[1] / columns)
    wrapped = cv2.copyMakeBorder(field, 1, 1, 1, 1, cv2.BORDER_WRAP)
    large = cv2.resize(wrapped, (shape[1] + 2 * left, shape[0] + 2 * top))
    return large[top : top + shape[0], left : left + shape[1]]


PATTERNS: dict[str, Callable[[Canvas], None]] = {
    "plain": Canvas.grain,
    "asphalt": Canvas.asphalt,
    "worn": Canvas.worn,
    "mottled": Canvas.mottled,
    "streaked": Canvas.streaked,
    "stripes": Canvas.stripes,
    "panels": Canvas.panels,
    "kerb": Canvas.kerb,
    "facade": Canvas.facade,
    "sky": Canvas.sky,
}
