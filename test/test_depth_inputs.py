"""Depth from messages, bags and files, and the command that scores distances."""

import array
import json
import struct

import cv2
import numpy as np
import pytest
from depth_scenes import Terrain
from scenes import clip_frames
from sensor_msgs.msg import CompressedImage, Image
from test_bags import frame, header, output, write_bag
from tf2_msgs.msg import TFMessage

from walkguide_ros import Camera, Pose, WalkguideError
from walkguide_ros.cli.distance import add_eval
from walkguide_ros.cli.main import Parser, main
from walkguide_ros.evaluation import distance_scores
from walkguide_ros.guidance.decision import Fault
from walkguide_ros.io.depth_stream import DepthStream
from walkguide_ros.io.pictures import write_png
from walkguide_ros.io.ros_images import decode_depth
from walkguide_ros.nodes.messages import image_message
from walkguide_ros.nodes.playback import CAMERA_FRAME, mount_message
from walkguide_ros.perception.labels import Label

RAMP = np.arange(20 * 17).reshape(20, 17) * 10 + 500
EDGE = Terrain(size=(320, 180)).step(3, -0.5)


def millimetres(place):
    return np.where(place.depth < 60, place.depth * 1000, 0).astype(np.uint16)


def compressed(pixels, form, scale=0.0, shift=0.0):
    data = struct.pack("<iff", 0, scale, shift) + cv2.imencode(".png", pixels)[1].tobytes()
    return CompressedImage(format=form, data=array.array("B", data))


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize(
    ("encoding", "code"), [("16UC1", "u2"), ("mono16", "u2"), ("32FC1", "f4"), ("64FC1", "f8")]
)
def test_depth_messages_are_read_in_either_byte_order_with_padded_rows(encoding, code, order):
    rows = np.pad(RAMP.astype(order + code).view(np.uint8), ((0, 0), (0, 3)), constant_values=255)
    message = Image(height=20, width=17, step=rows.shape[1], encoding=encoding)
    message.is_bigendian, message.data = int(order == ">"), array.array("B", rows.tobytes())
    depth = decode_depth(message)
    assert depth.dtype.str[1:] == code and (depth == RAMP).all()


def test_compressed_depth_is_read():
    whole = compressed(RAMP.astype(np.uint16), "16UC1; compressedDepth png")
    assert (decode_depth(whole) == RAMP).all()
    steps = np.round(10100 / (RAMP / 1000) - 1009).astype(np.uint16)
    steps[0, 0] = 0
    metres = decode_depth(compressed(steps, "32FC1; compressedDepth", 10100, -1009))
    assert metres[0, 0] == 0 and metres[1:] == pytest.approx(RAMP[1:] / 1000, rel=1e-3)


@pytest.mark.parametrize(
    ("message", "text"),
    [
        (Image(height=20, width=20, step=20, encoding="mono8"), "unknown depth encoding 'mono8'"),
        (Image(height=20, width=20, step=40, encoding="16UC1"), "does not fit"),
        (CompressedImage(format="16UC1; compressedDepth rvl"), "damaged"),
        (CompressedImage(format="32FC1; compressedDepth png"), "damaged"),
    ],
)
def test_unreadable_depth_is_named(message, text):
    with pytest.raises(WalkguideError, match=text):
        decode_depth(message)


def test_a_frame_gets_the_depth_nearest_its_stamp_and_never_a_stale_one():
    stream = DepthStream()
    assert stream.at(1.0) is None
    for stamp in (0.9, 1.0, 1.1):
        stream.add(stamp, image_message(header("", 0), np.full((16, 16), stamp, np.float32)))
    assert [stream.at(stamp)[0, 0] for stamp in (0.98, 1.15)] == pytest.approx([1.0, 1.1])
    with pytest.raises(Fault, match=r"0\.20 s from the frame"):
        stream.at(1.3)


def test_depth_from_another_frame_than_the_colour_image_is_not_taken_as_aligned():
    stream = DepthStream()
    stream.add(1.0, image_message(header("/depth_optical", 1), EDGE.depth))
    assert stream.at(1.0, frame="depth_optical").shape == (180, 320)
    with pytest.raises(Fault, match="give the aligned depth topic"):
        stream.at(1.0, frame="colour_optical")


def depth_at(seconds, topic, frame_id=CAMERA_FRAME):
    return seconds + 0.03, topic, image_message(header(frame_id, seconds), EDGE.depth)


def test_a_bags_aligned_depth_is_used_and_its_loss_is_a_stop(tmp_path, capfd):
    messages = [frame(1), depth_at(1, "/dog/aligned_depth_to_color/image_raw"), frame(2)]
    assert main(["run", write_bag(tmp_path / "walk", messages), "--json"]) == 0
    measured, lost = output(capfd)
    assert (measured["reason"], lost["reason"]) == ("drop", "no_depth")
    assert measured["clear_distance"] == pytest.approx(3, abs=0.1)


def test_an_upside_down_camera_in_a_bag_gives_an_upright_ones_decision(tmp_path, capfd):
    def decided(roll, turned):
        mount = mount_message(header("base_link", 1), Pose.from_angles(0.8, roll=roll))
        pictures = {"image_raw": clip_frames()[0], "depth": EDGE.depth}
        messages = [(0.9, "/tf_static", TFMessage(transforms=[mount]))] + [
            (1, f"/camera/{name}", image_message(header(CAMERA_FRAME, 1), turned(pixels)))
            for name, pixels in pictures.items()
        ]
        assert main(["run", write_bag(tmp_path / str(roll), messages), "--json"]) == 0
        return output(capfd)[0] | {"source": "", "latency_ms": 0}

    flipped = decided(180, lambda pixels: pixels[::-1, ::-1])
    assert flipped["reason"] == "drop" and flipped["clear_distance"] == pytest.approx(3, abs=0.1)
    assert flipped == decided(0, lambda pixels: pixels)


def test_depth_may_have_any_size_and_holes_of_any_kind_but_only_the_pictures_shape(guide):
    holed = EDGE.depth.copy()
    holed[120::9, ::7], holed[121::9, 3::7], holed[122::9, 5::7] = 0, np.nan, np.inf
    for depth in (holed, np.repeat(np.repeat(millimetres(EDGE), 2, 0), 2, 1)):
        received = decode_depth(image_message(header("", 1), depth))
        decision = guide.decide(clip_frames()[0], depth=received)
        assert decision.reason == "drop" and decision.clear_distance == pytest.approx(3, abs=0.1)
    square = guide.decide(clip_frames()[0], depth=EDGE.depth[:, 40:280])
    assert square.reason == "no_depth" and "align it" in square.detail


def test_a_bags_depth_from_another_frame_is_used_only_when_named(tmp_path, capfd, caplog):
    bag = write_bag(tmp_path / "walk", [frame(1), depth_at(1, "/rear/depth/image", "rear")])
    assert main(["run", bag, "--json"]) == 0
    assert output(capfd)[0]["reason"] == "clear" and "/rear/depth/image is not used" in caplog.text
    assert main(["run", bag, "--json", "--depth", "rear/depth/image"]) == 0
    assert output(capfd)[0]["reason"] == "drop"


@pytest.fixture
def folder(tmp_path):
    for name in ("images", "depth", "masks"):
        (tmp_path / name).mkdir()
    for stem in "ab":
        write_png(tmp_path / f"images/{stem}.png", clip_frames()[0])
    write_png(tmp_path / "depth/a.png", millimetres(EDGE))
    np.save(tmp_path / "depth/b.npy", Terrain(size=(320, 180)).ground().depth)
    return tmp_path


def test_pictures_take_their_depth_by_stem(folder, capfd, caplog):
    assert main(["run", f"{folder}/images", "--depth", f"{folder}/depth", "--json"]) == 0
    edge, flat = output(capfd)
    assert (edge["hazards"][0]["label"], flat["reason"]) == ("drop", "clear")
    assert "depth: sensor" in caplog.text
    assert (
        main(["run", f"{folder}/images/b.png", "--depth", f"{folder}/depth/a.png", "--json"]) == 0
    )
    assert json.loads(capfd.readouterr().out)["reason"] == "drop"


@pytest.mark.parametrize(
    ("pictures", "depth", "text"),
    [
        ("images", "masks", "needs one depth image named a, and has 0"),
        ("images", "depth/a.png", "give a folder"),
        ("images", "nowhere", "does not exist"),
        ("images/a.png", "images/b.png", "one channel of float metres"),
    ],
)
def test_missing_or_wrong_depth_files_end_the_run(folder, capfd, pictures, depth, text):
    assert main(["run", str(folder / pictures), "--depth", str(folder / depth)]) == 2
    assert text in capfd.readouterr().err


def test_the_true_pose_and_distance_come_from_the_true_floor_and_masks():
    place = Terrain(12, 1.3, 3, (320, 180)).ground().box((3, 4), (-0.2, 0.2), label=Label.POLE)
    place.box((2, 2.2), (1.2, 1.5), label=Label.POLE).box((2.5, 2.6), z=(0, 0.05), label=Label.POLE)
    points = distance_scores.lifted(place.depth, Camera.from_hfov(320, 180, 70))
    pose = distance_scores.floor_pose(points, place.labels.ravel() == Label.SIDEWALK)
    assert pose.height == pytest.approx(1.3, abs=0.005)
    assert pose.rotation[2] == pytest.approx(Pose.from_angles(1.3, 12, 3).rotation[2], abs=0.002)
    truth = distance_scores.nearest_obstacle(points, place.labels.ravel() == Label.POLE, pose)
    assert truth == pytest.approx(3, abs=0.01)


def test_eval_distance_scores_held_out_pictures_with_depth_and_without(folder, capfd):
    place = Terrain(size=(960, 540)).ground().box((3, 4), (-0.3, 0.3), label=Label.OBSTACLE)
    write_png(folder / "depth/a.png", millimetres(place))
    write_png(folder / "masks/a.png", place.labels)
    (folder / "index.csv").write_text(
        "image,group,height,pitch,hfov\na.png,world00,0.8,0,70\nb.png,world01,0.8,0,70\n"
    )
    (folder / "data").mkdir()
    (folder / "data/sim").symlink_to(folder)
    parser = Parser()
    add_eval(parser)
    args = parser.parse_args([str(folder / "data")])
    args.job(args)
    rows = [line.strip("| ").split(" | ") for line in capfd.readouterr().out.splitlines()]
    alone, fused = (row for row in rows if row[2:3] == ["all"])
    # The picture shows a clear way, so only depth can find the box.
    assert alone[1] == "RGB" and float(alone[4].rstrip("%")) > 50
    assert (fused[1], fused[3], fused[6]) == ("RGB-D", "1", "0")
    assert float(fused[4].rstrip("%")) < 2
