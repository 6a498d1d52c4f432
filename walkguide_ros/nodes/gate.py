"""The gate: passes cmd_vel_in to cmd_vel, within what the newest decision allows."""

from typing import Any

from geometry_msgs.msg import Twist, TwistStamped

from walkguide_ros.guidance.gate import Gate, Velocity
from walkguide_ros.io.stamps import seconds_of
from walkguide_ros.msg import Decision
from walkguide_ros.nodes.base import ERROR, LAST, NEWEST, OK, SENSOR, WARN, SettingsNode, spin

PERIOD = 0.025
LEVELS = {
    **dict.fromkeys(("open", "turning only", "stopped by the guide"), OK),
    **dict.fromkeys(("no command", "reversing refused"), WARN),
}
WAITS = ("halted", "kerb", "road", "crossing", "stairs", "warning_paving")
"""The stops that only the handler may end."""


class GateNode(SettingsNode):
    def __init__(self) -> None:
        super().__init__("gate", can_step=True)
        self._gate = Gate()
        self._stamped = self.is_stamped()
        kind = TwistStamped if self._stamped else Twist
        self._publisher = self.sender(kind, "cmd_vel", NEWEST)
        self.listen(kind, "cmd_vel_in", self._on_command, SENSOR)
        self.listen(Decision, "walkguide/decision", self._on_decision, NEWEST)
        self._held = self.create_publisher(Decision, "walkguide/held", LAST)
        self._is_held = False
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
        captured = seconds_of(message.header.stamp)
        self._gate.on_decision(limit, captured, self.wall(), message.curvature, message.guide)
        self._hurry()
        self._remember(message)

    def _remember(self, message: Decision) -> None:
        """A guide that is respawned has forgotten that the handler was to decide."""
        moving = message.action != Decision.STOP
        is_held = not moving and (self._is_held or message.reason in WAITS)
        if is_held != self._is_held:
            self._is_held = is_held
            self._held.publish(message)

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
