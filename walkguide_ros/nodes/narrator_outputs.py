"""Everything that the narrator publishes."""

from collections.abc import Callable

import numpy as np
from rclpy.duration import Duration
from sensor_msgs.msg import Image
from visualization_msgs.msg import MarkerArray

from walkguide_ros import msg
from walkguide_ros.guidance.caution import LONGEST
from walkguide_ros.nodes import messages
from walkguide_ros.nodes.base import LAST, LINES, NEWEST, SettingsNode
from walkguide_ros.nodes.narrator_actions import Actions
from walkguide_ros.nodes.scene_messages import placement_of
from walkguide_ros.viz.answer import draw_answer
from walkguide_ros.vlm.answers import Narration
from walkguide_ros.vlm.narration.jobs import Question
from walkguide_ros.vlm.narration.scene import PATH_COLOUR, Snapshot, route_of

LINE_LIFETIME = Duration(seconds=4)
"""It waits for its turn before it sends a line, so this covers only an error in judging that."""


class NarratorOutputs:
    """An `Outlet`."""

    def __init__(self, node: SettingsNode, ask: Callable[[str], Question]) -> None:
        self.actions, self._node = Actions(node, ask), node
        self._say = node.sender(msg.Utterance, "walkguide/say", LINES)
        self._caution = node.sender(msg.Caution, "walkguide/caution", LINES)
        self._guidance = node.sender(msg.Guidance, "walkguide/guidance", NEWEST)
        self._markers = node.sender(MarkerArray, "walkguide/narrator_markers", NEWEST)
        self._overlay = node.sender(Image, "walkguide/answer_overlay", LAST)

    def say(self, text: str) -> None:
        expiry = (self._node.now() + LINE_LIFETIME).to_msg()
        self._say.publish(msg.Utterance(text=text, yields=True, expiry=expiry))

    def caution(self, halts: bool) -> None:
        action = msg.Caution.STOP if halts else msg.Caution.SLOW
        expiry = (self._node.now() + Duration(seconds=LONGEST)).to_msg()
        self._caution.publish(msg.Caution(action=action, expiry=expiry))

    def wants_path(self) -> bool:
        return any(one.get_subscription_count() for one in (self._guidance, self._markers))

    def described(self, snapshot: Snapshot, narration: Narration, source: str) -> None:
        header, placement = snapshot.origin.header, placement_of(snapshot.origin)
        route = route_of(narration.path, snapshot.scene)
        outline = route.polygon() if route else np.empty((0, 2))
        polygon = messages.polygon_message(outline, placement)
        passable = narration.passable is True
        self._guidance.publish(
            messages.guidance_message(header, source, narration.descriptions, passable, polygon)
        )
        if route:
            verdict = f"{source}: {'go' if passable else 'stop'}"
            self._markers.publish(
                messages.narrated_path_message(header, route, verdict, PATH_COLOUR, placement)
            )

    def answered(self, question: Question, refusal: str) -> None:
        self.actions.end(question, refusal)
        if question.reply and question.snapshot:
            overlay = draw_answer(question.snapshot.rgb, question.text, question.reply)
            header = question.snapshot.origin.picture.header
            self._overlay.publish(messages.image_message(header, overlay))
        else:
            self._node.get_logger().info(f"no answer: {refusal}")
