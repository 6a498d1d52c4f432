"""Overhangs found with no depth sensor, in ray-cast pictures of a board or a bar."""

import cv2
import numpy as np
import pytest
from strolls import FOCAL, HEIGHT, LEFT, UP, WIDTH, Box, Stroll

from walkguide_ros import Action, Reason
from walkguide_ros.guidance.overhead import is_over_ground
from walkguide_ros.perception.labels import Label

GRAIN = cv2.GaussianBlur(np.random.default_rng(0).integers(0, 255, (256, 256), np.uint8), None, 1.5)


def board(underside):
    return Box(Label.OBSTACLE, (8, 8.05), (-0.8, 0.8), (underside, underside + 0.5))


def bar(underside):
    """It is plain, and has no end in view."""
    return Box(Label.POLE, (8, 8.05), z=(underside, underside + 0.06))


def walk_under(guide, monkeypatch, thing):
    """The last decision and the robot's distance from a thing that is 8 m from the start."""
    stroll = Stroll(guide, [thing])
    monkeypatch.setattr(guide.model, "shrink", lambda rgb: rgb)
    for tick in range(70):
        labels, _ = stroll.render()
        # The grain is painted on the board, 2 cm to a pixel, and on the far distance behind it.
        scale = np.where(labels == Label.OBSTACLE, 50 * (8 - stroll.x), FOCAL / 2).astype("f4")
        grey = cv2.remap(GRAIN, scale * LEFT + 128, scale * UP + 64, cv2.INTER_LINEAR)
        grey[labels == Label.POLE] = 0
        rgb = np.broadcast_to(grey[..., None], (HEIGHT, WIDTH, 3)) // 2 + np.uint8(tick % 2 + 40)
        monkeypatch.setattr(guide.model, "labels", lambda _, labels=labels: labels)
        decision = guide.decide(rgb, stamp=tick / 5, position=(stroll.x, 0, 0))
        stroll.x += decision.max_speed / 5
    return decision, 8 - stroll.x


@pytest.mark.parametrize("thing", [board(1.3), board(1.65), bar(1.5)])
def test_a_board_or_a_bar_at_head_height_is_a_stop(guide, monkeypatch, thing):
    decision, room = walk_under(guide, monkeypatch, thing)
    assert (decision.action, decision.reason) == (Action.STOP, Reason.OVERHANG)
    assert 0.8 < room < 1.8


@pytest.mark.parametrize("thing", [board(2.03), bar(2.03)])
def test_a_lintel_is_walked_under(guide, monkeypatch, thing):
    decision, room = walk_under(guide, monkeypatch, thing)
    assert (decision.action, room < 0) == (Action.GO, True)


@pytest.mark.parametrize("foot", [0, 1.2])
def test_a_door_that_rises_from_the_blind_strip_does_not_hang(guide, foot):
    scene = Stroll(guide, [Box(Label.DOOR, (1, 1.1), z=(foot, 2))]).scene()
    assert is_over_ground(np.array([[1, 0, 1.2]]), scene, guide.kind_of)[0] == (foot > 0)
