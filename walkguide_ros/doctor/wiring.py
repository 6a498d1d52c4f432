"""Whether every velocity that reaches the base has passed the gate."""

from collections.abc import Iterator
from typing import NamedTuple

from walkguide_ros.doctor.finding import Finding, Level

VELOCITIES = ("geometry_msgs/msg/Twist", "geometry_msgs/msg/TwistStamped")
TO_THE_GATE = "send it to cmd_vel_in, or stop it"


class Endpoint(NamedTuple):
    node: str
    topic: str
    kind: str


class Graph(NamedTuple):
    publishers: list[Endpoint]
    subscribers: list[Endpoint]


def wiring_findings(graph: Graph, gate: str) -> Iterator[Finding]:
    outputs = _velocities(graph.publishers, gate)
    if not outputs:
        yield Finding(Level.FAIL, "Velocity", f"{gate} is not running", "launch guide.launch.py")
        return
    faults = list(_downstream(graph, outputs[0], {gate}))
    listeners = [one for one in graph.subscribers if one.topic == outputs[0].topic]
    for one in listeners:
        if one.kind != outputs[0].kind:
            text = f"{one.node} takes {one.kind} on {one.topic}, and not {outputs[0].kind}"
            faults.append(Finding(Level.FAIL, "Velocity", text, "change gate.stamped"))
    if not listeners:
        text = f"nothing takes {outputs[0].topic}"
        faults.append(Finding(Level.FAIL, "Velocity", text, "set cmd_vel:= to the base's topic"))
    names = ", ".join(one.node for one in listeners)
    text = f"only {gate} publishes {outputs[0].topic}, to {names}"
    yield from faults or [Finding(Level.OK, "Velocity", text)]


def _downstream(graph: Graph, output: Endpoint, passed: set[str]) -> Iterator[Finding]:
    """Follows the velocity through each node that passes it on, such as twist_mux."""
    rivals = [one for one in graph.publishers if one.topic == output.topic]
    rivals.remove(output)  # once only: a second gate has the same name
    for one in rivals:
        yield Finding(Level.FAIL, "Velocity", f"{one.node} also publishes {one.topic}", TO_THE_GATE)
    for relay in sorted({one.node for one in graph.subscribers if one.topic == output.topic}):
        onward = [one for one in _velocities(graph.publishers, relay) if one.topic != output.topic]
        if relay in passed or not onward:
            continue
        passed.add(relay)
        others = {one.topic for one in _velocities(graph.subscribers, relay)} - {output.topic}
        for one in graph.publishers:
            if one.topic in others and one.node not in passed:
                text = f"{one.node} goes round the gate, by {one.topic} and {relay}"
                yield Finding(Level.FAIL, "Velocity", text, TO_THE_GATE)
        for one in onward:
            yield from _downstream(graph, one, passed)


def _velocities(endpoints: list[Endpoint], node: str) -> list[Endpoint]:
    return [one for one in endpoints if one.node == node and one.kind in VELOCITIES]
