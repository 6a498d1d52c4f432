"""The narrator for `walkguide run`. Each frame waits for it, and it changes no decision."""

import logging
from typing import NamedTuple

from walkguide_ros.guidance.decision import Decision, Priority
from walkguide_ros.io.frame import Frame
from walkguide_ros.pipeline import Guide
from walkguide_ros.vlm.answers import Narration, Wishes
from walkguide_ros.vlm.narration.cues import Cues
from walkguide_ros.vlm.narration.floor import MOST_SENTENCES, Floor
from walkguide_ros.vlm.narration.guess import guess
from walkguide_ros.vlm.narration.models import Models
from walkguide_ros.vlm.narration.scene import Snapshot

log = logging.getLogger(__name__)


class Told(NamedTuple):
    narration: Narration
    speech: str
    """What the robot would add to the guide's words."""

    @property
    def summary(self) -> str:
        verdict = {True: "go", False: "stop", None: "no decision"}[self.narration.passable]
        words = " ".join(filter(None, self.narration.descriptions))
        plain = "".join(one if one.isprintable() else " " for one in words)
        return f"narrator, unchecked: {verdict}. {plain}".strip()


class Commentary:
    def __init__(self, guide: Guide, wants_path: bool = True) -> None:
        settings = guide.settings.narrator
        if "threads" not in settings.model_fields_set:  # no robot is waiting for the other cores
            settings = settings.model_copy(update={"threads": 0})
        self._guide, self._narrator = guide, Models(settings).narrator()
        self._cues, self._floor, self._wants_path = Cues(), Floor(), wants_path
        log.info("narrator: %s", self._narrator.description)

    def follow(self, frame: Frame, decision: Decision, is_first: bool) -> Told | None:
        """Takes each frame. A recording's first counts as a press of describe."""
        guide, now, scene = self._guide, frame.stamp or 0.0, decision.scene
        if is_first:
            self._cues, self._floor = Cues(), Floor()
            self._cues.press(now)
        speech, odometer = guide.settings.speech, guide.walk.course.lookout.odometer
        if decision.speech:
            self._floor.hear(decision.speech, decision.priority, speech.rate, now)
        if scene is None:
            return None
        heading = odometer.position.heading if odometer.position else 0.0
        seen = Snapshot(frame.rgb, scene, decision, odometer.travel, heading, guide.walk.describes)
        self._cues.see(seen, now)
        cue = self._cues.take(guide.settings.narrator.period, now)
        if cue is None or (goal := seen.goal) is None:
            return None
        wishes = Wishes(self._wants_path, guess(seen, guide.kind_of))
        (narration,) = self._narrator.narrate([(frame.rgb, goal)], wishes=wishes)
        if not cue.is_spoken(decision, speech.verbosity):
            return Told(narration, "")
        words = guide.walk.words
        news = self._floor.news(narration.descriptions, scene, guide.kind_of, words, now)
        line = " ".join(news[:MOST_SENTENCES])
        self._floor.hear(line, Priority.INFO, speech.rate, now)
        return Told(narration, line)


def narration_json(told: Told | None) -> dict[str, object] | None:
    if told is None:
        return None
    return told.narration.descriptions._asdict() | {"passable": told.narration.passable}
