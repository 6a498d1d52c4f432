"""Decisions and pictures as ROS messages."""

import array
import math

import numpy as np
from geometry_msgs.msg import Point, Point32, Polygon
from rclpy.duration import Duration
from sensor_msgs.msg import CameraInfo, Image, LaserScan
from std_msgs.msg import ColorRGBA, Header
from visualization_msgs.msg import Marker, MarkerArray

from walkguide_ros import msg
from walkguide_ros.geometry.camera import Camera
from walkguide_ros.geometry.locator import Placement
from walkguide_ros.geometry.route import Route
from walkguide_ros.guidance.decision import Decision, Descriptions
from walkguide_ros.settings import DECISION_LIFETIME
from walkguide_ros.viz.palette import ACTION_COLOURS, CLASS_COLOURS, Colour

NARRATION_SHOWN = 10.0


def decision_message(header: Header, decision: Decision, guide: int) -> msg.Decision:
    return msg.Decision(
        header=header,
        action=int(decision.action),
        passable=decision.passable,
        reason=decision.reason.value,
        max_speed=decision.max_speed,
        max_turn_rate=decision.max_turn_rate,
        curvature=decision.curvature,
        clear_distance=decision.clear_distance,
        signal=decision.signal.value,
        hazards=[
            msg.Hazard(label=label.text, distance=distance, bearing=bearing)
            for label, distance, bearing in decision.hazards
        ],
        whereabouts=decision.whereabouts,
        guide=guide,
    )


def polygon_message(outline: np.ndarray, placement: Placement | None) -> Polygon:
    points = placement.to_base(outline).tolist() if placement else []
    return Polygon(points=[Point32(x=x, y=y, z=z) for x, y, z in points])


def guidance_message(
    header: Header, source: str, descriptions: Descriptions, passable: bool, polygon: Polygon
) -> msg.Guidance:
    return msg.Guidance(
        header=header,
        source=source,
        passable=passable,
        path_polygon=polygon,
        **descriptions._asdict(),
    )


def image_message(header: Header, pixels: np.ndarray) -> Image:
    """rgb8, mono8 for one channel of bytes, or depth as 16UC1 or 32FC1."""
    height, width = pixels.shape[:2]
    encoding = "rgb8" if pixels.ndim == 3 else "mono8"
    if pixels.dtype != np.uint8:
        encoding, code = ("32FC1", "<f4") if pixels.dtype.kind == "f" else ("16UC1", "<u2")
        pixels = pixels.astype(code, copy=False)
    message = Image(header=header, height=height, width=width, step=pixels[0].nbytes)
    message.encoding = encoding
    message.data.frombytes(pixels.ravel().view(np.uint8).data)  # one copy, and no checks
    return message


def info_message(header: Header, camera: Camera) -> CameraInfo:
    return CameraInfo(
        header=header,
        width=camera.width,
        height=camera.height,
        distortion_model="equidistant" if camera.fisheye else "plumb_bob",
        d=list(camera.distortion),
        k=np.array([camera.fx, 0, camera.cx, 0, camera.fy, camera.cy, 0, 0, 1], float),
    )


def scan_message(header: Header, angles: np.ndarray, ranges: np.ndarray, reach: float) -> LaserScan:
    return LaserScan(
        header=header,
        angle_min=float(angles[0]),
        angle_max=float(angles[-1]),
        angle_increment=float(angles[1] - angles[0]),
        range_max=reach,
        ranges=array.array("f", ranges),
    )


def markers_message(header: Header, decision: Decision, placement: Placement) -> MarkerArray:
    markers = _Markers(header, placement, DECISION_LIFETIME)
    markers.outline(decision.path_polygon, ACTION_COLOURS[decision.action])
    for hazard in decision.hazards:
        text = f"{hazard.label.text} {hazard.distance:.1f} m"
        markers.tag(hazard.point, text, CLASS_COLOURS[hazard.label])
    return markers.message


def narrated_path_message(
    header: Header, route: Route, text: str, colour: Colour, placement: Placement
) -> MarkerArray:
    markers = _Markers(header, placement, NARRATION_SHOWN)
    markers.outline(route.polygon(), colour)
    markers.tag(route.points[-1], text, colour)
    return markers.message


class _Markers:
    """They replace all those before them on their topic."""

    def __init__(self, header: Header, placement: Placement, seconds: float) -> None:
        self._header, self._placement, self._seconds = header, placement, seconds
        self.message = MarkerArray(markers=[Marker(header=header, action=Marker.DELETEALL)])

    def outline(self, polygon: np.ndarray, colour: Colour) -> None:
        line = self._add(Marker.LINE_STRIP, colour)
        line.scale.x, line.points = 0.06, self._points(np.vstack([polygon, polygon[:1]]))

    def tag(self, point: np.ndarray, text: str, colour: Colour) -> None:
        tag = self._add(Marker.TEXT_VIEW_FACING, colour)
        tag.text, tag.scale.z, tag.pose.position = text, 0.3, self._points(point[None])[0]
        tag.pose.position.z += 0.3

    def _add(self, kind: int, colour: Colour) -> Marker:
        red, green, blue = (channel / 255 for channel in colour)
        index = len(self.message.markers) - 1
        made = Marker(header=self._header, ns="walkguide", id=index, type=kind)
        made.color = ColorRGBA(r=red, g=green, b=blue, a=1.0)
        made.lifetime = Duration(nanoseconds=math.ceil(self._seconds * 1e9)).to_msg()
        self.message.markers.append(made)
        return made

    def _points(self, ground: np.ndarray) -> list[Point]:
        return [Point(x=x, y=y, z=z) for x, y, z in self._placement.to_base(ground).tolist()]
