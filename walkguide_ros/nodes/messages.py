"""Decisions and pictures as ROS messages."""

import array
import math

import numpy as np
from geometry_msgs.msg import Point, Point32, Polygon
from rclpy.duration import Duration
from sensor_msgs.msg import Image, LaserScan
from std_msgs.msg import ColorRGBA, Header
from visualization_msgs.msg import Marker, MarkerArray

from walkguide_ros import msg
from walkguide_ros.geometry.locator import Placement
from walkguide_ros.guidance.decision import Decision
from walkguide_ros.settings import DECISION_LIFETIME
from walkguide_ros.viz.palette import ACTION_COLOURS, CLASS_COLOURS, Colour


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


def polygon_message(decision: Decision, placement: Placement | None) -> Polygon:
    points = placement.to_base(decision.path_polygon).tolist() if placement else []
    return Polygon(points=[Point32(x=x, y=y, z=z) for x, y, z in points])


def guidance_message(header: Header, decision: Decision, polygon: Polygon) -> msg.Guidance:
    return msg.Guidance(
        header=header,
        source="guide",
        passable=decision.passable,
        path_polygon=polygon,
        **decision.descriptions._asdict(),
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
    message.data = array.array("B", pixels.tobytes())  # any other type is checked byte by byte
    return message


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
    def marker(index: int, kind: int, colour: Colour) -> Marker:
        red, green, blue = (channel / 255 for channel in colour)
        made = Marker(header=header, ns="walkguide", id=index, type=kind)
        made.color = ColorRGBA(r=red, g=green, b=blue, a=1.0)
        made.lifetime = Duration(nanoseconds=math.ceil(DECISION_LIFETIME * 1e9)).to_msg()
        return made

    def points(ground: np.ndarray) -> list[Point]:
        return [Point(x=x, y=y, z=z) for x, y, z in placement.to_base(ground).tolist()]

    outline = marker(0, Marker.LINE_STRIP, ACTION_COLOURS[decision.action])
    outline.scale.x = 0.06
    outline.points = points(np.vstack([decision.path_polygon, decision.path_polygon[:1]]))
    markers = [Marker(header=header, action=Marker.DELETEALL), outline]
    for index, hazard in enumerate(decision.hazards, 1):
        tag = marker(index, Marker.TEXT_VIEW_FACING, CLASS_COLOURS[hazard.label])
        tag.text, tag.scale.z = f"{hazard.label.text} {hazard.distance:.1f} m", 0.3
        tag.pose.position = points(hazard.point[None])[0]
        tag.pose.position.z += 0.3
        markers.append(tag)
    return MarkerArray(markers=markers)
