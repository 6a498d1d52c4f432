"""Passes the gate's velocity to go2_ros2_sdk's driver, so that a stop reaches the robot.

That driver drops a Twist of zeros and has no time-out, so the robot would walk on.
"""

import math
from typing import Any

from geometry_msgs.msg import Twist, TwistStamped

from walkguide_ros.guidance.gate import Velocity
from walkguide_ros.nodes.base import ERROR, NEWEST, OK, SENSOR, SettingsNode, spin

PERIOD = 0.05
TIME_OUT = 0.2
INSISTING = 1.0
"""Seconds for which a stop is repeated. Silence then leaves the robot to its own remote."""
ROUNDED_AWAY = 1e-6
"""Enough to pass the driver's test for zero. It then rounds to 0.01 m/s."""


class Go2Node(SettingsNode):
    def __init__(self) -> None:
        super().__init__("go2")
        self._heard, self._moved = -math.inf, self.wall()
        self._publisher = self.create_publisher(Twist, "cmd_vel_out", NEWEST)
        kind = TwistStamped if self.is_stamped() else Twist
        self.listen(kind, "cmd_vel", self._on_velocity, SENSOR)
        self.every(PERIOD, self._watch)

    def close(self) -> None:
        self._publish(Velocity())

    def _on_velocity(self, message: Any) -> None:
        self._heard = self.wall()
        self._send(Velocity.of(message))

    def _watch(self) -> None:
        if self.wall() - self._heard > TIME_OUT:
            self._send(Velocity())
            self.report(ERROR, "the gate is silent")
        elif not self._publisher.get_subscription_count():
            self.report(ERROR, "no driver takes cmd_vel_out")
        else:
            self.report(OK, "relaying")

    def _send(self, velocity: Velocity) -> None:
        # Until the driver is found, it may be acting on what an earlier relay sent.
        if any(velocity) or not self._publisher.get_subscription_count():
            self._moved = self.wall()
        if self.wall() - self._moved < INSISTING:
            self._publish(velocity)

    def _publish(self, velocity: Velocity) -> None:
        message = Twist()
        message.linear.x, message.angular.z = velocity
        message.linear.y = ROUNDED_AWAY
        self._publisher.publish(message)


def main() -> None:
    spin(Go2Node)


if __name__ == "__main__":
    main()
