"""The simulation launch's robot in real Gazebo: it has the bridged topics, and it drives."""

import re
import shutil
import subprocess
import time

import pytest

from walkguide_ros.files import read_yaml, shipped
from walkguide_ros.sim import gazebo

pytestmark = pytest.mark.skipif(not shutil.which("gz"), reason="Gazebo's `gz` is not on PATH")

FOLDER = shipped("config/gazebo")


@pytest.fixture(scope="module")
def gz():
    env = gazebo._environment(gazebo.find_gazebo()) | {"GZ_SIM_RESOURCE_PATH": str(FOLDER)}
    command = ["gz", "sim", "-s", "-r", "--headless-rendering", FOLDER / "street.sdf"]
    with subprocess.Popen(command, env=env) as server:
        yield (
            lambda *words: (
                subprocess.run(
                    ["gz", *words], env=env, capture_output=True, text=True, timeout=60
                ).stdout
            )
        )
        server.kill()


def eventually(condition):
    end = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < end


@pytest.mark.parametrize(
    "entry", read_yaml(FOLDER / "bridge.yaml"), ids=lambda entry: entry["ros_topic_name"]
)
def test_the_bridged_topic_is_there_with_its_type(gz, entry):
    eventually(lambda: entry["gz_type_name"] in gz("topic", "-i", "-t", entry["gz_topic_name"]))


def test_the_robot_drives_along_the_footway_and_stays_on_it(gz):
    def has_moved():
        gz("topic", "-t", "/robot/cmd_vel", "-m", "gz.msgs.Twist", "-p", "linear: {x: 0.3}")
        if not (pose := re.search(r"\[(\S+) (\S+) (\S+)\]\n", gz("model", "-m", "robot", "-p"))):
            return False
        x, y, z = map(float, pose.groups())
        assert abs(y) < 0.05 and abs(z) < 0.01
        return x > 0.2

    eventually(has_moved)
