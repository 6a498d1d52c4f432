"""Each fault and each control, on one set of real nodes: a stop, its reason aloud, and recovery."""

import numpy as np
import pytest
from light_model import footway_model, light_settings
from rcl_interfaces.srv import SetParameters
from rclpy.parameter import Parameter
from std_msgs.msg import String
from std_srvs.srv import Trigger

from walkguide_ros.guidance.gate import Velocity
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.nodes.base import ERROR, OK
from walkguide_ros.nodes.fault_bench import FAULTS, broken, time_to_zero
from walkguide_ros.nodes.fault_rig import FaultRig
from walkguide_ros.nodes.stage import Stage

PHRASES = Phrases.read()
ALARMS = {"no command": "no_command", "command is not finite": "bad_command"}
ALARMS |= {"no decision": "no_guide"}

pytestmark = pytest.mark.realtime


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    with Stage("test") as stage:
        yield FaultRig(stage, light_settings(tmp_path_factory.mktemp("faults")), frame_rate=10)


def call(rig, kind, name, request):
    client = rig.stage.node.create_client(kind, name)
    rig.until(client.service_is_ready, name)
    future = client.call_async(request)
    rig.until(future.done, f"an answer from {name}")
    rig.stage.node.destroy_client(client)
    return future.result()


def press(rig, button):
    return call(rig, Trigger, f"walkguide/{button}", Trigger.Request())


def set_parameter(rig, node, name, value):
    # A killed node's service lingers, and would take the request until its successor is found.
    rig.statuses.pop(node)
    rig.until(lambda: node in rig.statuses, f"word from {node}")
    request = SetParameters.Request(parameters=[Parameter(name, value=value).to_parameter_msg()])
    assert call(rig, SetParameters, f"{node}/set_parameters", request).results[0].successful


def hears(rig, text):
    rig.until(lambda: any(text in line for line in rig.lines), f"{text!r} among {rig.lines}")


def diagnosed(rig, node, text):
    rig.until(lambda: rig.statuses[node].message.startswith(text), f"the diagnostic {text!r}")
    return rig.statuses[node].level


def decides(rig, is_wanted):
    seen = len(rig.decisions)
    rig.until(lambda: len(rig.decisions) > seen and is_wanted(rig.decisions[-1][1]), "a decision")
    return rig.decisions[-1][1]


def tap(rig, button):
    """Holds a button of the joystick until it is answered aloud."""
    rig.stage.spin(0.1)
    rig.lines.clear()
    rig.held.add(button)
    rig.until(lambda: rig.lines, f"a reply to {button}")
    rig.held.remove(button)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_a_stop_with_a_spoken_reason_and_a_diagnostic_and_passes(rig, fault):
    node, text = FAULTS[fault]
    rig.walk()
    rig.lines.clear()
    with broken(rig, fault) as began:
        if text != "released":  # which is the handler's doing, and no fault of the robot's
            assert diagnosed(rig, node, text) != OK
        assert time_to_zero(rig, began) >= 0
        hears(rig, PHRASES.alarms[ALARMS[text]] if node == "gate" else PHRASES.reasons[text])
    rig.walk()
    assert diagnosed(rig, "guide", "guiding") == OK
    assert all(0 <= velocity.speed <= 1 for _, velocity in rig.velocities)


def test_lost_audio_is_a_stop_until_it_is_back(rig):
    rig.walk()
    set_parameter(rig, "speech", "speech.device", "nonesuch")
    assert decides(rig, lambda one: one.reason == "no_speech").max_speed == 0
    assert diagnosed(rig, "guide", "no_speech: ") == ERROR
    set_parameter(rig, "speech", "speech.device", "none")
    rig.walk()


def test_the_services_halt_answer_and_proceed_and_each_press_is_published(rig):
    pressed = []
    rig.stage.node.create_subscription(String, "walkguide/pressed", pressed.append, 10)
    rig.walk()
    rig.stage.spin(0.3)
    halt = press(rig, "halt")
    assert halt.success
    hears(rig, halt.message)
    assert decides(rig, lambda one: one.reason == "halted").max_turn_rate == 0
    rig.until(lambda: rig.speed == 0, "the base to stop")
    description = press(rig, "describe")
    assert description.success and len(description.message) > 20
    hears(rig, description.message)
    assert press(rig, "repeat").message
    decides(rig, lambda one: one.reason == "halted")
    assert press(rig, "proceed").success
    rig.walk()
    assert [one.data for one in pressed] == ["halt", "describe", "repeat", "proceed"]


def test_a_halt_outlives_the_guide_that_took_it(rig):
    rig.walk()
    press(rig, "halt")
    diagnosed(rig, "gate", "stopped by the guide")
    rig.stage.kill("guide")
    before = rig.decisions[-1][1].guide
    seen = len(rig.velocities)
    rig.start("guide")
    decides(rig, lambda one: one.guide != before and one.clear_distance and one.reason == "halted")
    rig.stage.spin(1.0)
    assert not any(velocity.speed for _, velocity in rig.velocities[seen + 10 :])
    assert press(rig, "proceed").success
    rig.walk()


def test_the_joystick_halts_proceeds_and_sets_the_pace(rig):
    rig.walk()
    tap(rig, "halt")
    decides(rig, lambda one: one.reason == "halted")
    rig.until(lambda: rig.velocities[-1][1] == Velocity(), "the base to stop")
    tap(rig, "proceed")
    decides(rig, lambda one: one.max_speed == 1)
    tap(rig, "slower")
    decides(rig, lambda one: 0.3 < one.max_speed < 1)
    tap(rig, "faster")
    decides(rig, lambda one: one.max_speed == 1)
    tap(rig, "describe")
    tap(rig, "repeat")
    tap(rig, "creep")


def test_an_inference_error_is_a_stop_and_a_halt_outlives_a_change_of_model(rig, tmp_path):
    assert press(rig, "halt").success
    set_parameter(rig, "guide", "model.path", str(tmp_path / "absent.onnx"))
    decides(rig, lambda one: one.reason == "bad_settings")
    assert press(rig, "repeat").success
    set_parameter(rig, "guide", "model.path", footway_model(tmp_path / "another.onnx"))
    decides(rig, lambda one: one.reason == "halted" and one.clear_distance > 0)
    assert press(rig, "proceed").success
    rig.walk()
    picture = rig.picture
    rig.picture = picture | np.array([255, 0, 0], np.uint8)
    assert decides(rig, lambda one: one.reason == "model_error").max_speed == 0
    assert diagnosed(rig, "guide", "model_error: inference failed") == ERROR
    hears(rig, PHRASES.reasons["model_error"])
    rig.picture = picture
    rig.walk()
