"""A small set of block scenes over flat ground, with exact depth."""

import json

import numpy as np

from walkguide_ros.cli.main import main
from walkguide_ros.perception.labels import Label
from walkguide_ros.training.layouts import Mount
from walkguide_ros.training.plain_sets import write_index, write_picture

WIDTH, HEIGHT, FOCAL = 192, 108, 96
MOUNT = Mount(height=0.8, pitch=0, hfov=90)


def scene(*things):
    """Each thing is a class, its metres ahead, its metres to the left and its width."""
    below = np.arange(HEIGHT)[:, None] + 0.5 - HEIGHT / 2 + np.zeros(WIDTH)
    labels = np.where(below > 0, Label.SIDEWALK, Label.SKY).astype(np.uint8)
    depth = np.where(below > 0, MOUNT.height * FOCAL / below, np.inf)
    for label, ahead, left, width in things:
        across = (WIDTH / 2 - np.arange(WIDTH) - 0.5) * ahead / FOCAL
        covered = (abs(across - left) <= width / 2) & (depth > ahead) & (below > -40)
        labels[covered], depth[covered] = label, ahead
    return labels, depth.astype(np.float32)


SCENES = [
    scene(),
    scene((Label.POLE, 3, 0, 0.3)),
    scene((Label.PEDESTRIAN, 2, 1.5, 0.5)),
    scene((Label.RIDER, 4, -3, 0.8), (Label.DOOR, 6, 3, 1)),
]


def write_set(folder, scenes=SCENES, has_depth=True):
    """A picture's grey tells its class, so that a stand-in for the model can read it."""
    rows = []
    for number, (labels, depth) in enumerate(scenes):
        rgb = np.dstack([7 * labels] * 3)
        depth = depth if has_depth else None
        rows.append(write_picture(folder, str(number), f"walk{number}", MOUNT, rgb, labels, depth))
    write_index(folder, rows)
    return folder


def make(data, out, *options):
    return main(["dataset", "pave", str(data), "--out", str(out), *map(str, options)])


def records(out):
    return [json.loads(line) for line in (out / "rows.jsonl").read_text().splitlines()]
