"""Walking guidance for guide-dog robots. See `Guide`."""

import os
from importlib import import_module
from pkgutil import extend_path
from typing import TYPE_CHECKING, Any

# These libraries report their use to their makers unless told before they load. The last would
# ask a public service to convert a model that has no safetensors.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")
# OpenCV would bury our one line about a missing camera under its own.
os.environ.setdefault("OPENCV_LOG_LEVEL", "FATAL")

# colcon puts the generated `walkguide_ros.msg` in its install tree, which a checkout would hide.
__path__ = extend_path(__path__, __name__)

if TYPE_CHECKING:
    from walkguide_ros.errors import WalkguideError
    from walkguide_ros.geometry.camera import Camera
    from walkguide_ros.geometry.ground import Pose
    from walkguide_ros.guidance.controls import Button
    from walkguide_ros.guidance.decision import Action, Decision, Reason
    from walkguide_ros.perception.signals import Signal
    from walkguide_ros.pipeline import Guide
    from walkguide_ros.settings import Settings

__all__ = [
    "Action",
    "Button",
    "Camera",
    "Decision",
    "Guide",
    "Pose",
    "Reason",
    "Settings",
    "Signal",
    "WalkguideError",
]
_HOMES = {
    "Action": "guidance.decision",
    "Button": "guidance.controls",
    "Camera": "geometry.camera",
    "Decision": "guidance.decision",
    "Guide": "pipeline",
    "Pose": "geometry.ground",
    "Reason": "guidance.decision",
    "Settings": "settings",
    "Signal": "perception.signals",
    "WalkguideError": "errors",
}


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that importing a message or the gate does not import OpenCV.
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
