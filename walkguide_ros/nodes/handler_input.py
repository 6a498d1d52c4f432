"""The handler's buttons and the narrator's cautions. They need no model and no frame."""

from collections.abc import Callable
from functools import partial
from typing import Any

from sensor_msgs.msg import Joy
from std_msgs.msg import String
from std_srvs.srv import Trigger

from walkguide_ros import msg
from walkguide_ros.guidance.caution import Caution
from walkguide_ros.guidance.controls import Button, Reply
from walkguide_ros.guidance.decision import Priority, Reason
from walkguide_ros.guidance.walk import Walk
from walkguide_ros.io.joystick import Joystick
from walkguide_ros.io.stamps import seconds_of
from walkguide_ros.nodes.base import LAST, LINES, SENSOR_HISTORY, SettingsNode
from walkguide_ros.nodes.guide_outputs import REPLY_LIFETIME, GuideOutputs

SERVICES = (Button.PROCEED, Button.HALT, Button.DESCRIBE, Button.REPEAT)


class HandlerInput:
    def __init__(
        self,
        node: SettingsNode,
        walk: Walk,
        outputs: GuideOutputs,
        has_narrator: Callable[[], bool],
    ) -> None:
        self._node, self._walk, self._outputs = node, walk, outputs
        self._joystick, self._path = Joystick.read(), ""
        # A bag holds no service calls, so these presses are published for its sake.
        self._pressed = node.create_publisher(String, "walkguide/pressed", LINES)
        self._questions = node.create_publisher(String, "walkguide/question", LINES)
        self._has_narrator = has_narrator
        node.listen(msg.Caution, "walkguide/caution", self._on_caution, LINES)
        node.create_subscription(msg.Utterance, "walkguide/say", self._on_line, LINES)
        node.listen(Joy, "joy", self._on_joy, SENSOR_HISTORY)
        node.create_subscription(msg.Decision, "walkguide/held", self._on_held, LAST)
        for button in SERVICES:
            name = f"walkguide/{button.value}"
            node.create_service(Trigger, name, partial(self._on_call, button))

    def use(self, path: str) -> None:
        """Takes the joystick's buttons from this file."""
        if path != self._path:
            joystick = Joystick.read(path)
            with self._outputs.lock:
                self._joystick, self._path = joystick, path

    def watch(self) -> None:
        with self._outputs.lock:
            replies = self._joystick.watch(self._walk, self._node.seconds())
            self._answer(replies, self._joystick.stop)

    def _on_joy(self, message: Joy) -> None:
        with self._outputs.lock:
            replies = self._joystick.feed(self._walk, message, self._node.seconds())
            self._answer(replies, self._joystick.stop)
            if self._joystick.question:
                self._ask(self._joystick.question)

    def _ask(self, question: str) -> None:
        if self._has_narrator():
            self._questions.publish(String(data=question))
        else:
            self._answer([Reply(False, self._walk.words.narrator["absent"], Priority.INFO)], None)

    def _on_caution(self, message: msg.Caution) -> None:
        caution = Caution(message.action, seconds_of(message.expiry))
        self._walk.caution(caution, self._node.seconds())

    def _on_line(self, message: msg.Utterance) -> None:
        if message.priority == msg.Utterance.STOP and not seconds_of(message.expiry):
            self._walk.heard(message.text)  # another node's alarm, which repeat must not skip

    def _on_held(self, message: msg.Decision) -> None:
        if message.action == msg.Decision.STOP and message.guide != self._outputs.number:
            self._press(Button.HALT)  # the guide before this one was waiting for the handler

    def _on_call(self, button: Button, _: Any, response: Trigger.Response) -> Trigger.Response:
        reply = self._press(button)
        response.success, response.message = reply.accepted, reply.speech
        return response

    def _press(self, button: Button) -> Reply:
        with self._outputs.lock:
            reply = self._walk.press(button, self._node.seconds())
            self._answer([reply], Reason.HALTED if button == Button.HALT else None)
            self._pressed.publish(String(data=button.value))
        return reply

    def _answer(self, replies: list[Reply], stop: Reason | None) -> None:
        if stop:
            self._outputs.stop(stop)
        for reply in replies:
            self._outputs.say(reply.speech, reply.priority, REPLY_LIFETIME)
