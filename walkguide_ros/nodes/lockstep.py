"""A node's side of a simulation that waits for it.

DDS keeps no order between topics. So messages are held until a step on `~/step` names them, and
are then handled in its order, at its time. The answer on `~/stepped` names what was published.
"""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from typing import Any, Literal

from rclpy.clock import ClockType
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.time import Time
from std_msgs.msg import String

from walkguide_ros.files import Checked

STEPPED = QoSProfile(depth=8, durability=DurabilityPolicy.TRANSIENT_LOCAL)
"""Nothing is lost, even before the two ends have found each other."""


class Step(Checked):
    version: Literal[1] = 1
    nanoseconds: int
    topics: list[str]
    """One entry for each message, without a leading slash."""
    wanted: Sequence[str] = ()
    """Outputs to make, whether or not their subscribers have been discovered."""

    def message(self) -> String:
        return String(data=self.model_dump_json())

    @classmethod
    def of(cls, message: String) -> "Step":
        return cls.model_validate_json(message.data)


class Inbox:
    def __init__(self, node: Node, on_arrival: Callable[[], None] = lambda: None) -> None:
        self._node, self._on_arrival = node, on_arrival
        self._held: dict[str, deque[Any]] = {}

    def listen(self, kind: type, topic: str) -> None:
        held = self._held[topic.lstrip("/")] = deque()

        def hold(message: Any) -> None:
            held.append(message)
            self._on_arrival()

        self._node.create_subscription(kind, topic, hold, STEPPED)

    def has(self, topics: list[str]) -> bool:
        """Here and in `take`, topics that are not listened to are passed over."""
        counts = Counter(topics)
        return all(len(held) >= counts[topic] for topic, held in self._held.items())

    def take(self, topics: list[str]) -> list[tuple[str, Any]]:
        return [(topic, self._held[topic].popleft()) for topic in topics if topic in self._held]


class Lockstep:
    def __init__(self, node: Node) -> None:
        self.now = Time(clock_type=ClockType.ROS_TIME)
        self.jobs: list[Callable[[], None]] = []
        """Each runs once a step, after the messages."""
        self.sent: list[str] = []
        self.wanted: Sequence[str] = ()
        self._node, self._inbox = node, Inbox(node, self._run)
        self._handlers: dict[str, Callable[[Any], None]] = {}
        self._steps: deque[Step] = deque()
        self._answer = node.create_publisher(String, "~/stepped", STEPPED)
        node.create_subscription(String, "~/step", self._on_step, STEPPED)

    def listen(self, kind: type, topic: str, handler: Callable[[Any], None]) -> None:
        self._handlers[topic.lstrip("/")] = handler
        self._inbox.listen(kind, topic)

    def sender(self, kind: type, topic: str) -> "Sender":
        return Sender(self, topic, self._node.create_publisher(kind, topic, STEPPED))

    def _on_step(self, message: String) -> None:
        self._steps.append(Step.of(message))
        self._run()

    def _run(self) -> None:
        while self._steps and self._inbox.has(self._steps[0].topics):
            step = self._steps.popleft()
            self.now = Time(nanoseconds=step.nanoseconds, clock_type=ClockType.ROS_TIME)
            self.sent, self.wanted = [], step.wanted
            for topic, message in self._inbox.take(step.topics):
                self._handlers[topic](message)
            for job in self.jobs:
                job()
            self._answer.publish(Step(nanoseconds=step.nanoseconds, topics=self.sent).message())


class Sender:
    """A publisher that accounts for its messages."""

    def __init__(self, lockstep: Lockstep, topic: str, publisher: Any) -> None:
        self._lockstep, self._topic, self._publisher = lockstep, topic, publisher

    def publish(self, message: Any) -> None:
        self._publisher.publish(message)
        self._lockstep.sent.append(self._topic)

    def get_subscription_count(self) -> int:
        return int(self._topic in self._lockstep.wanted or self._publisher.get_subscription_count())
