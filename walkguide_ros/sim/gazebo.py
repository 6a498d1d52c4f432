"""Renders views of a world in a private, headless Gazebo server."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import PIPE

import cv2
import numpy as np
from transforms3d.euler import euler2quat

from walkguide_ros.errors import WalkguideError
from walkguide_ros.sim import sdf
from walkguide_ros.sim.world import Camera, Shot, View, World

INSTALL = (
    "run `micromamba create -p ~/gz -c conda-forge gz-sim8=8.10.0 gz-transport14-python "
    "gz-msgs11-python` and add ~/gz/bin to the end of PATH"
)
CLIENT = Path(__file__).with_name("gazebo_client.py")
COLOUR, LABELS, DEPTH = "/camera", "/segmentation/labels_map", "/depth_camera"
Shoot = Callable[[View, Mapping[str, View]], Shot]
"""Takes the camera's pose, and those of the world's movers."""


def find_gazebo() -> Path:
    """The folder that holds `gz` and the Python that has its bindings."""
    gz = shutil.which("gz")
    if gz is None:
        raise WalkguideError(f"Gazebo's `gz` is not on PATH: {INSTALL}")
    folder = Path(gz).resolve().parent
    if not (folder / "python3").exists():
        raise WalkguideError(f"There is no python3 beside {gz}: {INSTALL}")
    return folder


def render(world: World, camera: Camera, views: Iterable[View]) -> Iterator[Shot]:
    """Yields a shot of each view, and asks for a view only when due."""
    with filming(world, camera) as shoot:
        for view in views:
            yield shoot(view, {})


@contextmanager
def filming(world: World, camera: Camera) -> Iterator[Shoot]:
    programs = find_gazebo()
    layout = _layout(camera)
    with tempfile.TemporaryDirectory(prefix="walkguide-sim-") as name:
        log = Path(name) / "log"
        world_file = sdf.write_world(world, camera, Path(name))
        command = [str(programs / "python3"), "-I", str(CLIENT), str(world_file), str(sdf.STEP_S)]
        command += layout.names or ()
        with (
            log.open("wb") as errors,
            subprocess.Popen(
                command, env=_environment(programs), stdin=PIPE, stdout=PIPE, stderr=errors
            ) as client,
        ):
            assert client.stdin and client.stdout
            requests, answers = client.stdin, client.stdout

            def shoot(view: View, movers: Mapping[str, View]) -> Shot:
                poses = {
                    name: [at.x, at.y, at.z, *euler2quat(at.roll, at.pitch, at.yaw)]
                    for name, at in {"rig": view, **movers}.items()
                }
                # A client that has died shows as a short answer, and its log says why.
                with suppress(BrokenPipeError):
                    os.write(requests.fileno(), json.dumps(poses).encode() + b"\n")
                answer = answers.read(layout.itemsize)
                if len(answer) < layout.itemsize:
                    raise _failure(log)
                pictures = np.frombuffer(answer, layout)[0]
                return Shot(
                    cv2.resize(pictures[COLOUR], camera.size, interpolation=cv2.INTER_AREA),
                    pictures[LABELS][..., 0].copy() if camera.labels else None,
                    pictures[DEPTH] if camera.depth else None,
                )

            yield shoot


def _layout(camera: Camera) -> np.dtype:
    """One answer of the client. Each field is named for its topic."""
    shape = camera.size[::-1]
    fields = [(COLOUR, "u1", (*camera.colour_size[::-1], 3))]
    fields += [(LABELS, "u1", (*shape, 3))] * camera.labels
    return np.dtype([*fields, (DEPTH, "f4", shape)] if camera.depth else fields)


def _environment(programs: Path) -> dict[str, str]:
    # ROS puts its own libraries on LD_LIBRARY_PATH, and they would shadow Gazebo's.
    environment = {name: value for name, value in os.environ.items() if name != "LD_LIBRARY_PATH"}
    environment.update(
        PATH=f"{programs}{os.pathsep}{os.environ['PATH']}",
        GZ_IP="127.0.0.1",
        GZ_PARTITION=f"walkguide-{uuid.uuid4().hex}",
    )
    # A conda environment sets this only when it is activated.
    ogre = programs.parent / "lib" / "OGRE-Next"
    if ogre.is_dir():
        environment.setdefault("OGRE2_RESOURCE_PATH", str(ogre))
    return environment


def _failure(log: Path) -> WalkguideError:
    text = re.sub(r"\x1b\[[0-9;]*m", "", log.read_text(errors="replace"))
    if "ModuleNotFoundError" in text:
        return WalkguideError(f"Gazebo's Python bindings are missing: {INSTALL}")
    lines = [line.strip() for line in text.splitlines() if line.strip()] or ["it gave no reason"]
    first_error = [line for line in lines[:-1] if "[Err]" in line][:1]
    return WalkguideError("Gazebo failed: " + "; ".join([lines[-1], *first_error]))
