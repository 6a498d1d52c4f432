"""What may be spoken of a language model's descriptions."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scenes import Place

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import shipped
from walkguide_ros.guidance.decision import Descriptions
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.perception.depth_marks import Shape
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import Policy
from walkguide_ros.perception.signals import Signal
from walkguide_ros.settings import SpeechSettings
from walkguide_ros.vlm.grounding import named, things_in, vet
from walkguide_ros.vlm.questions import NAME_BY_TEXT, Questions

PHRASES, KINDS = Phrases.read(), Policy.read().kinds()
STREET = (
    Place()
    .standing(Label.POLE, 4)
    .standing(Label.PEDESTRIAN, 8, -0.6, 0.5)
    .standing(Label.OBSTACLE, 5, 2, 0.6)
    .standing(Label.VEHICLE, 6, -3, 1.8)
    .scene()
)
THINGS = things_in(STREET, KINDS)


def spoken(scene=STREET, is_clear=False, phrases=PHRASES, **claims):
    return vet(Descriptions(**claims), scene, KINDS, phrases, is_clear)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("A lamp post, two CARS and some people", {Label.POLE, Label.VEHICLE, Label.PEDESTRIAN}),
        ("Benches by the steps", {Label.OBSTACLE, Label.STAIRS}),
        ("A bus stop in a car park", {Label.BUS_STOP, Label.ROAD}),
        ("On the path: stairs down, two metres; drop, one metre.", {Label.STAIRS_DOWN, Shape.DROP}),
        ("The path is clear. Watch your step.", set()),
        ("A scar on the postcard", set()),
        ("No cars.", set()),
        ("There aren\u2019t any parked cars, bikes or people.", set()),
        ("I can't see a door or a gate.", set()),
        ("The pavement is free of obstacles.", {Label.SIDEWALK}),
        ("Cars are not visible.", set()),
        ("No cars, pole ahead.", {Label.POLE}),
        ("No cars and a pole.", {Label.POLE}),
        ("No people but a dog.", {Label.ANIMAL}),
        ("No. Pole ahead.", {Label.POLE}),
        ("There is no way past the van.", {Label.VEHICLE}),
        ("Do not walk into the fence.", {Label.WALL}),
    ],
)
def test_everyday_words_and_denials_are_understood(text, names):
    assert named(text, PHRASES) == names


def test_every_spoken_name_and_every_listed_word_names_its_own_class():
    for text, word in PHRASES.names.items():
        assert named(f"On the left: {word}, two metres.", PHRASES) == {NAME_BY_TEXT[text]}
    for name, words in Questions.read().words.items():
        assert [word for word in words if named(word, PHRASES) != {name}] == []


def test_a_distance_in_steps_is_not_a_staircase():
    in_steps = PHRASES.styled(SpeechSettings(units="steps"))
    assert named("Pole ahead, three steps.", in_steps) == {Label.POLE}


def test_a_thing_is_spoken_with_its_measured_distance_in_the_handlers_units():
    claim = {"right": "A red <b>car</b> is parked 20 metres away."}
    assert spoken(**claim) == (Descriptions(right="On the right: vehicle, six metres."), ())
    in_feet = PHRASES.styled(SpeechSettings(units="feet"))
    assert spoken(phrases=in_feet, **claim)[0].right == "On the right: vehicle, twenty feet."


def test_a_thing_on_the_wrong_side_or_nowhere_is_dropped_and_reported():
    told, dropped = spoken(left="A car and a tree.", right="A unicorn.")
    assert told == Descriptions()
    assert dropped == (
        "left: vehicle is not there",
        "left: tree is not there",
        "right: it names nothing that can be checked",
    )


def test_a_word_that_the_scene_has_no_class_for_is_passed_on_as_a_guess():
    assert spoken(left="A bench.")[0].left == "On the left: possible bench, five metres."
    assert spoken(left="A bench or a bin.")[0].left == "On the left: obstacle, five metres."
    assert spoken(right="A bench.")[0].right == ""


def test_the_scenes_name_is_spoken_for_a_class_that_is_alike():
    scene = Place().flat(Label.STAIRS_DOWN, x=(4, 6)).scene()
    assert spoken(scene, path="Steps.")[0].path == "On the path: stairs down, four metres."


def test_a_far_thing_is_never_named_without_the_nearest_on_the_path():
    path = spoken(path="A man.")[0].path
    assert path == "On the path: pole, four metres; person, eight metres."


def test_clear_needs_the_guide_and_an_empty_path():
    claims = {"path": "The path is clear.", "recommendation": "Go on.", "left": "Nothing here."}
    told, dropped = spoken(Place().scene(), True, **claims)
    assert told[1:] == (
        "Nothing seen on the left.",
        "",
        "Footway, clear for ten metres.",
        "Go. The path is clear.",
    )
    assert not dropped
    assert spoken(Place().scene(), False, **claims)[0][3:] == ("", "")
    told, dropped = spoken(STREET, True, **claims)
    assert (told, len(dropped)) == (Descriptions(), 3)


def test_a_denial_of_what_is_there_is_dropped():
    told, dropped = spoken(right="No cars.")
    assert told.right == ""
    assert "right: vehicle is denied, and is there" in dropped


@pytest.mark.parametrize("start", [0, 4])
@pytest.mark.parametrize("ground", [Label.CROSSWALK, Label.ROAD])
def test_no_leave_to_cross_even_under_a_walk_signal(ground, start):
    scene = replace(Place().flat(ground, x=(start, 9)).scene(), signal=Signal.WALK)
    told, _ = spoken(scene, True, path="All clear.", recommendation="It is safe to cross now.")
    assert told == Descriptions()


def test_a_warning_is_never_turned_into_go():
    for warning in ("Do not go on.", "Stop, it isn't clear.", "Walk carefully."):
        assert spoken(Place().scene(), True, recommendation=warning)[0].recommendation == ""
    told, _ = spoken(recommendation="Stop, a post is 1 m ahead.")
    assert told.recommendation == "Pole ahead, four metres."


def test_the_destination_is_spoken_only_if_the_goal_is_on_it():
    scene = Place().scene([(6, 0)])
    told, _ = spoken(scene, destination="A pavement, far off.")
    assert told.destination == "Footway at the goal, six metres ahead."
    assert spoken(scene, destination="A door.")[0].destination == ""


WORDS = [
    "pole",
    "car",
    "bench",
    "people",
    "tree",
    "no",
    "clear",
    "safe",
    "go",
    "cross",
    "<SEG>",
    "1",
    "m",
    "two",
    "metres",
    ",",
    ".",
    "and",
    "not",
]
CLAIM = st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=8).map(" ".join)
TRUE = {
    "",
    "On the left: obstacle, five metres.",
    "On the left: possible bench, five metres.",
    "On the right: vehicle, six metres.",
    "On the path: pole, four metres.",
    "On the path: pole, four metres; person, eight metres.",
    "Pole ahead, four metres.",
    "The goal is hidden, ten metres ahead.",
}


@given(st.builds(Descriptions, CLAIM, CLAIM, CLAIM, CLAIM, CLAIM), st.booleans())
def test_whatever_a_model_writes_only_the_truth_is_spoken(claimed, is_clear):
    assert set(vet(claimed, STREET, KINDS, PHRASES, is_clear, THINGS).descriptions) <= TRUE


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version: 1", "version: 2", "version"),
        ("  curb: [", "  curbs: [", "did you mean 'curb'"),
        ("possible {word}", "possible {name}", "cannot use {name}"),
        ('["no", ', "[no, ", "grammar.denials"),
        ("[a, an, the]", '[a, "", the]', "needs a word"),
    ],
)
def test_a_broken_catalogue_is_refused_with_its_cause(tmp_path, old, new, cause):
    path = tmp_path / "questions.yaml"
    path.write_text(shipped("config/questions.yaml").read_text().replace(old, new))
    with pytest.raises(WalkguideError, match=cause):
        Questions.read(str(path))
