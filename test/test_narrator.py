"""When the narrator works, and what it makes of the results. Time is an argument here."""

import json
import os
import sys
import threading
from concurrent.futures import Future
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from narrator_server import NARRATION, ChatServer
from scenes import Place, arc

from walkguide_ros import Action, Decision, Reason, Settings, Signal, WalkguideError
from walkguide_ros.cli.main import main
from walkguide_ros.files import shipped
from walkguide_ros.guidance.decision import Descriptions, Priority
from walkguide_ros.io.pictures import read_picture, write_png
from walkguide_ros.nodes import demo
from walkguide_ros.perception.labels import Label
from walkguide_ros.vlm import narration_models
from walkguide_ros.vlm.answers import Cancelled, Grounded, Narration
from walkguide_ros.vlm.narration import Desk
from walkguide_ros.vlm.narration_jobs import Question
from walkguide_ros.vlm.narration_models import Models
from walkguide_ros.vlm.narration_scene import PATH_COLOUR, Snapshot, goal_of, route_of
from walkguide_ros.vlm.narration_worker import Worker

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
        self.passable, self.error, self.goals = True, None, []

    def narrate(self, cases, watch):
        if self.error:
            raise self.error
        self.goals.append(cases[0][1])
        return [Narration(CLAIMS, self.passable, np.empty((0, 2)), "")]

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


def test_the_goal_is_the_last_point_of_the_plan_that_is_in_the_picture():
    focal = 224 / np.tan(np.radians(35))
    assert goal_of(Place().scene([(30, 0)])) == pytest.approx((0.5, 0.5 + focal * 0.08 / 252))
    assert 0 <= goal_of(Place().scene(arc(4, straight=2)))[0] < 0.05  # where it leaves the picture
    assert goal_of(Place().scene([(1, 0)])) is None


def test_a_models_path_is_put_on_the_ground_and_cut_at_ten_metres():
    assert route_of(np.array([goal_of(Place().scene([(5, 1)]))]), scene()).points[-1] == (
        pytest.approx([5, 1], abs=0.01)
    )
    assert route_of(np.array([[0.5, 0.9], [np.nan, 0], [0.5, -3]]), scene()).length == 10
    assert route_of(np.empty((0, 2)), scene()) is None


def test_while_all_is_well_it_does_nothing():
    office = Office()
    office.wait(60)
    office.wait(0.5, decision=STOP)
    office.wait(5, decision=GO.halted(Reason.HALTED))
    assert (office.work, office.said, office.desk.state) == (None, [], "ready")


def test_a_stop_is_described_once_with_only_what_the_scene_bears_out():
    office = Office()
    office.wait(1.2, decision=STOP)
    office.finish()
    office.wait(60)
    assert office.said == [POLE] and office.descriptions == ["savlm"] and office.work is None
    office.wait(0.1, travel=3.0)
    assert office.desk.state == "describing"


@pytest.mark.parametrize(
    ("decision", "settings"),
    [
        (Decision(Reason.KERB), {}),
        (replace(STOP, whereabouts="We are still in the road."), {}),
        (STOP, {"speech__verbosity": "quiet"}),
        (GO, {"narrator__period": 60}),
    ],
)
def test_some_descriptions_are_published_and_not_spoken(decision, settings):
    office = Office(**settings)
    office.wait(1.2, decision=decision)
    office.finish()
    office.wait(5)
    assert office.descriptions and not office.said


def test_it_waits_for_the_guide_to_end_and_does_not_repeat_it():
    for line, wanted in (("On the right: wall, two metres. " * 3, [POLE]), ("Pole ahead.", [])):
        office = Office()
        office.desk.hear_line(line, Priority.WARNING, office.now)
        office.describe()
        office.finish()
        office.wait(5)
        assert office.said == []
        office.wait(2)
        assert office.said == wanted


def test_a_line_that_the_stops_reminder_would_cut_off_waits_for_it():
    office = Office()
    office.desk.hear_line("Stop. Obstacle ahead.", Priority.STOP, office.now)
    office.wait(12, decision=STOP)
    office.finish()
    office.wait(2.9)
    office.desk.hear_line("Stop. Obstacle ahead.", Priority.STOP, office.now)
    office.wait(1)
    assert office.said == []
    office.wait(1)
    assert office.said == [POLE]


def test_the_spoken_distance_is_the_newest_scenes():
    office = Office(narrator__period=60, speech__verbosity="full")
    office.wait(0.1, travel=1.0, scene=Place().standing(Label.POLE, 3.6, 2.0).scene())
    office.finish()
    assert office.said == ["On the left: pole, four metres."]


@pytest.mark.parametrize(
    "change",
    [
        {"travel": 4.5},
        {"heading": 0.6},
        {"guide": 7},
        {"decision": replace(GO, signal=Signal.WALK)},
        {"scene": Place().scene([(8, 4.5)])},
    ],
)
def test_an_answer_is_dropped_once_the_robot_has_moved_on(change):
    office = Office(narrator__period=60, speech__verbosity="full")
    office.model.passable = False
    office.wait(0.1, **change)
    assert office.is_cancelled
    office.is_cancelled = False  # it ends before it next looks up
    office.finish()
    assert not (office.said or office.cautions or office.descriptions)


@pytest.mark.parametrize(
    ("passable", "decision", "on_stop", "cautions"),
    [
        (False, GO, "slow", [False]),
        (False, GO, "halt", [True]),
        (False, replace(GO, passable=False), "halt", []),
        (True, GO, "halt", []),
        (None, GO, "halt", []),
    ],
)
def test_its_stop_is_a_caution_where_the_guide_saw_nothing(passable, decision, on_stop, cautions):
    office = Office(narrator__period=60, narrator__on_stop=on_stop)
    office.model.passable = passable
    office.wait(0.1, decision=decision)
    office.finish()
    assert office.cautions == cautions


def test_it_describes_its_own_halt_and_does_not_renew_it():
    office = Office(narrator__on_stop="halt")
    office.model.passable = False
    office.wait(1.2, decision=replace(GO, action=Action.STOP, reason=Reason.CAUTION))
    office.finish()
    assert office.descriptions and office.cautions == []


def test_it_pauses_while_the_guide_is_late():
    office = Office(narrator__period=60)
    for reason, age, wanted in (("clear", 0.1, False), ("clear", 0.3, True), ("late", 0, True)):
        office.desk.hear_decision(reason, age, office.now)
        office.wait(0.5)
        assert office.is_paused == wanted == (office.desk.state == "paused")
        office.wait(0.6)
        assert not office.is_paused


def test_a_question_goes_before_a_description_and_replaces_the_one_before():
    office = Office(narrator__period=60)
    office.ask("Where is the door?")
    assert office.is_cancelled
    office.finish()
    office.ask(SIGN)
    assert office.is_cancelled and "newer question" in office.answers[0]
    office.finish()
    office.wait(1)
    office.finish()
    office.wait(2)
    assert office.said == ["Let me look.", office.answers[1]] and not office.descriptions
    assert "exit" in office.answers[1]


def test_a_cancelled_question_stops_computing_and_is_not_spoken():
    office = Office()
    office.desk.withdraw(office.ask(SIGN), "cancelled")
    office.wait(2)
    assert office.is_cancelled and office.answers == ["cancelled"] and office.said == []


@pytest.mark.parametrize(("text", "is_answered"), [(SIGN, True), ("Where is the pole?", False)])
def test_measured_distances_do_not_outlast_a_metre_of_walking(text, is_answered):
    office = Office()
    office.ask(text)
    office.wait(0.1, travel=1.5)
    office.finish()
    assert office.answers == office.said
    assert office.said[0].startswith("The view has changed") != is_answered


@pytest.mark.parametrize(
    ("text", "wait", "answer", "spoken"),
    [
        (" ", {}, "empty", "empty or too long"),
        ("why " * 100, {}, "limit is 300", "empty or too long"),
        (SIGN, {"is_blind": True}, "cannot see", "cannot see"),
        (SIGN, {}, "in time", "in time"),
    ],
)
def test_every_question_gets_one_answer_or_one_spoken_refusal(text, wait, answer, spoken):
    office = Office()
    office.ask(text)
    office.wait(40, **wait)
    assert len(office.answers) == 1 and answer in office.answers[0] and spoken in office.said[-1]


def test_a_question_during_loading_waits_for_it():
    office = Office(loads=False)
    office.ask(SIGN)
    office.wait(5)
    assert office.said == ["I will look once I have started up."]
    for _ in range(3):
        office.finish()
    assert "exit" in office.said[-1] and set(office.desk.in_use) == {"SA-VLM", "WalkGPT"}


def test_a_missing_extra_is_named_and_spoken_only_when_asked(monkeypatch):
    monkeypatch.setitem(sys.modules, "walkguide_ros.vlm.savlm", None)
    office = Office(models=Models, narrator__preload=False)
    assert "SA-VLM did not load" in office.desk.fault and "[narrator]" in office.desk.fault
    office.wait(60, decision=STOP)
    assert office.said == [] and office.work is None
    for _ in range(2):
        office.describe()
        office.finish()
    office.ask(SIGN)
    office.finish()
    assert office.said == ["My narrator has failed. I can still guide you."] * 2
    assert "[narrator]" in office.answers[0]


def test_without_weights_it_tries_nothing_and_speaks_only_to_a_question(weights, capsys):
    for file in weights.values():
        file.unlink()
    office = Office(models=Models, narrator__period=1)
    office.describe()
    office.wait(60, decision=STOP)
    assert (office.work, office.said, office.desk.state) == (None, [], "ready")
    assert all(f"narrator.{one}" in office.desk.absent for one in ("model", "grounder", "server"))
    for question in (SIGN, "Where is the pole?", "Can I cross?"):
        office.ask(question)
        office.finish()
    office.wait(10)
    assert office.said[:2] == ["I cannot answer that. My narrator is not available."] * 2
    assert "train savlm" in office.answers[0] and "train walkgpt" in office.answers[1]
    assert office.said[2].startswith("I see no signal") and office.desk.fault == ""
    assert main(["run", str(shipped("models/sample.jpg")), "--narrator", "savlm"]) == 2
    assert "models/savlm has no weights" in capsys.readouterr().err.splitlines()[-1]


@pytest.mark.parametrize(
    ("absent", "options", "extra"),
    [
        ([], [], "narrator"),
        ([], ["--no-narrator"], ""),
        (["savlm"], [], "narrator"),
        (["savlm", "walkgpt"], [], ""),
        (["savlm", "walkgpt"], ["--question", "Can I cross?"], ""),
        (["savlm", "walkgpt"], ["--set", "narrator.model=mine"], "narrator"),
    ],
)
def test_the_demo_installs_the_narrator_only_for_a_model(
    weights, monkeypatch, capsys, absent, options, extra
):
    for name in absent:
        weights[name].unlink()
    monkeypatch.setattr(sys, "argv", ["demo", "--print-extra", *options])
    demo.main()
    assert capsys.readouterr().out.strip() == extra


@pytest.mark.parametrize("absent", ["savlm", "walkgpt"])
def test_the_demo_asks_what_the_one_model_at_hand_can_answer(weights, absent):
    weights[absent].unlink()
    office = Office()
    question = office.ask(demo.usual_question(Models(Settings().narrator)))
    office.finish()
    assert question.reply.is_checked == (absent == "savlm")


def test_a_failure_is_retried_at_leisure_and_ends_with_the_next_success():
    office = Office(narrator__period=0.1)
    office.model.error = WalkguideError("cannot reach the server")
    office.finish()
    office.wait(9)
    assert office.desk.fault == "cannot reach the server" and office.work is None
    office.model.error = None
    office.wait(1.2)
    office.finish()
    assert office.desk.fault == "" and office.descriptions


def test_only_a_change_of_model_reloads_and_a_bad_catalogue_refuses_questions():
    office = Office()
    office.desk.configure(Settings.from_names({"narrator.on_stop": "halt"}))
    assert office.desk.state == "ready"
    office.desk.configure(Settings.from_names({"narrator.threads": 2}))
    assert office.desk.state == "loading"
    with pytest.raises(WalkguideError, match="absent"):
        office.desk.configure(Settings.from_names({"guidance.phrases": "absent.yaml"}))
    office.ask(SIGN)
    assert "has failed" in office.answers[0]


def test_the_worker_and_its_threads_are_idle_and_it_can_be_paused_and_cancelled():
    def policies(watch):
        found = [os.sched_getscheduler(0)]
        child = threading.Thread(target=lambda: found.append(os.sched_getscheduler(0)))
        child.start()
        child.join()
        return found

    worker, own = Worker(), os.sched_getscheduler(0)
    worker.pause(True)
    paused = worker.start(policies)
    with pytest.raises(Exception) as waited:
        paused.result(0.2)
    assert waited.typename == "TimeoutError"
    worker.cancel()
    assert isinstance(paused.exception(30), Cancelled)
    resumed = worker.start(policies)
    worker.pause(False)
    assert resumed.result(30) == [os.SCHED_IDLE] * 2 and os.sched_getscheduler(0) == own


def test_run_adds_a_narration_to_each_picture_and_to_a_walks_start(tmp_path, capsys, loaded_guide):
    sample = str(shipped("models/sample.jpg"))
    write_png(tmp_path / "dark.png", np.zeros((90, 160, 3), np.uint8))
    with ChatServer() as server:
        options = ["--json", "--narrator", "savlm", f"--set=narrator.server={server.url}"]
        pictures = [sample, str(tmp_path / "dark.png"), "--goal", "0.4", "0.7"]
        assert main(["run", *pictures, *options, "--out", str(tmp_path)]) == 0
        assert "(0.400, 0.700)" in server.prompts[0]
        assert main(["run", sample, sample, "--fps", "10", *options]) == 0
    told = [json.loads(line)["narration"] for line in capsys.readouterr().out.splitlines()]
    assert told == [NARRATION, None, NARRATION, None]
    assert (read_picture(tmp_path / "sample.overlay.png") == PATH_COLOUR).all(2).sum() > 100
    assert main(["run", sample, *options]) == 2
    assert "cannot reach" in capsys.readouterr().err
