"""Asks the guide each go/stop case, and counts SA-Bench's two errors."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace

from tqdm import tqdm

from walkguide_ros.evaluation.cases import Case
from walkguide_ros.evaluation.report import Gallery, Table, share
from walkguide_ros.io.depth_files import read_depth
from walkguide_ros.io.pictures import read_picture
from walkguide_ros.pipeline import Guide
from walkguide_ros.viz.overlay import Overlay

BLIND_BAND = 0.2
"""The picture-blind baseline goes when the goal is this near the picture's middle column."""
BLIND = "picture-blind baseline"


@dataclass(frozen=True)
class Answer:
    case: Case
    source: str
    passable: bool


def score_cases(cases: list[Case], guide: Guide, shown: int) -> tuple[list[Table], list[Gallery]]:
    """A case that has depth is asked without it and with it."""
    galleries = {
        "stop": Gallery("Wrong go: the path is blocked, and the guide passed it", shown),
        "go": Gallery("Needless stop: the path is free, and the guide refused it", shown),
    }
    answers = []
    for case in tqdm(cases, unit="case", disable=None, leave=False):
        assert case.picture
        rgb = read_picture(case.picture)
        view = case.camera.view(rgb) if case.camera else None
        camera, pose = (view.camera, view.pose) if view else (None, None)
        inputs = {"RGB": None} | ({"RGB-D": read_depth(case.depth)} if case.depth else {})
        for source, depth in inputs.items():
            decision = guide.decide(rgb, (case.x, case.y), camera=camera, pose=pose, depth=depth)
            answers.append(Answer(case, source, decision.passable))
            gallery = galleries[case.decision]
            badness = 0 if case.is_simulated else 1  # real pictures come first
            if decision.passable != (case.decision == "go") and gallery.wants(badness):
                caption = f"{case.file.stem} ({case.subject}, {source}): {decision.reason.value}"
                gallery.add(badness, caption, Overlay().draw(rgb, replace(decision, speech=""), 0))
    blind = [Answer(case, BLIND, abs(case.x - 0.5) <= BLIND_BAND) for case in cases]
    return [
        _table("Go/stop", "pictures", answers + blind, _origin),
        _table("By subject", "subject", answers, lambda one: f"{_origin(one)}: {one.case.subject}"),
    ], list(galleries.values())


def _origin(answer: Answer) -> str:
    return f"{'simulated' if answer.case.is_simulated else 'real'}, {answer.source}"


def _table(title: str, heading: str, answers: list[Answer], key: Callable[[Answer], str]) -> Table:
    right: dict[str, dict[str, list[bool]]] = defaultdict(lambda: {"stop": [], "go": []})
    for answer in answers:
        truth = answer.case.decision
        right[key(answer)][truth].append(answer.passable == (truth == "go"))
    rows = [[name, *map(share, both.values())] for name, both in sorted(right.items())]
    return Table(title, [heading, "stop cases stopped", "go cases passed"], rows)
