"""The gate: passes cmd_vel_in to cmd_vel, within what the newest decision allows."""

from typing import Any

from geometry_msgs.msg import Twist, TwistStamped

from walkguide_ros.guidance.gate import Gate, Velocity
from walkguide_ros.guidance.guides import Wait
from walkguide_ros.io.stamps import seconds_of
from walkguide_ros.msg import Decision
from walkguide_ros.nodes.base import ERROR, LAST, NEWEST, OK, SENSOR, WARN, SettingsNode, spin

PERIOD = 0.025
LEVELS = {
    **dict.fromkeys(("open", "turning only", "stopped by the guide"), OK),
    **dict.fromkeys(("no command", "reversing refused"), WARN),
}


class GateNode(SettingsNode):
    def __init__(self) -> None:
        super().__init__("gate", can_step=True)
        self._gate, self._wait = Gate(), Wait()
        self._stamped = self.is_stamped()
        kind = TwistStamped if self._stamped else Twist
        self._publisher = self.sender(kind, "cmd_vel", NEWEST)
        self.listen(kind, "cmd_vel_in", self._on_command, SENSOR)
        self.listen(Decision, "walkguide/decision", self._on_decision, NEWEST)
        self._held = self.create_publisher(Decision, "walkguide/held", LAST)
        self.every(PERIOD, self._step)

    def close(self) -> None:
        self._publish(Velocity())

    def _on_command(self, message: Any) -> None:
        self._gate.on_command(Velocity.of(message), self.wall())
        self._hurry()

    def _on_decision(self, message: Decision) -> None:
        limit = Velocity()
        if message.action == Decision.STOP:
            limit = Velocity(0.0, message.max_turn_rate)
        elif message.action in (Decision.SLOW, Decision.GO):
            limit = Velocity(message.max_speed, message.max_turn_rate)
        was_held = self._wait.is_held
        if not self._wait.admits(message.guide, message.reason, limit.speed != 0):
            limit = Velocity()
        if self._wait.is_held != was_held:
            self._held.publish(message)
        captured = seconds_of(message.header.stamp)
        self._gate.on_decision(limit, captured, self.wall(), message.curvature, message.guide)
        self._hurry()

    def _hurry(self) -> None:
        if not self.lockstep:  # where a step has one answer, after all of its inputs
            self._step()

    def _step(self) -> None:
        velocity = self._gate.output(self.settings.motion, self.seconds(), self.wall())
        self._publish(Velocity() if self.bad_settings else velocity)
        self.report(LEVELS.get(self._gate.state, ERROR), self._gate.state)

    def _publish(self, velocity: Velocity) -> None:
        message = TwistStamped()
        message.twist.linear.x, message.twist.angular.z = velocity
        message.header.stamp = self.now().to_msg()
        message.header.frame_id = self.settings.frames.base
        self._publisher.publish(message if self._stamped else message.twist)


def main() -> None:
    spin(GateNode)


if __name__ == "__main__":
    main()
