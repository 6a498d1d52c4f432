"""When the narrator works, and what it makes of the results. Time is an argument here."""

import sys
from dataclasses import replace

import narrator_rig
import numpy as np
import pytest
from narrator_rig import GO, POLE, SIGN, STOP, Office, scene
from scenes import Place, arc

from walkguide_ros import Action, Decision, Reason, Settings, Signal, WalkguideError
from walkguide_ros.cli.main import main
from walkguide_ros.files import shipped
from walkguide_ros.guidance.decision import Descriptions, Priority
from walkguide_ros.perception.labels import Label
from walkguide_ros.vlm.narration.models import Models
from walkguide_ros.vlm.narration.scene import goal_of, route_of

weights = narrator_rig.weights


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


def test_a_sentence_is_checked_and_spoken_as_it_ends_and_room_is_kept_for_the_path():
    place = Place().standing(Label.POLE, 4.6, 2.0).standing(Label.VEHICLE, 6, -2.5)
    office, heard = Office(), []
    office.wait(0.1, scene=place.standing(Label.PEDESTRIAN, 3, 0).scene())
    model, left = office.model, Descriptions(left="A pole, nine metres, and a dog.")
    model.claims = left._replace(right="A parked car.", path="A person.")
    model.on_the_way = [Descriptions("A door."), left, model.claims._replace(path="")]
    model.meanwhile = lambda: (office.wait(5), heard.append(list(office.said)))
    office.describe()
    office.finish()
    assert heard == [[], [POLE], [POLE]]
    assert office.said == [POLE, "On the path: person, three metres."]


def test_the_model_is_given_the_guides_description_and_spared_a_path_that_nobody_sees():
    office = Office(narrator__period=60)
    office.finish()
    assert f"<left_desc>{POLE}</left_desc>" in office.model.wishes.guess
    assert not office.model.wishes.path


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
    monkeypatch.setitem(sys.modules, "llguidance", None)
    monkeypatch.delitem(sys.modules, "walkguide_ros.vlm.savlm.model", raising=False)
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
