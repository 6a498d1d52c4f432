"""The gate: passes cmd_vel_in to cmd_vel, within what the newest decision allows."""

import time
from typing import Any

from geometry_msgs.msg import Twist, TwistStamped

from walkguide_ros.guidance.gate import Gate, Velocity
from walkguide_ros.io.stamps import seconds_of
from walkguide_ros.msg import Decision
from walkguide_ros.nodes.base import ERROR, NEWEST, OK, SENSOR, WARN, SettingsNode, spin

PERIOD = 0.025
LEVELS = {"open": OK, "stopped by the guide": OK, "no command": OK, "reversing refused": WARN}


class GateNode(SettingsNode):
    def __init__(self) -> None:
        super().__init__("gate")
        self._gate = Gate()
        # Read past `settings`, so that the base gets its zeros even if another setting is bad.
        self._stamped = (
            self.settings.gate.stamped or self.get_parameter("gate.stamped").value is True
        )
        kind = TwistStamped if self._stamped else Twist
        self._publisher = self.create_publisher(kind, "cmd_vel", NEWEST)
        self.create_subscription(kind, "cmd_vel_in", self._on_command, SENSOR)
        self.create_subscription(Decision, "walkguide/decision", self._on_decision, NEWEST)
        self.every(PERIOD, self._step)

    def close(self) -> None:
        self._publish(Velocity())

    def _on_command(self, message: Any) -> None:
        twist = message.twist if self._stamped else message
        self._gate.on_command(Velocity(twist.linear.x, twist.angular.z), time.monotonic())
        self._step()

    def _on_decision(self, message: Decision) -> None:
        moving = message.action in (Decision.SLOW, Decision.GO)
        limit = Velocity(message.max_speed, message.max_turn_rate) if moving else Velocity()
        captured = seconds_of(message.header.stamp)
        self._gate.on_decision(limit, captured, time.monotonic())
        self._step()

    def _step(self) -> None:
        velocity = self._gate.output(self.settings.motion, self.seconds(), time.monotonic())
        self._publish(Velocity() if self.bad_settings else velocity)
        self.report(LEVELS.get(self._gate.state, ERROR), self._gate.state)

    def _publish(self, velocity: Velocity) -> None:
        message = TwistStamped()
        message.twist.linear.x, message.twist.angular.z = velocity
        message.header.stamp = self.get_clock().now().to_msg()
        message.header.frame_id = self.settings.frames.base
        self._publisher.publish(message if self._stamped else message.twist)


def main() -> None:
    spin(GateNode)


if __name__ == "__main__":
    main()
