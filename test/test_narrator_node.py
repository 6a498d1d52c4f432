"""The narrator and the guide, across processes, with a server on loopback and no weights."""

from pathlib import Path

import numpy as np
import onnx
import pytest
import rclpy
from action_msgs.msg import GoalStatus
from diagnostic_msgs.msg import DiagnosticStatus
from light_model import light_settings
from narrator_server import NARRATION, ChatServer
from onnx import numpy_helper
from rcl_interfaces.srv import SetParameters
from rclpy.action import ActionClient
from rclpy.parameter import Parameter
from rclpy.serialization import deserialize_message, serialize_message
from ros_harness import Rig
from scenes import clip_frames
from sensor_msgs.msg import Image, Joy
from std_msgs.msg import Header, String
from std_srvs.srv import Trigger
from visualization_msgs.msg import MarkerArray
from walkguide_ros.action import Ask
from walkguide_ros.msg import Decision, Guidance, Scene, Utterance

from walkguide_ros import Camera, Pose
from walkguide_ros.geometry.ground import GroundView
from walkguide_ros.geometry.locator import Locator
from walkguide_ros.io.joystick import Joystick
from walkguide_ros.nodes.messages import decision_message
from walkguide_ros.nodes.playback import Playback
from walkguide_ros.nodes.scene_messages import scene_message, snapshot_of
from walkguide_ros.perception.labels import Label
from walkguide_ros.vlm.grounding import things_in

ROOT = Path(__file__).parents[1]
DECISION, GUIDANCE, SAY = (f"walkguide/{name}" for name in ("decision", "guidance", "say"))
MARKERS, OVERLAY = "walkguide/narrator_markers", "walkguide/answer_overlay"
VIEW = GroundView(Camera.from_hfov(320, 180, 70), Pose.from_angles(0.8))
AHEAD, AT_THE_OBSTACLE = np.array([[10.0, 0]]), np.array([[6, -3.6]])
SIGN = "What does the sign say?"

pytestmark = pytest.mark.realtime


def furnish(path):
    """An obstacle two metres off, just right of the path, and a car at eight on the left."""
    model = onnx.load(path)
    (tensor,) = (one for one in model.graph.initializer if one.name == "seen")
    seen = numpy_helper.to_array(tensor).copy()
    seen[:, 30:62, 100:] = np.eye(seen.shape[-1])[Label.OBSTACLE]
    seen[:, 24:40, 8:28] = np.eye(seen.shape[-1])[Label.VEHICLE]
    tensor.CopyFrom(numpy_helper.from_array(seen, "seen"))
    onnx.save(model, path)


class Robot(Rig):
    def __init__(self, server):
        super().__init__()
        self.server, self.plan = server, AHEAD
        self._rgb = clip_frames()[0][::3, ::3].copy()
        self._playback = Playback(self.node, "base_link", 0.7)
        self.action = ActionClient(self.node, Ask, "walkguide/ask")
        for kind, topic in [
            (Decision, DECISION), (Guidance, GUIDANCE), (Utterance, SAY),
            (MarkerArray, MARKERS), (Image, OVERLAY),
        ]:  # fmt: skip
            self.listen(kind, topic)

    def feed(self):
        self._playback.publish(self._rgb, VIEW, self.plan)

    def wait(self, is_done):
        self.until(DECISION, lambda _: is_done(), self.feed)
        return is_done()

    def hears(self, topic, wanted):
        """The first such message since the test began."""
        return self.wait(lambda: next(filter(wanted, self.heard[topic]), None))

    def says(self, words):
        return self.hears(SAY, lambda line: words in line.text)

    def goes(self):
        return self.until(DECISION, lambda one: one.action != Decision.STOP, self.feed)

    def result(self, future):
        self.wait(future.done)
        return future.result()

    def call(self, name, request):
        kind = Trigger if isinstance(request, Trigger.Request) else SetParameters
        client = self.node.create_client(kind, name)
        self.wait(client.service_is_ready)
        return self.result(client.call_async(request))

    def send(self, question):
        return self.result(self.action.send_goal_async(Ask.Goal(question=question)))

    def ask(self, question):
        return self.result(self.send(question).get_result_async())

    def serve(self, url):
        value = Parameter("narrator.server", value=url).to_parameter_msg()
        self.call("narrator/set_parameters", SetParameters.Request(parameters=[value]))


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    folder = tmp_path_factory.mktemp("narrator")
    light = light_settings(folder)
    furnish(light["model.path"])
    for name in ("walkguide_ros", "config"):  # a checkout with no models/
        (folder / name).symlink_to(ROOT / name)
    rclpy.init(args=[])
    with ChatServer() as server:
        robot = Robot(server)
        try:
            robot.start("guide", light)
            robot.start("narrator", {"narrator.server": server.url, "speech.rate": 400}, cwd=folder)
            robot.wait(robot.action.server_is_ready)
            yield robot
        finally:
            robot.action.destroy()
            robot.close()
            rclpy.shutdown()


@pytest.fixture
def robot(started):
    started.plan, started.server.stalls = AHEAD, False
    started.goes()
    for messages in started.heard.values():
        messages.clear()
    return started


def test_a_snapshot_keeps_what_the_guide_measured(guide):
    rgb = clip_frames()[1]
    below_horizon = np.arange(180)[:, None].repeat(320, 1) - VIEW.camera.cy
    depth = 0.8 * VIEW.camera.fy / below_horizon.clip(1)
    depth[60:150, 140:180] = depth[150, 0]
    decision = guide.decide(rgb, depth=depth.astype(np.float32))
    said, placement = decision_message(Header(), decision, 7), Locator(guide.settings).place("", 0)
    sent = scene_message(said, Header(), rgb, decision.scene, placement)
    snapshot = snapshot_of(deserialize_message(serialize_message(sent), Scene))
    assert snapshot.rgb.shape == (360, 640, 3) and snapshot.decision.reason == decision.reason
    assert len(snapshot.scene.relief.marks.points) == len(decision.scene.relief.marks.points) > 0
    ours, theirs = (things_in(one.scene, guide.kind_of) for one in (decision, snapshot))
    assert [one.hazard.label for one in theirs] == [one.hazard.label for one in ours] != []
    distances = [one.hazard.distance for one in ours]
    assert [one.hazard.distance for one in theirs] == pytest.approx(distances, abs=0.01)


def is_narrated(guidance):
    return guidance.source == "server"


def test_a_stop_is_described_and_only_what_the_scene_bears_out_is_spoken(robot):
    robot.plan = AT_THE_OBSTACLE
    told = robot.hears(GUIDANCE, is_narrated)
    assert (told.path, told.left, told.passable) == (NARRATION["path"], NARRATION["left"], False)
    assert told.header.frame_id == "base_link" and told.path_polygon.points
    assert robot.hears(MARKERS, bool).markers[-1].text == "server: stop"
    line = robot.says("bench")
    assert line.yields and "horse" not in line.text and "building" not in line.text
    assert "caution" not in {one.reason for one in robot.heard[DECISION]}


def test_on_describe_the_models_stop_slows_the_guide(robot):
    robot.hears(DECISION, lambda one: one.passable)
    assert robot.call("walkguide/describe", Trigger.Request()).success
    robot.hears(GUIDANCE, is_narrated)
    assert "(0.500, 0.602)" in robot.server.prompts[-1]
    slowed = robot.hears(DECISION, lambda one: one.reason == "caution")
    assert (slowed.action, slowed.max_speed) == (Decision.SLOW, 0.5)
    robot.says("Slowing.")


def test_the_action_answers_with_measured_masks_or_is_marked_unchecked(robot):
    general = robot.ask(SIGN)
    assert general.status == GoalStatus.STATUS_SUCCEEDED
    assert (general.result.answer, general.result.is_checked) == (
        "Not checked: It says exit.",
        False,
    )
    overlay = robot.hears(OVERLAY, bool)
    assert overlay.encoding == "rgb8" and overlay.header.stamp == general.result.header.stamp
    crossing = robot.ask("Is it safe to cross?").result
    assert crossing.is_checked and crossing.answer.startswith("I see no signal.")
    (car,) = crossing.features
    assert (car.label, car.accessible) == ("vehicle", False) and 7.5 < car.distance < 9.5
    mask = np.reshape(car.mask.data, (180, 320))
    assert (mask[90, 50], mask[90, 160]) == (255, 0) and np.isnan(car.model_distance)


def test_an_empty_question_is_refused_and_a_cancelled_one_hangs_up(robot):
    refusal = robot.ask(" ")
    assert refusal.status == GoalStatus.STATUS_ABORTED and "empty" in refusal.result.answer
    robot.server.stalls, asked = True, len(robot.server.prompts)
    goal = robot.send(SIGN)
    robot.wait(lambda: any(SIGN in one for one in robot.server.prompts[asked:]))
    robot.server.hung_up.clear()
    assert robot.result(goal.cancel_goal_async()).goals_canceling
    assert robot.result(goal.get_result_async()).status == GoalStatus.STATUS_CANCELED
    robot.wait(robot.server.hung_up.is_set)


def test_questions_come_from_a_recogniser_and_from_a_button(robot):
    heard, pad = "walkguide/question", Joystick.read()
    robot.listen(String, heard)
    robot.publish(heard, String(data=SIGN))
    robot.says("Not checked: It says exit.")
    for held in ([], [repr("What is in my way?")]) * 2:
        robot.publish("joy", Joy(buttons=pad.buttons(held)))
        robot.goes()
    robot.hears(heard, lambda one: one.data == "What is in my way?")
    robot.says("I cannot answer that.")  # it needs WalkGPT


def test_a_dead_server_or_absent_weights_are_diagnosed_and_never_stop_the_guide(robot):
    robot.server.shutdown()
    robot.server.server_close()
    failed = robot.ask(SIGN)
    assert failed.status == GoalStatus.STATUS_ABORTED and "cannot reach" in failed.result.answer
    assert robot.diagnosed("narrator", "cannot reach", robot.feed).level == DiagnosticStatus.ERROR
    robot.serve("")
    status = robot.diagnosed("narrator", "models/savlm has no weights", robot.feed)
    assert status.level == DiagnosticStatus.WARN and "narrator.grounder" in status.message
    assert "narrator.model" in robot.ask(SIGN).result.answer
    robot.goes()
    stops = {one.reason for one in robot.heard[DECISION] if one.action == Decision.STOP}
    assert stops <= {"late", "no_frames"}  # which a busy machine may cause
    assert "torch" not in Path(f"/proc/{robot.processes['narrator'].pid}/maps").read_text()
    assert robot.stop("narrator") == 0
    robot.goes()
