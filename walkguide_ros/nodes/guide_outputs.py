"""Everything that the guide publishes about a decision."""

import math
import secrets
import threading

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
from walkguide_ros.guidance.decision import Decision, Priority, Reason
from walkguide_ros.guidance.scan import ANGLES, scan
from walkguide_ros.guidance.walk import Walk
from walkguide_ros.io.stamps import seconds_of
from walkguide_ros.nodes import messages
from walkguide_ros.nodes.base import LINES, NEWEST, SettingsNode
from walkguide_ros.nodes.scene_messages import scene_message
from walkguide_ros.viz.overlay import Overlay

LINE_LIFETIME = Duration(seconds=3)
REPLY_LIFETIME = Duration(seconds=8)
"""A reply must outlast the longest stop that it may have to wait for."""
SCENE_PERIOD = 0.5


class GuideOutputs:
    def __init__(self, node: SettingsNode, walk: Walk) -> None:
        self.lock = threading.RLock()
        """Hold it to change the walk, so that no go which was settled earlier follows a halt."""
        self.number = 0 if node.lockstep else secrets.randbits(32)
        self._node, self._walk, self._painter = node, walk, Overlay()
        self._listeners, self._latest = 0, Decision(Reason.STARTING)
        self._decision = node.sender(msg.Decision, "walkguide/decision", NEWEST)
        self._polygon = node.sender(PolygonStamped, "walkguide/path_polygon", NEWEST)
        self._guidance = node.sender(msg.Guidance, "walkguide/guidance", NEWEST)
        self._say = node.sender(msg.Utterance, "walkguide/say", LINES)
        self._scan = node.sender(LaserScan, "walkguide/scan", NEWEST)
        self._markers = node.sender(MarkerArray, "walkguide/markers", NEWEST)
        self._labels = node.sender(Image, "walkguide/segmentation", NEWEST)
        self._overlay = node.sender(Image, "walkguide/overlay", NEWEST)
        self._scene = node.sender(msg.Scene, "walkguide/scene", NEWEST)
        self._scene_sent = -math.inf

    def decide(
        self, decision: Decision, now: float, stamp: Time, placement: Placement | None = None
    ) -> Decision:
        """The urgent part: settles a decision and publishes it. Both threads call it."""
        header = self._header(stamp)
        with self.lock:
            self._greet()
            self._latest = decision = self._walk.settle(decision, now)
            self._decision.publish(messages.decision_message(header, decision, self.number))
            self.say(decision.speech, decision.priority)
        polygon = messages.polygon_message(decision.path_polygon, placement)
        self._polygon.publish(PolygonStamped(header=header, polygon=polygon))
        told, passable = decision.descriptions, decision.passable
        self._guidance.publish(messages.guidance_message(header, "guide", told, passable, polygon))
        return decision

    def stop(self, reason: Reason) -> None:
        """For a stop that the walk already holds, ahead of the next frame.

        It is not settled, so the walk's state is the one that a replay of the presses reaches.
        """
        header = self._header(self._node.now().to_msg())
        stop = self._latest.halted(reason)
        self._decision.publish(messages.decision_message(header, stop, self.number))

    def say(self, text: str, priority: Priority, lifetime: Duration = LINE_LIFETIME) -> None:
        if not text:
            return
        line = msg.Utterance(text=text, priority=int(priority))
        if self._latest.reason != Reason.CLOCK:  # which could expire the line that reports it
            line.expiry = (self._node.now() + lifetime).to_msg()
        self._say.publish(line)
        self._painter.hear(text, self._node.seconds())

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
            header = self._header(camera.stamp)
            if self._scan.get_subscription_count():
                ranges = scan(decision.scene, kind_of, placement)
                self._scan.publish(messages.scan_message(header, ANGLES, ranges, REACH))
            if self._markers.get_subscription_count():
                self._markers.publish(messages.markers_message(header, decision, placement))
            is_due = self._node.wall() - self._scene_sent >= SCENE_PERIOD
            if is_due and self._scene.get_subscription_count():
                said = messages.decision_message(header, decision, self.number)
                self._share(scene_message(said, camera, rgb, decision.scene, placement))
        if self._labels.get_subscription_count():
            self._labels.publish(messages.image_message(camera, decision.labels_at(rgb.shape)))
        if self._overlay.get_subscription_count():
            overlay = self._painter.draw(rgb, decision, seconds_of(camera.stamp))
            self._overlay.publish(messages.image_message(camera, overlay))

    def _share(self, message: msg.Scene) -> None:
        odometer = self._walk.course.lookout.odometer
        message.travel, message.describes = float(odometer.travel), self._walk.describes
        message.heading = float(odometer.position.heading) if odometer.position else 0.0
        self._scene.publish(message)
        self._scene_sent = self._node.wall()

    def _header(self, stamp: Time) -> Header:
        return Header(stamp=stamp, frame_id=self._node.settings.frames.base)

    def _greet(self) -> None:
        """A speech node that has just started heard nothing of what was said before."""
        listeners = 1 if self._node.lockstep else self._say.get_subscription_count()
        if listeners > self._listeners:
            self._walk.greet()
        self._listeners = listeners
