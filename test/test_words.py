from dataclasses import replace

import pytest
import yaml
from scenes import FAR, Place

from walkguide_ros import Action, Decision, Reason, Settings, WalkguideError
from walkguide_ros.files import shipped
from walkguide_ros.guidance.announcer import Announcer
from walkguide_ros.guidance.decision import Descriptions, Hazard
from walkguide_ros.guidance.phrases import NAMELESS, Phrases
from walkguide_ros.guidance.walk import Walk
from walkguide_ros.perception.labels import Label

PHRASES = Phrases.read()
GO = Decision(Reason.CLEAR, Action.GO)
STOP = Decision(Reason.OBSTACLE, cause=Hazard(Label.POLE, 2.4, 0.05))
SLOW = replace(STOP, action=Action.SLOW)


def heard(*timed):
    walk = Walk(Settings(), PHRASES)
    return [walk.settle(decision, now).speech for now, decision in timed]


def test_each_region_is_described_from_its_own_things_nearest_first(guide):
    place = Place().standing(Label.VEHICLE, 6, 3, width=1.5).standing(Label.TREE, 3, 1.8)
    place.standing(Label.PEDESTRIAN, 5, -2).standing(Label.POLE, 7, 0.25, width=0.1)
    place.standing(Label.DOOR, 9.5, width=1).flat(Label.TERRAIN, (13, FAR))
    assert guide.judge(place.scene([(9, 0)])).descriptions == Descriptions(
        destination="Door at the goal, nine metres ahead.",
        left="On the left: tree, three metres; vehicle, six metres.",
        right="On the right: person, five metres.",
        path="On the path: pole, seven metres.",
        recommendation="Blocked farther on. Pole ahead, seven metres.",
    )


def test_an_empty_footway_is_described_as_such(guide):
    assert guide.judge(Place().scene()).descriptions == Descriptions(
        "Footway at the goal, ten metres ahead.",
        "Nothing seen on the left.",
        "Nothing seen on the right.",
        "Footway, clear for ten metres.",
        "Go. The path is clear.",
    )


def test_a_goal_behind_an_obstacle_is_not_said_to_be_that_obstacle(guide):
    words = guide.judge(Place().standing(Label.POLE, 3).scene()).descriptions
    assert words.destination == "The goal is hidden, ten metres ahead."


def test_a_clear_way_is_silent_and_a_stop_is_said_at_once():
    assert heard((0, GO), (1, SLOW), (1.1, SLOW), (1.2, STOP), (1.3, STOP), (2, GO)) == [
        "", "Pole ahead, two metres.", "", "Stop. Pole ahead, two metres.", "", ""
    ]  # fmt: skip


def test_a_flickering_stop_is_not_repeated_but_a_lasting_one_is():
    lines = heard((0, STOP), (0.5, GO), (1, STOP), (3.1, STOP), (10, STOP), (18.2, STOP))
    assert [bool(line) for line in lines] == [True, False, False, True, False, True]


def test_a_clock_that_goes_back_does_not_silence_a_stop():
    assert heard((100, STOP), (101, GO), (5, STOP))[2]


@pytest.mark.parametrize("reason", sorted(NAMELESS))
def test_every_fault_has_a_short_line(reason):
    assert 1 < len(PHRASES.line(Decision(reason)).split()) <= 12


@pytest.mark.parametrize(
    ("section", "key", "value", "message"),
    [
        ("names", "pole", None, "'pole' is missing"),
        ("names", "poel", "post", "did you mean 'pole'"),
        ("sentences", "hazard", "{nmae} ahead", "hazard cannot use {nmae}"),
        ("sentences", "stop", "{why.__class__}", "stop cannot use"),
    ],
)
def test_a_faulty_catalogue_is_refused_when_it_loads(tmp_path, section, key, value, message):
    catalogue = yaml.safe_load(shipped("config/phrases.yaml").read_text())
    catalogue[section][key] = value
    if value is None:
        del catalogue[section][key]
    (tmp_path / "mine.yaml").write_text(yaml.safe_dump(catalogue))
    with pytest.raises(WalkguideError, match=message):
        Phrases.read(str(tmp_path / "mine.yaml"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_users_catalogue_keeps_its_text(tmp_path, encoding):
    text = shipped("config/phrases.yaml").read_text().replace("Stop. {why}", "Arrêt. {why}")
    (tmp_path / "fr.yaml").write_text(text, encoding, newline="\r\n")
    assert Phrases.read(str(tmp_path / "fr.yaml")).line(STOP) == "Arrêt. Pole ahead, two metres."


def test_a_gap_is_announced_again_after_a_spell_at_full_pace():
    announcer = Announcer()

    def said(action, distance, now):
        decision = Decision(Reason.NARROW, action, cause=Hazard(Label.DOOR, distance, 0))
        return announcer.voiced(decision, PHRASES, now).speech

    assert "behind me" in said(Action.SLOW, 3.4, 0)
    assert [said(Action.GO, 3, 0.5), said(Action.SLOW, 2.9, 1)] == ["", ""]
    assert [said(Action.GO, 3.5 - now / 2, now) for now in (1.5, 2.5, 3.5)] == [""] * 3
    assert "behind me" in said(Action.SLOW, 1.3, 3.7)
    assert said(Action.SLOW, 1.2, 3.9) == ""
