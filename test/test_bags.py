"""Bags that hold rclpy's own bytes."""

import json
from pathlib import Path

import numpy as np
import pytest
from builtin_interfaces.msg import Time
from rclpy.serialization import serialize_message
from rosbags.rosbag2 import StoragePlugin, Writer
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from scenes import clip_frames
from std_msgs.msg import Header
from tf2_msgs.msg import TFMessage

from walkguide_ros import Camera, Pose, Settings, WalkguideError
from walkguide_ros.cli.main import main
from walkguide_ros.files import shipped
from walkguide_ros.io.inputs import open_inputs
from walkguide_ros.nodes.messages import image_message, info_message
from walkguide_ros.nodes.playback import CAMERA_FRAME, mount_message, plan_message


def write_bag(path, messages, storage=StoragePlugin.MCAP):
    store, connections = get_typestore(Stores.ROS2_JAZZY), {}
    for file in shipped("msg").glob("*.msg"):
        store.register(get_types_from_msg(file.read_text(), f"walkguide_ros/msg/{file.stem}"))
    with Writer(path, version=9, storage_plugin=storage) as writer:
        for seconds, topic, message in messages:
            if topic not in connections:
                kind = f"{type(message).__module__.split('.')[0]}/msg/{type(message).__name__}"
                connections[topic] = writer.add_connection(topic, kind, typestore=store)
            writer.write(connections[topic], round(seconds * 1e9), serialize_message(message))
    return str(path)


def header(frame, seconds):
    return Header(frame_id=frame, stamp=Time(sec=int(seconds), nanosec=round(seconds % 1 * 1e9)))


def frame(seconds, topic="/dog/front/image_raw"):
    return seconds, topic, image_message(header(CAMERA_FRAME, seconds), clip_frames()[0])


def output(capfd):
    return [json.loads(line) for line in capfd.readouterr().out.splitlines()]


@pytest.mark.parametrize("storage", StoragePlugin)
def test_a_bags_own_lens_pose_and_plan_are_used(tmp_path, capfd, storage):
    lens, base = Camera.from_hfov(960, 540, 90), header("base_link", 5)
    bag = write_bag(
        tmp_path / "walk",
        [
            (4.9, "/dog/plan", plan_message(base, np.array([[3.0, 0]]))),
            frame(5),
            (5.035, "/tf", TFMessage(transforms=[mount_message(base, Pose.from_angles(1.0))])),
            (5.04, "/dog/plan", plan_message(base, np.array([[4.0, 0]]))),  # too late for it
            (5.5, "/dog/front/camera_info", info_message(header(CAMERA_FRAME, 5), lens)),
            frame(6),
        ],
        storage,
    )
    assert main(["run", bag, "--json"]) == 0
    placed, stale = output(capfd)
    assert (placed["stamp"], placed["clear_distance"]) == (5, 3)
    assert (stale["action"], stale["reason"]) == ("stop", "no_pose")
    assert main(["run", bag, "--json", "--goal", "0.5", "0.75"]) == 0
    # 135 px below the centre, with a focal length of 480 px, from 1 m up.
    assert output(capfd)[0]["clear_distance"] == pytest.approx(480 / 135, abs=0.01)


def test_a_bag_with_two_cameras_asks_which(tmp_path, capfd):
    bag = write_bag(tmp_path / "two", [frame(1, "/left/image"), frame(2, "/right/image")])
    assert main(["run", bag]) == 2
    assert "--topic: /left/image, /right/image" in capfd.readouterr().err
    assert main(["run", bag, "--json", "--topic", "right/image"]) == 0
    assert [(one["stamp"], one["action"]) for one in output(capfd)] == [(2, "go")]


def stamps(path):
    return [one.stamp for one in open_inputs([str(path)], Settings())[0].frames]


@pytest.mark.parametrize("storage", StoragePlugin)
def test_a_split_bag_without_its_metadata_is_one_walk(tmp_path, storage):
    (walk := tmp_path / "walk").mkdir()
    for number, seconds in [(10, 3), (9, 2)]:
        folder = Path(write_bag(tmp_path / f"walk_{number}", [frame(seconds)], storage))
        (part,) = folder.glob("walk*")
        part = part.rename(walk / f"walk_{number}{part.suffix}")
    assert stamps(walk) == [2, 3]
    part.rename(walk / f"other{part.suffix}")
    with pytest.raises(WalkguideError, match="several bags"):
        stamps(walk)


@pytest.mark.parametrize("storage", StoragePlugin)
def test_a_bag_that_is_cut_short_names_its_cure(tmp_path, storage):
    (part,) = Path(write_bag(tmp_path / "walk", [frame(1), frame(2)], storage)).glob("walk*")
    part.write_bytes(part.read_bytes()[:2_000_000])
    with pytest.raises(WalkguideError, match=r"cut short, mend it with .*recover"):
        stamps(part.parent)


def test_an_upside_down_camera_is_replayed_upright(tmp_path):
    rgb, base = clip_frames()[0], header("base_link", 5)
    mount = TFMessage(transforms=[mount_message(base, Pose.from_angles(1.0, 0, 180))])
    image = image_message(header(CAMERA_FRAME, 5), rgb[::-1, ::-1].copy())
    bag = write_bag(tmp_path / "walk", [(5, "/tf_static", mount), (5, "/camera/image_raw", image)])
    (replayed,) = open_inputs([bag], Settings())[0].frames
    assert (replayed.rgb == rgb).all()
