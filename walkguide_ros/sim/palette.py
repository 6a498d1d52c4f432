"""The materials of one world. They are shared, because Gazebo pays for each one it loads."""

from dataclasses import replace
from functools import cached_property

from walkguide_ros.sim.dice import Dice
from walkguide_ros.sim.world import WHITE, Colour, Material, Texture

GREYS = ((0.72, 0.71, 0.68), (0.6, 0.6, 0.59), (0.48, 0.48, 0.49), (0.67, 0.65, 0.6))
STONES = (*GREYS, *GREYS, (0.76, 0.69, 0.56), (0.62, 0.42, 0.36), (0.7, 0.54, 0.48))
PAVINGS = (*STONES, (0.36, 0.36, 0.37), (0.55, 0.34, 0.29), (0.46, 0.52, 0.48), (0.52, 0.44, 0.37))
ASPHALTS = ((0.27, 0.27, 0.28), (0.36, 0.36, 0.37), (0.45, 0.45, 0.45), (0.56, 0.55, 0.53))
PLASTERS = ((0.9, 0.89, 0.86), (0.85, 0.8, 0.68), (0.8, 0.82, 0.84), (0.66, 0.72, 0.72))
WOODS = ((0.45, 0.32, 0.2), (0.66, 0.5, 0.32), (0.33, 0.25, 0.19), (0.5, 0.46, 0.4))
GREENS = ((0.3, 0.42, 0.16), (0.22, 0.35, 0.16), (0.42, 0.5, 0.2), (0.36, 0.42, 0.24))
AUTUMN = ((0.7, 0.58, 0.2), (0.62, 0.36, 0.16), (0.48, 0.36, 0.22))
YELLOWS = ((0.88, 0.72, 0.16), (0.8, 0.66, 0.28), (0.76, 0.68, 0.44), (0.9, 0.76, 0.3))
BRIGHTS = (
    (0.75, 0.13, 0.1), (0.12, 0.28, 0.62), (0.12, 0.38, 0.22), (0.9, 0.74, 0.12),
    (0.92, 0.4, 0.1), (0.16, 0.2, 0.3), (0.4, 0.58, 0.7), (0.45, 0.2, 0.25),
)  # fmt: skip
PAVING_PATTERNS = (
    "slabs", "slabs", "slabs", "panels", "flags", "flags", "tiles", "bricks", "bricks", "setts",
    "zigzag", "zigzag", "herringbone", "basket", "asphalt", "asphalt",
)  # fmt: skip


class Palette:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._grime = self.texture("plain", WHITE, size=0.8)
        self.black = self.painted((0.12, 0.12, 0.13))
        self.white = self.painted((0.9, 0.9, 0.88))
        self.steel = self.painted(dice.near((0.56, 0.58, 0.6), 0.25))
        self.glass = replace(self.painted(dice.near((0.17, 0.21, 0.25), 0.4)), roughness=0.25)
        self.lamp = Material(self._grime, glows=True, casts_shadow=False)
        self.skin = self.painted(dice.near((0.72, 0.54, 0.44), 0.3))
        self.brights = [self.painted(dice.near(dice.pick(*BRIGHTS), 0.25)) for _ in range(4)]
        self.concrete = Material(self.texture("asphalt", dice.pick(*GREYS), size=1.2))
        self.wood = Material(self.texture("streaked", dice.pick(*WOODS), size=0.7))
        self.bark = Material(self.texture("streaked", dice.pick(*WOODS[2:]), size=0.6))
        self.striped = Material(self.texture("stripes", dice.pick(*BRIGHTS), dice.pick(*GREYS)))
        self.leaves = [
            Material(self.texture("mottled", dice.pick(*colours), dice.pick(*GREENS), 1.5))
            for colours in (GREENS, GREENS + AUTUMN)
        ]
        tactile = dice.pick(*YELLOWS * 4, GREYS[1], (0.66, 0.32, 0.27), (0.85, 0.85, 0.82))
        tiles = self.texture("panels", tactile, size=dice.pick(1.2, 1.6))
        self.tactile = Material(tiles, roughness=0.7, casts_shadow=False)
        self.walls = [self._wall() for _ in range(3)]

    @cached_property
    def pane(self) -> Material:
        """Glass that can be seen through."""
        tint = self._dice.pick((0.62, 0.8, 0.78), (0.85, 0.9, 0.95), (0.3, 0.36, 0.4))
        clear = self._dice.uniform(0.5, 0.82)
        return Material(self._grime, tint, roughness=0.1, casts_shadow=False, transparency=clear)

    def texture(
        self, pattern: str, colour: Colour, accent: Colour = WHITE, size: float = 1.0
    ) -> Texture:
        dice = self._dice
        varied = dice.near(colour, 0.12)
        accent = varied if accent == colour else dice.near(accent, 0.12)
        return Texture(pattern, varied, accent, size, dice.count(0, 2**31))

    def painted(self, colour: Colour) -> Material:
        return Material(self._grime, colour, roughness=0.5)

    def ground(self, pattern: str, colour: Colour, accent: Colour, size: float) -> Material:
        texture = replace(self.texture(pattern, colour, accent, size), on_ground=True)
        return Material(texture, roughness=self._dice.uniform(0.55, 1.0), casts_shadow=False)

    def paving(self) -> Material:
        dice = self._dice
        pattern = dice.pick(*PAVING_PATTERNS)
        colour = dice.pick(*PAVINGS, *(ASPHALTS * 3 if pattern == "asphalt" else ()))
        accent = dice.pick(dice.near(colour, 0.25), dice.pick(*PAVINGS))
        return self.ground(pattern, colour, accent, dice.uniform(2.4, 3.6))

    def flooring(self) -> Material:
        dice = self._dice
        pattern, colours = dice.pick(
            ("tiles", STONES + PLASTERS),
            ("tiles", STONES + PLASTERS),
            ("tiles", PAVINGS),
            ("flags", STONES + ASPHALTS),
            ("planks", WOODS),
            ("plain", STONES + PLASTERS),
            ("plain", (*WOODS, *ASPHALTS, (0.25, 0.33, 0.42), (0.42, 0.22, 0.22))),
        )
        colour = dice.pick(*colours)
        accent = dice.pick(dice.near(colour, 0.3), dice.pick(*colours))
        return self.ground(pattern, colour, accent, dice.uniform(2.4, 3.6))

    def metal(self) -> Material:
        return self._dice.pick(self.steel, self.steel, self.black, self.white, self.brights[0])

    def paint(self) -> Material:
        return self._dice.pick(*self.brights, self.steel, self.black, self.white)

    def anything(self) -> Material:
        others = (self.concrete, self.wood, self.striped, self.walls[0])
        return self.paint() if self._dice.chance(0.6) else self._dice.pick(*others)

    def _wall(self) -> Material:
        dice = self._dice
        pattern = dice.pick("bricks", "flags", "tiles", "plain", "plain")
        colour = dice.pick(*(PAVINGS if pattern == "bricks" else STONES + PLASTERS * 3))
        return Material(self.texture(pattern, colour, dice.near(colour), dice.uniform(1.5, 2.5)))
