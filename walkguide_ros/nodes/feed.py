"""A subscription that follows its publishers' quality of service, as they come and go."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rosbags.typesys import Stores, get_typestore

from walkguide_ros.nodes.base import SettingsNode

MOST_NAMED = 12
TYPES = get_typestore(Stores.ROS2_JAZZY)


class Feed:
    def __init__(
        self,
        node: SettingsNode,
        kind: type,
        topic: str,
        handler: Callable[[Any], None],
        qos: QoSProfile,
        raw: bool = False,
    ) -> None:
        """`qos` holds until there is a publisher. With `raw`, the handler gets bytes."""
        self.name = node.resolve_topic_name(topic)
        self._node, self._kind, self._topic = node, kind, topic
        self._subscribe = partial(node.create_subscription, kind, topic, handler, raw=raw)
        self._policies = qos.reliability, qos.durability
        self._subscription: Any = None
        if node.lockstep:
            node.lockstep.listen(kind, topic, handler)

    def refresh(self, is_wanted: bool = True) -> None:
        """Call this often."""
        if self._node.lockstep:
            return
        before = self._policies
        if is_wanted and (offers := [one.qos_profile for one in self.publishers()]):
            # Best effort connects to any publisher, but on a busy machine it loses most large
            # messages. A volatile subscription misses one that was latched before it began.
            is_reliable = all(one.reliability == ReliabilityPolicy.RELIABLE for one in offers)
            is_latched = all(one.durability == DurabilityPolicy.TRANSIENT_LOCAL for one in offers)
            self._policies = (
                ReliabilityPolicy.RELIABLE if is_reliable else ReliabilityPolicy.BEST_EFFORT,
                DurabilityPolicy.TRANSIENT_LOCAL if is_latched else DurabilityPolicy.VOLATILE,
            )
        if self._subscription and (not is_wanted or self._policies != before):
            self._node.destroy_subscription(self._subscription)
            self._subscription = None
        if is_wanted and not self._subscription:
            reliability, durability = self._policies
            qos = QoSProfile(depth=1, reliability=reliability, durability=durability)
            self._subscription = self._subscribe(qos)

    def publishers(self) -> list[Any]:
        found = self._node.get_publishers_info_by_topic(self._topic)  # rclpy remaps the name
        return [one for one in found if one.topic_type == type_name(self._kind)]

    def why_unpublished(self, *kinds: type) -> str:
        """Names the topics of these kinds that the user may have meant."""
        types = set(map(type_name, kinds))
        others = sorted(
            name
            for name, carried in self._node.get_topic_names_and_types()
            if types & set(carried)
            and "/walkguide/" not in name
            and self._node.count_publishers(name)
        )
        if self.name in others:
            return (
                f"{self.name} does not carry {self._kind.__name__}; "
                "give the topic's name without /compressed"
            )
        if not others:
            return f"nothing publishes {self.name}, nor any {kinds[0].__name__}; start the driver"
        return f"nothing publishes {self.name}; remap it to one of {', '.join(others[:MOST_NAMED])}"


def unpack(data: bytes, kind: type) -> Any:
    """A raw feed's message. rclpy is several times slower, and copies pixels a byte at a time."""
    return TYPES.deserialize_cdr(data, type_name(kind))


def type_name(kind: type) -> str:
    return f"{kind.__module__.partition('.')[0]}/msg/{kind.__name__}"
