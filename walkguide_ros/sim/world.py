"""What a world is, in plain data. Metres and radians; z is up; colours are sRGB from 0 to 1."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from walkguide_ros.perception.labels import Label

Colour = tuple[float, float, float]
Point = tuple[float, float, float]
WHITE: Colour = (1.0, 1.0, 1.0)


@dataclass(frozen=True)
class Texture:
    """A recipe for a picture that repeats every `size` metres."""

    pattern: str
    colour: Colour = WHITE
    accent: Colour = WHITE
    size: float = 1.0
    seed: int = 0
    on_ground: bool = False


@dataclass(frozen=True)
class Material:
    texture: Texture
    tint: Colour = WHITE
    roughness: float = 0.9
    glows: bool = False
    casts_shadow: bool = True
    transparency: float = 0.0

    @property
    def is_glass(self) -> bool:
        return self.transparency > 0 and self.roughness < 0.2


@dataclass(frozen=True, eq=False)
class Surface:
    """All triangles of one label and material. Arrays are indexed by triangle, then corner."""

    label: Label
    material: Material
    corners: np.ndarray
    normals: np.ndarray
    uv: np.ndarray


@dataclass(frozen=True)
class Light:
    """Parallel light that travels along `direction`. Its colour is linear, and may exceed 1."""

    direction: Point
    colour: Colour
    casts_shadow: bool = False


@dataclass(frozen=True)
class Lighting:
    ambient: Colour
    lights: tuple[Light, ...]
    floor_gloss: float = 0.0


@dataclass(frozen=True)
class View:
    """A camera pose. It looks along +x when the angles are 0; positive pitch looks down."""

    x: float
    y: float
    z: float
    roll: float = 0.0
    pitch: float = 0.0
    yaw: float = 0.0
    ground_z: float = 0.0

    @property
    def height(self) -> float:
        return self.z - self.ground_z


@dataclass(frozen=True)
class Camera:
    """Colour is rendered `oversample` times larger and shrunk, which smooths the edges."""

    width: int
    height: int
    hfov: float
    oversample: float = 1.0
    depth: bool = False
    labels: bool = True

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def colour_size(self) -> tuple[int, int]:
        return round(self.width * self.oversample), round(self.height * self.oversample)


@dataclass(frozen=True, eq=False)
class Shot:
    """What a camera sees. `depth` is in metres along the optical axis, and infinite for none."""

    rgb: np.ndarray
    labels: np.ndarray | None
    depth: np.ndarray | None = None


@dataclass(frozen=True, eq=False)
class World:
    """A scene, and the views of it that are worth rendering."""

    surfaces: tuple[Surface, ...]
    lighting: Lighting
    views: tuple[View, ...]
    movers: Mapping[str, tuple[Surface, ...]] = field(default_factory=dict)
    """Things that can be put somewhere else for each view, each in its own frame."""
