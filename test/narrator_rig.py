"""A narrator's desk with stand-in models, whose time is an argument."""

from concurrent.futures import Future
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from scenes import Place

from walkguide_ros import Action, Decision, Reason, Settings
from walkguide_ros.guidance.decision import Descriptions
from walkguide_ros.perception.labels import Label
from walkguide_ros.vlm.answers import Cancelled, Grounded, Narration
from walkguide_ros.vlm.narration import models as narration_models
from walkguide_ros.vlm.narration.jobs import Question
from walkguide_ros.vlm.narration.models import Models
from walkguide_ros.vlm.narration.narrator import Desk
from walkguide_ros.vlm.narration.scene import Snapshot

GO = Decision(Reason.CLEAR, Action.GO, passable=True, max_speed=1.0)
STOP = Decision(Reason.OBSTACLE)
CLAIMS = Descriptions("", "A pole, nine metres.", "A parked car.", "", "Go. It is safe.")
POLE = "On the left: pole, five metres."
SIGN = "What does the sign say?"


@pytest.fixture(autouse=True)
def weights(tmp_path_factory, monkeypatch):
    """A file for each shipped model, whatever this checkout holds."""
    root = tmp_path_factory.mktemp("shipped")
    monkeypatch.setattr(narration_models, "shipped", root.joinpath)
    files = {name: root / f"models/{name}/weights.safetensors" for name in ("savlm", "walkgpt")}
    for file in files.values():
        file.parent.mkdir(parents=True)
        file.touch()
    return files


@cache
def scene():
    return Place().standing(Label.POLE, 4.6, 2.0).scene()


class Model:
    description, classes = "a stand-in", (Label.POLE,)

    def __init__(self):
        self.passable, self.error, self.claims, self.on_the_way = True, None, CLAIMS, []

    def narrate(self, cases, watch, wishes):
        if self.error:
            raise self.error
        self.wishes = wishes
        for claimed in self.on_the_way:
            wishes.hear(claimed)
            self.meanwhile()
        return [Narration(self.claims, self.passable, np.empty((0, 2)), "")]

    def chat(self, prompt, rgb, most_tokens, watch):
        return "It says exit."

    def ground(self, cases, watch):
        return [Grounded("", (), "")]


class Office:
    """A desk's outlet and its worker. Work is done only when the test says `finish`."""

    def __init__(self, loads=True, models=None, **settings):
        self.model, self.now, self.work = Model(), 0.0, None
        self.said, self.cautions, self.descriptions, self.answers = [], [], [], []
        self.is_paused = self.is_cancelled = False
        self.seen = Snapshot(np.zeros((252, 448, 3), np.uint8), scene(), GO)
        self.desk = Desk(self, self, models or self._models)
        self.desk.configure(
            Settings.from_names({k.replace("__", "."): v for k, v in settings.items()})
        )
        self.wait(0.1)
        while loads and self.desk.state == "loading":
            self.finish()

    def _models(self, settings):
        models = Models(settings)
        models._savlm = models._walkgpt = lambda: self.model
        return models

    def start(self, work):
        self.work, self.is_cancelled = (work, Future()), False
        return self.work[1]

    def pause(self, is_paused):
        self.is_paused = is_paused

    def cancel(self):
        self.is_cancelled = True

    def say(self, text):
        self.said.append(text)

    def caution(self, halts):
        self.cautions.append(halts)

    def wants_path(self):
        return False

    def described(self, snapshot, narration, source):
        self.descriptions.append(source)

    def answered(self, question, refusal):
        self.answers.append(refusal or question.reply.speech)

    def wait(self, seconds, is_blind=False, **changes):
        self.seen = replace(self.seen, **changes)
        for _ in range(round(seconds * 10)):
            self.now += 0.1
            if not is_blind:
                self.desk.see(self.seen, self.now)
            self.desk.step(self.now)

    def finish(self):
        (work, future), self.work = self.work, None
        try:
            if self.is_cancelled:
                raise Cancelled
            future.set_result(work(lambda: None))
        except Exception as error:
            future.set_exception(error)
        self.wait(0.1)

    def ask(self, text):
        question = Question(text, self.now)
        self.desk.ask(question, self.now)
        self.wait(0.1)
        return question

    def describe(self):
        self.wait(0.1, describes=self.seen.describes + 1)
