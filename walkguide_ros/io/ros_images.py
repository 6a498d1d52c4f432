"""Image and CompressedImage messages, from rclpy or from a bag.

cv_bridge would do this in a node, but it needs ROS and fails under NumPy 2.
"""

from typing import Any

import cv2
import numpy as np

from walkguide_ros.errors import WalkguideError
from walkguide_ros.io.pictures import check_size, decode
from walkguide_ros.io.rvl import decode_rvl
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
_PLANAR = {"nv12": cv2.COLOR_YUV2RGB_NV12, "nv21": cv2.COLOR_YUV2RGB_NV21}
ENCODINGS: dict[str, tuple[str, int, int | None]] = {
    **{
        f"{name}{8 * size}": (f"u{size}", *layout)
        for name, layout in _LAYOUTS.items()
        for size in (1, 2)
    },
    **dict.fromkeys(("yuv422", "uyvy"), ("u1", 2, cv2.COLOR_YUV2RGB_UYVY)),
    **dict.fromkeys(("yuv422_yuy2", "yuyv"), ("u1", 2, cv2.COLOR_YUV2RGB_YUY2)),
    **{name: ("u1", 1, conversion) for name, conversion in _PLANAR.items()},
}
"""A channel's type, the channels, and the conversion to RGB."""
DEPTH_ENCODINGS = {"16UC1": "u2", "mono16": "u2", "32FC1": "f4", "64FC1": "f8"}
DEPTH_HEADER = 12
"""Bytes before the picture in compressedDepth: a format number, then two floats."""


def is_depth(message: Any) -> bool:
    """mono16 may be either, and is not counted."""
    name = _encoding(message)
    return "compressedDepth" in name or name.partition(";")[0] in DEPTH_ENCODINGS.keys() - ENCODINGS


def decode_image(message: Any) -> np.ndarray:
    """8-bit RGB. For rgb8 it is a view of the message's own bytes."""
    name = _encoding(message)
    if is_depth(message):
        raise WalkguideError(f"the image ({name}) holds depth; give the colour topic")
    if hasattr(message, "format"):
        return _decompressed(message)
    if name not in ENCODINGS:
        raise WalkguideError(
            f"unknown image encoding {name!r}; publish one that names its colours, such as bgr8"
        )
    code, channels, conversion = ENCODINGS[name]
    pixels = _planes(message) if name in _PLANAR else _pixels(message, code, channels)
    return _converted(pixels, conversion, f"{message.width}x{message.height} {name}")


def decode_depth(message: Any) -> np.ndarray:
    """Float metres or 16-bit millimetres."""
    if hasattr(message, "format"):
        depth = _decompressed_depth(message)
    elif code := DEPTH_ENCODINGS.get(message.encoding):
        depth = _pixels(message, code, 1)[..., 0]
    else:
        raise WalkguideError(
            f"unknown depth encoding {message.encoding!r}; publish {', '.join(DEPTH_ENCODINGS)}"
        )
    check_depth(depth)
    return depth


def _encoding(message: Any) -> str:
    return str(message.format if hasattr(message, "format") else message.encoding)


def _converted(pixels: np.ndarray, conversion: int | None, name: str) -> np.ndarray:
    if pixels.itemsize == 2:
        pixels = (pixels >> 8).astype(np.uint8)
        if 0 < pixels.max() < 16:
            raise WalkguideError(
                f"the {name} image is very dark, or uses at most 12 of its 16 bits; "
                "publish 8 bits, or scale it to 65535"
            )
    try:
        return pixels if conversion is None else cv2.cvtColor(pixels, conversion)
    except cv2.error:
        raise WalkguideError(f"{name} is no size for that encoding") from None


def _decompressed(message: Any) -> np.ndarray:
    """image_transport's format is `ENCODING; CODEC compressed STORED_ENCODING`."""
    data, origin = np.frombuffer(message.data, np.uint8), f"the image ({message.format})"
    encoding, _, stored = message.format.partition(";")
    stored = stored.partition("compressed")[2].strip()
    if encoding.lower() in ("h264", "h265", "hevc", *_PLANAR):
        raise WalkguideError(f"cannot read {origin}; publish JPEG, PNG or a raw image")
    if encoding.startswith("bayer") and encoding in ENCODINGS and not stored:
        return _converted(decode(data, origin), ENCODINGS[encoding][2], encoding)
    # CameraInfo describes the pixels as they are stored, whatever an EXIF tag says.
    pixels = decode(data, origin, cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION)
    return pixels if stored.startswith("rgb") else cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB, pixels)


def _decompressed_depth(message: Any) -> np.ndarray:
    data, origin = np.frombuffer(message.data, np.uint8), f"the depth image ({message.format})"
    if "compressedDepth" not in message.format:
        if "png" not in message.format:
            raise WalkguideError(f"cannot read {origin}; use the compressedDepth transport")
        return decode(data, origin)
    pixels = (decode_rvl if "rvl" in message.format else decode)(data[DEPTH_HEADER:], origin)
    if not message.format.startswith("32FC1"):
        return pixels
    # Floats travel as whole steps of inverse depth, with 0 for no reading.
    scale, shift = data[4:DEPTH_HEADER].view("<f4")
    steps = pixels.astype(np.float32) - shift
    return np.divide(scale, steps, out=np.zeros_like(steps), where=(pixels > 0) & (steps > 0))


def _pixels(message: Any, code: str, channels: int) -> np.ndarray:
    kind = np.dtype(code).newbyteorder(">" if message.is_bigendian else "<")
    return _view(message, kind, channels, message.height, message.step)


def _planes(message: Any) -> np.ndarray:
    """Rows of brightness, then half as many of colour."""
    rows, step, size = message.height * 3 // 2, message.step, len(message.data)
    if 2 * step == 3 * message.width and size == message.height * step:
        step = message.width  # this driver makes the size equal height times step
    pixels = _view(message, np.dtype("u1"), 1, rows, step)
    if message.height % 2 or size >= (rows + 1) * step:
        raise WalkguideError(
            f"a {message.width}x{message.height} {message.encoding} image has {size} bytes, so its "
            "colour rows cannot be found; publish an even height and no spare rows"
        )
    return pixels


def _view(message: Any, kind: np.dtype, channels: int, rows: int, step: int) -> np.ndarray:
    """Rows x columns x channels, without the padding at the end of each row."""
    width, height, size = message.width, message.height, len(message.data)
    check_size(width, height, f"the {message.encoding} image")
    pixel = channels * kind.itemsize
    if not 0 < width * pixel <= step or not 0 < rows * step <= size:
        raise WalkguideError(
            f"a {width}x{height} {message.encoding} image with step {message.step} does not fit "
            f"its {size} bytes; check the driver's encoding and step"
        )
    data = np.frombuffer(message.data, np.uint8)
    return np.ndarray((rows, width, channels), kind, data, strides=(step, pixel, kind.itemsize))
