"""Writes one picture's samples, with our describer or with a vision-language model."""

import logging
import math
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from walkguide_ros.geometry.route import REACH, Route
from walkguide_ros.guidance.decision import Scene
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.guidance.still import Still, Straight
from walkguide_ros.settings import Settings
from walkguide_ros.training.sait.goals import draw_goals, plain_goals
from walkguide_ros.training.sait.regions import centre_line, region_masks
from walkguide_ros.training.sait.sources import Reader, Sight, Source, read_rgb
from walkguide_ros.training.sait.texts import Teller, cause_of
from walkguide_ros.vlm.answers import Chat, Goal
from walkguide_ros.vlm.chats import open_chat
from walkguide_ros.vlm.queries import Detection, ask_six
from walkguide_ros.vlm.savlm.format import compose

if TYPE_CHECKING:
    from walkguide_ros.training.teachers import Detector

DESCRIBER, NO_DETECTOR = "describer", "none"
LEAST_SCORE = 0.7
MOST_TRIES = 3
"""Goals that are judged, for each that is wanted."""
APART = 0.04
"""Of the picture. Nearer goals with one answer are one lesson."""
SAFE_CROSSING = re.compile(r"\bsafe.*\bcross|\bcross.*\bsafe", re.IGNORECASE)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Recipe:
    """Everything but the picture that its samples depend on."""

    writer: str
    served_model: str
    detector: str
    goals: int
    reach: tuple[float, float]
    is_balanced: bool
    seed: int
    settings: Settings


class Sample(NamedTuple):
    goal: Goal
    passable: bool
    subject: str
    """What stops the pair, where the describer wrote it."""
    answer: str


class Writer:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe, self.reader = recipe, Reader(recipe.settings)
        settings = recipe.settings
        self._words = Phrases.read(settings.guidance.phrases).styled(settings.speech)

    @cached_property
    def _chat(self) -> Chat:
        return open_chat(self.recipe.writer, self.recipe.served_model)

    @cached_property
    def _detector(self) -> "Detector":
        from walkguide_ros.training.teachers import DETECTOR, Detector

        return Detector(self.recipe.detector or DETECTOR)

    def objects(self, rgb: np.ndarray) -> list[Detection]:
        if self.recipe.writer == DESCRIBER or self.recipe.detector == NO_DETECTOR:
            return []
        return self._detector.find(rgb, LEAST_SCORE)

    def write(self, source: Source) -> list[Sample]:
        """Raises `Unusable` for a fault of this picture's alone."""
        recipe, sight = self.recipe, self.reader.read(source)
        seed = zlib.crc32(source.name.encode(errors="surrogateescape"))
        random = np.random.default_rng([recipe.seed, seed])
        goals = draw_goals(sight.scene.view, recipe.reach, random)
        if recipe.writer != DESCRIBER and not recipe.is_balanced:
            wanted = range(min(recipe.goals, len(goals.points)))
            return list(self._asked(source, sight, [goals.goal(index) for index in wanted]))
        plain = plain_goals(goals, sight.scene, self.reader.kind_of, recipe.is_balanced, random)
        apart = _apart((goals.goal(index), passable) for index, passable in plain)
        most_alike = math.ceil(recipe.goals / 2) if recipe.is_balanced else recipe.goals
        if recipe.writer != DESCRIBER:
            chosen = [goal for goal, _ in islice(apart, recipe.goals)]
            return list(self._asked(source, sight, chosen))
        described = self._described(
            sight.scene, islice(apart, MOST_TRIES * recipe.goals), most_alike
        )
        return list(islice(described, recipe.goals))

    def _described(
        self, scene: Scene, goals: Iterator[tuple[Goal, bool]], most_alike: int
    ) -> Iterator[Sample]:
        still = Still(scene, self.reader.kind_of, self.recipe.settings)
        teller, counts = Teller(still, self._words), Counter[bool]()
        for goal, passable in goals:
            if counts[passable] == most_alike:
                continue
            judged = still.judge(route := route_to(scene, goal))
            if judged.decision.passable == passable and (told := teller.tell(judged)):
                counts[passable] += 1
                answer = compose(told, passable, centre_line(scene.view, route))
                cause = cause_of(judged.decision)
                yield Sample(goal, passable, cause.label.text if cause else "", answer)

    def _asked(self, source: Source, sight: Sight, goals: list[Goal]) -> Iterator[Sample]:
        rgb = read_rgb(source)
        objects = self.objects(rgb) if goals else []
        for goal in goals:
            route = route_to(sight.scene, goal)
            masks = region_masks(sight, route, objects, rgb.shape)
            said = ask_six(self._chat, rgb, goal, masks, objects)
            told, passable = said.descriptions, said.passable
            if passable is None or not all(told):
                logger.warning("left out %s at %s: the answer is incomplete", source.name, goal)
            elif passable and any(map(SAFE_CROSSING.search, told)):
                logger.warning("left out %s at %s: it calls a crossing safe", source.name, goal)
            else:
                answer = compose(told, passable, centre_line(sight.scene.view, route))
                yield Sample(goal, passable, "", answer)


def route_to(scene: Scene, goal: Goal) -> Route:
    return Straight.through(scene.view.goal(goal, REACH))


def _apart(goals: Iterator[tuple[Goal, bool]]) -> Iterator[tuple[Goal, bool]]:
    taken: dict[bool, list[Goal]] = {True: [], False: []}
    for (x, y), passable in goals:
        if all(abs(x - u) + abs(y - v) >= APART for u, v in taken[passable]):
            taken[passable].append((x, y))
            yield (x, y), passable
