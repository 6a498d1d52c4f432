"""`walkguide/scene`: what the guide puts in it, and what the narrator makes of it."""

import array

import numpy as np
from sensor_msgs.msg import Image
from std_msgs.msg import Header

from walkguide_ros import msg
from walkguide_ros.geometry.ground import GroundView, Pose
from walkguide_ros.geometry.locator import Placement
from walkguide_ros.geometry.route import Route
from walkguide_ros.guidance.decision import Action, Decision, Hazard, Reason, Scene
from walkguide_ros.io.camera_info import camera_of
from walkguide_ros.io.ros_images import decode_image
from walkguide_ros.nodes.messages import image_message, info_message
from walkguide_ros.perception.depth_ground import Footing
from walkguide_ros.perception.depth_marks import Marks, Relief
from walkguide_ros.perception.inference import shrunk
from walkguide_ros.perception.signals import Signal
from walkguide_ros.vlm.narration.scene import Snapshot, goal_of
from walkguide_ros.vlm.questions import NAME_BY_TEXT

LONGEST_SIDE = 640


def scene_message(
    decision: msg.Decision, camera: Header, rgb: np.ndarray, scene: Scene, placement: Placement
) -> msg.Scene:
    """All but what only the walk knows: `travel`, `heading` and `describes`."""
    if (scale := LONGEST_SIDE / max(rgb.shape)) < 1:
        rgb = shrunk(rgb, (round(scale * rgb.shape[1]), round(scale * rgb.shape[0])))
    return msg.Scene(
        header=decision.header,
        picture=image_message(camera, rgb),
        labels=image_message(camera, scene.labels),
        camera=info_message(camera, scene.view.camera),
        camera_height=float(scene.view.pose.height),
        camera_rotation=_doubles(scene.view.pose.rotation),
        ground_origin=_doubles(placement.origin),
        base_tilt=_doubles(placement.tilt),
        route=_packed("f", scene.route.points),
        goal=list(goal_of(scene) or ()),
        relief=[_relief_message(camera, scene.relief)] if scene.relief else [],
        decision=decision,
    )


def snapshot_of(message: msg.Scene) -> Snapshot:
    lens, decision, pose = message.camera, message.decision, placement_of(message).pose
    scene = Scene(
        _bytes_of(message.labels),
        GroundView(camera_of(lens), pose),
        Route.through(np.reshape(message.route, (-1, 2))[1:].astype(float)),
        _relief_of(message.relief[0], pose) if message.relief else None,
        Signal(decision.signal),
    )
    return Snapshot(
        decode_image(message.picture),
        scene,
        _decision_of(decision),
        message.travel,
        message.heading,
        message.describes,
        decision.guide,
        message,
    )


def placement_of(message: msg.Scene) -> Placement:
    pose = Pose(message.camera_height, message.camera_rotation.reshape(3, 3))
    return Placement(pose, message.ground_origin, message.base_tilt.reshape(3, 3), "the guide")


def _decision_of(message: msg.Decision) -> Decision:
    return Decision(
        Reason(message.reason),
        Action(message.action),
        message.passable,
        message.max_speed,
        clear_distance=message.clear_distance,
        signal=Signal(message.signal),
        hazards=tuple(
            Hazard(NAME_BY_TEXT[one.label], one.distance, one.bearing) for one in message.hazards
        ),
        whereabouts=message.whereabouts,
    )


def _relief_message(header: Header, relief: Relief) -> msg.Relief:
    marks = relief.marks
    return msg.Relief(
        points=_packed("f", marks.points),
        names=_packed("B", marks.names),
        rays=_packed("i", marks.pixels),
        vanishing=_packed("f", marks.vanishing),
        level=image_message(header, relief.is_level.astype(np.uint8)),
        is_level=bool(relief.footing.is_level),
        noise=float(relief.footing.noise),
        is_estimate=relief.is_estimate,
    )


def _relief_of(message: msg.Relief, pose: Pose) -> Relief:
    marks = Marks(
        np.reshape(message.points, (-1, 2)),
        np.asarray(message.names),
        np.reshape(message.rays, (-1, 2)),
        np.asarray(message.vanishing),
    )
    footing = Footing(pose, message.is_level, message.noise)
    return Relief(marks, footing, _bytes_of(message.level) > 0, message.is_estimate)


def _packed(code: str, values: np.ndarray) -> array.array:
    """rclpy checks any other type number by number."""
    return array.array(code, values.astype(code).tobytes())


def _doubles(values: np.ndarray) -> np.ndarray:
    return np.ravel(values).astype(float)


def _bytes_of(image: Image) -> np.ndarray:
    return np.reshape(image.data, (image.height, image.width))
