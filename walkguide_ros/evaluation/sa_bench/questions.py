"""Turns cases into questions: what is true of each, and its mirrored and blind forms."""

import hashlib
from collections import defaultdict
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.evaluation.cases import Case, Flaw
from walkguide_ros.evaluation.sa_bench.records import Point, Question, Truth
from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.geometry.route import REACH, Route
from walkguide_ros.io.pictures import read_picture
from walkguide_ros.perception.labels import Label
from walkguide_ros.training.label_files import our_mask, read_mask
from walkguide_ros.training.layouts import Mount
from walkguide_ros.training.sait.regions import centre_line

Shown = tuple[np.ndarray, Point, Mount]
"""The picture, goal and camera that a source is given."""

LEAST_AREA = 0.0005
"""The share of the picture that a class must cover on a side, to be on that side."""
GRID = (256, 144)


def truths_of(
    cases: list[Case], mount: Mount, most: int | None = None, part: tuple[int, int] = (1, 1)
) -> tuple[list[Truth], list[Flaw]]:
    """Takes `most` real and `most` simulated pictures, and of those the `part`: one of so many.

    The order is the digests', which is as good as random and the same on every machine.
    `mount` stands in where a case names no camera.
    """
    pictures: dict[tuple[bool, str], list[Case]] = defaultdict(list)
    truths, flaws = [], []
    for case in cases:
        assert case.picture
        try:
            digest = hashlib.sha256(case.picture.read_bytes()).hexdigest()[:16]
            pictures[case.is_simulated, digest].append(case)
        except OSError as error:
            flaws.append(Flaw("unreadable", str(case.file), str(error)))
    for is_simulated in (False, True):
        digests = sorted(digest for kind, digest in pictures if kind == is_simulated)
        for digest in digests[:most][part[0] - 1 :: part[1]]:
            sharing = pictures[is_simulated, digest]
            try:
                truths += _truths_on(sharing, digest, mount, flaws)
            except WalkguideError as error:
                flaws += [Flaw("unreadable", str(case.file), str(error)) for case in sharing]
    return truths, flaws


def questions_of(
    truths: list[Truth], blind: bool, mirror: bool
) -> tuple[list[Question], list[Flaw]]:
    """A picture's cases all get the same decoy: another picture, real for real."""
    questions, flaws = [], []
    for is_simulated in (False, True):
        own = [truth for truth in truths if truth.is_simulated == is_simulated]
        pictures = {truth.digest: truth.picture for truth in own}
        places, paths = {digest: n for n, digest in enumerate(pictures)}, list(pictures.values())
        if blind and len(paths) == 1:
            flaws += [Flaw("not shuffled", truth.case) for truth in own]
        for is_mirrored in (False, True)[: 1 + mirror]:
            questions += [Question(truth=truth, is_mirrored=is_mirrored) for truth in own]
            # The same decoy mirrored would let the blind baseline see the mirroring.
            step = -1 if is_mirrored else 1
            for truth in own if blind and len(paths) > 1 else ():
                decoy = paths[(places[truth.digest] + step) % len(paths)]
                questions.append(Question(truth=truth, is_mirrored=is_mirrored, decoy=decoy))
    return sorted(questions, key=lambda one: (one.is_mirrored, bool(one.decoy))), flaws


def shown(questions: list[Question]) -> list[Shown]:
    """Questions on one picture share its array, so that a model need encode it only once."""

    @cache
    def picture(path: Path, is_mirrored: bool) -> np.ndarray:
        return cv2.flip(read_picture(path), 1) if is_mirrored else read_picture(path)

    def show(question: Question) -> Shown:
        truth = question.truth
        rgb = picture(question.decoy or truth.picture, question.is_mirrored)
        (x, y), camera = truth.goal, truth.camera
        if question.is_mirrored:
            return rgb, (1 - x, y), camera.model_copy(update={"roll": -camera.roll})
        return rgb, (x, y), camera

    return list(map(show, questions))


def sides_of(labels: np.ndarray, view: GroundView, goal: Point) -> tuple[list[Label], list[Label]]:
    """Parted by the upright plane through the camera and the goal, which needs no depth."""
    columns, rows = np.meshgrid(*((np.arange(count) + 0.5) / count for count in GRID))
    rays = view.camera.rays(np.column_stack([columns.flat, rows.flat])) @ view.pose.rotation.T
    forward, left = view.goal(goal, REACH)
    is_left = rays[:, 1] * forward > rays[:, 0] * left
    ids = cv2.resize(labels, GRID, interpolation=cv2.INTER_NEAREST_EXACT).ravel()

    def present(side: np.ndarray) -> list[Label]:
        areas = np.bincount(ids[side], minlength=len(Label)) / len(ids)
        return [label for label in Label if areas[label] >= LEAST_AREA]

    return present(is_left), present(~is_left)


def _truths_on(cases: list[Case], digest: str, mount: Mount, flaws: list[Flaw]) -> list[Truth]:
    picture = cases[0].picture
    assert picture
    rgb, labels, truths = read_picture(picture), None, []
    try:
        if mask := our_mask(picture.absolute()):
            labels = read_mask(mask, rgb.shape)
    except WalkguideError as error:
        flaws += [Flaw("no mask", str(case.file), str(error)) for case in cases]
    for case in cases:
        camera, goal = case.camera or mount, (case.x, case.y)
        view = camera.view(rgb)
        truth = Truth(
            case=str(case.file.resolve()),
            picture=picture.resolve(),
            digest=digest,
            camera=camera,
            is_simulated=case.is_simulated,
            subject=case.subject,
            goal=goal,
            passable=case.decision == "go",
            references=case.references,
            path=_path_to(goal, view),
            sides=None if labels is None else sides_of(labels, view, goal),
        )
        truths.append(truth)
    return truths


def _path_to(goal: Point, view: GroundView) -> list[Point]:
    """The two ends of what the picture shows of the straight way to the goal."""
    line = centre_line(view, Route.through(view.goal(goal, REACH)))
    return [(x, y) for x, y in line[[0, -1]].round(3).tolist()] if len(line) else []
