"""Tells Nav2's controller how fast the guide lets the robot go."""

import math

from nav2_msgs.msg import SpeedLimit

from walkguide_ros.guidance.speed_limit import NO_LIMIT, percentage
from walkguide_ros.msg import Decision
from walkguide_ros.nodes.base import NEWEST, OK, SettingsNode, spin

PERIOD = 0.1


class SpeedLimitNode(SettingsNode):
    def __init__(self) -> None:
        super().__init__("speed_limit")
        self._speed, self._decided = 0.0, -math.inf
        self._publisher = self.create_publisher(SpeedLimit, "speed_limit", NEWEST)
        self.create_subscription(Decision, "walkguide/decision", self._on_decision, NEWEST)
        self.every(PERIOD, self._step)  # and not on change, which a restarted controller would miss

    def close(self) -> None:
        self._publish(NO_LIMIT)

    def _on_decision(self, message: Decision) -> None:
        self._speed = 0.0 if message.action == Decision.STOP else message.max_speed
        self._decided = self.wall()

    def _step(self) -> None:
        limit = percentage(self._speed, self.wall() - self._decided, self.settings.motion)
        self._publish(limit)
        self.report(OK, "running", percentage=f"{limit:.0f}")

    def _publish(self, limit: float) -> None:
        message = SpeedLimit(percentage=True, speed_limit=limit)
        message.header.stamp = self.get_clock().now().to_msg()
        self._publisher.publish(message)


def main() -> None:
    spin(SpeedLimitNode)


if __name__ == "__main__":
    main()
