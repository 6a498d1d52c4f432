"""Runs the real nodes as processes, beside a node that plays their robot."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

import rclpy
from rclpy.context import Context
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import shipped

GLOBAL_TOPICS = ("tf", "tf_static", "clock", "diagnostics")
PRIVATE_DOMAINS = 49
LAST_WORDS = 10.0
_numbers = count()


class Stage(ExitStack):
    """It sends velocities, so it keeps to this machine and to a namespace of its own."""

    def __init__(self, name: str, logs: Path | None = None, own_domain: bool = True) -> None:
        super().__init__()
        self.processes: dict[str, subprocess.Popen] = {}
        self.logs = logs or Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.namespace = f"/walkguide_{name}_{os.getpid()}_{next(_numbers)}"
        _keep_to_this_machine()
        self.node = self._join(name, 1 + os.getpid() % PRIVATE_DOMAINS if own_domain else None)
        context = self.node.context
        self._env = {"ROS_DOMAIN_ID": str(context.get_domain_id())}
        self.executor = SingleThreadedExecutor(context=context)
        self.executor.add_node(self.node)
        self.callback(self.executor.shutdown)
        self.callback(self._end_all)

    def start(self, node: str, parameters: Mapping[str, object], key: str = "") -> None:
        """`key` names the process and its log, where there are two of one node."""
        command = [sys.executable, "-m", f"walkguide_ros.nodes.{node}", "--ros-args"]
        for remap in (f"__ns:={self.namespace}", *(f"/{one}:={one}" for one in GLOBAL_TOPICS)):
            command += ["-r", remap]
        for name, value in parameters.items():  # quoted, or a folder named 1 would be a number
            command += ["-p", f"{name}:={json.dumps(value, ensure_ascii=False, default=str)}"]
        key = key or node
        with (self.logs / f"{key}.log").open("w") as log:
            env = os.environ | self._env
            self.processes[key] = subprocess.Popen(command, stdout=log, stderr=log, env=env)

    def kill(self, key: str) -> None:
        process = self.processes.pop(key)
        process.kill()
        process.wait()
        # Fast DDS can leave the next process on a killed one's port deaf, so that port is taken.
        self._join(f"heir_{process.pid}", self.node.context.get_domain_id())

    def check(self) -> None:
        """Raises if a node has ended by itself."""
        for key, process in self.processes.items():
            if process.poll() is not None:
                lines = (self.logs / f"{key}.log").read_text(errors="replace").splitlines()
                why = lines[-1] if lines else f"status {process.returncode}"
                raise WalkguideError(f"the {key} node has ended: {why}")

    def spin(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            self.executor.spin_once(left)

    def wait(self, is_done: Callable[[], object], period: float = 0.2) -> None:
        """For as long as the nodes live. `is_done` is asked after each message, and each period."""
        while not is_done():
            self.check()
            self.executor.spin_once(period)

    def _join(self, name: str, domain: int | None) -> Node:
        """A node that is a DDS participant of its own."""
        context = Context()
        rclpy.init(
            args=[],
            context=context,
            domain_id=domain,
            signal_handler_options=SignalHandlerOptions.NO,
        )
        self.callback(context.try_shutdown)
        node = rclpy.create_node(
            name, namespace=self.namespace, context=context, start_parameter_services=False
        )
        self.callback(node.destroy_node)
        return node

    def _end_all(self) -> None:
        for process in self.processes.values():
            process.terminate()
        for process in self.processes.values():
            with suppress(subprocess.TimeoutExpired):
                process.wait(LAST_WORDS)
            process.kill()
            process.wait()


def _keep_to_this_machine() -> None:
    os.environ.pop("ROS_STATIC_PEERS", None)
    if os.environ.get("ROS_DISTRO") == "humble":
        os.environ["ROS_LOCALHOST_ONLY"] = "1"
    else:
        os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
    os.environ.setdefault("FASTRTPS_DEFAULT_PROFILES_FILE", str(shipped("config/fastdds.xml")))
