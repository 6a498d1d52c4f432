"""Sun, sky and lamps."""

import math

import numpy as np

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim.builder import Builder
from walkguide_ros.sim.world import Colour, Light, Lighting, Material

SKY_RADIUS = 250.0
BY_DAY = (*["sunny"] * 5, "hazy", *["overcast"] * 3)
"""Weathers, each as often as it is to be picked."""
# The colours of the zenith, the horizon and the sun, then the strengths of sun and skylight.
WEATHERS: dict[str, tuple[Colour, Colour, Colour, tuple[float, float], tuple[float, float]]] = {
    "sunny": ((0.33, 0.54, 0.9), (0.84, 0.9, 0.97), (1.0, 0.94, 0.82), (1.3, 2.1), (0.22, 0.5)),
    "hazy": ((0.68, 0.78, 0.92), (0.96, 0.96, 0.97), (1.0, 0.97, 0.92), (0.5, 0.9), (0.55, 0.8)),
    "overcast": ((0.74, 0.76, 0.8), (0.92, 0.92, 0.93), (1.0, 1.0, 1.0), (0.05, 0.2), (0.7, 1.0)),
    "dusk": ((0.25, 0.32, 0.52), (0.86, 0.68, 0.54), (1.0, 0.68, 0.42), (0.3, 1.2), (0.2, 0.35)),
}


def daylight(b: Builder, weather: str) -> Lighting:
    """Builds the sky and returns its light."""
    zenith, horizon, warmth, sun, skylight = WEATHERS[weather]
    _dome(b, Material(b.palette.texture("sky", zenith, horizon), glows=True, casts_shadow=False))
    elevation = b.uniform(0.12, 0.4) if weather == "dusk" else b.uniform(0.45, 1.25)
    bearing, strength = b.spread(math.pi), b.uniform(*skylight)
    blue = (0.85, 0.93, 1.1) if weather in ("sunny", "dusk") else (1.0, 1.0, 1.02)
    # Ambient light is flat. The fill gives form to what lies in shadow.
    fill = _light(bearing + b.uniform(2, 4), 0.95, _times(blue, 0.75 * strength), False)
    key = _light(bearing, elevation, _times(warmth, b.uniform(*sun)), True)
    wet = weather == "overcast" and b.chance(0.3)
    return Lighting(_times(blue, 0.75 * strength), (key, fill), 0.15 * wet)


def lamplight(b: Builder) -> Lighting:
    tone = b.pick((1.0, 1.0, 1.0), (1.0, 0.9, 0.72), (0.92, 1.0, 1.02), (1.0, 0.95, 0.85))
    bearing = b.spread(math.pi)
    key = _light(bearing, b.uniform(1.1, 1.5), _times(tone, b.uniform(0.15, 0.5)), True)
    fill = _light(bearing + b.uniform(2, 4), 0.7, _times(tone, b.uniform(0.3, 0.7)), False)
    gloss = b.pick(0, b.uniform(0.05, 0.2), b.uniform(0.15, 0.4))
    return Lighting(_times(tone, b.uniform(0.6, 1.0)), (key, fill), gloss)


def _times(colour: Colour, gain: float) -> Colour:
    return colour[0] * gain, colour[1] * gain, colour[2] * gain


def _light(bearing: float, elevation: float, colour: Colour, casts_shadow: bool) -> Light:
    level = math.cos(elevation)
    direction = (level * math.cos(bearing), level * math.sin(bearing), -math.sin(elevation))
    return Light(direction, colour, casts_shadow)


def _dome(b: Builder, material: Material) -> None:
    cells = np.indices((16, 6)).reshape(2, -1).T[:, None]
    uv = (cells + np.array([(0, 0), (0, 1), (1, 1), (1, 0)])) / (16, 6)
    bearing, elevation = uv[..., 0] * math.tau, uv[..., 1] * (math.pi / 2 + 0.05) - 0.05
    level = np.cos(elevation)
    rays = np.stack([level * np.cos(bearing), level * np.sin(bearing), np.sin(elevation)], axis=2)
    b.quads(Label.SKY, material, SKY_RADIUS * rays, uv=uv * (3, 0.98) + (0, 0.01))
