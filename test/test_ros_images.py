import array

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sensor_msgs.msg import CompressedImage, Image

from walkguide_ros import WalkguideError
from walkguide_ros.io.ros_images import ENCODINGS, decode_image

R, G, B = 200, 120, 40
Y, U, V = 130, 81, 169  # the same colour by BT.601


def image(encoding, tile, dtype="u1", padding=0):
    rows = np.tile(np.array(tile, dtype), (4, 4)).view(np.uint8)
    size, channels, _ = ENCODINGS.get(encoding, (1, 1, None))
    padded = np.pad(rows, ((0, 0), (0, padding)), constant_values=7)
    return Image(
        encoding=encoding,
        height=len(rows),
        width=rows.shape[1] // size // channels,
        step=padded.shape[1],
        is_bigendian=int(dtype[0] == ">"),
        data=array.array("B", padded.tobytes()),
    )


@pytest.mark.parametrize("padding", [0, 5])
@pytest.mark.parametrize(
    ("encoding", "tile", "dtype"),
    [
        ("rgb8", [[R, G, B]], "u1"),
        ("bgr8", [[B, G, R]], "u1"),
        ("rgba8", [[R, G, B, 9]], "u1"),
        ("bgra8", [[B, G, R, 9]], "u1"),
        ("rgb16", [[R << 8, G << 8, B << 8]], "<u2"),
        ("bgr16", [[B << 8, G << 8, R << 8]], ">u2"),
        ("bayer_rggb8", [[R, G], [G, B]], "u1"),
        ("bayer_bggr8", [[B, G], [G, R]], "u1"),
        ("bayer_gbrg8", [[G, B], [R, G]], "u1"),
        ("bayer_grbg8", [[G, R], [B, G]], "u1"),
        ("yuv422", [[U, Y, V, Y]], "u1"),
        ("yuv422_yuy2", [[Y, U, Y, V]], "u1"),
    ],
)
def test_every_encoding_gives_the_same_colour(encoding, tile, dtype, padding):
    rgb = decode_image(image(encoding, tile, dtype, padding))
    assert np.abs(rgb.astype(int) - (R, G, B)).max() <= 3


def test_a_compressed_image_keeps_its_colour():
    png = cv2.imencode(".png", np.full((4, 4, 3), (B, G, R), np.uint8))[1].tobytes()
    message = CompressedImage(format="rgb8; png compressed bgr8", data=array.array("B", png))
    assert (decode_image(message) == (R, G, B)).all()


def test_an_unknown_encoding_is_named():
    with pytest.raises(WalkguideError, match="unknown image encoding '32FC1'"):
        decode_image(image("32FC1", [[1]]))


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
