"""Scores the distance to the nearest obstacle against true depth and true masks.

The truth shares the lens model with the guide, and none of its depth code.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from transforms3d.axangles import axangle2mat

from walkguide_ros.evaluation.report import Table
from walkguide_ros.geometry.camera import Camera
from walkguide_ros.geometry.ground import GroundView, Pose
from walkguide_ros.geometry.route import HALF_WIDTH
from walkguide_ros.guidance.decision import Decision
from walkguide_ros.io.depth_files import depth_files, read_depth
from walkguide_ros.perception.depth_marks import Shape
from walkguide_ros.perception.labels import GROUND, Label
from walkguide_ros.pipeline import Guide
from walkguide_ros.training.layouts import Entry
from walkguide_ros.training.sets import LabelledSet
from walkguide_ros.training.vocabulary import Vocabulary

WITHIN = 5.0
LOWEST, HIGHEST = 0.08, 2.0
LEAST_SHARE = 2e-4
"""Of the depth image. Fewer pixels than this are a slip of the mask, or of the sensor."""
LEAST_FLOOR = 0.03
FLAT = [*GROUND, Label.WATER, Label.RAILWAY, Label.INACCESSIBLE, Label.STAIRS_DOWN]
STANDING = [label for label in Label if label not in (*FLAT, Label.UNLABELED)]
LENSES = {"nyu-depth-v2": Camera(480, 360, 389, 389, 244, 190)}
"""Of public sets whose index names no lens."""
COLUMNS = ["set", "input", "obstacles", "count", "median error", "90th percentile", "missed"]


@dataclass(frozen=True)
class Trial:
    name: str
    truth: float
    """Infinite where the path holds no obstacle."""
    is_foot_in_view: bool
    """Whether it lies beyond the nearest visible ground. If not, labels alone answer 0."""
    reported: dict[str, float]
    """By input. Infinite where the guide reports no obstacle."""


def depth_folder(labelled: LabelledSet) -> Path:
    return labelled.folder / "depth"


def run_trials(
    labelled: LabelledSet, entries: list[Entry], guide: Guide, vocabulary: Vocabulary
) -> Iterator[Trial]:
    """A picture with no pose in its index, and too little floor to fit one, is left out."""
    files = depth_files(depth_folder(labelled), [entry.picture for entry in entries])
    for entry in entries:
        sample, depth = labelled.read(entry), read_depth(files[entry.picture])
        small = cv2.resize(sample.codes, depth.shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT)
        codes, (height, width) = np.asarray(small, np.uint8).ravel(), sample.rgb.shape[:2]
        view = entry.mount.view(sample.rgb) if entry.mount else None
        camera = view.camera if view else LENSES.get(labelled.name)
        camera = camera or Camera.from_hfov(width, height, guide.settings.camera.hfov)
        points = lifted(depth, camera)
        pose = view.pose if view else floor_pose(points, vocabulary.within(GROUND)[codes])
        if pose is None:
            continue
        truth = nearest_obstacle(points, vocabulary.within(STANDING)[codes], pose)
        blind = np.hypot(*GroundView(camera, pose).to_ground(np.array([[0.5, 1]]))[0])
        reported = {
            name: nearest_reported(guide.decide(sample.rgb, camera=camera, pose=pose, depth=given))
            for name, given in (("RGB", None), ("RGB-D", depth))
        }
        yield Trial(entry.name, truth, bool(truth > blind), reported)


def lifted(depth: np.ndarray, camera: Camera) -> np.ndarray:
    """Every pixel as a point in the optical frame, or NaN."""
    metres = depth.ravel() * (0.001 if depth.dtype.kind == "u" else 1.0)
    metres = np.where((metres > 0) & (metres < 65.5), metres, np.nan)
    down, across = ((np.arange(size) + 0.5) / size for size in depth.shape[:2])
    return camera.rays(np.stack(np.meshgrid(across, down), -1).reshape(-1, 2)) * metres[:, None]


def floor_pose(points: np.ndarray, is_floor: np.ndarray) -> Pose | None:
    floor = points[is_floor & (points[:, 2] < 2 * WITHIN)]
    if len(floor) < LEAST_FLOOR * len(points):
        return None
    kept = floor
    for _ in range(4):
        centre = kept.mean(0)
        up = np.linalg.eigh(np.cov(kept.T))[1][:, 0]
        misfit = np.abs((floor - centre) @ up)
        kept = floor[misfit <= np.quantile(misfit, 0.8)]
    up = up * -np.sign(up @ centre)
    level = Pose.from_angles(1).rotation
    x, y, z = level @ up
    if z < 0.5:  # no floor leans so far
        return None
    turn = axangle2mat((y, -x + 1e-12, 0), np.arccos(min(z, 1)))
    return Pose(float(-up @ centre), turn @ level)


def nearest_obstacle(points: np.ndarray, is_standing: np.ndarray, pose: Pose) -> float:
    """The level distance to the nearest thing in the 2 m path, from 8 cm to 2 m up."""
    x, y, z = pose.rotation @ points[is_standing].T
    in_path = (np.abs(y) <= HALF_WIDTH) & (z + pose.height > LOWEST) & (z + pose.height < HIGHEST)
    ranges, rank = np.sort(np.hypot(x, y)[in_path]), round(LEAST_SHARE * len(points))
    return float(ranges[rank]) if len(ranges) > rank else np.inf


def nearest_reported(decision: Decision) -> float:
    standing = (*STANDING, Shape.OVERHANG, Shape.STEP)
    return min((one.distance for one in decision.hazards if one.label in standing), default=np.inf)


def distance_table(trials: dict[str, list[Trial]]) -> Table:
    """A miss counts as an error of 100%."""
    rows = []
    for name, found in trials.items():
        near = [trial for trial in found if trial.truth <= WITHIN]
        groups = {"all": near, "foot in view": [trial for trial in near if trial.is_foot_in_view]}
        for source in ("RGB", "RGB-D"):
            for group, chosen in filter(lambda pair: pair[1], groups.items()):
                errors = np.array([abs(one.reported[source] / one.truth - 1) for one in chosen])
                missed = np.isinf(errors)
                shares = np.quantile(np.where(missed, 1, errors), [0.5, 0.9])
                cells = [str(len(chosen)), *(f"{share:.1%}" for share in shares), str(missed.sum())]
                rows.append([name, source, group, *cells])
    return Table(f"Distance to the nearest obstacle within {WITHIN:g} m", COLUMNS, rows)
