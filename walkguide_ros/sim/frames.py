"""Writes a labelled data set of rendered views."""

import math
from pathlib import Path

import cv2
from tqdm import tqdm

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import written_whole
from walkguide_ros.io.pictures import write_png
from walkguide_ros.perception.labels import Label
from walkguide_ros.sim import gazebo
from walkguide_ros.sim.develop import develop
from walkguide_ros.sim.dice import Dice
from walkguide_ros.sim.generate import check_seed, generate
from walkguide_ros.sim.world import Camera

SIZE = (640, 360)
# Rendering larger and shrinking smooths the edges.
RENDERED_SIZE = (768, 432)
HEADER = "image,group"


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
        finished = {row.partition(",")[2] for row in rows}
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
    if lines[:1] != [HEADER] or not all(line.startswith("world") for line in lines[1:]):
        raise WalkguideError(f"{index} belongs to another data set: choose an empty folder")
    for folder in ("images", "masks"):
        (out / folder).mkdir(parents=True, exist_ok=True)
    (out / "classes.txt").write_text("".join(f"{label.value} {label.text}\n" for label in Label))
    return lines[1:]


def _write_world(out: Path, seed: int) -> list[str]:
    world, dice, rows = generate(seed), Dice(seed), []
    camera = Camera(*RENDERED_SIZE, math.radians(dice.uniform(55, 90)))
    for number, (rgb, labels) in enumerate(gazebo.render(world, camera, world.views)):
        name = f"{_group(seed)}_{number:02d}"
        labels = cv2.resize(labels, SIZE, interpolation=cv2.INTER_NEAREST_EXACT)
        rgb = cv2.resize(rgb, SIZE, interpolation=cv2.INTER_AREA)
        bgr = cv2.cvtColor(
            develop(rgb, labels, world.lighting.floor_gloss, dice), cv2.COLOR_RGB2BGR
        )
        (out / "images" / f"{name}.jpg").write_bytes(cv2.imencode(".jpg", bgr)[1].tobytes())
        write_png(out / "masks" / f"{name}.png", labels)
        rows.append(f"{name}.jpg,{_group(seed)}")
    return rows
