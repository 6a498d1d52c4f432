"""Real Nav2 and the real gate, from our launch file. The test plays the base and the guide."""

import math
import signal
import subprocess
import time

import numpy as np
from geometry_msgs.msg import PoseStamped, TransformStamped, Twist
from nav2_msgs.action import NavigateThroughPoses, NavigateToPose
from nav_msgs.msg import OccupancyGrid, Odometry
from rclpy.action import ActionClient
from ros_harness import Rig
from tf2_msgs.msg import TFMessage
from walkguide_ros.msg import Decision

from walkguide_ros.geometry.route import REACH
from walkguide_ros.guidance.scan import ANGLES
from walkguide_ros.nodes.messages import scan_message

HALF_VIEW = math.radians(35)
LOCAL, GLOBAL = "local_costmap/costmap", "global_costmap/costmap"


class Nav2Rig(Rig):
    def __init__(self, *arguments):
        super().__init__()
        self.position, self.heading, self._moved = np.zeros(2), 0.0, time.monotonic()
        self.posts, self.view, self.allowed = [], HALF_VIEW, lambda: (1.0, 1.0)
        self.track = []
        for topic in ("cmd_vel", "cmd_vel_in", "cmd_vel_nav"):
            self.listen(Twist, topic)
        for topic in (LOCAL, GLOBAL):
            self.listen(OccupancyGrid, topic)
        self.start("gate")
        command = ["ros2", "launch", "walkguide_ros", "nav2.launch.py", *arguments]
        self._launch = subprocess.Popen([*command, f"namespace:={self.namespace}"])
        self.node.create_timer(0.05, self._move)
        self.node.create_timer(0.1, self._look)

    def close(self):
        self._launch.send_signal(signal.SIGINT)
        self._launch.wait(30)
        super().close()

    def wait(self, condition, timeout=60):
        end = time.monotonic() + timeout
        while not condition():
            assert time.monotonic() < end, f"at {self.position}, heading {self.heading:.2f}"
            self.spin(0.05)

    def send(self, *points):
        """Starts for the last point, through the others. Returns the future of the result."""
        poses = [PoseStamped(header=self.header("map")) for _ in points]
        for pose, point in zip(poses, points, strict=True):
            pose.pose.position.x, pose.pose.position.y = map(float, point)
        if len(poses) == 1:
            client = ActionClient(self.node, NavigateToPose, "navigate_to_pose")
            goal = NavigateToPose.Goal(pose=poses[0])
        else:
            client = ActionClient(self.node, NavigateThroughPoses, "navigate_through_poses")
            goal = NavigateThroughPoses.Goal(poses=poses)
        self.wait(client.server_is_ready)
        for _ in range(60):  # a navigator refuses goals until it is active
            answer = client.send_goal_async(goal)
            self.wait(answer.done)
            if answer.result().accepted:
                return answer.result().get_result_async()
            self.spin(1)
        raise AssertionError("Nav2 never became active")

    def marks(self, topic):
        """The lethal cells of the newest costmap, as points."""
        if not self.heard[topic]:
            return np.zeros((0, 2))
        grid = self.heard[topic][-1]
        rows, columns = np.divmod(np.flatnonzero(np.array(grid.data) == 100), grid.info.width)
        corner = grid.info.origin.position
        return (np.column_stack([columns, rows]) + 0.5) * grid.info.resolution + (
            corner.x,
            corner.y,
        )

    def camera(self):
        return self.position + 0.3 * self._forward()

    def _forward(self):
        return np.array([math.cos(self.heading), math.sin(self.heading)])

    def _move(self):
        twist = (self.heard["cmd_vel"] or [Twist()])[-1]
        elapsed, self._moved = min(time.monotonic() - self._moved, 0.1), time.monotonic()
        self.heading += twist.angular.z * elapsed
        self.position = self.position + twist.linear.x * elapsed * self._forward()
        self.track.append(self.position)
        link = TransformStamped(header=self.header("odom"), child_frame_id="base_link")
        shift, turn = link.transform.translation, link.transform.rotation
        shift.x, shift.y, shift.z = *self.position.tolist(), -3.0  # down a hill
        turn.z, turn.w = math.sin(self.heading / 2), math.cos(self.heading / 2)
        self.publish("/tf", TFMessage(transforms=[link]))
        odometry = Odometry(header=link.header, child_frame_id="base_link")
        odometry.twist.twist = twist
        self.publish("odom", odometry)

    def _look(self):
        header, ranges = self.header("base_link"), np.full(len(ANGLES), np.inf)
        for x, y in np.reshape(self.posts, (-1, 2)) - self.position:
            distance = math.hypot(x, y)
            hit = np.abs(ANGLES + self.heading - math.atan2(y, x)) < 0.08 / distance
            ranges[hit] = np.minimum(ranges[hit], distance)
        ranges[np.abs(ANGLES) > self.view] = np.nan
        self.publish("walkguide/scan", scan_message(header, ANGLES, ranges, REACH))
        speed, turn_rate = self.allowed()
        steered = (self.heard["cmd_vel_in"] or [Twist()])[-1]
        decision = Decision(header=header, max_speed=speed, max_turn_rate=turn_rate)
        decision.action = Decision.GO if speed else Decision.STOP
        decision.curvature = steered.angular.z / steered.linear.x if steered.linear.x else 0.0
        self.publish("walkguide/decision", decision)
