"""What the nodes share: settings as parameters, diagnostics, and a clean exit."""

import itertools
import logging
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import rclpy
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rcl_interfaces.msg import ParameterDescriptor, SetParametersResult
from rclpy.clock import Clock, ClockType
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.parameter import Parameter
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rclpy.signals import SignalHandlerOptions
from rclpy.time import Time
from rclpy.utilities import remove_ros_args

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.io.parameter_files import check_sections
from walkguide_ros.nodes.lockstep import Lockstep
from walkguide_ros.settings import Settings

NEWEST = QoSProfile(depth=1)
SENSOR = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
"""Best effort connects to every publisher."""
SENSOR_HISTORY = QoSProfile(depth=100, reliability=ReliabilityPolicy.BEST_EFFORT)
TRANSFORMS = QoSProfile(depth=100)
LATCHED = QoSProfile(depth=100, durability=DurabilityPolicy.TRANSIENT_LOCAL)
LAST = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
LINES = QoSProfile(depth=10)

OK, WARN, ERROR = DiagnosticStatus.OK, DiagnosticStatus.WARN, DiagnosticStatus.ERROR


class SettingsNode(Node):
    """With a bad parameter it lives on: `settings` are the defaults and `bad_settings` says why."""

    def __init__(self, name: str, can_step: bool = False) -> None:
        """With `can_step`, `clock.lockstep` hands `listen`, `sender` and `every` to a simulator."""
        # rclpy would refuse a misspelt name itself, and suggest no other.
        super().__init__(
            name,
            allow_undeclared_parameters=True,
            automatically_declare_parameters_from_overrides=True,
        )
        logging.getLogger("walkguide_ros").addHandler(_ToRosLog(self))
        logging.getLogger("walkguide_ros").setLevel(logging.INFO)
        self._given = _values(self.get_parameters(list(self.get_parameters_by_prefix(""))))
        for setting, field in Settings.declared():
            # Dynamic typing lets our own check accept 1 for 1.0, and word the other errors.
            descriptor = ParameterDescriptor(description=field.description, dynamic_typing=True)
            if self.has_parameter(setting):
                self.set_descriptor(setting, descriptor)
            else:
                self.declare_parameter(setting, field.default, descriptor)
        self.settings, self.bad_settings = Settings(), ""
        try:
            for option, path in itertools.pairwise(sys.argv):
                if option == "--params-file":
                    check_sections(Path(path), self.get_fully_qualified_name(), self._given)
            self.settings = Settings.from_parameters(self._given)
        except WalkguideError as error:
            self.bad_settings = str(error)
        self.add_on_set_parameters_callback(self._on_parameters)
        self._follows_clock = self.settings.clock.lockstep
        self.lockstep = Lockstep(self) if can_step and self._follows_clock else None

        self._status = DiagnosticStatus(level=WARN, message="starting")
        self._diagnostics = self.create_publisher(DiagnosticArray, "/diagnostics", LINES)
        self._by_wall_clock(1.0, self._publish_status)

    def now(self) -> Time:
        """The node's clock, which is the camera's."""
        return self.lockstep.now if self.lockstep else self.get_clock().now()

    def seconds(self) -> float:
        return float(self.now().nanoseconds * 1e-9)

    def wall(self) -> float:
        """The time for time-outs: monotonic, or the node's clock under `clock.lockstep`."""
        return self.seconds() if self._follows_clock else time.monotonic()

    def is_stamped(self) -> bool:
        """Reads past `settings`, so that the base gets its zeros even if another setting is bad."""
        return self.settings.gate.stamped or self.get_parameter("gate.stamped").value is True

    def listen(
        self, kind: type, topic: str, handler: Callable[[Any], Any], qos: QoSProfile
    ) -> None:
        if self.lockstep:
            self.lockstep.listen(kind, topic, handler)
        else:
            self.create_subscription(kind, topic, handler, qos)

    def sender(self, kind: type, topic: str, qos: QoSProfile) -> Any:
        """A publisher, or in lockstep its stand-in."""
        if self.lockstep:
            return self.lockstep.sender(kind, topic)
        return self.create_publisher(kind, topic, qos)

    def every(self, period: float, callback: Callable[[], None]) -> None:
        """By the wall clock: a watchdog must outlive a halted simulation clock."""
        if self.lockstep:
            self.lockstep.jobs.append(callback)
        else:
            self._by_wall_clock(period, callback)

    def sibling(self, name: str) -> str:
        """The full name of another node in this namespace, as its diagnostic gives it."""
        return f"{self.get_namespace().rstrip('/')}/{name}"

    def report(self, level: bytes, message: str, **values: str) -> None:
        """Sets the diagnostic. A change of level, or of cause, goes out at once and is logged."""
        if self.bad_settings:
            level, message = ERROR, f"bad_settings: {self.bad_settings}"
        before = self._status
        pairs = [KeyValue(key=key, value=value) for key, value in values.items()]
        self._status = DiagnosticStatus(level=level, message=message, values=pairs)
        if (level, message.split(":")[0]) != (before.level, before.message.split(":")[0]):
            self._publish_status()
            if level == ERROR:
                self.get_logger().error(message)
            elif level == WARN:
                self.get_logger().warning(message)

    def close(self) -> None:
        """Called once, while the node can still publish."""

    def _by_wall_clock(self, period: float, callback: Callable[[], None]) -> None:
        self.create_timer(period, callback, clock=Clock(clock_type=ClockType.STEADY_TIME))

    def _publish_status(self) -> None:
        self._status.name, self._status.hardware_id = self.get_fully_qualified_name(), "walkguide"
        message = DiagnosticArray(status=[self._status])
        message.header.stamp = self.now().to_msg()
        self._diagnostics.publish(message)

    def _on_parameters(self, parameters: list[Parameter]) -> SetParametersResult:
        given = self._given | _values(parameters)
        try:
            self.settings = Settings.from_parameters(given)
        except WalkguideError as error:
            return SetParametersResult(successful=False, reason=str(error))
        self._given, self.bad_settings = given, ""
        return SetParametersResult(successful=True)


def _values(parameters: Iterable[Parameter]) -> dict[str, object]:
    return {one.name: one.value for one in parameters}


class _ToRosLog(logging.Handler):
    def __init__(self, node: Node) -> None:
        super().__init__()
        self._logger = node.get_logger()

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.WARNING:
            self._logger.warning(record.getMessage())
        else:
            self._logger.info(record.getMessage())


def spin(make: Callable[[], SettingsNode]) -> None:
    # rclpy's own handlers end the context at once, before the gate can send its last zero.
    ending = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: ending.set())
    try:
        rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    except RuntimeError as error:  # an argument or a parameter file that ROS cannot read
        sys.exit(f"ROS cannot use these arguments: {one_line(error)}")
    if stray := remove_ros_args(sys.argv)[1:]:  # which ROS would pass over
        sys.exit(f"unknown argument {stray[0]!r}; give settings as --ros-args -p NAME:=VALUE")
    node = make()
    executor = SingleThreadedExecutor()
    executor.add_node(node)
    try:
        while not ending.is_set():
            executor.spin_once(0.1)
    finally:
        node.close()
        node.destroy_node()
        rclpy.shutdown()
