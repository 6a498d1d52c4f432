"""Writes a world as the files that Gazebo loads: SDF, meshes and textures."""

from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import textures
from walkguide_ros.sim.world import Camera, Light, Material, Surface, Texture, World

STEP_S = 0.02


def write_world(world: World, camera: Camera, folder: Path) -> Path:
    """Fills `folder` and returns the SDF file. The cameras ride on a model named `rig`."""
    pictures: dict[Texture, Path] = {}
    visuals: dict[str, list[str]] = {}
    parts = [(surface.label.name.lower(), surface) for surface in world.surfaces]
    parts += [(name, surface) for name, group in world.movers.items() for surface in group]
    for number, (name, surface) in enumerate(parts):
        texture = surface.material.texture
        if texture not in pictures:
            pictures[texture] = folder / f"texture{len(pictures)}.png"
            bgr = cv2.cvtColor(textures.paint(texture), cv2.COLOR_RGB2BGR)
            cv2.imwrite(str(pictures[texture]), bgr, [cv2.IMWRITE_PNG_COMPRESSION, 0])
        mesh = folder / f"surface{number}.obj"
        mesh.write_text(_obj(surface))
        visual = _visual(mesh, surface.material, pictures[texture])
        visuals.setdefault(name, []).append(visual)
    lights = "".join(_light(number, light) for number, light in enumerate(world.lighting.lights))
    labels = {name: surface.label for name, surface in parts if camera.labels}
    models = "".join(_model(name, group, labels.get(name)) for name, group in visuals.items())
    # Gazebo refuses the whole file if a colour exceeds 1.
    ambient = _words(np.minimum(world.lighting.ambient, 1))
    path = folder / "world.sdf"
    path.write_text(f"""<?xml version="1.0"?>
<sdf version="1.9"><world name="walkguide">
  <physics name="step" type="ignored"><max_step_size>{STEP_S}</max_step_size></physics>
  <plugin filename="gz-sim-physics-system" name="gz::sim::systems::Physics">
    <engine><filename>gz-physics-tpe-plugin</filename></engine>
  </plugin>
  <plugin filename="gz-sim-user-commands-system" name="gz::sim::systems::UserCommands"/>
  <plugin filename="gz-sim-sensors-system" name="gz::sim::systems::Sensors">
    <render_engine>ogre2</render_engine>
  </plugin>
  <scene><ambient>{ambient} 1</ambient><grid>false</grid></scene>
  {lights}{models}{_rig(camera)}
</world></sdf>
""")
    return path


def _words(numbers: Iterable[float]) -> str:
    return " ".join(f"{number:.4f}" for number in numbers)


def _obj(surface: Surface) -> str:
    def lines(template: str, rows: np.ndarray) -> str:
        return (template * len(rows)) % tuple(rows.ravel().tolist())

    count = len(surface.corners)
    return (
        "o surface\n"
        + lines("v %.4f %.4f %.4f\n", surface.corners.reshape(-1, 3))
        + lines("vn %.2f %.2f %.2f\n", surface.normals.reshape(-1, 3))
        + lines("vt %.4f %.4f\n", surface.uv.reshape(-1, 2))
        + lines(
            "f %d/%d/%d %d/%d/%d %d/%d/%d\n", np.arange(1, 3 * count + 1).repeat(3).reshape(-1, 9)
        )
    )


def _visual(mesh: Path, material: Material, picture: Path) -> str:
    tint = _words(np.power(material.tint, 2.2))
    if material.glows:
        colours = f"<diffuse>0 0 0 1</diffuse><emissive>{tint} 1</emissive>"
        maps = f"<emissive_map>{picture.name}</emissive_map>"
    else:
        colours = f"<diffuse>{tint} 1</diffuse><specular>1 1 1 1</specular>"
        maps = f"<albedo_map>{picture.name}</albedo_map>"
    return f"""
    <visual name="{mesh.stem}">
      <cast_shadows>{str(material.casts_shadow).lower()}</cast_shadows>
      <transparency>{material.transparency:.2f}</transparency>
      <geometry><mesh><uri>{mesh.name}</uri></mesh></geometry>
      <material>{colours}<pbr><metal>
        {maps}<metalness>0</metalness><roughness>{material.roughness:.2f}</roughness>
      </metal></pbr></material>
    </visual>"""


def _model(name: str, visuals: list[str], label: Label | None) -> str:
    plugin = '<plugin filename="gz-sim-label-system" name="gz::sim::systems::Label">'
    labelling = "" if label is None else f"{plugin}<label>{label.value}</label></plugin>"
    return f"""
  <model name="{name}"><static>true</static>
    <link name="link">{"".join(visuals)}</link>{labelling}
  </model>"""


def _light(number: int, light: Light) -> str:
    # SDF colours stop at 1, so brightness goes in the intensity.
    intensity = max(light.colour)
    colour = _words(channel / intensity for channel in light.colour)
    return f"""
  <light name="light{number}" type="directional">
    <cast_shadows>{str(light.casts_shadow).lower()}</cast_shadows>
    <direction>{_words(light.direction)}</direction><intensity>{intensity:.3f}</intensity>
    <diffuse>{colour} 1</diffuse><specular>{colour} 1</specular>
  </light>"""


def _rig(camera: Camera) -> str:
    def sensor(kind: str, size: tuple[int, int], extra: str = "") -> str:
        return f"""
      <sensor name="{kind}" type="{kind}">
        <topic>{kind}</topic><always_on>true</always_on><update_rate>{1 / STEP_S}</update_rate>
        <camera>
          <horizontal_fov>{camera.hfov}</horizontal_fov>{extra}
          <image>
            <width>{size[0]}</width><height>{size[1]}</height>
            <anti_aliasing>0</anti_aliasing>
          </image>
          <clip><near>0.1</near><far>400</far></clip>
        </camera>
      </sensor>"""

    semantic = "<segmentation_type>semantic</segmentation_type>"
    sensors = sensor("camera", camera.colour_size)
    if camera.labels:
        sensors += sensor("segmentation", camera.size, semantic)
    if camera.depth:
        sensors += sensor("depth_camera", camera.size)
    return f"""
  <model name="rig"><static>true</static>
    <link name="link">{sensors}</link>
  </model>"""
