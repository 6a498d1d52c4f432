"""What the describer writes for places whose answers are known, and how goals are chosen."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from depth_scenes import Terrain
from scenes import Place

from walkguide_ros import Settings
from walkguide_ros.geometry.route import Route
from walkguide_ros.guidance.course import Course
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.guidance.still import Still, Straight
from walkguide_ros.perception.depth_cloud import Cloud
from walkguide_ros.perception.depth_relief import measured_relief
from walkguide_ros.perception.labels import Label
from walkguide_ros.perception.policy import Policy
from walkguide_ros.training.sait.balance import balanced
from walkguide_ros.training.sait.goals import draw_goals, plain_goals
from walkguide_ros.training.sait.regions import region_masks
from walkguide_ros.training.sait.sources import Sight
from walkguide_ros.training.sait.texts import Teller
from walkguide_ros.training.sait.writers import Sample
from walkguide_ros.vlm.queries import Detection

KINDS, WORDS = Policy.read().kinds(), Phrases.read()


def street():
    place = Place(pitch=8).flat(Label.ROAD, y=(1.8, 99)).flat(Label.TERRAIN, y=(-99, -2.5))
    return place.standing(Label.POLE, 5, 0.9).standing(Label.PEDESTRIAN, 4, -1.4, 0.5)


def hall():
    terrain = Terrain(pitch=8, size=(320, 180)).ground().box((4, 4.5), (-1.5, -1), label=Label.POLE)
    terrain.box((9, 9.2), z=(0, 3), label=Label.WALL)
    scene = replace(Place(pitch=8).scene(), labels=terrain.labels)
    cloud = Cloud.from_sensor(terrain.depth, scene.view.camera)
    relief = measured_relief(cloud, scene.labels, KINDS, scene.view.pose)
    return Sight(replace(scene, relief=relief), terrain.depth)


def told(place, x, y=0):
    still = Still(place.scene(), KINDS, Settings())
    return Teller(still, WORDS).tell(still.judge(Straight.through(np.array([x, y]))))


def plain(scene):
    random = np.random.default_rng(0)
    goals = draw_goals(scene.view, (2.5, 10), random)
    chosen = plain_goals(goals, scene, KINDS, True, random)
    return [(scene.view.goal(goals.goal(index), 10), passable) for index, passable in chosen]


@pytest.mark.parametrize("make", [lambda: street().scene(), lambda: hall().scene])
def test_the_fast_judge_agrees_with_the_guide(make):
    scene, answers = make(), set()
    still = Still(scene, KINDS, Settings())
    for goal in np.random.default_rng(0).uniform((3, -2.5), (10, 2.5), (12, 2)):
        ours = still.judge(Straight.through(goal)).decision
        whole = replace(scene, route=Route.through(goal))
        guides = Course(is_walk=False).judge(whole, KINDS, Settings(), WORDS, False, 0)
        assert (ours.passable, ours.reason) == (guides.passable, guides.reason)
        assert np.allclose(ours.hazards, guides.hazards, atol=1e-6)
        assert np.allclose(ours.path_polygon, guides.path_polygon, atol=1e-4)
        answers.add(ours.passable)
    assert answers == {True, False}


def test_things_are_told_on_their_sides_and_swap_in_a_mirror():
    place = street()
    assert told(place, 7) == (
        "Footway at the goal, seven metres ahead.",
        "On the left: road, three metres; pole, five metres.",
        "On the right: person, four metres; soft ground, four metres.",
        "Footway, clear for seven metres. Pole to the left.",
        "Go. The path is clear.",
    )
    place.labels = place.labels[:, ::-1]
    mirrored = told(place, 7)
    assert mirrored.left.startswith("On the left: person")
    assert mirrored.right.startswith("On the right: road")


def test_a_stop_gives_its_reason_and_keeps_it_off_the_sides():
    said = told(street(), 8, 1.3)
    assert said.recommendation == "Stop. Pole ahead, five metres."
    assert said.path.startswith("On the path: pole, five metres")
    assert "pole" not in said.left + said.right


def test_a_wall_across_the_way_is_on_both_sides_too():
    said = told(Place(pitch=8).standing(Label.WALL, 5, width=20), 7)
    assert all("wall, five metres" in text for text in (said.left, said.right, said.path))


def test_a_crossing_is_a_stop_and_unknown_ground_teaches_nothing():
    crossing = told(Place(pitch=8).flat(Label.CROSSWALK, x=(4.1, 99)), 8)
    assert crossing.recommendation == "Stop. Crossing ahead, four metres."
    unknown = Place(pitch=8).flat(Label.UNLABELED, x=(4, 99))
    assert told(unknown, 8) is None
    assert {passable for _, passable in plain(unknown.scene())} == {True}


def test_a_speck_at_the_pictures_foot_is_no_lesson_but_a_near_person_is():
    place = Place(pitch=8)
    place.labels[-8:, 220:230] = Label.PEDESTRIAN
    assert told(place, 6) is None
    place.standing(Label.PEDESTRIAN, 1, width=0.4)
    assert told(place, 6).recommendation == "Stop. Person ahead, very close."


def test_the_papers_goals_lie_at_ten_metres_within_45_degrees_and_in_the_picture():
    view = Place().scene().view
    view = replace(view, camera=type(view.camera).from_hfov(640, 360, 130))
    goals = draw_goals(view, (10, 10), np.random.default_rng(0))
    x, y = view.to_ground(goals.points).T
    assert np.allclose(np.hypot(x, y), 10)
    assert math.radians(40) < np.abs(np.arctan2(y, x)).max() <= math.radians(45)
    narrow = draw_goals(Place().scene().view, (1, 10), np.random.default_rng(0))
    assert ((narrow.points > 0) & (narrow.points < 1)).all()


def test_plain_goals_alternate_and_keep_off_the_knife_edge():
    chosen = plain(Place(pitch=8).standing(Label.POLE, 5).scene())
    assert [passable for _, passable in chosen[:6]] in ([True, False] * 3, [False, True] * 3)
    for (x, y), passable in chosen:
        length, aside = math.hypot(x, y), 5 * abs(y) / math.hypot(x, y) - 0.1
        assert (length < 4.9 or aside > 0.6) if passable else (length > 5.2 and aside < 0.5)


def test_balancing_drops_what_the_goal_alone_would_give_away():
    def picture(number, x, passable, subject=""):
        return [Sample((x, 0.6), passable, subject, str(number))]

    pictures = [picture(n, 0.5, True) for n in range(20)]
    pictures += [picture(n, 0.5, False, "wall" if n % 10 else "stairs") for n in range(100)]
    pictures += [picture(n, 0.95, False, "wall") for n in range(100)]
    kept = [pictures[index][0] for index in balanced(pictures)]
    assert Counter(one.passable for one in kept) == {True: 20, False: 20}
    assert sum(one.goal[0] > 0.9 for one in kept) <= 1
    assert sum(one.subject == "stairs" for one in kept) >= 3
    assert balanced(pictures[:20]) == list(range(20))


def test_the_path_region_is_two_metres_wide_and_all_end_behind_the_goal():
    scene = Place(pitch=8).scene()
    masks = region_masks(Sight(scene, None), Route.through(np.array([6, 0])), [], (252, 448))

    def regions(*point):
        x, y = (scene.view.to_picture(np.array([point]))[0] * (448, 252)).astype(int)
        return [name for name, mask in masks.items() if mask[y, x]]

    across = [regions(4, y) for y in (1.1, 0.9, -0.9, -1.1)]
    assert across == [["left"], ["path"], ["path"], ["right"]]
    assert regions(7, 0) == ["path"]
    assert regions(8.5, 0) == regions(8.5, 3) == []


def test_what_stands_near_is_kept_whole_by_depth_or_by_its_box():
    route, shape = Route.through(np.array([6, 0])), (252, 448)
    top_of_pole, wall = (70, 325), (40, 224)
    masks = region_masks(hall(), route, [], shape)
    assert masks["right"][top_of_pole]
    assert not masks["path"][wall]
    flat, pole = Sight(hall().scene, None), Detection("pole", 1, np.array([0.68, 0.25, 0.77, 0.57]))
    assert not region_masks(flat, route, [], shape)["right"][top_of_pole]
    assert region_masks(flat, route, [pole], shape)["right"][top_of_pole]
