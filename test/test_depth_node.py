"""The guide node with a depth camera, over real DDS."""

import numpy as np
import pytest
from depth_scenes import Terrain
from diagnostic_msgs.msg import DiagnosticStatus
from scenes import clip_frames
from sensor_msgs.msg import LaserScan
from test_depth_inputs import compressed, millimetres
from test_nodes import DECISION, VIEW, because, light, rig  # noqa: F401

from walkguide_ros.nodes.messages import image_message
from walkguide_ros.nodes.playback import Playback

FLAT, EDGE = Terrain(size=(320, 180)).ground(), Terrain(size=(320, 180)).step(2.6, -0.3)

pytestmark = pytest.mark.realtime


def test_depth_is_reported_used_and_once_lost_is_a_stop(rig, light):  # noqa: F811
    rig.listen(LaserScan, "walkguide/scan")
    rig.start("guide", light)
    robot = Playback(rig.node, "base_link", 0.5)

    def showing(depth):
        return lambda: robot.publish(clip_frames()[0], VIEW, None, depth)

    def source(depth):
        rig.until(DECISION, because("clear"), showing(depth))
        status = rig.diagnosed("guide", "guiding", showing(depth))
        return {pair.key: pair.value for pair in status.values}["depth"]

    assert source(None).startswith("none")
    drop = rig.until(DECISION, because("drop"), showing(millimetres(EDGE)))
    assert not drop.passable and drop.clear_distance == pytest.approx(2.6, abs=0.1)
    ranges = rig.until("walkguide/scan", bool, showing(EDGE.depth)).ranges
    assert min(ranges[179:182]) == pytest.approx(2.6, abs=0.1)
    for depth, text in [(None, "from the frame"), (np.zeros((90, 160), "u2"), "no readings")]:
        assert source(FLAT.depth) == "sensor"
        assert rig.until(DECISION, because("no_depth"), showing(depth)).max_speed == 0
        assert rig.diagnosed("guide", text, showing(depth)).level == DiagnosticStatus.ERROR


def test_required_depth_is_awaited_and_may_come_compressed_after_its_frame(rig, light):  # noqa: F811
    rig.start("guide", light | {"depth.mode": "required", "camera.hfov": 70})
    depth = compressed(millimetres(EDGE), "16UC1; compressedDepth png")

    def colour():
        depth.header = rig.header()
        rig.publish("camera/image_raw", image_message(depth.header, clip_frames()[0]))

    def both():
        colour()
        rig.publish("camera/depth/compressedDepth", depth)

    rig.diagnosed("guide", "depth.mode requires", colour)
    assert rig.until(DECISION, because("drop"), both).hazards[0].label == "drop"
