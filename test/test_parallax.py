"""Overhangs found with no depth sensor, in ray-cast pictures of a textured board."""

import cv2
import numpy as np
import pytest
from strolls import FOCAL, HEIGHT, LEFT, UP, WIDTH, Box, Stroll

from walkguide_ros import Action, Reason
from walkguide_ros.perception.labels import Label

GRAIN = cv2.GaussianBlur(np.random.default_rng(0).integers(0, 255, (256, 256), np.uint8), None, 1.5)


def walk_under(guide, monkeypatch, underside):
    """The last decision and the robot's distance from a board that is 8 m from the start."""
    board = Box(Label.OBSTACLE, (8, 8.05), (-0.8, 0.8), (underside, underside + 0.5))
    stroll = Stroll(guide, [board])
    monkeypatch.setattr(guide.model, "shrink", lambda rgb: rgb)
    for tick in range(70):
        labels, _ = stroll.render()
        # The grain is painted on the board, 2 cm to a pixel, and on the far distance behind it.
        scale = np.where(labels == Label.OBSTACLE, 50 * (8 - stroll.x), FOCAL / 2).astype("f4")
        grey = cv2.remap(GRAIN, scale * LEFT + 128, scale * UP + 64, cv2.INTER_LINEAR)
        rgb = np.broadcast_to(grey[..., None], (HEIGHT, WIDTH, 3)) // 2 + np.uint8(tick % 2 + 40)
        monkeypatch.setattr(guide.model, "labels", lambda _, labels=labels: labels)
        decision = guide.decide(rgb, stamp=tick / 5, position=(stroll.x, 0, 0))
        stroll.x += decision.max_speed / 5
    return decision, 8 - stroll.x


@pytest.mark.parametrize("underside", [1.3, 1.65])
def test_a_board_at_head_height_is_a_stop(guide, monkeypatch, underside):
    decision, room = walk_under(guide, monkeypatch, underside)
    assert (decision.action, decision.reason) == (Action.STOP, Reason.OVERHANG)
    assert 0.8 < room < 1.8


def test_a_lintel_is_walked_under(guide, monkeypatch):
    decision, room = walk_under(guide, monkeypatch, 2.03)
    assert (decision.action, room < 0) == (Action.GO, True)
