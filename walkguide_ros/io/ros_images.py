"""Image and CameraInfo messages, from rclpy or from a bag.

cv_bridge would do this in a node, but it needs ROS and fails under NumPy 2.
"""

from typing import Any

import cv2
import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.geometry.camera import Camera
from walkguide_ros.io.pictures import decode, decode_picture
from walkguide_ros.perception.depth_cloud import check_depth

# OpenCV names a Bayer pattern from its second row and column; ROS, from its first.
_LAYOUTS = {
    "rgb": (3, None),
    "bgr": (3, cv2.COLOR_BGR2RGB),
    "rgba": (4, cv2.COLOR_RGBA2RGB),
    "bgra": (4, cv2.COLOR_BGRA2RGB),
    "mono": (1, cv2.COLOR_GRAY2RGB),
    "bayer_rggb": (1, cv2.COLOR_BayerBG2RGB),
    "bayer_bggr": (1, cv2.COLOR_BayerRG2RGB),
    "bayer_gbrg": (1, cv2.COLOR_BayerGR2RGB),
    "bayer_grbg": (1, cv2.COLOR_BayerGB2RGB),
}
ENCODINGS: dict[str, tuple[int, int, int | None]] = {
    **{
        f"{name}{8 * size}": (size, *layout) for name, layout in _LAYOUTS.items() for size in (1, 2)
    },
    **dict.fromkeys(("yuv422", "uyvy"), (1, 2, cv2.COLOR_YUV2RGB_UYVY)),
    **dict.fromkeys(("yuv422_yuy2", "yuyv"), (1, 2, cv2.COLOR_YUV2RGB_YUY2)),
}
"""Bytes a channel, channels, and the conversion to RGB."""
DEPTH_ENCODINGS = {"16UC1": "u2", "mono16": "u2", "32FC1": "f4"}
DEPTH_HEADER = 12
"""Bytes before the PNG in compressedDepth: a format number, then two floats."""


def decode_image(message: Any) -> np.ndarray:
    """An Image or a CompressedImage as 8-bit RGB."""
    if hasattr(message, "format"):
        if "compressedDepth" in message.format:
            raise WalkguideError("the image holds depth, not colour")
        data = np.frombuffer(message.data, np.uint8)
        return decode_picture(data, f"the compressed image ({message.format})")
    if message.encoding not in ENCODINGS:
        raise WalkguideError(
            f"unknown image encoding {message.encoding!r}; publish colour, such as rgb8 or bgr8"
        )
    size, channels, conversion = ENCODINGS[message.encoding]
    width, height, rows = message.width, message.height, _rows(message, channels * size)
    high_byte = 0 if message.is_bigendian else size - 1
    pixels = rows[:, high_byte::size].reshape(height, width, channels)
    try:
        return pixels if conversion is None else cv2.cvtColor(pixels, conversion)
    except cv2.error:
        raise WalkguideError(f"{width}x{height} is no size for {message.encoding}") from None


def decode_depth(message: Any) -> np.ndarray:
    """An Image or a compressedDepth image, as float metres or 16-bit millimetres."""
    if hasattr(message, "format"):
        depth = _decompressed_depth(message)
    elif code := DEPTH_ENCODINGS.get(message.encoding):
        kind = np.dtype(code).newbyteorder(">" if message.is_bigendian else "<")
        depth = np.ascontiguousarray(_rows(message, kind.itemsize)).view(kind)
    else:
        raise WalkguideError(
            f"unknown depth encoding {message.encoding!r}; publish {', '.join(DEPTH_ENCODINGS)}"
        )
    check_depth(depth)
    return depth


def _decompressed_depth(message: Any) -> np.ndarray:
    if "compressedDepth" not in message.format or "rvl" in message.format:
        raise WalkguideError(f"cannot read {message.format!r} as depth; use compressedDepth png")
    data = np.frombuffer(message.data, np.uint8)
    pixels = decode(data[DEPTH_HEADER:], f"the depth image ({message.format})")
    if not message.format.startswith("32FC1"):
        return pixels
    # Floats travel as whole steps of inverse depth, with 0 for no reading.
    scale, shift = data[4:DEPTH_HEADER].view("<f4")
    steps = pixels.astype(np.float32) - shift
    return np.divide(scale, steps, out=np.zeros_like(steps), where=(pixels > 0) & (steps > 0))


def _rows(message: Any, pixel_bytes: int) -> np.ndarray:
    """An Image's bytes, without the padding at the end of each row."""
    data = np.frombuffer(message.data, np.uint8)
    width, height, step = message.width, message.height, message.step
    if not 0 < width * pixel_bytes <= step or not 0 < height * step <= len(data):
        raise WalkguideError(
            f"a {width}x{height} {message.encoding} image with step {step} "
            f"does not fit its {len(data)} bytes"
        )
    return data[: height * step].reshape(height, step)[:, : width * pixel_bytes]


def camera_of(info: Any, width: int, height: int) -> Camera:
    """The lens for a raw image of this size, from its CameraInfo."""
    k, d = (info.k, info.d) if hasattr(info, "k") else (info.K, info.D)  # ROS 1 has capitals
    if k[0] == 0:
        raise WalkguideError("CameraInfo is all zero: calibrate the camera, or set camera.hfov")
    if info.distortion_model not in ("", "plumb_bob", "rational_polynomial", "equidistant"):
        raise WalkguideError(f"CameraInfo has the unknown lens model {info.distortion_model!r}")
    # Positions are fractions of the picture, so binning and resizing change nothing.
    full_width, full_height = info.roi.width or info.width, info.roi.height or info.height
    if not abs(full_width * height - full_height * width) < 0.01 * full_height * width:
        raise WalkguideError(
            f"CameraInfo is for {full_width}x{full_height} and the image is {width}x{height}: "
            "calibrate at this size"
        )
    if any(d[8:]):
        raise WalkguideError("CameraInfo has thin prism or tilt terms: calibrate without them")
    fisheye = info.distortion_model == "equidistant"
    return Camera(
        full_width,
        full_height,
        fx=float(k[0]),
        fy=float(k[4]),
        cx=float(k[2] - info.roi.x_offset),
        cy=float(k[5] - info.roi.y_offset),
        distortion=tuple(map(float, d[: 4 if fisheye else 8])),
        fisheye=fisheye,
    )
