"""ROS parameter files, as far as rclpy does not read them for us."""

import difflib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import read_yaml
from walkguide_ros.settings import Settings


def guide_settings(path: Path) -> Settings:
    """The settings that the file gives to the guide."""
    sections = _sections(path)
    values: dict[str, Any] = {}
    for names in (("**", "*"), ("guide",)):  # a node's own section overrules a wildcard
        for node, parameters in sections.items():
            if _name(node) in names:
                values |= parameters
    return Settings.from_parameters(values)


def check_sections(path: Path, node: str, given: Collection[str]) -> None:
    """ROS passes over a section with a misspelt name or the wrong namespace, and says nothing.

    `node` is a full name, and `given` the parameters that reached it.
    """
    sections, known = _sections(path), dict(Settings.declared())
    for section, parameters in () if node in sections else sections.items():
        lost = [name for name in parameters if name in known and name not in given]
        if lost and difflib.get_close_matches(_name(section), [_name(node)], cutoff=0.7):
            raise WalkguideError(
                f"{path} sets {lost[0]} for {section}, and this node is {node}: "
                f"call the section /**/{_name(node)}, or /** for every node"
            )


def flat(tree: object, origin: object) -> dict[str, Any]:
    """Nested keys as dotted names."""
    if not isinstance(tree, Mapping):
        raise WalkguideError(f"{origin} holds no parameters")
    leaves: dict[str, Any] = {}
    for key, value in tree.items():
        if isinstance(value, Mapping):
            leaves |= {f"{key}.{name}": leaf for name, leaf in flat(value, origin).items()}
        else:
            leaves[str(key)] = value
    return leaves


def _sections(path: Path) -> dict[str, dict[str, Any]]:
    sections: dict[str, dict[str, Any]] = {}
    for name, value in flat(read_yaml(path), path).items():
        node, found, parameter = name.partition(".ros__parameters.")
        if not found:
            raise WalkguideError(f"{path}: {name} is not under a node's ros__parameters")
        # A namespace may be a key of its own.
        sections.setdefault("/" + node.replace(".", "/").lstrip("/"), {})[parameter] = value
    return sections


def _name(node: str) -> str:
    return node.rpartition("/")[2]
