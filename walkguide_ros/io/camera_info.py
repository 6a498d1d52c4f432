"""CameraInfo messages, from rclpy or from a bag."""

from dataclasses import replace
from typing import Any

from walkguide_ros.errors import WalkguideError
from walkguide_ros.geometry.camera import Camera

PINHOLES, FISHEYES = ("", "plumb_bob", "rational_polynomial"), ("equidistant", "fisheye")
OFF_CENTRE = 0.12
"""Of the sensor's side. A lens is never mounted so far from its middle."""


def camera_of(info: Any) -> Camera:
    """The raw image's lens, in the sensor's own pixels."""
    k, d = _field(info, "k"), _field(info, "d")
    if k[0] == 0:
        raise WalkguideError("CameraInfo is all zero: calibrate the camera, or set camera.hfov")
    if info.distortion_model not in PINHOLES + FISHEYES:
        raise WalkguideError(
            f"CameraInfo has the unknown lens model {info.distortion_model!r}: "
            "calibrate as plumb_bob or equidistant"
        )
    if any(d[8:]):
        raise WalkguideError("CameraInfo has thin prism or tilt terms: calibrate without them")
    fisheye = info.distortion_model in FISHEYES
    return Camera(
        info.roi.width or info.width,
        info.roi.height or info.height,
        fx=k[0],
        fy=k[4],
        cx=k[2] - info.roi.x_offset,
        cy=k[5] - info.roi.y_offset,
        distortion=(*d, 0.0, 0.0, 0.0, 0.0)[:4] if fisheye else d[:8],
        fisheye=fisheye,
    )


def camera_for(info: Any, width: int, height: int, is_rectified: bool) -> Camera:
    """The lens of an image of this size, if the CameraInfo can be that image's."""
    camera, k, p = camera_of(info), _field(info, "k"), _field(info, "p")
    # Positions are fractions of the picture, so binning and resizing change nothing but its shape.
    across, down = camera.width / (info.binning_x or 1), camera.height / (info.binning_y or 1)
    if abs(across * height - down * width) >= 0.01 * down * width:
        raise WalkguideError(
            f"CameraInfo is for {across:g}x{down:g} and the image is {width}x{height}: "
            "calibrate at this size, or set camera.hfov"
        )
    # Some drivers load any calibration file, and write the image's size over the file's.
    sides = (k[2], info.width), (k[5], info.height)
    if any(abs(centre - side / 2) > OFF_CENTRE * side for centre, side in sides):
        raise WalkguideError(
            f"CameraInfo has its centre at {k[2]:.0f}, {k[5]:.0f} of {info.width}x{info.height}: "
            "calibrate at this size, or give a crop in its roi"
        )
    if not (is_rectified and p[0]):
        return camera
    cx, cy = p[2] - info.roi.x_offset, p[6] - info.roi.y_offset
    return replace(camera, fx=p[0], fy=p[5], cx=cx, cy=cy, distortion=(), fisheye=False)


def _field(info: Any, name: str) -> tuple[float, ...]:
    """ROS 1 has capitals."""
    return tuple(map(float, getattr(info, name if hasattr(info, name) else name.upper())))
