"""Listens to a running robot for `walkguide doctor robot`. It sends the robot nothing."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from typing import Any

import rclpy
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from nav_msgs.msg import Odometry
from rclpy.context import Context
from rclpy.executors import SingleThreadedExecutor
from rclpy.qos import ReliabilityPolicy
from rclpy.signals import SignalHandlerOptions
from sensor_msgs.msg import CompressedImage, Image, Imu
from tf2_msgs.msg import TFMessage

from walkguide_ros.doctor.clocks import Arrival, clock_findings
from walkguide_ros.doctor.finding import Finding, Level
from walkguide_ros.doctor.mount import mount_findings
from walkguide_ros.doctor.wiring import Endpoint, Graph, wiring_findings
from walkguide_ros.errors import WalkguideError
from walkguide_ros.io.stamps import seconds_of
from walkguide_ros.msg import Scene
from walkguide_ros.nodes.base import ERROR, NEWEST, OK, SENSOR, SENSOR_HISTORY
from walkguide_ros.nodes.scene_messages import snapshot_of
from walkguide_ros.settings import MotionSettings

STAMPED = {
    "sensor_msgs/msg/Image": Image,
    "sensor_msgs/msg/CompressedImage": CompressedImage,
    "sensor_msgs/msg/Imu": Imu,
    "nav_msgs/msg/Odometry": Odometry,
    "tf2_msgs/msg/TFMessage": TFMessage,
}
POST_DATED = "map"
"""Localisers stamp their correction ahead on purpose."""
DISCOVERY = 10.0
GLANCE = 0.5


class Survey(ExitStack):
    def __init__(self, namespace: str) -> None:
        super().__init__()
        self._prefix = f"/{namespace.strip('/')}".rstrip("/")
        self._guide = f"{self._prefix}/guide"
        context = Context()
        rclpy.init(args=[], context=context, signal_handler_options=SignalHandlerOptions.NO)
        self.callback(context.try_shutdown)
        self._node = rclpy.create_node("walkguide_doctor", context=context)
        self.callback(self._node.destroy_node)
        self._executor = SingleThreadedExecutor(context=context)
        self._executor.add_node(self._node)
        self.callback(self._executor.shutdown)
        self._arrivals: dict[str, list[Arrival]] = defaultdict(list)
        self._statuses: dict[str, DiagnosticStatus] = {}
        self._followed: set[str] = set()
        self._scene: Scene | None = None
        listen = self._node.create_subscription
        listen(DiagnosticArray, "/diagnostics", self._on_diagnostics, SENSOR_HISTORY)
        listen(Scene, f"{self._prefix}/walkguide/scene", self._on_scene, NEWEST)

    def findings(self, seconds: float, motion: MotionSettings) -> Iterator[Finding]:
        self._find_the_guide()
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            self._follow_inputs()
            self._spin(GLANCE)
        graph = self._graph()
        yield from self._health()
        yield from self._foreign_inputs(graph)
        if self._scene:
            yield from mount_findings(snapshot_of(self._scene).scene.view, motion)
        else:
            text, cure = "the guide has judged no frame", "mend the guide's fault first"
            yield Finding(Level.FAIL, "Mount", text, cure)
        yield from clock_findings(self._arrivals.pop(self._guide), self._arrivals)
        yield from wiring_findings(graph, f"{self._prefix}/gate")

    def _find_the_guide(self) -> None:
        until = time.monotonic() + DISCOVERY
        while self._guide not in self._statuses:
            if time.monotonic() > until:
                names = {_name(*one) for one in self._node.get_node_names_and_namespaces()}
                found = ", ".join(sorted(name for name in names if name.endswith("/guide")))
                cure = f"give --namespace for {found}" if found else "launch it first"
                domain = self._node.context.get_domain_id()
                raise WalkguideError(f"{self._guide} is silent in ROS domain {domain}: {cure}")
            self._spin(GLANCE)

    def _spin(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            self._executor.spin_once(left)

    def _graph(self) -> Graph:
        graph, node = Graph([], []), self._node
        for topic, _ in node.get_topic_names_and_types():
            ask = (node.get_publishers_info_by_topic, node.get_subscriptions_info_by_topic)
            for side, find in zip(graph, ask, strict=True):
                side += [
                    Endpoint(_name(one.node_name, one.node_namespace), topic, one.topic_type)
                    for one in find(topic)
                ]
        return graph

    def _follow_inputs(self) -> None:
        """Whatever the guide subscribes to, so that no remapping need be given twice."""
        for node, topic, kind in self._graph().subscribers:
            if node != self._guide or kind not in STAMPED or topic.endswith("tf_static"):
                continue
            offers = self._node.get_publishers_info_by_topic(topic)
            if topic in self._followed or {one.topic_type for one in offers} != {kind}:
                continue
            self._followed.add(topic)
            promises = {one.qos_profile.reliability for one in offers}
            qos = NEWEST if promises == {ReliabilityPolicy.RELIABLE} else SENSOR
            if STAMPED[kind] is TFMessage:  # whose publishers would overwrite each other
                qos = SENSOR_HISTORY
            self._node.create_subscription(STAMPED[kind], topic, partial(self._hear, topic), qos)

    def _hear(self, name: str, message: Any) -> None:
        if isinstance(message, TFMessage):
            for link in message.transforms:
                if link.header.frame_id != POST_DATED:
                    self._hear(f"TF from {link.header.frame_id}", link)
        else:
            self._arrivals[name].append(Arrival(seconds_of(message.header.stamp), time.monotonic()))

    def _on_scene(self, message: Scene) -> None:
        self._scene = message

    def _on_diagnostics(self, message: DiagnosticArray) -> None:
        for status in message.status:
            if status.hardware_id == "walkguide" and status.name.rpartition("/")[0] == self._prefix:
                self._statuses[status.name] = status
                self._hear(status.name, message)

    def _health(self) -> Iterator[Finding]:
        for name, status in sorted(self._statuses.items()):
            level = {OK: Level.OK, ERROR: Level.FAIL}.get(status.level, Level.WARN)
            yield Finding(level, name.rpartition("/")[2], status.message)
            if name == self._guide:
                yield from (
                    Finding(Level.OK, "", f"{one.key}: {one.value}") for one in status.values
                )

    def _foreign_inputs(self, graph: Graph) -> Iterator[Finding]:
        taken = {one.topic: one.kind for one in graph.subscribers if one.node == self._guide}
        for node, topic, kind in graph.publishers:
            if taken.get(topic, kind) != kind:
                text = f"{node} sends {kind} on {topic}, and the guide takes {taken[topic]}"
                yield Finding(Level.FAIL, "Topics", text, "remap it, or change gate.stamped")


def _name(name: str, namespace: str) -> str:
    return f"{namespace.rstrip('/')}/{name}"
