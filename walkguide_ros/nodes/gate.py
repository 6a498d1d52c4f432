"""The gate: passes cmd_vel_in to cmd_vel, within what the newest decision allows."""

from typing import Any

from geometry_msgs.msg import Twist, TwistStamped

from walkguide_ros.guidance.gate import Gate, Velocity
from walkguide_ros.guidance.guides import Wait
from walkguide_ros.io.stamps import seconds_of
from walkguide_ros.msg import Decision
from walkguide_ros.nodes.base import ERROR, LAST, NEWEST, OK, SENSOR, WARN, SettingsNode, spin
from walkguide_ros.settings import OTHER_CLOCK

PERIOD = 0.025
TYPES_PERIOD = 1.0
LEVELS = {
    **dict.fromkeys(("open", "turning only", "stopped by the guide"), OK),
    **dict.fromkeys(("no command", "reversing refused"), WARN),
}


class GateNode(SettingsNode):
    def __init__(self) -> None:
        super().__init__("gate", can_step=True)
        self._gate, self._wait = Gate(), Wait()
        self._stamped = self.is_stamped()
        self._wrong_type, self._age = "", 0.0
        kind = TwistStamped if self._stamped else Twist
        self._publisher = self.sender(kind, "cmd_vel", NEWEST)
        self.listen(kind, "cmd_vel_in", self._on_command, SENSOR)
        self.listen(Decision, "walkguide/decision", self._on_decision, NEWEST)
        self._held = self.create_publisher(Decision, "walkguide/held", LAST)
        self.every(PERIOD, self._step)
        self.every(TYPES_PERIOD, self._check_types)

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
        self._age = self.seconds() - captured
        self._gate.on_decision(limit, captured, self.wall(), message.curvature, message.guide)
        self._hurry()

    def _hurry(self) -> None:
        if not self.lockstep:  # where a step has one answer, after all of its inputs
            self._step()

    def _step(self) -> None:
        velocity = self._gate.output(self.settings.motion, self.seconds(), self.wall())
        self._publish(Velocity() if self.bad_settings else velocity)
        state = self._gate.state
        if state == "stale decision" and abs(self._age) > OTHER_CLOCK:
            state += ": do the guide and the gate agree on use_sim_time?"
        state = self._wrong_type or state
        self.report(LEVELS.get(state, ERROR), state)

    def _check_types(self) -> None:
        """DDS does not connect a Twist to a TwistStamped, and says nothing of it."""
        other = "Twist" if self._stamped else "TwistStamped"
        ends = {
            "cmd_vel_in": self.get_publishers_info_by_topic("cmd_vel_in"),
            "cmd_vel": self.get_subscriptions_info_by_topic("cmd_vel"),
        }
        wrong = [
            f"bad_settings: {found[0].node_name} uses {other} on {self.resolve_topic_name(topic)}; "
            f"restart with gate.stamped set to {str(not self._stamped).lower()}"
            for topic, found in ends.items()
            if {end.topic_type for end in found} == {f"geometry_msgs/msg/{other}"}
        ]
        self._wrong_type = wrong[0] if wrong else ""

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
