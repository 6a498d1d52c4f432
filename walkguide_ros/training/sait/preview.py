"""A sheet of samples, each with its regions, its path and its texts."""

import logging
import textwrap
from pathlib import Path

import cv2
import numpy as np

from walkguide_ros.guidance.decision import Action
from walkguide_ros.io.pictures import write_png
from walkguide_ros.training.sait.files import Rows
from walkguide_ros.training.sait.regions import region_masks
from walkguide_ros.training.sait.sources import Source, Unusable, read_rgb
from walkguide_ros.training.sait.writers import Sample, Writer, route_to
from walkguide_ros.viz.palette import ACTION_COLOURS
from walkguide_ros.viz.text import DARK, WHITE, paste, plate
from walkguide_ros.vlm.savlm.format import parse

COLUMNS = 4
WIDTH, HEIGHT, TEXT, LINE, LETTERS = 480, 300, 14, 21, 64
SIDES = {"left": (70, 160, 255), "right": (255, 200, 60)}

logger = logging.getLogger(__name__)


def write_preview(path: Path, rows: Rows, writer: Writer, count: int) -> None:
    """Of samples spread evenly through the rows."""
    tiles = []
    for index in np.linspace(0, len(rows) - 1, min(count, len(rows))).astype(int):
        source, sample = rows[index]
        try:
            tiles.append(_tile(source, sample, writer))
        except Unusable as fault:
            logger.warning("cannot draw %s: %s", source.name, fault)
    if not tiles:
        return
    columns, height = min(COLUMNS, len(tiles)), max(map(len, tiles)) + 8
    sheet = np.full((-(-len(tiles) // columns) * height, columns * (WIDTH + 8), 3), DARK, np.uint8)
    for number, tile in enumerate(tiles):
        row, column = divmod(number, columns)
        sheet[row * height :, column * (WIDTH + 8) :][: len(tile), :WIDTH] = tile
    write_png(path, sheet)


def _tile(source: Source, sample: Sample, writer: Writer) -> np.ndarray:
    rgb, sight, said = read_rgb(source), writer.reader.read(source), parse(sample.answer)
    objects, scale = writer.objects(rgb), min(WIDTH / rgb.shape[1], HEIGHT / len(rgb))
    rgb = cv2.resize(rgb, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    colours = SIDES | {"path": ACTION_COLOURS[Action.GO if sample.passable else Action.STOP]}
    canvas, size = (0.6 * rgb).astype(np.uint8), np.array(rgb.shape[1::-1])
    masks = region_masks(sight, route_to(sight.scene, sample.goal), objects, rgb.shape)
    for region, mask in masks.items():
        canvas[mask] = 0.78 * rgb[mask] + 0.22 * np.array(colours[region])
    for one in objects:
        corner, opposite = (one.box.reshape(2, 2) * size).astype(int).tolist()
        cv2.rectangle(canvas, corner, opposite, WHITE)
        paste(canvas, plate(one.name, 10), *corner)
    cv2.polylines(canvas, [(said.path * size).astype(np.int32)], False, WHITE, 2, cv2.LINE_AA)
    cv2.circle(canvas, (size * sample.goal).astype(int).tolist(), 6, WHITE, 2, cv2.LINE_AA)
    paste(canvas, plate(source.name, 11), 0, 0)

    pens = [WHITE, colours["left"], colours["right"], WHITE, colours["path"]]
    lines = [
        plate(line, TEXT, pen)
        for text, pen in zip(said.descriptions, pens, strict=True)
        for line in textwrap.wrap(text, LETTERS, max_lines=3)
    ]
    tile = np.full((HEIGHT + LINE * len(lines) + 2, WIDTH, 3), DARK, np.uint8)
    tile[HEIGHT - len(canvas) : HEIGHT, : canvas.shape[1]] = canvas
    for number, line in enumerate(lines):
        paste(tile, line, 0, HEIGHT + LINE * number)
    return tile
