"""The presets for a RealSense and a Unitree Go2."""

import pytest
from geometry_msgs.msg import Twist
from test_doctor import rig  # noqa: F401

from walkguide_ros.files import shipped
from walkguide_ros.guidance.gate import Velocity
from walkguide_ros.io.parameter_files import guide_settings
from walkguide_ros.nodes.playback import twist_message


def test_the_presets_are_settings():
    assert guide_settings(shipped("config/presets/realsense.yaml")).depth.mode == "required"
    assert guide_settings(shipped("config/presets/go2.yaml")).camera.height < 0.5


@pytest.mark.realtime
@pytest.mark.parametrize("is_gate_alive", [True, False])
def test_a_stop_reaches_a_driver_that_drops_zeros(rig, is_gate_alive):  # noqa: F811
    def obeyed(speed):
        """As that driver reads a message: all zeros are dropped, and the rest is rounded."""

        def check(message):
            parts = message.linear.x, message.linear.y, message.angular.z
            return any(parts) and [round(part, 2) for part in parts] == [speed, 0, speed]

        return check

    def gate(speed):
        return lambda: rig.publish("cmd_vel", twist_message(Velocity(speed, speed)))

    rig.listen(Twist, "cmd_vel_out")
    rig.start("go2")
    rig.until("cmd_vel_out", obeyed(0.5), gate(0.5))
    assert rig.until("cmd_vel_out", obeyed(0), gate(0) if is_gate_alive else lambda: None)


def test_the_launch_files_use_the_drivers_names():
    pytest.importorskip("launch_ros", reason="needs ROS 2's launch_ros")
    from test_launch import started

    nodes, _ = started("realsense.launch.py")
    assert nodes["guide"]["camera/depth"] == "camera/aligned_depth_to_color/image_raw"
    assert "realsense2_camera_node" in nodes
    nodes, _ = started("go2.launch.py", cmd_vel="gated")
    assert nodes["gate"]["cmd_vel"] == nodes["go2"]["cmd_vel"] == "gated"
    assert nodes["guide"]["joy"] == "handler/joy" and "realsense2_camera_node" not in nodes
    nodes, _ = started("go2.launch.py", camera="realsense")
    assert nodes["guide"]["camera/image_raw"] == "camera/color/image_raw"
    assert {"go2", "realsense2_camera_node"} <= set(nodes)
