"""Everything that the guide publishes about a decision."""

import threading
import time

import numpy as np
from builtin_interfaces.msg import Time
from geometry_msgs.msg import PolygonStamped
from rclpy.duration import Duration
from sensor_msgs.msg import Image, LaserScan
from std_msgs.msg import Header
from visualization_msgs.msg import MarkerArray

from walkguide_ros import msg
from walkguide_ros.geometry.locator import Placement
from walkguide_ros.geometry.route import REACH
from walkguide_ros.guidance.announcer import Announcer
from walkguide_ros.guidance.decision import Action, Decision, Reason
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.guidance.scan import ANGLES, scan
from walkguide_ros.io.stamps import seconds_of
from walkguide_ros.nodes import messages
from walkguide_ros.nodes.base import LINES, NEWEST, SettingsNode
from walkguide_ros.viz.overlay import Overlay

LINE_LIFETIME = Duration(seconds=3)


class GuideOutputs:
    def __init__(self, node: SettingsNode) -> None:
        self._node, self._lock = node, threading.Lock()
        self._announcer, self._painter = Announcer(), Overlay()
        self._listeners, self._was_ready = 0, False
        self._decision = node.create_publisher(msg.Decision, "walkguide/decision", NEWEST)
        self._polygon = node.create_publisher(PolygonStamped, "walkguide/path_polygon", NEWEST)
        self._guidance = node.create_publisher(msg.Guidance, "walkguide/guidance", NEWEST)
        self._say = node.create_publisher(msg.Utterance, "walkguide/say", LINES)
        self._scan = node.create_publisher(LaserScan, "walkguide/scan", NEWEST)
        self._markers = node.create_publisher(MarkerArray, "walkguide/markers", NEWEST)
        self._labels = node.create_publisher(Image, "walkguide/segmentation", NEWEST)
        self._overlay = node.create_publisher(Image, "walkguide/overlay", NEWEST)

    def decide(
        self, decision: Decision, stamp: Time, phrases: Phrases, placement: Placement | None = None
    ) -> None:
        """The urgent part. The watchdog and the worker both call it."""
        header = Header(stamp=stamp, frame_id=self._node.settings.frames.base)
        with self._lock:
            self._decision.publish(messages.decision_message(header, decision))
            self._speak(decision, phrases, seconds_of(stamp))
        polygon = messages.polygon_message(decision, placement)
        self._polygon.publish(PolygonStamped(header=header, polygon=polygon))
        self._guidance.publish(messages.guidance_message(header, decision, polygon))

    def show(
        self,
        decision: Decision,
        camera: Header,
        rgb: np.ndarray,
        placement: Placement | None,
        kind_of: np.ndarray,
    ) -> None:
        """The costly part, made only for subscribers."""
        if decision.scene and placement:
            header = Header(stamp=camera.stamp, frame_id=self._node.settings.frames.base)
            if self._scan.get_subscription_count():
                ranges = scan(decision.scene, kind_of, placement)
                self._scan.publish(messages.scan_message(header, ANGLES, ranges, REACH))
            if self._markers.get_subscription_count():
                self._markers.publish(messages.markers_message(header, decision, placement))
        if self._labels.get_subscription_count():
            self._labels.publish(messages.image_message(camera, decision.labels_at(rgb.shape)))
        if self._overlay.get_subscription_count():
            overlay = self._painter.draw(rgb, decision, seconds_of(camera.stamp))
            self._overlay.publish(messages.image_message(camera, overlay))

    def _speak(self, decision: Decision, phrases: Phrases, stamp: float) -> None:
        listeners = self._say.get_subscription_count()
        if listeners > self._listeners:  # a speech node that has just started heard none of it
            self._announcer, self._was_ready = Announcer(), False
        self._listeners = listeners
        if decision.scene and not self._was_ready:
            self._was_ready = True
            self._utter(phrases.say("ready"), msg.Utterance.INFO, stamp)
        if line := self._announcer.voiced(decision, phrases, time.monotonic()).speech:
            urgent = msg.Utterance.STOP if decision.action == Action.STOP else msg.Utterance.WARNING
            self._utter(
                line, msg.Utterance.INFO if decision.reason == Reason.STARTING else urgent, stamp
            )

    def _utter(self, text: str, priority: int, stamp: float) -> None:
        expiry = (self._node.get_clock().now() + LINE_LIFETIME).to_msg()
        self._say.publish(msg.Utterance(text=text, priority=priority, expiry=expiry))
        self._painter.hear(text, stamp)
