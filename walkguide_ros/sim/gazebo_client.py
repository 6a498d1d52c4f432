"""Starts a paused Gazebo server, moves its models and hands back what its camera rig sees.

Gazebo's own Python runs this file, so it imports nothing from the package. Each line on standard
input is a JSON object of model poses, x y z qw qx qy qz. Each answer on standard output is the raw
pictures of the topics named on the command line. The server stops when the input ends, so it cannot
outlive a caller that is killed.
"""

import json
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from gz.msgs11.boolean_pb2 import Boolean
from gz.msgs11.image_pb2 import Image
from gz.msgs11.pose_v_pb2 import Pose_V
from gz.msgs11.world_control_pb2 import WorldControl
from gz.transport14 import Node

SERVICES = "/world/walkguide/"
TIMEOUT_S = 120.0
POLL_S = 0.5
# A request holds the interpreter's lock. A picture that arrives meanwhile blocks the thread that
# would deliver the reply, until the request gives up. So it must give up soon.
REPLY_MS = 200


class Rig:
    """One step of simulated time makes one picture on each topic, and its stamp says which."""

    def __init__(self, server: subprocess.Popen[bytes], step_s: float, topics: list[str]) -> None:
        self._topics = topics
        self._server = server
        self._step_s = step_s
        self._steps = 0
        self._newest: dict[str, tuple[int, bytes]] = {}
        self._arrival = threading.Condition()
        self._node = Node()
        for topic in self._topics:
            self._node.subscribe(Image, topic, lambda image, topic=topic: self._keep(topic, image))

    def wait_for_cameras(self) -> None:
        self._retry("start", lambda: self._ask("control", WorldControl(pause=True)))

        # Steps taken before the cameras have seen our subscription make no pictures. A busy
        # machine renders every step in the end, so they come ever more slowly and stop at the
        # first picture. Otherwise it would never catch up.
        def step_and_see() -> bool:
            self._step()
            return self._pictures_arrive(1, POLL_S * self._steps)

        self._retry("start its cameras", step_and_see)
        self._wait_for_last_step()

    def look(self, poses: dict[str, list[float]]) -> bytes:
        request = Pose_V()
        for name, values in poses.items():
            pose = request.pose.add(name=name)
            at, turn = pose.position, pose.orientation
            at.x, at.y, at.z, turn.w, turn.x, turn.y, turn.z = values
        self._retry("move the rig", lambda: self._ask("set_pose_vector", request))
        self._step()
        self._wait_for_last_step()
        return b"".join(self._newest[topic][1] for topic in self._topics)

    def close(self) -> None:
        # The transport library can crash at exit while it is still subscribed.
        for topic in self._topics:
            self._node.unsubscribe(topic)

    def _keep(self, topic: str, image: Any) -> None:
        stamp = image.header.stamp
        with self._arrival:
            self._newest[topic] = round((stamp.sec + stamp.nsec * 1e-9) / self._step_s), image.data
            self._arrival.notify()

    def _step(self) -> None:
        # A step must not be repeated, so its pictures stand in for a reply that may be lost.
        self._ask("control", WorldControl(pause=True, multi_step=1))
        self._steps += 1

    def _wait_for_last_step(self) -> None:
        self._retry("render", lambda: self._pictures_arrive(self._steps, POLL_S))

    def _pictures_arrive(self, step: int, wait_s: float) -> bool:
        def all_new() -> bool:
            return all(self._newest.get(topic, (0,))[0] >= step for topic in self._topics)

        with self._arrival:
            return self._arrival.wait_for(all_new, wait_s)

    def _retry(self, job: str, attempt: Callable[[], bool]) -> None:
        deadline = time.monotonic() + TIMEOUT_S
        while not attempt():
            if self._server.poll() is not None:
                sys.exit(f"the server exited with status {self._server.returncode}")
            if time.monotonic() > deadline:
                sys.exit(f"the server did not {job} within {TIMEOUT_S:.0f} s")

    def _ask(self, service: str, request: Any) -> bool:
        answered, reply = self._node.request(
            SERVICES + service, request, type(request), Boolean, REPLY_MS
        )
        return bool(answered and reply.data)


def main(world_file: str, step_s: str, *topics: str) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("it was told to stop"))
    command = ["gz", "sim", "-s", "--headless-rendering", world_file]
    with ExitStack() as stack:
        server = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=sys.stderr)
        stack.enter_context(server)
        # The server has nothing to save, and its orderly shutdown is slow.
        stack.callback(server.kill)
        rig = Rig(server, float(step_s), list(topics))
        stack.callback(rig.close)
        rig.wait_for_cameras()
        for line in sys.stdin:
            sys.stdout.buffer.write(rig.look(json.loads(line)))
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
