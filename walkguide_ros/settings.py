"""Every setting, declared once. ROS parameters, options and the reference page come from here."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from pydantic import Field
from pydantic.fields import FieldInfo

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import Checked, check, unknown_name

Backend = Literal["auto", "tensorrt", "cuda", "openvino", "cpu"]

DECISION_LIFETIME = 0.4
"""Seconds from its frame's capture for which a decision holds. A rule, so not a setting."""
OTHER_CLOCK = 5.0
"""Seconds. Stamps that differ by more may not have been made by one clock."""
RCLPY_PARAMETERS = ("use_sim_time", "start_type_description_service", "qos_overrides")


def _setting(default: Any, description: str, **bounds: Any) -> Any:
    return Field(default=default, description=description, **bounds)


class CameraSettings(Checked):
    height: float = _setting(
        0.8, "Metres above the ground. When given, it overrules TF.", ge=0.1, le=3
    )
    pitch: float = _setting(0.0, "Degrees, positive down. Not used with TF.", ge=-45, le=85)
    hfov: float = _setting(
        70.0,
        "Horizontal view in degrees, where there is no CameraInfo. A node uses it only when given.",
        ge=20,
        le=150,
    )


class HandlerSettings(Checked):
    side: Literal["left", "right"] = _setting("right", "The side of the robot that they walk on.")
    offset: float = _setting(0.35, "Metres from the robot's centre line to theirs.", ge=0, le=0.75)
    behind: float = _setting(0.9, "Metres from the camera back to their body.", ge=0.3, le=2.5)
    joystick: str = _setting("", "A YAML file of buttons. Empty for the shipped one.")


class MotionSettings(Checked):
    max_speed: float = _setting(1.0, "Walking speed, m/s.", ge=0.2, le=2)
    gap_speed: float = _setting(0.3, "Speed through a narrow gap, m/s.", ge=0.1, le=1)
    max_turn_rate: float = _setting(1.0, "Turning speed, rad/s.", gt=0, le=3)
    acceleration: float = _setting(0.5, "The gate's ramp when speeding up, m/s².", gt=0, le=5)
    braking: float = _setting(0.6, "Deceleration that the pair can count on, m/s².", gt=0, le=5)
    delay: float = _setting(0.2, "Seconds from a command until the base obeys.", ge=0, le=2)
    margin: float = _setting(0.5, "The least room left before a hazard, m.", ge=0.1, le=5)
    climbs_stairs: bool = _setting(False, "Whether `proceed` may take the robot onto stairs.")


class ModelSettings(Checked):
    path: str = _setting("", "A scene model's ONNX file. Empty for the shipped one.")
    signals: str = _setting("", "A signal model's folder. Empty for the shipped one.")
    backend: Backend = _setting("auto", "`auto` takes the first that this machine can run.")
    threads: int = _setting(0, "CPU threads for inference. 0 for every core.", ge=0, le=256)
    depth: str = _setting(
        "",
        "A monocular depth model's hub name or folder, for a camera without depth. Empty for none.",
    )


class DepthSettings(Checked):
    mode: Literal["auto", "required", "ignored"] = _setting(
        "auto", "`auto` uses depth images if they come, and from then on requires them."
    )
    any_frame: bool = _setting(
        False, "Take depth as aligned even if its `frame_id` is not the colour image's."
    )


class GuidanceSettings(Checked):
    policy: str = _setting("", "A YAML file of walkable classes. Empty for the shipped one.")
    phrases: str = _setting("", "A YAML phrase catalogue. Empty for the shipped English one.")


class FrameSettings(Checked):
    fixed: str = _setting("odom", "A level frame that does not jump.", min_length=1)
    base: str = _setting("base_link", "The robot's body. Outputs are in it.", min_length=1)
    footprint: str = _setting("base_footprint", "A frame on the ground, used if TF has it.")


class GateSettings(Checked):
    stamped: bool = _setting(False, "Use TwistStamped, not Twist, in and out. Read at start-up.")


class ClockSettings(Checked):
    lockstep: bool = _setting(
        False,
        "Set by `walkguide sim`: the nodes act only when it steps them. Any other simulator wants "
        "`use_sim_time`.",
    )


class SpeechSettings(Checked):
    verbosity: Literal["quiet", "normal", "full"] = _setting(
        "normal", "`quiet` leaves out turns and landmarks, and `full` adds things beside the path."
    )
    units: Literal["metres", "feet", "steps"] = _setting("metres", "For spoken distances.")
    directions: Literal["sides", "clock"] = _setting("sides", "Left and right, or a clock face.")
    required: bool = _setting(
        False, "Whether a speech node that never starts is a stop. One that fails always is."
    )
    piper: str = _setting("", "A Piper voice's ONNX file. Empty for espeak-ng.")
    rate: int = _setting(190, "Words a minute.", ge=80, le=450)
    volume: float = _setting(1.0, "1 is full volume.", gt=0, le=1)
    device: str = _setting("", "Part of an audio device's name. Empty for the default, or `none`.")
    record: str = _setting("", "A folder that gets `speech.wav` and `transcript.txt`.")


class NarratorSettings(Checked):
    model: str = _setting(
        "",
        "SA-VLM: a compiled folder, or an adapter's or a whole model's hub name or folder. "
        "Empty for `models/savlm`.",
    )
    grounder: str = _setting("", "WalkGPT's folder, compiled or not. Empty for `models/walkgpt`.")
    backend: Literal[Backend, "torch"] = _setting(
        "auto", "What runs the compiled language models. `torch` runs them uncompiled."
    )
    server: str = _setting(
        "",
        "An OpenAI-compatible URL, such as `http://localhost:8000/v1`, to use in SA-VLM's place. "
        "It is sent the camera's pictures.",
    )
    served_model: str = _setting(
        "", "The model's name on that server. When empty, no name is sent and the server chooses."
    )
    timeout: float = _setting(20.0, "Seconds to wait for that server.", ge=0.1, le=600)
    threads: int = _setting(1, "CPU threads for the language models. 0 for all.", ge=0, le=256)
    period: float = _setting(
        0.0, "Seconds between descriptions. 0 for only on a stop and on `describe`.", ge=0, le=3600
    )
    on_stop: Literal["slow", "halt"] = _setting(
        "slow", "What the narrator's own stop does: slow and warn, or halt for 10 s."
    )
    preload: bool = _setting(True, "Load WalkGPT at start-up, and not at the first question.")


class Settings(Checked):
    camera: CameraSettings = CameraSettings()
    handler: HandlerSettings = HandlerSettings()
    motion: MotionSettings = MotionSettings()
    model: ModelSettings = ModelSettings()
    depth: DepthSettings = DepthSettings()
    guidance: GuidanceSettings = GuidanceSettings()
    frames: FrameSettings = FrameSettings()
    gate: GateSettings = GateSettings()
    clock: ClockSettings = ClockSettings()
    speech: SpeechSettings = SpeechSettings()
    narrator: NarratorSettings = NarratorSettings()

    @classmethod
    def from_names(cls, values: Mapping[str, object], others: Sequence[str] = ()) -> "Settings":
        """Builds settings from dotted names, such as `{"camera.height": 0.6}`.

        `others` are further names to suggest for a misspelt one.
        """
        known = dict(cls.declared())
        groups: dict[str, dict[str, object]] = {}
        for name, value in values.items():
            if name not in known:
                # A bare "pitch" is too short to be like "camera.pitch".
                alike = [one for one in known if one.endswith(f".{name.rpartition('.')[2]}")]
                raise WalkguideError(f"settings: {unknown_name(name, alike or [*known, *others])}")
            group, key = name.split(".")
            groups.setdefault(group, {})[key] = value
        return check(cls, groups, "settings")

    @classmethod
    def from_parameters(cls, values: Mapping[str, object]) -> "Settings":
        """`from_names` for a node's parameters, among which are rclpy's own."""
        ours = {
            name: value
            for name, value in values.items()
            if name.partition(".")[0] not in RCLPY_PARAMETERS
        }
        return cls.from_names(ours, RCLPY_PARAMETERS)

    @classmethod
    def declared(cls) -> Iterator[tuple[str, FieldInfo]]:
        for group, group_field in cls.model_fields.items():
            for key, field in type(group_field.default).model_fields.items():
                yield f"{group}.{key}", field
