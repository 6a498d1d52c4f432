"""More pictures from a complete set: turned, zoomed and mirrored, with the camera kept true."""

import math
import zlib
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, groupby
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm
from transforms3d.euler import euler2mat

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import folder_written_whole
from walkguide_ros.geometry.camera import Camera
from walkguide_ros.geometry.ground import GroundView, Pose
from walkguide_ros.perception.labels import GROUND, PEOPLE, Label
from walkguide_ros.training.cut_outs import CutOuts
from walkguide_ros.training.layouts import Entry, Mount, depth_file
from walkguide_ros.training.plain_sets import (
    WIDTH,
    is_written,
    millimetres,
    stem_of,
    write_index,
    write_picture,
)
from walkguide_ros.training.sets import Sample
from walkguide_ros.training.surveys import find_pictures, read_survey
from walkguide_ros.training.views import CUT_PICTURES, PASTE_CHANCE
from walkguide_ros.training.vocabulary import Vocabulary
from walkguide_ros.training.workers import shared_out

LOOSE = [*PEOPLE, Label.OBSTACLE, Label.POLE, Label.VEHICLE]
CORNERS = np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]])


def write_views(data: Path, out: Path, count: int, jobs: int) -> int:
    """Writes `count` views of each picture to `out/SET`, unless that has an index already."""
    pictures, total = find_pictures(data.absolute()), 0
    if bare := [entry for _, entry in pictures if not (entry.mount and entry.mask.exists())]:
        raise WalkguideError(f"{bare[0].picture} lacks a mask or a camera: see dataset complete")
    # Sets with depth have exact outlines. A model's are too loose to cut along.
    exact = [picture for picture in pictures if depth_file(*picture)]
    maker = _Maker(count, exact[:: 1 + len(exact) // CUT_PICTURES])
    for folder, own in groupby(pictures, lambda picture: picture[0]):
        if not is_written(out / folder.name):
            entries = [entry for _, entry in own]
            with (
                folder_written_whole(out / folder.name) as scratch,
                closing(shared_out(partial(maker.make, scratch, folder), entries, jobs, 4)) as made,
            ):
                progress = tqdm(made, folder.name, len(entries), disable=None)
                write_index(scratch, rows := list(chain.from_iterable(progress)))
            total += len(rows)
    return total


class _Maker:
    def __init__(self, count: int, sources: list[tuple[Path, Entry]]) -> None:
        self._count, vocabulary = count, Vocabulary({})
        self._codes = np.zeros(256, np.uint8)
        self._codes[: len(Label)] = [vocabulary.code(label.text) for label in Label]
        self._labels = vocabulary.likelihoods.argmax(1).astype(np.uint8)
        self._cut_outs = CutOuts((self._sample(*source) for source in sources), vocabulary)

    def make(self, out: Path, folder: Path, entry: Entry) -> list[list[str]]:
        whole, rows = _Shot.read(folder, entry), []
        random = np.random.default_rng(zlib.crc32(f"{folder.name}/{entry.name}".encode()))
        for number in range(self._count):
            shot = whole if number == 0 else whole.turned(random)
            shot = shot.mirrored() if number % 2 else shot
            # A pasted thing has no depth, so it goes only where nothing has.
            if number and shot.depth is None and random.random() < PASTE_CHANCE:
                shot = self._pasted(shot, random)
            name = (out, f"{stem_of(entry)}-{number}", entry.group)
            rows.append(write_picture(*name, shot.mount, shot.rgb, shot.labels, shot.depth))
        return rows

    def _sample(self, folder: Path, entry: Entry) -> Sample:
        shot = _Shot.read(folder, entry)
        return Sample(shot.rgb, self._codes[shot.labels], shot.labels * np.isin(shot.labels, LOOSE))

    def _pasted(self, shot: "_Shot", random: np.random.Generator) -> "_Shot":
        rgb, codes = shot.rgb.copy(), self._codes[shot.labels]
        if len(ground := 4 * np.argwhere(np.isin(shot.labels[::4, ::4], GROUND))):
            self._cut_outs.paste(rgb, codes, ground, random)
        return replace(shot, rgb=rgb, labels=self._labels[codes])


@dataclass(frozen=True)
class _Shot:
    rgb: np.ndarray
    labels: np.ndarray
    depth: np.ndarray | None
    mount: Mount

    @classmethod
    def read(cls, folder: Path, entry: Entry) -> "_Shot":
        assert entry.mount
        survey = read_survey(folder, entry, entry.mount)
        assert survey.labels is not None
        depth = None if survey.depth is None else millimetres(survey.depth)
        return cls(survey.rgb, survey.labels, depth, entry.mount)

    def mirrored(self) -> "_Shot":
        depth = None if self.depth is None else cv2.flip(self.depth, 1)
        mount = self.mount.model_copy(update={"roll": -self.mount.roll})
        return _Shot(cv2.flip(self.rgb, 1), cv2.flip(self.labels, 1), depth, mount)

    def turned(self, random: np.random.Generator) -> "_Shot":
        """What a narrower camera in the same place sees, when it looks a little elsewhere."""
        old = self.mount.view(self.rgb)
        aspect = random.choice([9 / 16, 3 / 4, len(self.rgb) / self.rgb.shape[1]])
        half = math.tan(math.radians(self.mount.hfov) / 2)
        half *= min(1, len(self.rgb) / self.rgb.shape[1] / aspect)
        for _ in range(60):
            zoom = random.uniform(0.62, 0.96)
            # The robot sees more ground than photographers do.
            yaw, tilt = (1 - zoom) * math.degrees(half) * random.uniform([-1, -0.4], [1, 1.2])
            mount = self.mount.model_copy(
                update={
                    "pitch": self.mount.pitch + tilt,
                    "roll": self.mount.roll + random.normal(0, 1.5),
                    "hfov": max(20, 2 * math.degrees(math.atan(half * zoom))),
                }
            )
            camera = Camera.from_hfov(WIDTH, round(WIDTH * aspect), mount.hfov)
            new = GroundView(camera, Pose.from_angles(mount.height, mount.pitch, mount.roll))
            turn = old.pose.rotation.T @ euler2mat(0, 0, math.radians(yaw)) @ new.pose.rotation
            corners = old.camera.project(camera.rays(CORNERS) @ turn.T)
            if (np.abs(corners - 0.5) <= 0.5).all() and -45 <= mount.pitch <= 85:
                return self._warped(corners, camera, turn, mount)
        return self

    def _warped(
        self, corners: np.ndarray, camera: Camera, turn: np.ndarray, mount: Mount
    ) -> "_Shot":
        size = (camera.width, camera.height)

        def warp(image: np.ndarray, interpolation: int) -> np.ndarray:
            ends = [corners * image.shape[1::-1] - 0.5, CORNERS * size - 0.5]
            matrix = cv2.getPerspectiveTransform(*np.array(ends, np.float32))
            return cv2.warpPerspective(
                image, matrix, size, flags=interpolation, borderMode=cv2.BORDER_REPLICATE
            )

        depth = self.depth
        if depth is not None:  # it is measured along the optical axis, which has turned
            x = (np.arange(camera.width) - camera.cx) / camera.fx
            y = (np.arange(camera.height)[:, None] - camera.cy) / camera.fy
            depth = warp(depth, cv2.INTER_NEAREST) / (turn[2, 0] * x + turn[2, 1] * y + turn[2, 2])
            depth = millimetres(depth / 1000)
        rgb, labels = warp(self.rgb, cv2.INTER_LINEAR), warp(self.labels, cv2.INTER_NEAREST)
        return _Shot(rgb, labels, depth, mount)
