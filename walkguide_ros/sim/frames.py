"""Writes a labelled data set of rendered views."""

import math
import re
from pathlib import Path

import numpy as np
from tqdm import tqdm

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import written_whole
from walkguide_ros.io.pictures import encode_jpeg, write_png
from walkguide_ros.sim import cases, gazebo
from walkguide_ros.sim.develop import develop
from walkguide_ros.sim.dice import Dice
from walkguide_ros.sim.generate import check_seed, generate
from walkguide_ros.sim.triangles import Triangles
from walkguide_ros.sim.world import Camera, View, World
from walkguide_ros.training.label_files import write_class_list

SIZE = (640, 360)
OVERSAMPLE = 1.2
MAX_DEPTH = 65.0
HEADER = "image,group,height,pitch,roll,hfov"
ROW = re.compile(r"world.*,world")


def write_frames(out: Path, worlds: int, first_seed: int = 0) -> int:
    """Renders the worlds that the index does not list yet, and returns the set's frame count."""
    if worlds < 1:
        raise WalkguideError(f"The number of worlds must be 1 or more, not {worlds}")
    seeds = range(first_seed, first_seed + worlds)
    check_seed(seeds[0])
    check_seed(seeds[-1])
    gazebo.find_gazebo()
    try:
        rows = _open_set(out)
        finished = {row.split(",")[1] for row in rows}
        due = [seed for seed in seeds if _group(seed) not in finished]
        for seed in tqdm(due, unit="world", disable=None):
            rows += _write_world(out, seed)
            # The index is replaced whole, so it only ever lists complete worlds.
            with written_whole(out / "index.csv") as draft:
                draft.write_text("\n".join([HEADER, *sorted(rows)]) + "\n")
    except OSError as error:
        raise WalkguideError(f"Cannot write frames to {out}: {error.strerror}") from error
    return len(rows)


def _group(seed: int) -> str:
    return f"world{seed:04d}"


def _open_set(out: Path) -> list[str]:
    index = out / "index.csv"
    lines = index.read_text(errors="replace").splitlines() if index.exists() else [HEADER]
    if lines[:1] != [HEADER] or not all(ROW.match(line) for line in lines[1:]):
        raise WalkguideError(f"{index} belongs to another data set: choose an empty folder")
    for folder in ("images", "masks", "depth", "cases"):
        (out / folder).mkdir(parents=True, exist_ok=True)
    write_class_list(out)
    return lines[1:]


def _write_world(out: Path, seed: int) -> list[str]:
    world, dice, rows = generate(seed), Dice(seed), []
    camera = Camera(*SIZE, math.radians(dice.uniform(55, 90)), OVERSAMPLE, depth=True)
    shots = gazebo.render(world, camera, world.views)
    for number, (view, shot) in enumerate(zip(world.views, shots, strict=True)):
        stem = _stem(seed, number)
        assert shot.labels is not None and shot.depth is not None
        rgb = develop(shot.rgb, shot.labels, world.lighting.floor_gloss, dice)
        (out / "images" / f"{stem}.jpg").write_bytes(encode_jpeg(rgb))
        write_png(out / "masks" / f"{stem}.png", shot.labels)
        metres = np.where((shot.depth > 0) & (shot.depth <= MAX_DEPTH), shot.depth, 0)
        write_png(out / "depth" / f"{stem}.png", np.rint(1000 * metres).astype(np.uint16))
        rows.append(",".join([f"{stem}.jpg", _group(seed), *_mounting(camera, view).values()]))
    write_cases(out / "cases", out.resolve().name, seed, world, camera)
    return rows


def write_cases(folder: Path, set_name: str, seed: int, world: World, camera: Camera) -> None:
    triangles, dice = Triangles.of(world.surfaces), Dice(seed)
    for number, view in enumerate(world.views):
        stem = _stem(seed, number)
        files = f"{set_name}/images/{stem}.jpg", f"{set_name}/depth/{stem}.png"
        for count, case in enumerate(cases.find(triangles, camera, view, dice)):
            cases.write(folder / f"{stem}_{count}.xml", case, *files, _mounting(camera, view))


def _stem(seed: int, number: int) -> str:
    return f"{_group(seed)}_{number:02d}"


def _mounting(camera: Camera, view: View) -> dict[str, str]:
    angles = {"pitch": view.pitch, "roll": view.roll, "hfov": camera.hfov}
    degrees = {name: f"{math.degrees(angle):.2f}" for name, angle in angles.items()}
    return {"height": f"{view.height:.3f}", **degrees}
