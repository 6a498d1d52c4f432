import array
import io
import itertools
import struct
import zlib

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image as Picture
from sensor_msgs.msg import CompressedImage, Image
from std_msgs.msg import Header

from walkguide_ros import WalkguideError
from walkguide_ros.io.ros_images import ENCODINGS, decode_depth, decode_image
from walkguide_ros.nodes.messages import image_message

R, G, B = 200, 120, 40
Y, U, V = 130, 81, 169  # the same colour by BT.601


def image(encoding, tile, dtype="u1", padding=0):
    """8 x 8 pixels, from a tile of two columns."""
    rows = np.tile(np.array(tile, dtype), (8 // len(tile), 4)).view(np.uint8)
    padded = np.pad(rows, ((0, 0), (0, padding)), constant_values=7)
    return Image(
        encoding=encoding,
        height=len(rows),
        width=8,
        step=padded.shape[1],
        is_bigendian=int(dtype[0] == ">"),
        data=array.array("B", padded.tobytes()),
    )


@pytest.mark.parametrize("padding", [0, 5])
@pytest.mark.parametrize(
    ("encoding", "tile", "dtype"),
    [
        ("rgb8", [[R, G, B] * 2], "u1"),
        ("bgr8", [[B, G, R] * 2], "u1"),
        ("rgba8", [[R, G, B, 9] * 2], "u1"),
        ("bgra8", [[B, G, R, 9] * 2], "u1"),
        ("rgb16", [[R << 8, G << 8, B << 8] * 2], "<u2"),
        ("bgr16", [[B << 8, G << 8, R << 8] * 2], ">u2"),
        ("bayer_rggb8", [[R, G], [G, B]], "u1"),
        ("bayer_bggr8", [[B, G], [G, R]], "u1"),
        ("bayer_gbrg8", [[G, B], [R, G]], "u1"),
        ("bayer_grbg8", [[G, R], [B, G]], "u1"),
        ("bayer_grbg16", [[G << 8, R << 8], [B << 8, G << 8]], ">u2"),
        ("uyvy", [[U, Y, V, Y]], "u1"),
        ("yuyv", [[Y, U, Y, V]], "u1"),
        ("yuv422", [[U, Y, V, Y]], "u1"),
        ("yuv422_yuy2", [[Y, U, Y, V]], "u1"),
    ],
)
def test_every_encoding_gives_the_same_colour(encoding, tile, dtype, padding):
    rgb = decode_image(image(encoding, tile, dtype, padding))
    assert np.abs(rgb.astype(int) - (R, G, B)).max() <= 3


@pytest.mark.parametrize(
    ("encoding", "value", "dtype"),
    [("mono8", 200, "u1"), ("mono16", 0xC807, "<u2"), ("mono16", 0xC807, ">u2")],
)
def test_grey_becomes_three_equal_channels(encoding, value, dtype):
    assert (decode_image(image(encoding, [[value, value]], dtype, 3)) == (200, 200, 200)).all()


def planar(encoding, chroma, padding=0, spare_rows=0):
    """Its right half is black."""
    rows = [[Y] * 4 + [16] * 4] * (4 + spare_rows) + [chroma * 2 + [128] * 4] * 2
    data = array.array("B", np.pad(np.uint8(rows), ((0, 0), (0, padding))).tobytes())
    return Image(encoding=encoding, width=8, height=4, step=8 + padding, data=data)


@pytest.mark.parametrize(("encoding", "chroma"), [("nv12", [U, V]), ("nv21", [V, U])])
@pytest.mark.parametrize(("padding", "step"), [(0, 8), (4, 12), (0, 12)])
def test_planar_colour_is_read_however_the_driver_counts_its_step(encoding, chroma, padding, step):
    message = planar(encoding, chroma, padding)
    message.step = step
    rgb = decode_image(message).astype(int)
    assert np.abs(rgb[:, :4] - (R, G, B)).max() <= 3 and not rgb[:, 4:].any()


def test_rgb_is_not_copied():
    message = image("rgb8", [[R, G, B] * 2], padding=5)
    assert np.shares_memory(decode_image(message), np.frombuffer(message.data, np.uint8))


def saved(pixels, codec, **options):
    file = io.BytesIO()
    Picture.fromarray(np.uint8(pixels)).save(file, codec, **options)
    return file.getvalue()


def compressed(form, data):
    return CompressedImage(format=form, data=array.array("B", data))


@pytest.mark.parametrize(
    ("form", "codec", "tile"),
    [
        ("jpeg", "JPEG", [[[R, G, B]]]),
        ("", "PNG", [[[R, G, B]]]),
        ("rgb8; jpeg compressed bgr8", "JPEG", [[[R, G, B]]]),
        ("rgba8; png compressed bgra8", "PNG", [[[R, G, B, 9]]]),
        ("bgr8; tiff compressed ", "TIFF", [[[R, G, B]]]),
        ("rgb8; jpeg compressed rgb8", "JPEG", [[[B, G, R]]]),  # RGB given to OpenCV as BGR
        ("bayer_rggb8; png compressed ", "PNG", [[R, G], [G, B]]),
    ],
)
def test_a_compressed_image_keeps_its_colour(form, codec, tile):
    pixels = np.tile(tile, (8, 8, 1)[: np.ndim(tile)])
    rgb = decode_image(compressed(form, saved(pixels, codec)))
    assert np.abs(rgb.astype(int) - (R, G, B)).max() <= 3


def test_a_frame_is_not_turned_by_its_exif_tag():
    tags = Picture.Exif()
    tags[274] = 6
    jpeg = saved(np.zeros((8, 16, 3)), "JPEG", exif=tags)
    assert decode_image(compressed("jpeg", jpeg)).shape == (8, 16, 3)


def png_claiming(side):
    png = saved([[0]], "PNG")
    head = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + head + struct.pack(">I", zlib.crc32(head)) + png[33:]


NOISE = saved(np.random.default_rng(0).integers(0, 256, (64, 64, 3)), "JPEG")


@pytest.mark.parametrize(
    ("message", "text"),
    [
        (image("8UC3", [[R, G, B] * 2]), "'8UC3'; publish one that names its colours"),
        (image("32FC1", [[1, 1]], "f4"), "holds depth"),
        (compressed("16UC1; png compressed ", saved([[0]], "PNG")), "holds depth"),
        (image("mono16", [[4095, 9]], "<u2"), "12 of its 16 bits"),
        (image("rgba8", [[R, G, B] * 2]), "does not fit its 192 bytes"),
        (planar("nv12", [U, V], spare_rows=2), "no spare rows"),
        (compressed("h264", b"\0\0\0\1"), "publish JPEG"),
        (compressed("jpeg", NOISE[: len(NOISE) * 2 // 3]), "damaged"),
        (compressed("jpeg", b""), "damaged"),
        (compressed("png", png_claiming(9000)), "9000x9000, over the limit"),
        (Image(encoding="rgb8", width=9000, height=9000, step=27000), "over the limit"),
    ],
)
def test_an_image_that_cannot_be_trusted_is_refused_with_its_cause(message, text):
    with pytest.raises(WalkguideError, match=text):
        decode_image(message)


def rvl(depth):
    """Wilson's encoder, one number at a time."""
    numbers, previous, rest = [], 0, depth.ravel().tolist()
    while rest:
        zeros = len(list(itertools.takewhile(lambda value: not value, rest)))
        readings = list(itertools.takewhile(bool, rest[zeros:]))
        numbers += [zeros, len(readings)]
        for value in readings:
            numbers.append(
                2 * (value - previous) if value >= previous else 2 * (previous - value) - 1
            )
            previous = value
        rest = rest[zeros + len(readings) :]
    digits = ""
    for number in numbers:
        *more, last = f"{number:o}"[::-1]
        digits += "".join(f"{int(digit) + 8:x}" for digit in more) + last
    words = [int(digits[at : at + 8].ljust(8, "0"), 16) for at in range(0, len(digits), 8)]
    return bytes(12) + struct.pack(f"<{2 + len(words)}I", *depth.shape[::-1], *words)


@given(seed=st.integers(0, 999), holes=st.floats(0, 1), top=st.sampled_from([3, 65535]))
def test_rvl_depth_is_lossless(seed, holes, top):
    dice = np.random.default_rng(seed)
    depth = dice.integers(1, top + 1, (16, 19)) * (dice.random((16, 19)) >= holes)
    assert (decode_depth(compressed("16UC1; compressedDepth rvl", rvl(depth))) == depth).all()


@given(data=st.binary(max_size=300), side=st.sampled_from([0, 16, 5000, 2**31]))
def test_damaged_rvl_is_an_error_or_a_picture_of_its_size(data, side):
    message = compressed("16UC1; compressedDepth rvl", struct.pack("<12xII", side, side) + data)
    try:
        assert decode_depth(message).shape == (side, side)
    except WalkguideError as error:
        assert "depth" in str(error)


def test_depth_that_took_the_plain_transport_is_read_from_png_alone():
    depth = np.arange(256, dtype=np.uint16).reshape(16, 16) * 200
    png = cv2.imencode(".png", depth)[1].tobytes()
    assert (decode_depth(compressed("16UC1; png compressed ", png)) == depth).all()
    with pytest.raises(WalkguideError, match="use the compressedDepth transport"):
        decode_depth(compressed("16UC1; jpeg compressed mono8", NOISE))


@pytest.mark.parametrize(
    ("shape", "dtype", "encoding", "step"),
    [
        ((4, 10, 3), "u1", "rgb8", 15),
        ((4, 10), "u1", "mono8", 5),
        ((4, 10), ">u2", "16UC1", 10),
        ((4, 10), "f8", "32FC1", 20),
    ],
)
def test_what_we_publish_has_the_exact_layout_that_cv_bridge_demands(shape, dtype, encoding, step):
    message = image_message(Header(), np.ones(shape, dtype)[:, ::2])
    assert (message.encoding, message.width, message.step) == (encoding, 5, step)
    assert (len(message.data), message.is_bigendian) == (4 * step, 0)


@given(
    encoding=st.sampled_from(sorted(ENCODINGS)),
    sizes=st.tuples(*[st.integers(0, 12)] * 2, st.integers(0, 100), st.integers(0, 1200)),
)
def test_any_sizes_give_a_picture_or_a_clear_error(encoding, sizes):
    width, height, step, length = sizes
    message = Image(encoding=encoding, width=width, height=height, step=step)
    message.data = array.array("B", bytes(length))
    try:
        assert decode_image(message).shape == (height, width, 3)
    except WalkguideError as error:
        assert f"{width}x{height}" in str(error)
