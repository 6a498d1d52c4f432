"""The table of topics in docs/ros.md is what the nodes really do."""

import logging
import re
from pathlib import Path

import rclpy
from light_model import light_settings

from walkguide_ros.nodes.gate import GateNode
from walkguide_ros.nodes.guide import GuideNode
from walkguide_ros.nodes.narrator import NarratorNode
from walkguide_ros.nodes.speech import SpeechNode

PAGE = Path(__file__).parents[1] / "docs/ros.md"


def documented():
    section = PAGE.read_text("utf-8").split("## Topics")[1].split("\n## ")[0]
    for row in re.findall(r"^\| (`.*)", section, re.MULTILINE):
        topics, kind, senders, hearers = (cell.strip() for cell in row.split("|")[:4])
        for topic in re.findall("`(.*?)`", topics):
            yield from ((topic, kind, "from", node) for node in re.findall(r"\w+", senders))
            yield from ((topic, kind, "to", node) for node in re.findall(r"\w+", hearers))


def made(node):
    for way, ends in (("from", node.publishers), ("to", node.subscriptions)):
        for end in ends:
            if (topic := end.topic_name.removeprefix("/page/")) != "/parameter_events":
                yield topic, end.msg_type.__name__, way, node.get_name()


def test_the_page_lists_every_topic_with_its_type_and_its_nodes(tmp_path, monkeypatch):
    monkeypatch.setattr(logging.getLogger("walkguide_ros"), "handlers", [])  # each node adds one
    settings = light_settings(tmp_path) | {"speech.device": "none", "narrator.preload": False}
    parameters = [word for name, value in settings.items() for word in ("-p", f"{name}:={value}")]
    rclpy.init(args=["--ros-args", "-r", "__ns:=/page", *parameters])
    found = set()
    try:
        for make in (GuideNode, GateNode, SpeechNode, NarratorNode):
            node = make()
            found |= set(made(node))
            node.close()
            node.destroy_node()
    finally:
        rclpy.shutdown()
    assert set(documented()) == found
