"""Real nodes in their own processes, and a node in the test's process that plays the robot."""

import itertools
import os
import signal
import subprocess
import sys
import time
from collections import defaultdict

import rclpy
from diagnostic_msgs.msg import DiagnosticArray
from rcl_interfaces.srv import SetParameters
from rclpy.executors import SingleThreadedExecutor
from rclpy.parameter import Parameter
from std_msgs.msg import Header

AS_ON_HUMBLE = {"ROS_PYTHON_CHECK_FIELDS": "1"}
"""Humble always checks the type of each field of a message. Jazzy does so only when asked."""
_numbers = itertools.count()


class Rig:
    def __init__(self):
        self.namespace = f"/test_{os.getpid()}_{next(_numbers)}"
        self.node = rclpy.create_node("robot", namespace=self.namespace)
        self.executor = SingleThreadedExecutor()
        self.executor.add_node(self.node)
        self.heard = defaultdict(list)
        self.processes = {}
        self._publishers = {}
        self.listen(DiagnosticArray, "/diagnostics")

    def start(self, name, parameters=None, env=None, cwd=None, remaps=()):
        command = [sys.executable, "-m", f"walkguide_ros.nodes.{name}", "--ros-args"]
        command += ["-r", f"__ns:={self.namespace}", "-r", "/tf:=tf"]
        command += [word for rule in remaps for word in ("-r", rule)]
        for key, value in (parameters or {}).items():
            command += ["-p", f"{key}:={value}"]
        env = os.environ | AS_ON_HUMBLE | (env or {})
        self.processes[name] = subprocess.Popen(command, env=env, cwd=cwd)

    def listen(self, kind, topic):
        self.node.create_subscription(kind, topic, self.heard[topic].append, 10)

    def publish(self, topic, message):
        if topic not in self._publishers:
            self._publishers[topic] = self.node.create_publisher(type(message), topic, 10)
        self._publishers[topic].publish(message)

    def header(self, frame=""):
        return Header(stamp=self.node.get_clock().now().to_msg(), frame_id=frame)

    def spin(self, seconds):
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.executor.spin_once(left)

    def until(self, topic, wanted, feed=lambda: None, timeout=40):
        """Feeds the nodes at 8 Hz until a new message on `topic` is a wanted one."""
        seen, end = len(self.heard[topic]), time.monotonic() + timeout
        while time.monotonic() < end:
            feed()
            self.spin(0.125)
            for message in filter(wanted, self.heard[topic][seen:]):
                return message
        raise AssertionError(f"not heard on {topic}; the last was {self.heard[topic][-1:]}"[:2000])

    def diagnosed(self, name, text, feed=lambda: None):
        def matches(array):
            status = array.status[0]
            return status.name == f"{self.namespace}/{name}" and text in status.message

        return self.until("/diagnostics", matches, feed).status[0]

    def set(self, name, parameter, value):
        client = self.node.create_client(SetParameters, f"{name}/set_parameters")
        assert client.wait_for_service(20)
        wanted = Parameter(parameter, value=value).to_parameter_msg()
        future = client.call_async(SetParameters.Request(parameters=[wanted]))
        self.executor.spin_until_future_complete(future, 20)
        return future.result().results[0]

    def stop(self, name):
        self.processes[name].send_signal(signal.SIGINT)
        return self.processes[name].wait(15)

    def close(self):
        for process in self.processes.values():
            process.terminate()
        for process in self.processes.values():
            try:
                process.wait(15)
            finally:
                process.kill()
        self.executor.shutdown()
        self.node.destroy_node()
